#include "ide/decisions/dials_panel.h"

#include "compile/data/profile_reader.h"
#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/look/tool_buttons.h"
#include "ide/panels/frame_feed.h"
#include "ide/state/session.h"
#include "sim/history.h"

#include <QGridLayout>
#include <QLabel>
#include <QRandomGenerator>
#include <QScrollArea>
#include <QSlider>
#include <QToolButton>
#include <QWheelEvent>

namespace sandtable::ide {
namespace {

constexpr double dialSteps = 100;

/// The wheel is for scrolling the list, and a command is too much to give by accident.
class DialSlider : public QSlider {
public:
    DialSlider() : QSlider(Qt::Horizontal) {
        setRange(0, static_cast<int>(dialSteps));
        setSingleStep(5);
        setTracking(false);
        setFocusPolicy(Qt::TabFocus);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QString spokenLevel(double level) {
    return QString::number(level, 'f', 2);
}

} // namespace

DialsPanel::DialsPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      summary_(plainLabel({})),
      scrolled_(new QScrollArea),
      buttons_(new QWidget),
      save_(makeIconButton("save", tr("Save the levels that you have set to the profile"),
                           [this] { saveToProfile(); })),
      hint_(new EmptyHint(
          "dials", tr("No profile to tune"),
          tr("Select someone, and give him a profile under Human factors in the Inspector."))) {
    summary_->setObjectName("dialsSummary");
    summary_->setWordWrap(true);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    save_->setObjectName("saveDials");
    scrolled_->setFrameShape(QFrame::NoFrame);
    scrolled_->setWidgetResizable(true);
    scrolled_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* buttons = new QGridLayout(buttons_);
    buttons->setContentsMargins({});
    buttons->setSpacing(0);
    buttons->addWidget(
        makeIconButton("arrow-up", tr("Raise all attributes"),
                       [this] { turnAll([](double level) { return level + 0.1; }); }),
        0, 0);
    buttons->addWidget(
        makeIconButton("arrow-down", tr("Lower all attributes"),
                       [this] { turnAll([](double level) { return level - 0.1; }); }),
        1, 0);
    buttons->addWidget(makeIconButton("seed", tr("Change all attributes a little, at random"),
                                      [this] {
                                          turnAll([](double level) {
                                              return level +
                                                     QRandomGenerator::global()->bounded(0.4) - 0.2;
                                          });
                                      }),
                       0, 1);
    buttons->addWidget(save_, 1, 1);
    auto* top = new QHBoxLayout;
    top->setContentsMargins(spacing::medium, spacing::small, spacing::small, 0);
    top->addWidget(summary_, 1);
    top->addWidget(buttons_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(scrolled_, 1);
    hint_->setAutoFillBackground(true);
    hint_->cover(this);
    feedFrames(session.playback(), *this, [this] { showFrame(); });
}

void DialsPanel::showFrame() {
    const Frame* frame = session_.frame();
    const Human* human = frame != nullptr ? findHuman(frame->humans, frame->inspected) : nullptr;
    hint_->setVisible(human == nullptr);
    // The hint covers them, but the keyboard would still reach them.
    buttons_->setEnabled(human != nullptr);
    scrolled_->setEnabled(human != nullptr);
    if (human == nullptr) {
        return;
    }
    const Object& person = (*frame->scenario)[human->who];
    person_ = person.name;
    if (std::exchange(profile_, person.profile) != person.profile) {
        makeDials();
    }
    for (std::size_t i = 0; i < dials_.size(); ++i) {
        if (const QSignalBlocker quiet(dials_[i].slider); !dials_[i].slider->isSliderDown()) {
            dials_[i].slider->setValue(qRound(human->levels[i] * dialSteps));
            dials_[i].level->setText(spokenLevel(human->levels[i]));
        }
    }
    summary_->setText(tr("%1, %2\nStress %3: %4\nSpeed %5%, aim %6%")
                          .arg(toQString(person_), toQString(profile_->name),
                               spokenLevel(human->stress),
                               toQString(copingNames()[static_cast<std::size_t>(human->coping)]),
                               QString::number(qRound(human->speed * 100)),
                               QString::number(qRound(human->aim * 100))));
    save_->setEnabled(!levelsSet().empty());
}

void DialsPanel::makeDials() {
    auto* list = new QWidget;
    auto* grid = new QGridLayout(list);
    grid->setContentsMargins(spacing::medium, 0, spacing::medium, spacing::medium);
    grid->setVerticalSpacing(spacing::tiny);
    grid->setAlignment(Qt::AlignTop);
    grid->setColumnStretch(1, 1);
    dials_.assign(profile_->attributes.size(), {});
    for (std::size_t section = 0; section < attributeSections.size(); ++section) {
        bool isHeaded = false;
        for (std::size_t i = 0; i < dials_.size(); ++i) {
            const HumanProfile::Attribute& attribute = profile_->attributes[i];
            if (static_cast<std::size_t>(attribute.role) != section) {
                continue;
            }
            if (!std::exchange(isHeaded, true)) {
                grid->addWidget(plainLabel(labelFor(attributeSections.at(section)), "heading"),
                                grid->rowCount(), 0, 1, 3);
            }
            const Dial& dial = dials_[i] = {new DialSlider, plainLabel({}, "muted")};
            QLabel* name = plainLabel(labelFor(attribute.name.view()));
            const QString spread = attribute.spread > 0 ? tr(" People start up to %1 from %2.")
                                                              .arg(attribute.spread)
                                                              .arg(attribute.start)
                                                        : "";
            name->setToolTip(plainTooltip(toQString(attribute.help) + spread));
            name->setMaximumWidth(96);
            dial.slider->setAccessibleName(name->text());
            dial.slider->setEnabled(!attribute.level);
            const int row = grid->rowCount();
            grid->addWidget(name, row, 0);
            grid->addWidget(dial.slider, row, 1);
            grid->addWidget(dial.level, row, 2);
            connect(dial.slider, &QSlider::sliderMoved, dial.level, [label = dial.level](int step) {
                label->setText(spokenLevel(step / dialSteps));
            });
            connect(dial.slider, &QSlider::valueChanged, this,
                    [this, key = attribute.name.string()](int step) {
                        session_.run().give(SetAttributes{person_, {{key, step / dialSteps}}});
                    });
        }
    }
    scrolled_->setWidget(list);
}

void DialsPanel::turnAll(const std::function<double(double)>& change) {
    SetAttributes command{person_, {}};
    for (std::size_t i = 0; i < dials_.size(); ++i) {
        if (const HumanProfile::Attribute& attribute = profile_->attributes[i];
            attribute.role == HumanProfile::Role::Trait && !attribute.level) {
            command.levels[attribute.name.string()] =
                std::round(std::clamp(change(dials_[i].slider->value() / dialSteps), 0.0, 1.0) *
                           dialSteps) /
                dialSteps;
        }
    }
    session_.run().give(command);
}

std::map<std::string, double> DialsPanel::levelsSet() const {
    std::map<std::string, double> levels;
    const Frame* frame = session_.frame();
    if (frame == nullptr || !frame->history || !profile_) {
        return levels;
    }
    for (const auto& [tick, commands] : frame->history->branch.commands) {
        for (const Command& command : commands) {
            const auto* turn = std::get_if<SetAttributes>(&command);
            if (turn != nullptr && turn->entity == person_ && tick <= frame->tick + 1) {
                for (const auto& [name, level] : turn->levels) {
                    levels[name] = level;
                }
            }
        }
    }
    std::erase_if(levels, [this](const auto& level) { return !profile_->find(level.first); });
    return levels;
}

/// A profile of the library is copied into the project, where it takes the library's place.
void DialsPanel::saveToProfile() {
    Workspace& workspace = session_.workspace();
    const std::shared_ptr<const HumanProfile> profile = profile_;
    const std::map<std::string, double> levels = levelsSet();
    Path file = profile->file;
    const auto* inUse = session_.playback().documents()->find<DataFile>(file);
    if (file.parent_path() == normalPath(bundledFolder() / "assets" / "profiles")) {
        file = workspace.root() / "profiles" / file.filename();
    }
    Diagnostics diagnostics;
    std::error_code ignored;
    const bool exists = workspace.find(file) != nullptr || std::filesystem::exists(file, ignored);
    OpenDocument* document =
        exists ? workspace.open(file, diagnostics) : workspace.create(file, *inUse, diagnostics);
    if (document != nullptr) {
        readProfile(workspace.projectOf(file), file, diagnostics);
    }
    if (diagnostics.hasErrors() ||
        !document->apply(
            {toStdString(tr("Save dials")),
             {SetText{withStartingLevels(*textIn(document->content()), *profile, levels)}}}) ||
        !workspace.save(*document, file, diagnostics)) {
        emit session_.failed(tr("The profile was not saved."), diagnostics);
        return;
    }
    emit session_.notice(
        tr("Saved to %1, for everyone who has that profile.").arg(toQString(displayPath(file))));
}

} // namespace sandtable::ide
