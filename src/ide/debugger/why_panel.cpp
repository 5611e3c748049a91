#include "ide/debugger/why_panel.h"

#include "ide/debugger/explanation_view.h"
#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/look/tool_buttons.h"
#include "ide/panels/frame_feed.h"
#include "ide/state/session.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace sandtable::ide {
namespace {

constexpr int millisecondsBetweenAnswers = 400;
constexpr int millisecondsUntilSlow = 300;

/// Enemies first and then the rest, the nearest of each first.
QStringList thingsToSee(const Frame& frame, ObjectId viewer) {
    const Scenario& scenario = *frame.scenario;
    std::vector<std::tuple<bool, Meters, QString>> things;
    for (std::size_t i = 0; i < scenario.objects.size(); ++i) {
        const Object& object = scenario.objects[i];
        const bool isSolid = object.canThink() || object.kind == ObjectKind::Item ||
                             object.kind == ObjectKind::Building || object.kind == ObjectKind::Ied;
        if (isSolid && ObjectId(i) != viewer) {
            things.emplace_back(
                !scenario.areEnemies(viewer, ObjectId(i)),
                glm::distance(frame.objects[i].position, frame.objects[viewer.index()].position),
                toQString(object.name));
        }
    }
    std::ranges::sort(things);
    QStringList names;
    for (const auto& thing : things) {
        names.push_back(std::get<QString>(thing));
    }
    return names;
}

} // namespace

WhyPanel::WhyPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      topics_(new QButtonGroup(this)),
      target_(new QComboBox),
      progress_(plainLabel({}, "muted")),
      view_(new ExplanationView),
      hint_(new EmptyHint("help", {}, {})) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addLayout(makeControls());
    row->addWidget(view_, 1);
    view_->setAccessibleName(tr("Explanation"));
    hint_->setAutoFillBackground(true);
    hint_->cover(view_);
    setFocusProxy(view_);

    pause_.setSingleShot(true);
    pause_.setInterval(millisecondsBetweenAnswers);
    slow_.setSingleShot(true);
    slow_.setInterval(millisecondsUntilSlow);
    connect(&pause_, &QTimer::timeout, this, &WhyPanel::ask);
    connect(&slow_, &QTimer::timeout, this, [this] { progress_->setText(tr("Looking back…")); });
    connect(target_, &QComboBox::activated, this, &WhyPanel::askAboutSight);
    connect(view_, &ExplanationView::followed, this, [this](const Pointer& to) {
        session_.jumpTo(Moment{to.tick, to.entity, to.behavior, to.address});
    });
    const auto follow = [this] {
        if (!session_.playback().isPlaying() || !isBusy()) {
            ask();
        }
    };
    connect(&session.playback(), &Playback::frameChanged, this, follow);
    connect(&session.playback(), &Playback::stateChanged, this, follow);
    connect(&session.selection(), &Selection::callChanged, this, &WhyPanel::ask);
    connect(&session.selection(), &Selection::nodesChanged, this, [this] {
        if (topic() == Topic::WhyNot && node_.node.empty() && isOnScreen(*this)) {
            askWhyNot();
        }
    });
    watchScreen(*this, [this] { ask(); });
}

QLayout* WhyPanel::makeControls() {
    auto* column = new QVBoxLayout;
    column->setContentsMargins(spacing::small, spacing::small, spacing::small, spacing::small);
    column->setSpacing(spacing::tiny);
    const auto add = [&](Topic topic, const char* iconName, const QString& text,
                         const QString& help, void (WhyPanel::*question)()) {
        QToolButton* button = makeToggle(iconName, text, help);
        button->setChecked(topic == Topic::Why);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, this, question);
        topics_->addButton(button, static_cast<int>(topic));
        column->addWidget(button);
    };
    add(Topic::Why, "help", tr("Why?"), tr("What the selected entity is doing, and why"),
        &WhyPanel::askWhy);
    add(Topic::WhyNot, "condition", tr("Why not?"),
        tr("What keeps the node that is selected in the graph from running"), &WhyPanel::askWhyNot);
    add(Topic::Sight, "eye", tr("Can it see…"),
        tr("Whether the selected entity sees the object chosen below, and why"),
        &WhyPanel::askAboutSight);
    constexpr int targetWidth = 116;
    target_->setAccessibleName(tr("Object to see"));
    target_->setFixedWidth(targetWidth);
    column->addWidget(target_);
    column->addStretch();
    column->addWidget(progress_);
    return column;
}

