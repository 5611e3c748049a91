#include "ide/panels/project_panel.h"

#include "compile/refactor/rearrangement.h"
#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/behavior_dialog.h"
#include "ide/panels/objects/prefab_commands.h"
#include "ide/panels/own_task_rows.h"
#include "ide/panels/scene_objects.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/symbol_menu.h"
#include "model/recording_folder.h"
#include "model/states_format.h"
#include "model/study_path.h"
#include "model/suffixes.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFileSystemWatcher>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QTreeWidget>
#include <QUrl>

namespace sandtable::ide {
namespace {

constexpr int entryPathRole = Qt::UserRole;

Path pathOfEntry(const QTreeWidgetItem* item) {
    return item != nullptr ? toPath(item->data(0, entryPathRole).toString()) : Path();
}

bool isPrefabPath(const Path& file) {
    return file.string().ends_with(prefabSuffix);
}

bool isHtnEntry(const Path& file) {
    return file.string().ends_with(htnSuffix);
}

/// A tree and its HTN have one stem, and nearly one icon.
QString titleOfEntry(const Path& file) {
    const QString stem = toQString(isStudyPath(file) ? stemOfStudy(file) : stemOf(file));
    if (file.native().ends_with(placeholderSuffix)) {
        return ProjectPanel::tr("%1 (placeholder)").arg(stem);
    }
    if (const std::optional<DataKind> kind = dataKindOf(file); kind && kind != DataKind::Profile) {
        return QString("%1 (%2)").arg(stem, toQString(file.stem().extension()).mid(1));
    }
    return isHtnEntry(file) ? ProjectPanel::tr("%1 (HTN)").arg(stem) : stem;
}

QIcon iconOfFile(const Path& file) {
    if (isStudyPath(file)) {
        return icon("table", &Theme::goal);
    }
    if (isTextPath(file)) {
        return icon(iconOfTextFile(file), &Theme::action);
    }
    if (isBehaviorPath(file)) {
        return icon(isHtnEntry(file)                        ? "htn"
                    : file.native().ends_with(statesSuffix) ? "states"
                                                            : "tree",
                    &Theme::subtree);
    }
    return isPrefabPath(file) ? icon("prefab", &Theme::mutedText) : icon("scene", &Theme::accent);
}

QTreeWidgetItem* makeFolderItem(const QString& name, const Path& folder) {
    auto* item = new QTreeWidgetItem(QStringList{name});
    item->setIcon(0, icon("folder", &Theme::mutedText));
    item->setData(0, entryPathRole, toQString(folder));
    item->setToolTip(0, plainTooltip(toQString(folder)));
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    return item;
}

class FileTree : public QTreeWidget {
protected:
    [[nodiscard]] QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override {
        auto* data = new QMimeData;
        data->setUrls({QUrl::fromLocalFile(toQString(pathOfEntry(items.value(0))))});
        return data;
    }

    [[nodiscard]] Qt::DropActions supportedDropActions() const override { return Qt::CopyAction; }
};

} // namespace

ProjectPanel::ProjectPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      tree_(new FileTree),
      hint_(new EmptyHint("folder", tr("No files"),
                          tr("Open a folder, or make a scene or a tree, from the File menu."))),
      watcher_(new QFileSystemWatcher(this)) {
    tree_->setAccessibleName(tr("Files of the project"));
    tree_->setHeaderHidden(true);
    tree_->setIndentation(spacing::large);
    tree_->setUniformRowHeights(true);
    tree_->setDragDropMode(QAbstractItemView::DragOnly);
    tree_->setContextMenuPolicy(Qt::CustomContextMenu);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(tree_);
    hint_->cover(tree_);
    setFocusProxy(tree_);

    // Opening a file may replace the rows, which must wait until the view has done with the click.
    connect(tree_, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        QMetaObject::invokeMethod(
            this, [this, file = pathOfEntry(item)] { activate(file); }, Qt::QueuedConnection);
    });
    connect(tree_, &QWidget::customContextMenuRequested, this, &ProjectPanel::showMenu);
    connect(watcher_, &QFileSystemWatcher::directoryChanged, this, &ProjectPanel::rescan);
    connect(&session.workspace(), &Workspace::rootChanged, this, &ProjectPanel::rescan);
    connect(&session.workspace(), &Workspace::documentsChanged, this, &ProjectPanel::rescan);
    connect(&session.selection(), &Selection::documentChanged, this, &ProjectPanel::markOpenFiles);
    connect(&session.run(), &RunControl::sceneChanged, this, &ProjectPanel::markOpenFiles);
    rescan();
}

