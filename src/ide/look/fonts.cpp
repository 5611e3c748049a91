#include "ide/look/fonts.h"

namespace sandtable::ide {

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

} // namespace sandtable::ide
