#include "ide/debugger/watches_panel.h"

#include "compile/call_compiler.h"
#include "ide/debugger/watch_chart.h"
#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/panels/expression_rows.h"
#include "ide/panels/field_edit.h"
#include "ide/state/debug_settings.h"
#include "ide/state/session.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace sandtable::ide {
namespace {

/// The items of the list of scopes.
constexpr int ownWatchScope = 0;
constexpr int sceneWatchScope = 1;
constexpr int watchScopeWidth = 210;

} // namespace

WatchesPanel::WatchesPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      field_(new FieldEdit),
      remark_(plainLabel({})),
      scope_(new QComboBox),
      chart_(new WatchChart(session)),
      hint_(new EmptyHint("variable", {}, {})) {
    field_->configure({.placeholder = tr("Watch an expression, such as self.health"),
                       .commit = [](const QString& /*text*/) { return QString(); },
                       .suggest =
                           [this] {
                               return expressionSuggestions(session_, variablesInScope(),
                                                            scope_->currentIndex() ==
                                                                sceneWatchScope);
                           }});
    field_->setAccessibleName(tr("Expression to watch"));
    field_->setMaxLength(static_cast<int>(maxExpressionBytes));
    scope_->setAccessibleName(tr("Whose expression it is"));
    scope_->setToolTip(tr("An entity's watch reads self and its behavior's variables. The scene's "
                          "can count events, as an expectation can."));
    scope_->setFixedWidth(watchScopeWidth);
    scope_->addItems({QString(), scopeOfWatch({})});

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(spacing::small, spacing::tiny, spacing::small, spacing::tiny);
    bar->setSpacing(spacing::small);
    bar->addWidget(field_, 1);
    bar->addWidget(scope_);
    chart_->addZoomButtons(*bar);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(remark_);
    column->addWidget(chart_);
    remark_->setObjectName("watchRemark");
    remark_->setWordWrap(true);
    remark_->setIndent(spacing::medium);
    remark_->hide();
    hint_->setAutoFillBackground(true);
    hint_->cover(chart_);

    connect(field_, &FieldEdit::entered, this, &WatchesPanel::enter);
    connect(field_, &FieldEdit::textChanged, this, &WatchesPanel::checkTyped);
    connect(scope_, &QComboBox::currentIndexChanged, this, &WatchesPanel::checkTyped);
    connect(field_, &FieldEdit::abandoned, this, &WatchesPanel::endTyping);
    connect(chart_, &WatchChart::editRequested, this, &WatchesPanel::beginEditing);
    connect(&session.selection(), &Selection::changed, this, &WatchesPanel::showScope);
    connect(&session.playback(), &Playback::loaded, this, &WatchesPanel::showHint);
    connect(&session.debugSettings(), &DebugSettings::watchesChanged, this,
            &WatchesPanel::showHint);
    showScope();
    showHint();
}

void WatchesPanel::beginAdding() {
    endTyping();
    field_->setFocus();
}

Watch WatchesPanel::ownScope() const {
    if (edited_ && !edited_->entity.empty()) {
        return {.entity = edited_->entity, .file = edited_->file};
    }
    const Selection& selection = session_.selection();
    return {.entity = selection.entity(),
            .file = selection.behavior().empty() ? Path() : selection.document()};
}

std::span<const Variable> WatchesPanel::variablesInScope() const {
    const Path file = scope_->currentIndex() == ownWatchScope ? ownScope().file : Path();
    const Project* running = session_.playback().documents();
    return running != nullptr ? variablesOf(*running, file) : std::span<const Variable>();
}

void WatchesPanel::checkTyped() {
    const bool isOfScene = scope_->currentIndex() == sceneWatchScope || ownScope().entity.empty();
    // While a call is open, its missing bracket is no news.
    const WordNote call = field_->openCall();
    remark_->setText(call.usage.isEmpty() ? problemOfExpression(session_, field_->text(), {},
                                                                variablesInScope(), isOfScene)
                                                .replace('\n', ". ")
                                          : call.usage + "    " + call.help);
    remark_->setStyleSheet("color: " +
                           (call.usage.isEmpty() ? theme().error : theme().mutedText).name());
    remark_->setVisible(!remark_->text().isEmpty());
}

void WatchesPanel::beginEditing(std::size_t watch) {
    const std::vector<Watch>& watches = session_.debugSettings().watches();
    if (watch < watches.size()) {
        edited_ = watches[watch];
        scope_->setCurrentIndex(watches[watch].entity.empty() ? sceneWatchScope : ownWatchScope);
        showScope();
        field_->setText(toQString(watches[watch].expression));
        field_->setFocus();
    }
}

void WatchesPanel::enter() {
    // Leaving the field enters nothing, since the user may be on the way to choose its scope.
    if (!field_->hasFocus() || field_->text().trimmed().isEmpty()) {
        return;
    }
    Watch watch = scope_->currentIndex() == ownWatchScope ? ownScope() : Watch();
    watch.expression = toStdString(field_->text().trimmed());
    std::vector<Watch> watches = session_.debugSettings().watches();
    auto place = std::ranges::find(watches, edited_.value_or(watch));
    if (place == watches.end()) {
        if (watches.size() >= maxWatches) {
            emit session_.notice(tr("A project has at most %1 watches.").arg(maxWatches));
            return;
        }
        place = watches.emplace(place);
    }
    *place = watch;
    session_.debugSettings().setWatches(watches);
    chart_->setCurrent(static_cast<std::size_t>(place - watches.begin()));
    endTyping();
}

void WatchesPanel::endTyping() {
    edited_.reset();
    field_->clear();
    showScope();
}

void WatchesPanel::showScope() {
    scope_->setItemText(ownWatchScope, scopeOfWatch(ownScope()));
}

void WatchesPanel::showHint() {
    const Frame* frame = session_.frame();
    const bool isEmpty = session_.debugSettings().watches().empty();
    hint_->setVisible(!frame || !frame->history || isEmpty);
    if (!frame) {
        hint_->setText(tr("No run"), tr("Open a scene to watch expressions in it."));
    } else if (!frame->history) {
        hint_->setText(
            tr("This run cannot be watched"),
            tr("Watches come from running it again, and this one plays from stored results."));
    } else {
        hint_->setText(tr("No watches"),
                       tr("Type an expression above to see its value, and plot its history."));
    }
}

} // namespace sandtable::ide
