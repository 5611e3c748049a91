#include "ide/state/recent_files.h"

#include "ide/look/text.h"

#include <QSettings>

namespace sandtable::ide {
namespace {

constexpr const char* recentKey = "recentFiles";
constexpr qsizetype mostRecentFiles = 10;

} // namespace

std::vector<Path> recentFiles() {
    std::vector<Path> files;
    for (const QString& file : QSettings().value(recentKey).toStringList()) {
        files.push_back(toPath(file));
    }
    return files;
}

void rememberFile(const Path& path) {
    QSettings settings;
    QStringList recent = settings.value(recentKey).toStringList();
    recent.removeAll(toQString(path));
    recent.prepend(toQString(path));
    settings.setValue(recentKey, recent.mid(0, mostRecentFiles));
}

} // namespace sandtable::ide