void WhyPanel::askWhy() {
    turnTo(Topic::Why);
}

void WhyPanel::askWhyNot() {
    const Selection& selection = session_.selection();
    if (!selection.nodes().empty()) {
        const bool isLive = session_.call() != nullptr;
        node_ = {.node = (isLive ? selection.prefix() : "") + selection.nodes().back(),
                 .file = selection.document(),
                 .behavior = isLive ? selection.behavior() : ""};
    }
    turnTo(Topic::WhyNot);
}

void WhyPanel::askAboutSight() {
    turnTo(Topic::Sight);
}

void WhyPanel::turnTo(Topic topic) {
    topics_->button(static_cast<int>(topic))->setChecked(true);
    ask();
}

WhyPanel::Topic WhyPanel::topic() const {
    return static_cast<Topic>(topics_->checkedId());
}

void WhyPanel::listTargets() {
    const Frame& frame = *session_.frame();
    const std::pair wanted(frame.scenario, session_.selection().entity());
    if (std::exchange(listedFor_, wanted) != wanted) {
        const QString chosen = target_->currentText();
        target_->clear();
        target_->addItems(thingsToSee(frame, frame.scenario->find(wanted.second)));
        target_->setCurrentIndex(topic() == Topic::Sight ? std::max(0, target_->findText(chosen))
                                                         : 0);
    }
}

bool WhyPanel::canAsk() {
    const Frame* frame = session_.frame();
    if (!frame || !frame->scenario->find(session_.selection().entity())) {
        showHint(tr("Nobody is selected"),
                 tr("Click a soldier, a vehicle or a unit to learn why it acts as it does."));
        return false;
    }
    if (!frame->history) {
        showHint(
            tr("This run cannot be explained"),
            tr("Explanations come from running it again, and this one plays from stored results."));
        return false;
    }
    listTargets();
    if (topic() == Topic::WhyNot && node_.node.empty()) {
        showHint(tr("Which node?"),
                 tr("Click a node in the graph. For another after that, choose Why Not? again."));
        return false;
    }
    if (topic() == Topic::Sight && target_->count() == 0) {
        showHint(tr("Nothing to see"), tr("The scene has nobody else, and no item or building."));
        return false;
    }
    return true;
}

void WhyPanel::ask() {
    pause_.stop();
    if (!isOnScreen(*this)) {
        showHint({}, {});
        return;
    }
    if (session_.playback().seekProgress() || !canAsk()) {
        return;
    }
    WhyQuestion question = topic() == Topic::WhyNot ? node_ : WhyQuestion();
    question.entity = session_.selection().entity();
    question.tick = session_.frame()->tick;
    question.sees = topic() == Topic::Sight ? toStdString(target_->currentText()) : "";
    if (!inquiry_.isBusy()) {
        slow_.start();
    }
    inquiry_.ask(session_.frame()->history,
                 [this, question](Replay& replay, const Interrupted& interrupted) {
                     return [this, answer = explainer_.answer(replay, question, interrupted)] {
                         present(answer);
                     };
                 });
}

void WhyPanel::present(const std::variant<Explanation, Fault>& answer) {
    slow_.stop();
    progress_->clear();
    if (const auto* explanation = std::get_if<Explanation>(&answer)) {
        hint_->hide();
        view_->present(*explanation);
        emit rayChanged(explanation->ray);
    } else {
        showHint(tr("There is no answer"),
                 capitalized(toQString(std::get<Fault>(answer).reason)) + '.');
    }
    if (session_.playback().isPlaying()) {
        pause_.start();
    }
}

void WhyPanel::showHint(const QString& title, const QString& advice) {
    inquiry_.cancel();
    slow_.stop();
    progress_->clear();
    hint_->setText(title, advice);
    hint_->setVisible(!title.isEmpty());
    emit rayChanged({});
}

} // namespace sandtable::ide
