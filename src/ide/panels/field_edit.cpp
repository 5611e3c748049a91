#include "ide/panels/field_edit.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/completion_list.h"

#include <QAction>
#include <QKeyEvent>
#include <QStyleOption>
#include <QStylePainter>
#include <utility>

namespace sandtable::ide {

FieldEdit::FieldEdit(QWidget* parent) : QLineEdit(parent) {
    connect(this, &QLineEdit::textEdited, this, &FieldEdit::suggestForTyped);
}

void FieldEdit::configure(const FormRow& row) {
    suggest_ = row.suggest;
    setReadOnly(!row.commit);
    setPlaceholderText(row.placeholder);
    if (row.unit != unit_) {
        unit_ = row.unit;
        setTextMargins(0, 0, fontMetrics().horizontalAdvance(unit_), 0);
    }
    if (row.hasList && list_ == nullptr) {
        list_ = addAction(icon("chevron-down", &Theme::mutedText), TrailingPosition);
        list_->setText(tr("Choose"));
        connect(list_, &QAction::triggered, this, &FieldEdit::listValues);
    }
    if (list_ != nullptr) {
        list_->setVisible(row.hasList);
    }
}

bool FieldEdit::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Save)) {
            emit entered();
        } else if (isModified() && key->key() == Qt::Key_Escape) {
            event->accept();
            return true;
        } else if (!isModified() &&
                   (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
            // With nothing typed, it is the document that the user wants to undo.
            event->ignore();
            return false;
        }
    }
    if (event->type() == QEvent::ToolTip) {
        // Text that is cut off shows whole; otherwise the row's help does.
        setToolTip(isCutOff() ? plainTooltip(text()) : QString());
    }
    return QLineEdit::event(event);
}

void FieldEdit::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isOffering() && (isEnter || event->key() == Qt::Key_Escape)) {
        const std::optional<FieldCompletion> chosen = offered_->close();
        if (isEnter && chosen) {
            take(*chosen);
        } else if (isEnter) {
            emit entered();
        }
    } else if (isInDialog_ && (isEnter || event->key() == Qt::Key_Escape)) {
        event->ignore();
    } else if (isEnter) {
        emit entered();
    } else if (event->key() == Qt::Key_Escape) {
        event->setAccepted(isModified()); // With nothing to take back, it may close a window.
        emit abandoned();
    } else if (event->key() == Qt::Key_Down && !isOffering()) {
        listValues();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void FieldEdit::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason) {
        suggestions_.reset();
        emit entered();
    }
}

void FieldEdit::paintEvent(QPaintEvent* event) {
    if (isCutOff() && !hasFocus()) {
        paintElided();
    } else {
        QLineEdit::paintEvent(event);
    }
    QPainter painter(this);
    painter.setPen(theme().mutedText);
    painter.drawText(rect().adjusted(0, 0, -spacing::small - spacing::tiny, 0),
                     Qt::AlignRight | Qt::AlignVCenter, unit_);
}

void FieldEdit::paintElided() {
    QStyleOptionFrame frame;
    initStyleOption(&frame);
    QStylePainter painter(this);
    painter.drawPrimitive(QStyle::PE_PanelLineEdit, frame);
    // The names of a unit's members differ only at their ends.
    const Qt::TextElideMode cut =
        hasList() && text().contains('/') ? Qt::ElideLeft : Qt::ElideRight;
    const QRect room = roomForText();
    painter.drawItemText(room, Qt::AlignVCenter, palette(), isEnabled(),
                         fontMetrics().elidedText(text(), cut, room.width()), QPalette::Text);
}

QRect FieldEdit::roomForText() const {
    // As Qt lays a line out.
    constexpr int margin = 2;
    constexpr int button = iconSize + 10;
    QStyleOptionFrame frame;
    initStyleOption(&frame);
    return style()
        ->subElementRect(QStyle::SE_LineEditContents, &frame, this)
        .marginsRemoved(textMargins())
        .adjusted(margin, 0, -margin - (hasList() ? button : 0), 0);
}

bool FieldEdit::isCutOff() const {
    return fontMetrics().horizontalAdvance(text()) > roomForText().width();
}

bool FieldEdit::hasList() const {
    return list_ != nullptr && list_->isVisible();
}

void FieldEdit::listValues() {
    if (suggest_ && !isReadOnly()) {
        setFocus();
        suggestions_ = suggest_();
        std::vector<FieldCompletion> values;
        for (const QString& value : std::as_const(suggestions_->values)) {
            values.push_back({value});
        }
        offer(std::move(values));
    }
}

void FieldEdit::suggestForTyped() {
    if (!suggest_) {
        return;
    }
    if (!suggestions_) {
        suggestions_ = suggest_();
    }
    offer(completionsFor(*suggestions_, text(), text().left(cursorPosition())));
}

void FieldEdit::offer(std::vector<FieldCompletion> completions) {
    if (offered_ == nullptr) {
        offered_ = new CompletionList(*this);
        connect(offered_, &CompletionList::taken, this, &FieldEdit::take);
    }
    offered_->offer(std::move(completions));
}

void FieldEdit::take(const FieldCompletion& completion) {
    if (!completion.start) {
        setText(completion.text);
        setModified(true);
        emit entered();
        return;
    }
    const QString after = text().mid(cursorPosition());
    const QString before = text().left(*completion.start) + completion.text + completion.closing;
    QString changed =
        before + after.mid(after.startsWith(completion.closing) ? completion.closing.size() : 0);
    if (changed.count('{') > changed.count('}')) {
        changed += '}';
    }
    setText(changed);
    setCursorPosition(static_cast<int>(before.size()));
    setModified(true);
}

WordNote FieldEdit::openCall() const {
    return suggestions_ && hasFocus() ? noteOnOpenCall(*suggestions_, text().left(cursorPosition()))
                                      : WordNote();
}

bool FieldEdit::isOffering() const {
    return offered_ != nullptr && offered_->isOpen();
}

} // namespace sandtable::ide
