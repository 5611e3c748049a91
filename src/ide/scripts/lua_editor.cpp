#include "ide/scripts/lua_editor.h"

#include "ide/look/code_highlighter.h"
#include "ide/look/fonts.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/scripts/lua_text.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>
#include <QStandardItemModel>
#include <QTextBlock>
#include <algorithm>

namespace sandtable::ide {
namespace {

constexpr int typingPauseMilliseconds = 500;
constexpr int lettersBeforeOffer = 3;
constexpr int widestOffer = 520;
constexpr int offerNameRole = Qt::UserRole;
constexpr int offerHelpRole = Qt::UserRole + 1;

bool crossesHistory(const QKeyEvent& key) {
    return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo) ||
           key.keyCombination() == QKeyCombination(Qt::ControlModifier, Qt::Key_Y);
}

QStringList indentedLines(QStringList lines) {
    for (QString& line : lines) {
        line.prepend(QString(line.isEmpty() ? 0 : luaIndentWidth, ' '));
    }
    return lines;
}

QStringList outdentedLines(QStringList lines) {
    std::ranges::transform(lines, lines.begin(), outdented);
    return lines;
}

} // namespace

LuaEditor::LuaEditor(QWidget* parent)
    : CodeView(parent),
      offers_(new QStandardItemModel(this)),
      completer_(new QCompleter(offers_, this)) {
    setAccessibleName(tr("Lua script"));
    setUndoRedoEnabled(false);
    (new CodeHighlighter(document()))->setFileName(".lua");

    pause_.setSingleShot(true);
    pause_.setInterval(typingPauseMilliseconds);
    connect(this, &LuaEditor::textChanged, &pause_, qOverload<>(&QTimer::start));
    connect(&pause_, &QTimer::timeout, this, &LuaEditor::handOver);

    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_->setMaxVisibleItems(10);
    completer_->popup()->setFont(codeFont());
    completer_->popup()->setAccessibleName(tr("Completions"));
    completer_->popup()->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    completer_->popup()->installEventFilter(this);
    connect(
        completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
        [this](const QModelIndex& row) { insertCompletion(row.data(offerNameRole).toString()); });
    connect(
        completer_->popup()->selectionModel(), &QItemSelectionModel::currentChanged, this,
        [this](const QModelIndex& row) { emit helpOffered(row.data(offerHelpRole).toString()); });
}

/// toPlainText would turn a space that does not break into one that does.
QString LuaEditor::shownText() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

std::string LuaEditor::source() const {
    return toStdString(endsLinesWithReturn_ ? shownText().replace('\n', "\r\n") : shownText());
}

void LuaEditor::setSource(const std::string& source) {
    endsLinesWithReturn_ = source.find("\r\n") != std::string::npos;
    const QString before = shownText();
    const QString after = toQString(source).replace("\r\n", "\n");
    if (after != before) {
        const qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
        const qsizetype tail = std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(),
                                             after.rend() - head)
                                   .first -
                               before.rbegin();
        QTextCursor cursor(document());
        cursor.setPosition(static_cast<int>(head));
        cursor.setPosition(static_cast<int>(before.size() - tail), QTextCursor::KeepAnchor);
        cursor.insertText(after.mid(head, after.size() - head - tail));
        setTextCursor(before.isEmpty() ? QTextCursor(document()) : cursor);
    }
    handedOver_ = shownText();
}

void LuaEditor::handOver() {
    if (const QString text = shownText(); text != handedOver_) {
        handedOver_ = text;
        emit edited();
    }
}

bool LuaEditor::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        crossesHistory(*static_cast<QKeyEvent*>(event))) {
        handOver(); // The key goes on to the window's Undo or Redo.
        event->ignore();
        return true;
    }
    return CodeView::event(event);
}

bool LuaEditor::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Hide && watched->inherits("QAbstractItemView")) {
        emit helpOffered({});
    }
    return CodeView::eventFilter(watched, event);
}

void LuaEditor::focusOutEvent(QFocusEvent* event) {
    handOver();
    CodeView::focusOutEvent(event);
}

/// Qt's own menu would offer an Undo that does nothing.
void LuaEditor::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Cu&t"), this, &LuaEditor::cut)->setEnabled(textCursor().hasSelection());
    menu->addAction(tr("&Copy"), this, &LuaEditor::copy)->setEnabled(textCursor().hasSelection());
    menu->addAction(tr("&Paste"), this, &LuaEditor::paste)->setEnabled(canPaste());
    menu->addSeparator();
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

