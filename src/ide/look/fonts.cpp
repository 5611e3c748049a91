#include "ide/look/fonts.h"

#include "ide/look/text.h"
#include "platform/file_system.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace sandtable::ide {
namespace {

Path findFontFile(const QStringList& names) {
    QStringList folders = QStandardPaths::standardLocations(QStandardPaths::FontsLocation);
    folders.append(toQString(platform::systemFontFolder().string()));
    for (const QString& folder : folders) {
        QDirIterator files(folder, names, QDir::Files, QDirIterator::Subdirectories);
        if (files.hasNext()) {
            return toPath(files.next());
        }
    }
    return {};
}

} // namespace

QFont uiFont(int pixels, QFont::Weight weight) {
    QFont font(QStringList{"Inter", "DejaVu Sans"});
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

QFont codeFont(int pixels) {
    QFont font(QStringList{"DejaVu Sans Mono", "monospace"});
    font.setStyleHint(QFont::Monospace);
    font.setPixelSize(pixels);
    return font;
}

Path uiFontFile() {
    const Path inter = findFontFile({"Inter-Regular.otf", "Inter-Regular.ttf"});
    return inter.empty() ? findFontFile({"DejaVuSans.ttf"}) : inter;
}

} // namespace sandtable::ide