void ProjectPanel::rescan() {
    const Path& root = session_.workspace().root();
    const Path library = bundledFolder();
    std::set<Path> own;
    std::set<Path> bundled;
    for (const char* folder :
         {"scenes", "trees", "studies", "assets/prefabs", "assets/profiles", "assets/tasks"}) {
        std::ranges::copy(documentsUnder(library / folder), std::inserter(bundled, bundled.end()));
    }
    std::ranges::copy(documentsUnder(library / "studies", isStudyPath),
                      std::inserter(bundled, bundled.end()));
    if (!root.empty() && root != library) {
        std::ranges::copy(documentsUnder(root, isStudyPath), std::inserter(own, own.end()));
        std::ranges::copy(session_.workspace().projectFiles(), std::inserter(own, own.end()));
    }
    std::set<Path> elsewhere;
    for (const OpenDocument* document : session_.workspace().documents()) {
        const Path& file = document->path();
        const bool isOwn = root != library && liesUnder(file, root);
        (isOwn ? own : liesUnder(file, library) ? bundled : elsewhere).insert(file);
    }
    std::set<Path> files = own;
    files.insert(bundled.begin(), bundled.end());
    files.insert(elsewhere.begin(), elsewhere.end());
    if (root != root_ || files != files_) {
        const bool sameRoot = std::exchange(root_, root) == root;
        files_ = std::move(files);
        expanded_.clear();
        for (QTreeWidgetItemIterator item(tree_); sameRoot && *item != nullptr; ++item) {
            expanded_[pathOfEntry(*item)] = (*item)->isExpanded();
        }
        tree_->clear();
        if (!watcher_->directories().isEmpty()) {
            watcher_->removePaths(watcher_->directories());
        }
        if (!root.empty() && root != library) {
            addFiles(
                own, root,
                makeFolderItem(toQString(recordingAround(root).value_or(root).filename()), root));
        }
        addFiles(bundled, library, makeFolderItem(tr("Library"), library));
        if (!elsewhere.empty()) {
            addFiles(elsewhere, {}, makeFolderItem(tr("Opened from elsewhere"), {}));
        }
    }
    hint_->setVisible(files_.empty());
    markOpenFiles();
}

/// With no base, the files are listed flat.
void ProjectPanel::addFiles(const std::set<Path>& files, const Path& base, QTreeWidgetItem* top) {
    const bool isFirst = tree_->topLevelItemCount() == 0;
    tree_->addTopLevelItem(top);
    std::map<Path, QTreeWidgetItem*> folders{{base, top}, {base / "assets", top}};
    // The library's prefabs sort first by their path, but matter least.
    std::vector<Path> ordered(files.begin(), files.end());
    std::ranges::stable_partition(ordered, std::not_fn(isPrefabPath));
    for (const Path& file : ordered) {
        Path folder = base;
        for (const Path& part :
             base.empty() ? Path() : file.lexically_relative(base).parent_path()) {
            QTreeWidgetItem* parent = folders.at(folder);
            folder /= part;
            if (!folders.contains(folder)) {
                parent->addChild(folders[folder] = makeFolderItem(toQString(part), folder));
            }
        }
        auto* item = new QTreeWidgetItem(folders.at(folder));
        item->setIcon(0, iconOfFile(file));
        item->setData(0, entryPathRole, toQString(file));
        item->setToolTip(0, plainTooltip(toQString(displayPath(file))));
    }
    for (const auto& [folder, item] : folders) {
        const auto left = expanded_.find(pathOfEntry(item));
        const bool usually = item == top ? isFirst || base.empty() : folder.filename() != "prefabs";
        item->setExpanded(left != expanded_.end() ? left->second : usually);
        if (std::error_code ignored; std::filesystem::is_directory(folder, ignored)) {
            watcher_->addPath(toQString(folder));
        }
    }
}

void ProjectPanel::markOpenFiles() {
    for (QTreeWidgetItemIterator entry(tree_); *entry != nullptr; ++entry) {
        const Path file = pathOfEntry(*entry);
        if (!files_.contains(file)) {
            continue;
        }
        const OpenDocument* document = session_.workspace().find(file);
        const bool isInView =
            file == session_.run().scene() || file == session_.selection().document();
        QFont face = font();
        face.setWeight(isInView ? QFont::DemiBold : QFont::Normal);
        (*entry)->setFont(0, face);
        (*entry)->setText(0, (document != nullptr && document->isModified() ? "• " : "") +
                                 titleOfEntry(file));
    }
}

void ProjectPanel::activate(const Path& file) {
    if (isPrefabPath(file) && session_.scene() != nullptr) {
        emit placeRequested(stemOf(file));
    } else if (isPrefabPath(file)) {
        openPrefab(session_, file);
    } else if (files_.contains(file)) {
        session_.open(file);
    }
}

void ProjectPanel::showMenu(const QPoint& at) {
    const Path file = pathOfEntry(tree_->itemAt(at));
    if (!files_.contains(file)) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(icon("open"), isPrefabPath(file) ? tr("Place in the Scene") : tr("Open"), this,
                    [this, file] { activate(file); });
    const std::string object = session_.selection().object();
    if (canGiveBehavior(session_, object, file)) {
        menu->addAction(
            icon("order"),
            withoutMnemonics(
                tr("Give to %1").arg(toQString(nameOfAll(session_.selection().objects())))),
            this, [this, file] { offerBehavior(session_, session_.selection().objects(), file); });
    }
    if (isBehaviorPath(file)) {
        menu->addAction(icon("order"), tr("Give This Tree To…"), this,
                        [this, file] { askWhoGetsBehavior(session_, {}, file); });
    } else if (isPrefabPath(file)) {
        menu->addAction(icon("prefab"), tr("Edit the Prefab"), this,
                        [this, file] { openPrefab(session_, file); });
    }
    if (isBehaviorPath(file) || isPrefabPath(file)) {
        addSymbolItems(session_, file, {}, *menu);
    }
    menu->addAction(icon("copy"), tr("Copy Path"), this,
                    [file] { QGuiApplication::clipboard()->setText(toQString(file)); });
    menu->popup(tree_->viewport()->mapToGlobal(at));
}

} // namespace sandtable::ide
