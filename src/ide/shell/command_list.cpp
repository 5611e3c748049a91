#include "ide/shell/command_list.h"

#include "ide/look/icons.h"
#include "ide/shell/actions.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QTreeWidget>

namespace sandtable::ide {
namespace {

void collectCommands(const QAction& heading, const QString& above,
                     std::vector<MenuCommand>& found) {
    const QString path = above + plainTextOf(heading);
    emit heading.menu()->aboutToShow(); // Some menus are filled only then.
    for (QAction* action : heading.menu()->actions()) {
        if (action->menu()) {
            collectCommands(*action, path + u" › "_qs, found);
        } else if (!action->isSeparator() && action->isVisible()) {
            found.push_back({path, plainTextOf(*action),
                             action->shortcut().toString(QKeySequence::NativeText), action});
        }
    }
}

} // namespace

std::vector<MenuCommand> commandsIn(const QMenuBar& bar) {
    std::vector<MenuCommand> found;
    for (const QAction* heading : bar.actions()) {
        collectCommands(*heading, {}, found);
    }
    return found;
}

CommandList::CommandList(const QMenuBar& bar, QWidget* parent)
    : QDialog(parent, Qt::Popup),
      commands_(commandsIn(bar)),
      search_(new QLineEdit),
      list_(new QTreeWidget) {
    setAccessibleName(tr("Commands"));
    search_->setPlaceholderText(tr("Type a command"));
    search_->setAccessibleName(tr("Search the commands"));
    search_->addAction(icon("search", &Theme::mutedText), QLineEdit::LeadingPosition);
    search_->installEventFilter(this);
    list_->setAccessibleName(tr("Matching commands"));
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);

    auto* card = new QFrame;
    card->setProperty("role", "card");
    auto* column = new QVBoxLayout(card);
    column->addWidget(search_);
    column->addWidget(list_);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(card);
    resize(560, 380);
    move(parent->mapToGlobal(QPoint((parent->width() - width()) / 2, 3 * spacing::huge)));

    connect(search_, &QLineEdit::textChanged, this, &CommandList::narrow);
    connect(search_, &QLineEdit::returnPressed, this, &CommandList::runCurrent);
    connect(list_, &QTreeWidget::itemClicked, this, &CommandList::runCurrent);
    narrow({});
    search_->setFocus();
}

bool CommandList::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress) {
        const int key = dynamic_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp ||
            key == Qt::Key_PageDown) {
            return QApplication::sendEvent(list_, event);
        }
    }
    return QDialog::eventFilter(watched, event);
}

void CommandList::narrow(const QString& typed) {
    const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
    list_->clear();
    int leading = 0;
    for (std::size_t index = 0; index < commands_.size(); ++index) {
        const MenuCommand& command = commands_[index];
        const QString whole = command.menu + ' ' + command.title;
        const auto isFound = [&](const QString& word) {
            return whole.contains(word, Qt::CaseInsensitive);
        };
        if (!command.action || !command.action->isEnabled() ||
            !std::ranges::all_of(words, isFound)) {
            continue;
        }
        auto* row = new QTreeWidgetItem({command.title, command.menu, command.keys});
        row->setData(0, Qt::UserRole, QVariant::fromValue(index));
        row->setForeground(1, theme().mutedText);
        row->setForeground(2, theme().mutedText);
        row->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        const bool leads = command.title.startsWith(typed.trimmed(), Qt::CaseInsensitive);
        list_->insertTopLevelItem(leads ? leading++ : list_->topLevelItemCount(), row);
    }
    list_->setCurrentItem(list_->topLevelItem(0));
}

void CommandList::runCurrent() {
    if (const QTreeWidgetItem* row = list_->currentItem()) {
        QAction* action = commands_.at(row->data(0, Qt::UserRole).value<std::size_t>()).action;
        accept();
        if (action) {
            QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
        }
    }
}

} // namespace sandtable::ide
