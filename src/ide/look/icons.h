#pragma once

#include "core/files.h"
#include "ide/look/theme.h"

#include <QIcon>
#include <string_view>

class QPainter;

/// An icon is a one-color drawing on a 16 by 16 grid, `assets/icons/NAME.svg`, tinted when drawn.
namespace sandtable::ide {

inline constexpr int iconSize = 16;

Path iconFolder();
bool hasIcon(std::string_view name);

/// Takes its color from whichever theme is in use when it is painted: `icon("play")`,
/// `icon("person", &Theme::blueSide)`.
QIcon icon(std::string_view name, QColor Theme::* color = &Theme::text);

/// Draws it sharp at the painter's scale.
void paintIcon(QPainter& painter, std::string_view name, const QRectF& box, const QColor& color);

QIcon applicationIcon();

} // namespace sandtable::ide
