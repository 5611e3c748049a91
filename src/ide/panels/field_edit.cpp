#include "ide/panels/field_edit.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QStringListModel>

namespace sandtable::ide {
namespace {

constexpr int widestSuggestionList = 360;

/// What the cursor stands in, going by the text before it.
struct TypingContext {
    bool inExpression = false;
    bool inQuotes = false;
    int start = 0; ///< Of the name or the quoted text.
};

TypingContext contextAfter(const QString& before, bool isExpression) {
    TypingContext context{.inExpression = isExpression};
    QChar quote;
    for (int index = 0; index < before.size(); ++index) {
        const QChar letter = before[index];
        if (context.inQuotes && letter != quote) {
            continue;
        }
        if (context.inExpression && (letter == '\'' || letter == '"')) {
            context.inQuotes = !context.inQuotes;
            quote = letter;
        } else if (letter == '{' || letter == '}') {
            context.inExpression = isExpression || letter == '{';
        }
        if (!letter.isLetterOrNumber() && letter != '_' && letter != '.') {
            context.start = index + 1;
        }
    }
    return context;
}

} // namespace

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
        const bool isCutOff =
            fontMetrics().horizontalAdvance(text() + unit_) > width() - spacing::huge;
        setToolTip(isCutOff ? plainTooltip(text()) : QString());
    }
    return QLineEdit::event(event);
}

void FieldEdit::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isOffering() && (isEnter || event->key() == Qt::Key_Escape)) {
        const QModelIndex chosen = completer_->popup()->currentIndex();
        completer_->popup()->hide();
        if (isEnter && chosen.isValid()) {
            take(chosen.data().toString());
        } else if (isEnter) {
            emit entered();
        }
    } else if (isEnter) {
        emit entered();
    } else if (event->key() == Qt::Key_Escape) {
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
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    painter.setPen(theme().mutedText);
    painter.drawText(rect().adjusted(0, 0, -spacing::small - spacing::tiny, 0),
                     Qt::AlignRight | Qt::AlignVCenter, unit_);
}

void FieldEdit::listValues() {
    if (suggest_ && !isReadOnly()) {
        setFocus();
        suggestions_ = suggest_();
        wordStart_.reset();
        offer(suggestions_->values, {});
    }
}

void FieldEdit::suggestForTyped() {
    if (!suggest_) {
        return;
    }
    if (!suggestions_) {
        suggestions_ = suggest_();
    }
    const QString before = text().left(cursorPosition());
    const TypingContext context = contextAfter(before, suggestions_->isExpression);
    const QString word = before.mid(context.start);
    if (!context.inExpression) {
        wordStart_.reset();
        offer(text().isEmpty() ? QStringList() : suggestions_->values, text());
    } else if (context.inQuotes) {
        wordStart_ = context.start;
        offer(suggestions_->quoted, word);
    } else {
        wordStart_ = context.start;
        offer(word.isEmpty() && !before.endsWith('{') ? QStringList() : suggestions_->words, word);
    }
}

void FieldEdit::offer(const QStringList& candidates, const QString& typed) {
    if (completer_ == nullptr) {
        offered_ = new QStringListModel(this);
        completer_ = new QCompleter(offered_, this);
        completer_->setWidget(this);
        completer_->setMaxVisibleItems(12);
        completer_->popup()->setAccessibleName(tr("Suggestions"));
        connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
                &FieldEdit::take);
    }
    QStringList matches;
    int widest = 0;
    for (const QString& candidate : candidates) {
        const qsizetype found = candidate.indexOf(typed, 0, Qt::CaseInsensitive);
        if (found == 0 || (found > 0 && !wordStart_)) {
            matches.append(candidate);
            widest = std::max(widest, fontMetrics().horizontalAdvance(candidate));
        }
    }
    if (matches.isEmpty() || matches == QStringList{typed}) {
        completer_->popup()->hide();
        return;
    }
    offered_->setStringList(matches);
    const int listWidth = std::max(width(), std::min(widest + spacing::huge, widestSuggestionList));
    completer_->complete(QRect(width() - listWidth, 0, listWidth, height()));
    completer_->popup()->setCurrentIndex({});
}

void FieldEdit::take(const QString& suggestion) {
    if (!wordStart_) {
        setText(suggestion);
        setModified(true);
        emit entered();
        return;
    }
    QString changed = text();
    changed.replace(*wordStart_, cursorPosition() - *wordStart_, suggestion);
    const int cursor = *wordStart_ + static_cast<int>(suggestion.size());
    if (changed.count('{') > changed.count('}')) {
        changed += '}';
    }
    setText(changed);
    setCursorPosition(cursor);
    setModified(true);
}

bool FieldEdit::isOffering() const {
    return completer_ != nullptr && completer_->popup()->isVisible();
}

} // namespace sandtable::ide
