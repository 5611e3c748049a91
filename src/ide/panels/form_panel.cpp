#include "ide/panels/form_panel.h"

#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/panels/row_widget.h"
#include "ide/state/session.h"

#include <QBoxLayout>
#include <QFocusEvent>
#include <QScrollArea>

namespace sandtable::ide {
namespace {

/// As often as one can read a number that changes.
constexpr int playingRefreshMilliseconds = 100;

} // namespace

FormPanel::FormPanel(Session& session, EmptyHint* hint, QWidget* parent)
    : QWidget(parent), session_(session), hint_(hint) {
    auto* sheet = new QWidget;
    column_ = new QVBoxLayout(sheet);
    column_->setContentsMargins(spacing::medium, spacing::small, spacing::medium, spacing::medium);
    column_->setSpacing(spacing::small);
    column_->addStretch(1);
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidget(sheet);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(scroller);
    hint_->cover(this);

    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &FormPanel::refresh);
    connect(&session.selection(), &Selection::changed, this, &FormPanel::refreshSoon);
    connect(&session.workspace(), &Workspace::projectChanged, this, &FormPanel::refreshSoon);
    connect(&session.workspace(), &Workspace::problemsChanged, this, &FormPanel::refreshSoon);
    connect(&session.run(), &RunControl::sceneChanged, this, &FormPanel::refreshSoon);
    connect(&session.playback(), &Playback::loaded, this, &FormPanel::refreshSoon);
    connect(themeSignals(), &ThemeSignals::changed, this, &FormPanel::refreshSoon);
    for (const auto signal : {&Playback::frameChanged, &Playback::stateChanged}) {
        connect(&session.playback(), signal, this, [this] {
            if (showsFrames() && !timer_.isActive()) {
                timer_.start(session_.playback().isPlaying() ? playingRefreshMilliseconds : 0);
            }
        });
    }
}

FormPanel::~FormPanel() {
    // Left to QWidget, a field would report its loss of focus to a panel that is half gone.
    qDeleteAll(findChildren<RowWidget*>());
}

void FormPanel::refreshSoon() {
    timer_.start(0);
}

void FormPanel::refresh() {
    timer_.stop();
    if (!isVisible()) {
        return;
    }
    FormPage next = page();
    if (next.subject != subject_) {
        // A run can move the selection. The page turns once the field is finished with.
        if (std::ranges::any_of(rows_, &RowWidget::isBeingTypedIn)) {
            return;
        }
        subject_ = next.subject;
        arrange({});
    }
    hint_->setVisible(next.rows.empty());
    arrange(std::move(next.rows));
}

void FormPanel::arrange(FormRows rows) {
    std::multimap<std::string, RowWidget*> old;
    for (RowWidget* widget : rows_) {
        old.emplace(widget->row().key, widget);
    }
    std::vector<RowWidget*> next;
    next.reserve(rows.size());
    for (FormRow& row : rows) {
        const auto found = old.find(row.key);
        if (found != old.end() && found->second->row().kind == row.kind) {
            next.push_back(old.extract(found).mapped());
            next.back()->setRow(std::move(row));
        } else {
            next.push_back(new RowWidget(std::move(row), column_->parentWidget()));
            connect(next.back(), &RowWidget::finished, this, &FormPanel::refreshSoon);
        }
    }
    if (next == rows_) {
        return;
    }
    rows_ = std::move(next);
    for (const auto& entry : old) {
        discard(entry.second);
    }
    QWidget* previous = this;
    for (int index = 0; RowWidget * widget : rows_) {
        if (column_->itemAt(index)->widget() != widget) {
            column_->removeWidget(widget);
            column_->insertWidget(index, widget);
            widget->show();
        }
        ++index;
        for (QWidget* stop : {widget->editor(), widget->button()}) {
            if (stop != nullptr) {
                setTabOrder(std::exchange(previous, stop), stop);
            }
        }
    }
}

void FormPanel::discard(RowWidget* row) {
    if (row->isAncestorOf(focusWidget())) {
        focusWidget()->clearFocus();
    }
    column_->removeWidget(row);
    row->hide();
    row->deleteLater();
}

void FormPanel::focusRow(const std::string& key) {
    refresh();
    for (RowWidget* row : rows_) {
        if (row->row().key == key && row->editor() != nullptr) {
            row->editor()->setFocus(Qt::TabFocusReason);
            scrollTo(row);
        }
    }
}

void FormPanel::showProblem(const Diagnostic& problem) {
    refresh();
    const QString words = toQString(problem.message);
    const auto found = std::ranges::find_if(rows_, [&words](const RowWidget* row) {
        return row->row().problem.contains(words, Qt::CaseInsensitive);
    });
    if (found != rows_.end()) {
        scrollTo(*found);
    }
}

void FormPanel::scrollTo(RowWidget* row) {
    // Once the new rows have been laid out.
    QTimer::singleShot(0, row,
                       [this, row] { findChild<QScrollArea*>()->ensureWidgetVisible(row); });
}

/// Passes the focus on to the first field that has an error, or else to the first field.
void FormPanel::focusInEvent(QFocusEvent* /*event*/) {
    refresh();
    auto first = std::ranges::find_if(rows_, [](const RowWidget* row) {
        return row->editor() != nullptr && !row->row().problem.isEmpty() && !row->row().isWarning;
    });
    first = first != rows_.end() ? first : std::ranges::find_if(rows_, &RowWidget::editor);
    if (first != rows_.end()) {
        focusRow(std::string((*first)->row().key));
    }
}

void FormPanel::showEvent(QShowEvent* /*event*/) {
    refreshSoon();
}

} // namespace sandtable::ide
