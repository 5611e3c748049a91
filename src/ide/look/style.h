#pragma once

#include "ide/look/theme.h"

#include <QPalette>
#include <QString>

namespace sandtable::ide {

/// Makes Fusion, with our own icons and metrics, the application's style, unless it is already.
void installStyle();

QPalette paletteOf(const Theme& colors);

/// A widget opts into a variant by a property named "role". A QLabel may be a "heading", "title",
/// "muted", "footnote", "error" or "warning"; a QPushButton or QToolButton may be "primary"; a
/// QFrame may be a "card", "popup" or "bar".
QString styleSheetOf(const Theme& colors);

} // namespace sandtable::ide
