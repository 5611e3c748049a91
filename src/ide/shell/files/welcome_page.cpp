#include "ide/shell/files/welcome_page.h"

#include "ide/look/fonts.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/shell/actions.h"
#include "ide/state/recent_files.h"
#include "ide/state/samples.h"
#include "ide/state/session.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QEvent>
#include <QFileInfo>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QSettings>
#include <QStyledItemDelegate>

namespace sandtable::ide {
namespace {

constexpr const char* welcomeKey = "welcomeAtStart";
constexpr int welcomePathRole = Qt::UserRole;
constexpr int welcomeDetailRole = Qt::UserRole + 1;
constexpr int welcomeSampleRole = Qt::UserRole + 2;
constexpr int mostRecentShown = 3;

/// A name over a line of detail, or else a heading.
class WelcomeRow : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override {
        const int lines = index.data(welcomePathRole).isValid() ? 2 : 1;
        return {0, (lines * option.fontMetrics.height()) + spacing::large};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QRect box = option.rect.adjusted(spacing::medium, spacing::small, -spacing::medium,
                                         -spacing::small);
        const auto write = [&](int role, const QFont& font, const QColor& color, int align) {
            painter->setFont(font);
            painter->setPen(color);
            const QString text = index.data(role).toString().simplified();
            painter->drawText(box, align,
                              QFontMetrics(font).elidedText(text, Qt::ElideRight, box.width()));
        };
        if (!index.data(welcomePathRole).isValid()) {
            write(Qt::DisplayRole, uiFont(11, QFont::DemiBold), theme().mutedText, Qt::AlignBottom);
            return;
        }
        if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus)) {
            painter->fillRect(option.rect, theme().hover);
        }
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter,
                   QRect(box.left(), box.center().y() - (iconSize / 2), iconSize, iconSize));
        box.setLeft(box.left() + iconSize + spacing::large);
        write(Qt::DisplayRole, uiFont(uiFontPixels, QFont::DemiBold), theme().text, Qt::AlignTop);
        write(welcomeDetailRole, uiFont(), theme().mutedText, Qt::AlignBottom);
    }
};

void addWelcomeHeading(QListWidget& list, const QString& text) {
    (new QListWidgetItem(text, &list))->setFlags(Qt::NoItemFlags);
}

QListWidgetItem* addWelcomeEntry(QListWidget& list, const Path& path, const char* iconName,
                                 const QString& name, const QString& detail) {
    auto* item = new QListWidgetItem(icon(iconName, &Theme::accent), name, &list);
    item->setData(welcomePathRole, toQString(path));
    item->setData(welcomeDetailRole, detail);
    item->setToolTip(plainTooltip(name, detail));
    return item;
}

QLayout* welcomeButtons(const QList<QAction*>& commands) {
    auto* row = new QHBoxLayout;
    row->setSpacing(spacing::small);
    for (QAction* action : commands) {
        auto* button = new QPushButton(QString(action->text()).remove('&'));
        button->setProperty("role", action == commands.front() ? "primary" : "");
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        row->addWidget(button);
    }
    row->addStretch();
    return row;
}

} // namespace

