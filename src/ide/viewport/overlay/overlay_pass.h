#pragma once

#include "debug/branches/ghosts.h"
#include "debug/why/explanation.h"
#include "ide/look/theme.h"
#include "ide/viewport/gestures.h"
#include "ide/viewport/insights.h"
#include "ide/viewport/meshes/mesh.h"
#include "ide/viewport/overlay/label_layout.h"
#include "ide/viewport/overlay/overlay_font.h"
#include "ide/viewport/overlay/trapezoid_cache.h"
#include "ide/viewport/printed_map.h"
#include "ide/viewport/symbol_layout.h"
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
    const CastRay* ray = nullptr;
    std::span<const Ghost> ghosts{};
    Insights insights;
    DrawCosts* drawCosts = nullptr; ///< Null unless the profiler shows. Drawing adds to it.
    bool bare = false;              ///< Without buttons and hints, for a picture.
    std::span<const MapTrack> tracks{};

    [[nodiscard]] bool isMap() const { return camera.isTopDown(); }
    /// For what is drawn on the scene. The map follows the theme, and the landscape does not.
    [[nodiscard]] const Theme& colors() const {
        return isMap() ? theme() : themeOf(ThemeKind::Dark);
    }
    /// White, or nearly black on a light map.
    [[nodiscard]] QColor chalk() const;
    /// A light color, darkened on a light map.
    [[nodiscard]] QColor legible(Rgb color) const;
    /// Selected, or under the cursor.
    [[nodiscard]] bool isPointedAt(ObjectId id) const;
    [[nodiscard]] bool showsSight() const;
};

/// A few words that wait for room beside something.
struct Note {
    PixelRect subject;
    std::string text;
    QColor color;
    bool urgent = false; ///< It goes before the names of entities.
};

/// One Dear ImGui frame, as the parts of the overlay share it.
struct OverlayPass : OverlaySubject {
    OverlayFont& font;
    TrapezoidCache& trapezoids;
    LabelLayout labels;
    std::vector<QAction*> clicked;       ///< To be triggered once the frame has ended.
    std::vector<Appearance> appearances; ///< Indexed by ObjectId. The instruments go without.
    std::vector<Note> notes;
};

/// The buttons, layer switches, card, north arrow, scale bar and hint.
void drawInstruments(OverlayPass& pass);
void drawProfiler(OverlayPass& pass);

/// Fixed in place, and as large as what it holds. `pivot` says which corner lies at `at`.
void beginPanel(const char* id, Pixel at, Vec2 pivot, ImGuiWindowFlags flags);
void endPanel(OverlayPass& pass);
void showLine(OverlayPass& pass, std::string_view text, const QColor& color, int width);

void drawTrails(OverlayPass& pass);
void drawTracks(const OverlayPass& pass);

/// What lies on the ground: the navigation mesh, routes, areas, paths, and the selection's marks.
void drawMarkings(OverlayPass& pass);

/// The map's roads, buildings and walls.
void drawMapFeatures(OverlayPass& pass);
/// The distances east and north, along the map's edges.
void drawGridNumbers(OverlayPass& pass);

/// Phase lines, objectives, trigger and impact boxes, and active waypoints.
void drawMeasures(OverlayPass& pass);
/// "PL Gold" for the phase line "Gold", and "OBJ Hill" for the objective "Hill".
std::string measureTitleOf(const Object& object);

/// Cover spots, and the selection's sight cone, sectors of fire and contacts.
void drawKnowledge(OverlayPass& pass);
/// Joins where the selection believes its enemies to be to where they are, and rings the unknown.
void drawBeliefs(OverlayPass& pass);
std::string knowledgeSummaryOf(const Stage& stage);

/// The line of sight that the debugger is explaining, if any.
void drawCastRay(OverlayPass& pass);
/// Green as far as it is clear, and red beyond.
void drawSightLine(OverlayPass& pass, const CastRay& ray);

/// Where another branch or run has the objects, each tied to its self in this one.
void drawGhosts(OverlayPass& pass);

/// Tracers, impacts, blasts, munitions and smoke, each at its age in simulated time.
void drawEffects(OverlayPass& pass);

/// A cross for each of the dead.
void drawFallen(OverlayPass& pass);
/// Health bars and suppression marks. Returns how many pixels they rise above each object.
std::vector<double> drawConditions(OverlayPass& pass, std::span<const Symbol> symbols);

/// What stands at a constant size: flags, military symbols, the marks of health, and labels.
void drawSymbols(OverlayPass& pass);
void drawMilitarySymbol(const OverlayPass& pass, const Symbol& symbol);
/// It shrinks and reddens with its share.
void drawBar(const OverlayPass& pass, Pixel center, Pixel size, double share, float opacity);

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

/// Text with an edge, which reads on any ground.
void drawEdgedText(const OverlayPass& pass, ImDrawList& list, Pixel corner, const std::string& text,
                   ImU32 color);

} // namespace sandtable::ide
