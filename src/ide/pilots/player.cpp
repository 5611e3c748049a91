#include "ide/pilots/player.h"

#include "ide/look/text.h"
#include "ide/state/session.h"
#include "sim/replay.h"
#include "study/played_variant.h"

#include <QTimer>
#include <utility>

namespace sandtable::ide {

Player::Player(Session& session, QObject* parent) : QObject(parent), session_(session) {
    connect(&session.playback(), &Playback::frameChanged, this, [this] {
        if (const bool drives = !driven().empty();
            std::exchange(drove_, drives) && !drives && mode_) {
            session_.picker().cancel();
        }
    });
}

std::string Player::driven() const {
    const Frame* frame = session_.frame();
    std::string name;
    for (const Pilot& pilot :
         frame != nullptr ? std::span(frame->pilots) : std::span<const Pilot>()) {
        if (pilot.name.view() == playerName && (name.empty() || pilot.who == frame->inspected)) {
            name = (*frame->scenario)[pilot.who].name;
        }
    }
    return name;
}

std::string Player::candidate() const {
    const Frame* frame = session_.frame();
    const bool isFit = frame != nullptr && frame->history && frame->inspected &&
                       (*frame->scenario)[frame->inspected].canThink();
    return isFit ? (*frame->scenario)[frame->inspected].name : "";
}

std::string Player::unitLed() const {
    const std::string name = driven();
    if (name.empty()) {
        return {};
    }
    const Frame& frame = *session_.frame();
    const ObjectId self = frame.scenario->find(name);
    const ObjectId unit = frame.objects[self.index()].unit;
    return unit && frame.objects[unit.index()].commander == self ? (*frame.scenario)[unit].name
                                                                 : "";
}

void Player::give(std::vector<Directive> directives) {
    session_.run().give(Drive(std::string(playerName), std::move(directives)));
}

void Player::takeOver() {
    give({{Directive::Kind::Take, candidate()}});
    setMode(ClickMode::Walk);
}

void Player::handBack() {
    give({{Directive::Kind::HandBack, driven()}});
}

void Player::setMode(ClickMode mode) {
    const std::array prompts{tr("Click where to walk"), tr("Click where to run"),
                             tr("Click where to look"),
                             tr("Click an enemy to engage him, or a place to suppress it")};
    session_.picker().ask({prompts.at(static_cast<std::size_t>(mode)), {}}, this,
                          [this, mode](const std::optional<Picked>& picked) {
                              if (picked && !driven().empty()) {
                                  click(mode, *picked);
                                  QTimer::singleShot(0, this, [this, mode] { setMode(mode); });
                              } else {
                                  mode_.reset();
                                  emit modeChanged();
                              }
                          });
    mode_ = mode;
    emit modeChanged();
}

void Player::click(ClickMode mode, const Picked& picked) {
    const Frame& frame = *session_.frame();
    give(directivesForClick(frame, frame.scenario->find(driven()), mode, picked.point,
                            frame.scenario->find(picked.object)));
}

void Player::halt() {
    give(directivesToHalt(driven()));
}

void Player::order(const std::string& id, const std::string& task, Json args) {
    give({{.entity = driven(), .id = id, .task = task, .args = std::move(args)}});
}

void Player::commandUnit(const std::string& what, int pair) {
    give({directiveToLead(driven(), unitLed(), what, pair)});
}

void Player::saveAsTest() {
    session_.playback().pause();
    const std::shared_ptr<const Frame> frame = session_.playback().frame();
    Replay replay(frame->history);
    replay.seek(frame->tick);
    const auto variant = variantReplaying(*frame->history, replay.world());
    if (const auto* fault = std::get_if<Fault>(&variant)) {
        emit session_.notice(
            tr("The run was not saved as a test: %1.").arg(toQString(fault->reason)));
        return;
    }
    Json variants = session_.scene()->scene()->settings["variants"];
    std::string name = "Played";
    for (int number = 2; variants.find(name) != nullptr; ++number) {
        name = "Played " + std::to_string(number);
    }
    variants.set(name, std::get<Json>(variant));
    if (session_.editScene({toStdString(tr("Save the run as a test")),
                            {SetSetting{"variants", std::move(variants)}}})) {
        emit session_.notice(tr("The scene has a new variant, “%1”, which plays this run again. "
                                "Save the scene to keep it.")
                                 .arg(toQString(name)));
    }
}

} // namespace sandtable::ide
