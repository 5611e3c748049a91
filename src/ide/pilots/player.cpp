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
            std::exchange(drove_, drives) && !drives && aim_) {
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
    setAim(Aim::Walk);
}

void Player::handBack() {
    if (aim_) {
        session_.picker().cancel();
    }
    give({{Directive::Kind::HandBack, driven()}});
}

void Player::setAim(Aim aim) {
    const std::array prompts{tr("Click where to walk"), tr("Click where to run"),
                             tr("Click where to look"),
                             tr("Click an enemy to engage him, or a place to suppress it")};
    session_.picker().ask({prompts.at(static_cast<std::size_t>(aim)), {}}, this,
                          [this, aim](const std::optional<Picked>& picked) {
                              if (picked && !driven().empty()) {
                                  click(aim, *picked);
                                  QTimer::singleShot(0, this, [this, aim] { setAim(aim); });
                              } else {
                                  aim_.reset();
                                  emit aimChanged();
                              }
                          });
    aim_ = aim;
    emit aimChanged();
}

void Player::click(Aim aim, const Picked& picked) {
    const Scenario& scenario = *session_.frame()->scenario;
    const ObjectId self = scenario.find(driven());
    const ObjectId other = scenario.find(picked.object);
    const Json point = Json::Array{picked.point.x, picked.point.y};
    const bool runs = aim == Aim::Run;
    if (aim == Aim::Look) {
        order("eyes", "WatchSector", Json::Object{{"toward", point}, {"width", 30}});
    } else if (aim == Aim::Fire && other && scenario[other].canThink() &&
               scenario.areEnemies(self, other)) {
        order("eyes", "LookAt", Json::Object{{"target", picked.object}});
        order("weapon", "Engage", Json::Object{{"target", picked.object}});
    } else if (aim == Aim::Fire) {
        order("weapon", "Suppress", Json::Object{{"target", point}, {"spread", 1}, {"seconds", 3}});
    } else if (session_.frame()->objects[self.index()].carrier) {
        order("legs", "Drive", Json::Object{{"target", point}, {"pace", runs ? "full" : "cruise"}});
    } else {
        const bool isSolid = other && scenario[other].kind == ObjectKind::Building &&
                             !scenario[other].construction.enterable;
        order("legs", "MoveTo",
              Json::Object{{"target", isSolid ? Json(picked.object) : point},
                           {"pace", runs ? "run" : "walk"}});
    }
}

void Player::halt() {
    const std::string name = driven();
    give({{.entity = name, .id = "legs"},
          {.entity = name, .id = "weapon"},
          {.entity = name, .id = "eyes"}});
}

void Player::order(const std::string& id, const std::string& task, Json args) {
    give({{.entity = driven(), .id = id, .task = task, .args = std::move(args)}});
}

void Player::commandUnit(const std::string& what, int pair) {
    order("voice", "SendMessage",
          Json::Object{{"to", unitLed()},
                       {"message", "order"},
                       {"data", Json::Object{{"what", what}, {"pair", pair}}},
                       {"lasts", 5}});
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
