#include "ide/graph/node_palette.h"

#include "ide/look/fonts.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMouseEvent>
#include <QScreen>
#include <algorithm>

namespace sandtable::ide {
namespace {

constexpr int rowHeight = 24;
constexpr int rowsPerPage = 8;
constexpr int helpLines = 4;

/// "Move To" for MoveTo.
QString spacedName(const std::string& type) {
    QString name;
    for (const QChar letter : toQString(type)) {
        if (letter.isUpper() && !name.isEmpty() && name.back().isLower()) {
            name += ' ';
        }
        name += letter;
    }
    return name;
}

/// In the lines of the help, with a mark if there are more.
QString wordsThatFit(const QString& text, const QFontMetrics& metrics, int width) {
    constexpr qsizetype farTooMany = 400;
    const auto fits = [&](const QString& part) {
        return metrics.boundingRect(QRect(0, 0, width, 0), Qt::TextWordWrap, part).height() <
               (helpLines + 0.5) * metrics.lineSpacing();
    };
    QString shown = text.simplified().left(farTooMany);
    for (QString words = shown; !fits(shown) && words.contains(' '); shown = words + "…") {
        words.truncate(words.lastIndexOf(' '));
    }
    return shown;
}

/// Lower is better. Nothing if some word of the query is nowhere in the choice's texts.
std::optional<int> matchOf(const NodeChoice& choice, const QString& query) {
    const QString name = toQString(choice.name).toLower();
    const QStringList words = query.toLower().split(' ', Qt::SkipEmptyParts);
    const QString joined = words.join(QString());
    if (name.startsWith(joined)) {
        return name == joined ? 0 : 1;
    }
    int match = 2;
    QString searched;
    for (const std::string* more : {&choice.name, &choice.caption, &choice.family, &choice.help}) {
        searched += toQString(*more).toLower() + ' ';
        if (std::ranges::all_of(words,
                                [&](const QString& word) { return searched.contains(word); })) {
            return match;
        }
        ++match;
    }
    return std::nullopt;
}

struct PaletteEntry {
    const NodeChoice* choice;
    int match;
};

/// Family by family, the one with the best match first.
std::vector<PaletteEntry> entriesFor(std::span<const NodeChoice> choices, const QString& query) {
    std::vector<PaletteEntry> entries;
    for (const NodeChoice& choice : choices) {
        if (const auto match = matchOf(choice, query)) {
            entries.push_back({&choice, *match});
        }
    }
    std::ranges::stable_sort(entries, {}, &PaletteEntry::match);
    std::map<std::string, std::size_t> familyRanks;
    for (const PaletteEntry& entry : entries) {
        familyRanks.emplace(entry.choice->family, familyRanks.size());
    }
    std::ranges::stable_sort(
        entries, {}, [&](const PaletteEntry& entry) { return familyRanks[entry.choice->family]; });
    return entries;
}

} // namespace

NodePalette::NodePalette(QWidget* parent)
    : QFrame(parent, Qt::Popup),
      prompt_(plainLabel({}, "heading")),
      search_(new QLineEdit),
      list_(new QListWidget),
      help_(plainLabel({}, "footnote")) {
    setProperty("role", "popup");
    setAccessibleName(tr("Node palette"));
    setFixedSize(320, 420);
    search_->setPlaceholderText(tr("Search nodes"));
    search_->setAccessibleName(tr("Search nodes"));
    search_->addAction(icon("search", &Theme::mutedText), QLineEdit::LeadingPosition);
    search_->installEventFilter(this);
    list_->setAccessibleName(tr("Node types"));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setMouseTracking(true);
    list_->setAutoScroll(false);
    list_->viewport()->installEventFilter(this);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    help_->setWordWrap(true);
    help_->setAlignment(Qt::AlignTop);
    help_->setIndent(0);
    help_->setFixedHeight(helpLines * QFontMetrics(uiFont()).lineSpacing() + spacing::large);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(spacing::medium, spacing::medium, spacing::medium, spacing::small);
    column->setSpacing(spacing::medium);
    column->addWidget(prompt_);
    column->addWidget(search_);
    column->addWidget(list_, 1);
    column->addWidget(help_);

    connect(search_, &QLineEdit::textChanged, this, &NodePalette::fill);
    connect(list_, &QListWidget::currentRowChanged, this, &NodePalette::showHelp);

    connect(list_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (item == list_->currentItem()) {
            accept();
        }
    });
}

void NodePalette::open(const QString& prompt, std::vector<NodeChoice> choices, QPoint onScreen) {
    list_->clear();
    choices_ = std::move(choices);
    prompt_->setText(prompt_->fontMetrics().elidedText(prompt.simplified(), Qt::ElideRight,
                                                       width() - 2 * spacing::huge));
    search_->clear();
    fill();
    const QScreen* under = QGuiApplication::screenAt(onScreen);
    const QRect room = (under != nullptr ? under : screen())->availableGeometry();
    move(std::max(room.left(), std::min(onScreen.x(), room.right() - width())),
         std::max(room.top(), std::min(onScreen.y(), room.bottom() - height())));
    show();
    search_->setFocus();
}

