#include "ide/state/export_folders.h"

#include "core/hash.h"
#include "ide/look/text.h"
#include "ide/state/samples.h"

#include <QDir>
#include <QSettings>

namespace sandtable::ide {
namespace {

constexpr qsizetype mostExportFolders = 8;

QString exportFoldersKey(const Path& projectRoot) {
    return toQString("exportFolders/" + formatHash(hashOf(projectRoot.string())));
}

} // namespace

std::vector<Path> exportFoldersOf(const Path& projectRoot) {
    std::vector<Path> folders;
    for (const QString& folder : QSettings().value(exportFoldersKey(projectRoot)).toStringList()) {
        folders.push_back(toPath(folder));
    }
    folders.push_back(projectRoot / "export");
    return folders;
}

void rememberExportFolder(const Path& projectRoot, const Path& folder) {
    QSettings settings;
    QStringList folders = settings.value(exportFoldersKey(projectRoot)).toStringList();
    folders.removeAll(toQString(folder));
    folders.prepend(toQString(folder));
    settings.setValue(exportFoldersKey(projectRoot), folders.mid(0, mostExportFolders));
}

Path suggestedExportFolder(const Path& projectRoot) {
    const std::vector<Path> folders = exportFoldersOf(projectRoot);
    return folders.size() > 1 || isUsersOwn(projectRoot)
               ? folders.front()
               : toPath(QDir::home().filePath("sandtable-export"));
}

} // namespace sandtable::ide
