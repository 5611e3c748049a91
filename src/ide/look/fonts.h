#pragma once

#include <QFont>

namespace sandtable::ide {

/// The height of the interface's type, in logical pixels.
inline constexpr int uiFontPixels = 12;

/// Inter where it is installed, or else DejaVu Sans.
QFont uiFont(int pixels = uiFontPixels, QFont::Weight weight = QFont::Normal);

/// Fixed-width, for code and for numbers that change as one watches.
QFont codeFont(int pixels = uiFontPixels);

} // namespace sandtable::ide