void LuaEditor::keyPressEvent(QKeyEvent* event) {
    const bool isOffering = completer_->popup()->isVisible();
    const int key = event->key();
    if (isOffering && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab ||
                       key == Qt::Key_Escape)) {
        event->ignore(); // The completer then acts on it.
        return;
    }
    if (takeLayoutKey(*event)) {
        return;
    }
    const bool wasCloser = closesBlock(textCursor().block().text());
    CodeView::keyPressEvent(event);
    const bool isTyped = !event->text().isEmpty() && event->text().front().isPrint();
    if (isTyped && wasCloser != closesBlock(textCursor().block().text())) {
        alignCloser();
    }
    if (isTyped || isOffering) {
        offerCompletions(false);
    }
}

QString LuaEditor::lineBeforeCursor() const {
    return textCursor().block().text().left(textCursor().positionInBlock());
}

bool LuaEditor::takeLayoutKey(const QKeyEvent& event) {
    if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    const QString before = lineBeforeCursor();
    switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: insertPlainText('\n' + indentAfter(before)); break;
    case Qt::Key_Backtab: reviseLines(outdentedLines); break;
    case Qt::Key_Tab:
        if (textCursor().hasSelection()) {
            reviseLines(indentedLines);
        } else {
            insertPlainText(QString(luaIndentWidth - before.size() % luaIndentWidth, ' '));
        }
        break;
    default: return false;
    }
    ensureCursorVisible();
    return true;
}

/// `end` moves the line out as it is typed, and `ending` moves it back in.
void LuaEditor::alignCloser() {
    const QTextBlock line = textCursor().block();
    QTextBlock above = line.previous();
    while (above.isValid() && above.text().trimmed().isEmpty()) {
        above = above.previous();
    }
    const QString inner = indentAfter(above.text());
    const QString outer = outdented(inner);
    const bool closes = closesBlock(line.text());
    if (indentOf(line.text()) == (closes ? inner : outer)) {
        QTextCursor blanks(line);
        blanks.setPosition(line.position() + static_cast<int>(indentOf(line.text()).size()),
                           QTextCursor::KeepAnchor);
        blanks.insertText(closes ? outer : inner);
    }
}

void LuaEditor::reviseLines(const std::function<QStringList(QStringList)>& revise) {
    const QTextCursor chosen = textCursor();
    QTextCursor lines(document()->findBlock(chosen.selectionStart()));
    const int start = lines.position();
    const bool wasSelection = chosen.hasSelection();
    // A selection that ends at the start of a line has none of it.
    lines.setPosition(chosen.selectionEnd() - (wasSelection ? 1 : 0), QTextCursor::KeepAnchor);
    lines.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    lines.insertText(revise(lines.selectedText().split(QChar::ParagraphSeparator)).join('\n'));
    if (wasSelection) {
        lines.setPosition(start, QTextCursor::KeepAnchor);
    }
    setTextCursor(lines);
}

void LuaEditor::toggleComments() {
    if (isEnabled()) {
        reviseLines(withCommentsToggled);
    }
}

void LuaEditor::setCompletions(std::vector<Completion> completions) {
    completions_ = std::move(completions);
    std::ranges::stable_sort(completions_, {}, &Completion::name);
}

void LuaEditor::complete() {
    if (isEnabled()) {
        offerCompletions(true);
    }
}

void LuaEditor::offerCompletions(bool asked) {
    const QString typed = nameBeingTyped(lineBeforeCursor());
    const bool isMember = typed.contains('.') || typed.startsWith('"');
    QAbstractItemView* list = completer_->popup();
    offers_->clear();
    // Enter after a finished `end` or `self` means a new line.
    const bool isFinished = std::ranges::count(completions_, typed, &Completion::name) > 0;
    if (asked || (!isFinished && (isMember || typed.size() >= lettersBeforeOffer))) {
        for (const Completion& each : completions_) {
            if (each.name.startsWith(typed)) {
                auto* offer = new QStandardItem(each.signature);
                offer->setData(each.name, offerNameRole);
                offer->setData(each.help, offerHelpRole);
                offers_->appendRow(offer);
            }
        }
    }
    if (offers_->rowCount() == 0) {
        list->hide();
        return;
    }
    QRect place = cursorRect().translated(viewport()->pos());
    place.translate(-fontMetrics().horizontalAdvance(typed), 0);
    place.setWidth(std::min(widestOffer, list->sizeHintForColumn(0) +
                                             list->verticalScrollBar()->sizeHint().width() +
                                             spacing::wide));
    if (!list->isVisible()) {
        list->setStyleSheet(QString("QListView { background: %1; border: 1px solid %2; }")
                                .arg(theme().raised.name(), theme().strongBorder.name()));
    }
    completer_->complete(place);
    list->setCurrentIndex(list->model()->index(0, 0));
}

void LuaEditor::insertCompletion(const QString& name) {
    insertPlainText(name.mid(nameBeingTyped(lineBeforeCursor()).size()));
}

} // namespace sandtable::ide