WelcomePage::WelcomePage(Session& session, const QList<QAction*>& commands, QWidget* covered)
    : QFrame(covered), session_(session), list_(new QListWidget) {
    setAccessibleName(tr("Welcome"));
    setAutoFillBackground(true);
    setAttribute(Qt::WA_DeleteOnClose);
    setProperty("role", "bar");
    list_->setAccessibleName(tr("Recent work and samples"));
    list_->setItemDelegate(new WelcomeRow(list_));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setMouseTracking(true);
    list_->viewport()->setCursor(Qt::PointingHandCursor);
    fillList();
    auto* atStart = new QCheckBox(tr("Show this page at the start"));
    atStart->setChecked(showsAtStart());

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(spacing::wide, spacing::wide, spacing::wide, spacing::medium);
    column->setSpacing(spacing::large);
    column->addWidget(makeHeading());
    column->addLayout(welcomeButtons(commands));
    column->addWidget(list_, 1);
    column->addWidget(atStart);

    const auto open = [this](const QListWidgetItem* item) {
        const Path path = toPath(item->data(welcomePathRole).toString());
        if (path.empty() || !isVisible()) {
            return;
        }
        if (item->data(welcomeSampleRole).toBool()) {
            Samples().open(session_, path);
        } else {
            session_.open(path);
        }
    };
    connect(list_, &QListWidget::itemClicked, this, open);
    connect(list_, &QListWidget::itemActivated, this, open);
    connect(atStart, &QCheckBox::toggled, this,
            [](bool on) { QSettings().setValue(welcomeKey, on); });
    connect(&session, &Session::opened, this, &QWidget::close);
    connect(&session, &Session::created, this, &QWidget::close);
    connect(&session.workspace(), &Workspace::documentEdited, this, &QWidget::close);
    connect(&session.playback(), &Playback::frameChanged, this,
            [this, first = session.frame() ? session.frame()->tick : 0] {
                if (session_.frame() && session_.frame()->tick != first) {
                    close();
                }
            });
    // The first selection may be the commander of a scene that is still loading.
    connect(&session.selection(), &Selection::objectSelected, this,
            [this, first = session.selection().object()]() mutable {
                const std::string& now = session_.selection().object();
                if (!first.empty() && now != first) {
                    close();
                }
                first = now;
            });
    covered->installEventFilter(this);
    setGeometry(covered->rect());
    show();
}

bool WelcomePage::showsAtStart() {
    return QSettings().value(welcomeKey, true).toBool();
}

QWidget* WelcomePage::makeHeading() {
    auto* heading = new QWidget;
    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(QSize(40, 40), devicePixelRatio()));
    QLabel* advice = plainLabel(tr("Press Space to play the scene, or start your own."), "muted");
    advice->setWordWrap(true);
    auto* words = new QVBoxLayout;
    words->setSpacing(spacing::tiny);
    words->addWidget(plainLabel(tr("Welcome to Sandtable"), "title"));
    words->addWidget(advice);
    auto* row = new QHBoxLayout(heading);
    row->setContentsMargins({});
    row->setSpacing(spacing::large);
    row->addWidget(logo);
    row->addLayout(words, 1);
    row->addWidget(
        buttonFor(makeAction(this, {"closeWelcome", tr("Close"), "close"}, [this] { close(); })), 0,
        Qt::AlignTop);
    return heading;
}

void WelcomePage::fillList() {
    for (const Path& path : recentFiles()) {
        const QFileInfo file(toQString(path));
        if (file.exists() && list_->count() <= mostRecentShown) {
            if (list_->count() == 0) {
                addWelcomeHeading(*list_, tr("Recent"));
            }
            addWelcomeEntry(*list_, path, file.isDir() ? "folder" : "file", file.fileName(),
                            file.path());
        }
    }
    addWelcomeHeading(*list_, tr("Samples"));
    for (const Path& path : documentsUnder(bundledFolder() / "scenes")) {
        Diagnostics ignored;
        const auto document = parseDocument(readTextFile(path, ignored).value_or(""), {}, ignored);
        const Scene* scene = document ? std::get_if<Scene>(&*document) : nullptr;
        if (scene && !stemOf(path).starts_with("blank_")) {
            addWelcomeEntry(*list_, path, "scene", toQString(scene->name),
                            toQString(scene->settings["description"].string()))
                ->setData(welcomeSampleRole, true);
        }
    }
}

bool WelcomePage::eventFilter(QObject* watched, QEvent* event) {
    if (watched == parentWidget() && event->type() == QEvent::Resize) {
        setGeometry(parentWidget()->rect());
    }
    return false;
}

} // namespace sandtable::ide