void NodePalette::fill() {
    list_->clear();
    const std::string* family = nullptr;
    for (const auto& [choice, match] : entriesFor(choices_, search_->text())) {
        if (family == nullptr || *family != choice->family) {
            family = &choice->family;
            addHeading(*family);
        }
        const NodeLook look = choice->look;
        auto* item =
            new QListWidgetItem(icon(look.icon, look.color), spacedName(choice->name), list_);
        item->setData(Qt::UserRole, static_cast<uint>(choice - choices_.data()));
        item->setSizeHint({0, rowHeight});
    }
    offerPlaceholder();
    list_->setCurrentRow(1);
    list_->scrollToTop();
    showHelp();
}

void NodePalette::addHeading(const std::string& family) {
    auto* heading = new QListWidgetItem(toQString(family), list_);
    heading->setFlags(Qt::NoItemFlags);
    heading->setFont(uiFont(11, QFont::DemiBold));
    heading->setForeground(theme().mutedText);
    heading->setSizeHint({0, rowHeight});
}

/// Last, since what the user has in mind may be like none of the matches.
void NodePalette::offerPlaceholder() {
    const QString sought = search_->text().simplified();
    // A task may have the name of a tree, but not that of another node.
    const auto rulesOut = [&](const NodeChoice& each) {
        return matchOf(each, sought) == 0 && !each.node.args.find("file");
    };
    if (sought.isEmpty() || std::ranges::all_of(choices_, &NodeChoice::takesChildren) ||
        std::ranges::any_of(choices_, rulesOut)) {
        return;
    }
    addHeading(toStdString(list_->count() == 0 ? tr("No node matches") : tr("None of these")));
    auto* item = new QListWidgetItem(icon("add"), tr("New Placeholder “%1”…").arg(sought), list_);
    item->setSizeHint({0, rowHeight});
}

const NodeChoice* NodePalette::currentChoice() const {
    const QListWidgetItem* item = list_->currentItem();
    return item != nullptr && item->data(Qt::UserRole).isValid()
               ? &choices_[item->data(Qt::UserRole).toUInt()]
               : nullptr;
}

void NodePalette::showHelp() {
    const NodeChoice* choice = currentChoice();
    if (choice != nullptr) {
        const std::string more = choice->moreHelp ? choice->moreHelp() : "";
        help_->setText(wordsThatFit(toQString(choice->help + ' ' + more), help_->fontMetrics(),
                                    width() - 2 * spacing::large));
    } else if (list_->currentItem() != nullptr) {
        help_->setText(
            tr("Sketch the task now, with a duration and an outcome, and write it later."));
    } else {
        help_->setText(tr("No node matches. Try fewer or other words."));
    }
}

void NodePalette::step(int rows) {
    if (list_->count() == 0) {
        return;
    }
    int row = std::clamp(list_->currentRow() + rows, 1, list_->count() - 1);
    if (list_->item(row)->flags() == Qt::NoItemFlags) {
        row += rows > 0 ? 1 : -1;
    }
    list_->scrollToItem(list_->item(row - 1));
    list_->scrollToItem(list_->item(row));
    list_->setCurrentRow(row);
}

void NodePalette::accept() {
    if (const NodeChoice* choice = currentChoice()) {
        hide();
        emit chosen(choice->node);
    } else if (list_->currentItem() != nullptr) {
        hide();
        emit placeholderChosen(search_->text().simplified());
    }
}

bool NodePalette::watchForDrag(const QEvent& event) {
    if (event.type() == QEvent::MouseButtonPress) {
        pressedAt_ = static_cast<const QMouseEvent&>(event).pos();
    }
    if (event.type() != QEvent::MouseMove || !pressedAt_) {
        return false;
    }
    const auto& move = static_cast<const QMouseEvent&>(event);
    const QListWidgetItem* item = list_->itemAt(*pressedAt_);
    if (!move.buttons().testFlag(Qt::LeftButton) || item != list_->currentItem()) {
        pressedAt_.reset();
        return false;
    }
    if (currentChoice() != nullptr &&
        (move.pos() - *pressedAt_).manhattanLength() > 2 * QApplication::startDragDistance()) {
        pressedAt_.reset();
        hide();
        emit dragged(currentChoice()->node);
    }
    return true;
}

bool NodePalette::eventFilter(QObject* watched, QEvent* event) {
    if (watched == list_->viewport() && watchForDrag(*event)) {
        return true;
    }
    // Only a pointer that moves picks a row, not one that the list scrolls under.
    if (event->type() == QEvent::MouseMove && watched == list_->viewport()) {
        QListWidgetItem* item = list_->itemAt(static_cast<QMouseEvent*>(event)->pos());
        if (item != nullptr && item->flags().testFlag(Qt::ItemIsEnabled)) {
            list_->setCurrentItem(item);
        }
    }
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Down: step(1); return true;
    case Qt::Key_Up: step(-1); return true;
    case Qt::Key_PageDown: step(rowsPerPage); return true;
    case Qt::Key_PageUp: step(-rowsPerPage); return true;
    case Qt::Key_Return:
    case Qt::Key_Enter: accept(); return true;
    case Qt::Key_Escape: hide(); return true;
    default: return false;
    }
}

} // namespace sandtable::ide
