#pragma once

#include "ide/look/theme.h"
#include "ide/viewport/gestures.h"
#include "ide/viewport/label_layout.h"
#include "ide/viewport/overlay_font.h"
#include "ide/viewport/view_actions.h"

#include <imgui.h>

namespace sandtable::ide {

/// What the overlay shows.
struct OverlaySubject {
    const Stage& stage;
    const Camera& camera;
    const Gestures& gestures;
    const ViewActions& actions;
    std::string_view litAddress; ///< Of the node whose paths stand out.
    bool teachCamera = false;    ///< The user has yet to move it.
};

/// One Dear ImGui frame, as the parts of the overlay share it.
struct OverlayPass : OverlaySubject {
    OverlayFont& font;
    LabelLayout labels;
    std::vector<QAction*> clicked; ///< To be triggered once the frame has ended.
};

/// The buttons, layer switches, card, north arrow, scale bar and hint.
void drawInstruments(OverlayPass& pass);

/// What lies on the ground: the navigation mesh, routes, areas, paths, and the selection's marks.
void drawMarkings(OverlayPass& pass);

/// What stands at a constant size: flags, military symbols and names.
void drawSymbols(OverlayPass& pass);

/// The scene is in daylight whatever the theme, so what is drawn on it keeps one set of colors.
inline const Theme& sceneColors() {
    return themeOf(ThemeKind::Dark);
}

inline const QColor& sideColor(const Theme& colors, Side side) {
    switch (side) {
    case Side::Blue: return colors.blueSide;
    case Side::Red: return colors.redSide;
    case Side::Civilian: return colors.civilianSide;
    default: return colors.neutralSide;
    }
}

inline ImU32 ink(const QColor& color, float opacity = 1) {
    return ImColor{color.redF(), color.greenF(), color.blueF(), opacity};
}

inline ImVec2 toImGui(Pixel pixel) {
    return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

inline Pixel toPixel(ImVec2 point) {
    return {point.x, point.y};
}

/// Light text with a dark edge, which reads on any ground.
void drawEdgedText(ImDrawList& list, Pixel corner, const std::string& text, ImU32 color);

} // namespace sandtable::ide
