#pragma once

#include "ide/viewport/overlay/overlay_pass.h"
#include "ide/viewport/rendering/renderer.h"

class QPainter;

/// The map as shapes and text, for a painter that keeps them so.
namespace sandtable::ide {

/// What the renderer would draw of the map, but for the shading of hills.
void paintMapSheet(QPainter& painter, const Stage& stage, const Camera& camera,
                   const Scenery& scenery);

/// The current ImGui context's last frame, which must have been drawn without smooth edges.
void paintDrawLists(QPainter& painter, const OverlayFont& font);

} // namespace sandtable::ide
