#include "ide/viewport/overlay/strokes.h"
#include "ide/viewport/rendering/figures.h"

#include <fmt/format.h>

#include <QAction>
#include <algorithm>
#include <cmath>
#include <ranges>

namespace sandtable::ide {
namespace {

/// More would hide the scene, even where they fit.
constexpr std::size_t mostLabels = 40;

/// With more entities in view, only those who command are named.
constexpr std::size_t mostNamedEntities = 16;

/// With more in view, labels no longer keep clear of them, which would take too long.
constexpr std::size_t mostAvoided = 400;

constexpr QColor outlineColor{0x12, 0x15, 0x1a};

/// Something in view that could have a label.
struct Sighting {
    ObjectId id;
    PixelRect area;                 ///< What its label stands next to.
    const Symbol* symbol = nullptr; ///< Its military symbol, if it has one.
};

void drawFlag(const OverlayPass& pass, Pixel foot, const QColor& color, float opacity) {
    ImDrawList& list = sceneDrawing();
    foot = glm::round(foot);
    const Pixel top = foot - Pixel{0, flagHeight};
    const ImU32 dark = ink(outlineColor, 0.8F * opacity);
    const std::array pennant{toImGui(top), toImGui(top + Pixel{11, 4}), toImGui(top + Pixel{0, 9})};
    const ImU32 pole = pass.isMap() ? ink(pass.chalk(), 0.8F * opacity) : dark;
    list.AddCircleFilled(toImGui(foot + Pixel{0.5, 0}), 2, pole, 8);
    list.AddLine(toImGui(foot), toImGui(top), pole, 1.5);
    list.AddConvexPolyFilled(pennant.data(), pennant.size(), ink(color, opacity));
    list.AddPolyline(pennant.data(), pennant.size(), dark, ImDrawFlags_Closed, 1);
}

/// A warning triangle, or once it has gone off, a crater.
void drawIedMark(const OverlayPass& pass, ObjectId id, Pixel center, float opacity) {
    ImDrawList& list = sceneDrawing();
    center = glm::round(center);
    if (pass.stage.isSpent(id)) {
        drawRing(pass, Vec2{pass.stage.pose(id).position},
                 std::max(2.0, 5 / pass.camera.pixelsPerMeterAt(pass.stage.pose(id).position)),
                 {pass.legible(colorOf(pass.stage.object(id))), 1, 0.7F});
        return;
    }
    const std::array corners{toImGui(center + Pixel{0, -8}), toImGui(center + Pixel{8, 6}),
                             toImGui(center + Pixel{-8, 6})};
    const ImU32 dark = ink(outlineColor, opacity);
    list.AddConvexPolyFilled(corners.data(), corners.size(),
                             ink(QColor{colorOf(pass.stage.object(id))}, opacity));
    list.AddPolyline(corners.data(), corners.size(), dark, ImDrawFlags_Closed, 1);
    list.AddRectFilled(toImGui(center + Pixel{-1, -3}), toImGui(center + Pixel{1, 1}), dark);
    list.AddRectFilled(toImGui(center + Pixel{-1, 2}), toImGui(center + Pixel{1, 4}), dark);
}

/// Of what is no entity.
void drawMarker(const OverlayPass& pass, ObjectId id) {
    const Object& object = pass.stage.object(id);
    const Appearance& seen = pass.appearances[id.index()];
    const float opacity = pass.stage.state(id).active ? 1 : 0.4F;
    if (object.kind == ObjectKind::Waypoint) {
        drawFlag(pass, seen.foot, QColor{colorOf(object)}, opacity);
    } else if (object.kind == ObjectKind::Ied) {
        drawIedMark(pass, id, seen.middle(), opacity);
    } else {
        sceneDrawing().AddCircleFilled(toImGui(seen.middle()), 4, ink(outlineColor, opacity), 12);
        sceneDrawing().AddCircleFilled(toImGui(seen.middle()), 3,
                                       ink(QColor{colorOf(object)}, opacity), 12);
    }
}

/// `risen` is how far each object's health bar stands above it.
std::vector<Sighting> sightingsOf(const OverlayPass& pass, std::span<const Symbol> symbols,
                                  std::span<const double> risen) {
    const Stage& stage = pass.stage;
    std::vector<Sighting> sightings;
    for (const ObjectId id : stage.ids()) {
        const Appearance& seen = pass.appearances[id.index()];
        if (isLine(stage.object(id).kind)) {
            if (const auto pixel = pixelOn(stage, pass.camera, id)) {
                sightings.push_back({id, PixelRect{*pixel, *pixel}.grownBy(2)});
            }
        } else if (seen.visible() && !hasMilitarySymbol(stage, id, seen) &&
                   PixelRect{{}, pass.camera.size()}.grownBy(8).contains(seen.middle())) {
            const Pixel girth{symbolRadius + 1, 0};
            sightings.push_back(
                {id,
                 {glm::min(seen.foot, seen.head) - girth, glm::max(seen.foot, seen.head) + girth}});
        }
    }
    for (const Symbol& symbol : symbols) {
        sightings.push_back({symbol.id, symbol.area(), &symbol});
    }
    for (Sighting& sighting : sightings) {
        sighting.area.low.y -= risen[sighting.id.index()];
    }
    // Entities keep their order as they move, so that their labels do not trade places.
    std::ranges::sort(sightings, {}, &Sighting::id);
    return sightings;
}

/// Who gets a label first, where there is not room for all.
enum class Claim : std::uint8_t { Pointed, Commander, Entity, Marker, Scenery, None };

Claim claimOf(const OverlayPass& pass, const Sighting& sighting, bool crowded) {
    const Stage& stage = pass.stage;
    const ObjectId id = sighting.id;
    const Object& object = stage.object(id);
    // The names of a whole selection would pile up.
    if (id == stage.selected() || id == pass.gestures.hovered().object) {
        return Claim::Pointed;
    }
    if (!pass.actions.labels->isChecked() || !object.isLabeled || stage.isDown(id) ||
        stage.isSpent(id) || isControlMeasure(object) || object.kind == ObjectKind::Wall) {
        return Claim::None;
    }
    if (object.kind == ObjectKind::Unit) {
        return Claim::Commander;
    }
    if (object.canThink()) {
        const ObjectId unit = stage.state(id).unit;
        if (unit && stage.state(unit).commander == id) {
            return Claim::Commander;
        }
        return crowded && object.kind == ObjectKind::Person ? Claim::None : Claim::Entity;
    }
    if (object.kind == ObjectKind::Building) {
        const Vec3 roof = stage.pose(id).position + Vec3{0, 0, object.size.z + 0.1};
        const double width =
            std::max(object.size.x, object.size.y) * pass.camera.pixelsPerMeterAt(roof);
        const bool plain =
            width > (crowded ? 60 : 16) && !isBehindBuilding(stage, pass.camera, roof);
        return plain ? Claim::Scenery : Claim::None;
    }
    return isLine(object.kind) ? Claim::Scenery : Claim::Marker;
}

/// What follows the name: a unit's strength, and who else the symbol stands for.
std::string countsOf(const Symbol& symbol) {
    std::string counts;
    if (symbol.isUnit) {
        counts = symbol.living < symbol.total ? fmt::format("  {}/{}", symbol.living, symbol.total)
                                              : fmt::format("  {}", symbol.total);
    }
    if (symbol.others > 0) {
        counts += fmt::format("  +{}", symbol.others);
    }
    return symbol.aboard > 0 ? counts + fmt::format("  {} aboard", symbol.aboard) : counts;
}

/// "Gunner" for "Squad/Alpha/Gunner", or "Alpha/Gunner" for one who stands out.
std::string labelTextOf(const Stage& stage, ObjectId id, Claim claim) {
    const ObjectId unit = stage.state(id).unit;
    const std::string role = roleOf(stage, id);
    if (role == stage.object(id).name) {
        return measureTitleOf(stage.object(id));
    }
    return claim == Claim::Entity ? role : roleOf(stage, unit) + '/' + role;
}

bool drawLabel(OverlayPass& pass, const Sighting& sighting, Claim claim) {
    const Object& object = pass.stage.object(sighting.id);
    const std::string name = pass.font.text(labelTextOf(pass.stage, sighting.id, claim));
    const std::string counts = sighting.symbol != nullptr ? countsOf(*sighting.symbol) : "";
    const Pixel padding{4, 0};
    const Pixel size = toPixel(ImGui::CalcTextSize((name + counts).c_str())) + 2.0 * padding;
    std::optional<PixelRect> label;
    if (claim == Claim::Pointed) {
        label = pass.labels.insist(sighting.area, size);
    } else if (object.kind == ObjectKind::Building) {
        label = pass.labels.placeAbove(sighting.area, size);
    } else {
        label = pass.labels.place(sighting.area, size);
    }
    if (!label) {
        return false;
    }
    const Theme& colors = pass.colors();
    if (claim >= Claim::Marker) {
        drawEdgedText(pass, sceneDrawing(), label->low + padding, name,
                      ink(pass.chalk(), pass.stage.state(sighting.id).active ? 0.9F : 0.55F));
        return true;
    }
    const bool selected = sighting.id == pass.stage.selected();
    const QColor lettering = selected ? colors.canvas : pass.chalk();
    ImDrawList& list = sceneDrawing();
    list.AddRectFilled(toImGui(label->low), toImGui(label->high),
                       selected ? ink(pass.chalk())
                                : ink(colors.canvas, claim == Claim::Pointed ? 0.9F : 0.6F),
                       4);
    list.AddText(toImGui(label->low + padding), ink(lettering), name.c_str());
    list.AddText(toImGui(label->low + padding + Pixel{ImGui::CalcTextSize(name.c_str()).x, 0}),
                 ink(lettering, 0.7F), counts.c_str());
    return true;
}

void drawNotes(OverlayPass& pass, bool urgent) {
    for (const Note& note : pass.notes) {
        if (note.urgent != urgent) {
            continue;
        }
        const std::string text = pass.font.text(note.text);
        const Pixel padding{4, 0};
        const Pixel size = toPixel(ImGui::CalcTextSize(text.c_str())) + 2.0 * padding;
        if (const auto label = pass.labels.place(note.subject, size)) {
            sceneDrawing().AddRectFilled(toImGui(label->low), toImGui(label->high),
                                         ink(pass.colors().canvas, 0.7F), 4);
            sceneDrawing().AddText(toImGui(label->low + padding), ink(note.color), text.c_str());
        }
    }
}

void drawLabels(OverlayPass& pass, std::span<const Sighting> sightings) {
    const auto entities = std::ranges::count_if(sightings, [&](const Sighting& sighting) {
        return sighting.symbol != nullptr || pass.stage.object(sighting.id).canThink();
    });
    std::vector<std::pair<Claim, const Sighting*>> queue;
    for (const Sighting& sighting : sightings) {
        const ObjectKind kind = pass.stage.object(sighting.id).kind;
        if (sightings.size() <= mostAvoided && !isStructure(kind) && !isLine(kind)) {
            pass.labels.reserve(sighting.area);
        }
        const Claim claim = claimOf(pass, sighting, std::cmp_greater(entities, mostNamedEntities));
        if (claim != Claim::None) {
            queue.emplace_back(claim, &sighting);
        }
    }
    std::ranges::stable_sort(queue, {}, [&](const auto& entry) {
        const auto& [claim, sighting] = entry;
        return std::pair{claim, claim == Claim::Scenery ? -sighting->area.high.y : 0};
    });
    queue.resize(std::min(queue.size(), mostAvoided));
    std::size_t drawn = 0;
    const auto drawClaims = [&](Claim first, Claim last) {
        for (const auto& [claim, sighting] : queue) {
            if (claim >= first && claim <= last && drawn < mostLabels &&
                drawLabel(pass, *sighting, claim)) {
                ++drawn;
            }
        }
    };
    drawClaims(Claim::Pointed, Claim::Pointed);
    drawNotes(pass, true);
    drawClaims(Claim::Commander, Claim::Entity);
    drawNotes(pass, false);
    drawClaims(Claim::Marker, Claim::Scenery);
}

} // namespace

void drawSymbols(OverlayPass& pass) {
    for (const ObjectId id : pass.stage.ids()) {
        if (pass.appearances[id.index()].symbol && !pass.stage.object(id).canThink()) {
            drawMarker(pass, id);
        }
    }
    if (pass.actions.fallen->isChecked()) {
        drawFallen(pass);
    }
    const auto symbols = symbolsOf(pass.stage, pass.camera, pass.appearances);
    for (const auto& symbol : std::views::reverse(symbols)) {
        drawMilitarySymbol(pass, symbol);
    }
    const auto risen = drawConditions(pass, symbols);
    drawLabels(pass, sightingsOf(pass, symbols, risen));
}

} // namespace sandtable::ide
