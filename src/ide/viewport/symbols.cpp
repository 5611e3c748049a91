#include "ide/viewport/appearance.h"
#include "ide/viewport/figures.h"
#include "ide/viewport/overlay_pass.h"

#include <QAction>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

/// More would hide the scene, even where they fit.
constexpr std::size_t mostLabels = 40;

/// With more entities in view, labels no longer keep clear of them, which would take too long.
constexpr std::size_t mostAvoided = 200;

struct Sighting {
    ObjectId id;
    Appearance seen;
    PixelRect area; ///< What its label stands next to.
};

void drawFlag(ImDrawList& list, Pixel foot, const QColor& color, float opacity) {
    foot = glm::round(foot);
    const Pixel top = foot - Pixel{0, flagHeight};
    const ImU32 dark = ink(sceneColors().canvas, 0.8F * opacity);
    const std::array pennant{toImGui(top), toImGui(top + Pixel{11, 4}), toImGui(top + Pixel{0, 9})};
    list.AddCircleFilled(toImGui(foot + Pixel{0.5, 0}), 2, dark, 8);
    list.AddLine(toImGui(foot), toImGui(top), dark, 1.5);
    list.AddConvexPolyFilled(pennant.data(), pennant.size(), ink(color, opacity));
    list.AddPolyline(pennant.data(), pennant.size(), dark, ImDrawFlags_Closed, 1);
}

/// Clockwise. A friend is a rectangle, a hostile a diamond, and a neutral a square.
std::array<ImVec2, 4> symbolFrame(Side side, Pixel center) {
    constexpr double r = symbolRadius;
    if (side == Side::Red) {
        return {toImGui(center - Pixel{0, r + 1}), toImGui(center + Pixel{r + 1, 0}),
                toImGui(center + Pixel{0, r + 1}), toImGui(center - Pixel{r + 1, 0})};
    }
    const Pixel half = side == Side::Blue ? Pixel{r + 1, r - 1} : Pixel{r - 1};
    const Pixel other{half.x, -half.y};
    return {toImGui(center - half), toImGui(center + other), toImGui(center + half),
            toImGui(center - other)};
}

void drawEntitySymbol(ImDrawList& list, const Object& object, Pixel center, float opacity) {
    center = glm::floor(center) + 0.5;
    const ImU32 dark = ink(sceneColors().canvas, opacity);
    const auto frame = symbolFrame(object.side, center);
    list.AddConvexPolyFilled(frame.data(), frame.size(),
                             ink(sideColor(sceneColors(), object.side), opacity));
    list.AddPolyline(frame.data(), frame.size(), dark, ImDrawFlags_Closed, 1);
    if (object.kind == ObjectKind::Vehicle) {
        for (const double x : {-2.5, 2.5}) {
            list.AddCircleFilled(toImGui(center + Pixel{x, 0}), 1.6F, dark, 8);
        }
    } else if (object.side == Side::Blue || object.side == Side::Red) {
        // The crossed belts of infantry.
        const Pixel reach = object.side == Side::Blue ? Pixel{7, 5} : Pixel{3.5};
        for (const Pixel arm : {reach, Pixel{reach.x, -reach.y}}) {
            list.AddLine(toImGui(center - arm - 0.5), toImGui(center + arm - 0.5),
                         ink(sceneColors().canvas, 0.7F * opacity));
        }
    }
}

void drawSymbol(const OverlayPass& pass, const Sighting& sighting) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Object& object = pass.stage.object(sighting.id);
    const ObjectFrame& state = pass.stage.state(sighting.id);
    const float opacity = state.active && (!object.canThink() || state.health > 0) ? 1 : 0.4F;
    const Pixel middle = sighting.seen.middle();
    if (object.kind == ObjectKind::Waypoint) {
        drawFlag(list, sighting.seen.foot, QColor{colorOf(object)}, opacity);
    } else if (object.kind == ObjectKind::Item) {
        list.AddCircleFilled(toImGui(middle), 4, ink(sceneColors().canvas, opacity), 12);
        list.AddCircleFilled(toImGui(middle), 3, ink(QColor{colorOf(object)}, opacity), 12);
    } else {
        drawEntitySymbol(list, object, middle, opacity);
    }
}

std::vector<Sighting> sightingsOf(const OverlayPass& pass) {
    std::vector<Sighting> sightings;
    for (const ObjectId id : pass.stage.ids()) {
        if (isLine(pass.stage.object(id).kind)) {
            if (const auto pixel = pixelOn(pass.stage, pass.camera, id)) {
                sightings.push_back({id, {}, PixelRect{*pixel, *pixel}.grownBy(2)});
            }
            continue;
        }
        const Appearance seen = appearanceOf(pass.stage, pass.camera, id);
        if (seen.visible() &&
            PixelRect{{}, pass.camera.size()}.grownBy(8).contains(seen.middle())) {
            const Pixel girth{symbolRadius + 1, 0};
            sightings.push_back(
                {id,
                 seen,
                 {glm::min(seen.foot, seen.head) - girth, glm::max(seen.foot, seen.head) + girth}});
        }
    }
    return sightings;
}

/// Who gets a label first, where there is not room for all.
enum class Claim : std::uint8_t { Pointed, Commander, Entity, Marker, Scenery, None };

Claim claimOf(const OverlayPass& pass, ObjectId id) {
    const Stage& stage = pass.stage;
    const Object& object = stage.object(id);
    if (id == stage.selected() || id == pass.gestures.hovered().object) {
        return Claim::Pointed;
    }
    if (!pass.actions.labels->isChecked()) {
        return Claim::None;
    }
    if (object.canThink()) {
        const bool commands = object.parent && stage.state(object.parent).commander == id;
        return commands ? Claim::Commander : Claim::Entity;
    }
    if (object.kind == ObjectKind::Building) {
        const Vec3 roof = stage.pose(id).position + Vec3{0, 0, object.size.z + 0.1};
        const double width =
            std::max(object.size.x, object.size.y) * pass.camera.pixelsPerMeterAt(roof);
        const bool plain = width > 12 && !isBehindBuilding(stage, pass.camera, roof);
        return plain ? Claim::Scenery : Claim::None;
    }
    return isLine(object.kind) ? Claim::Scenery : Claim::Marker;
}

bool drawLabel(OverlayPass& pass, const Sighting& sighting, Claim claim) {
    const Object& object = pass.stage.object(sighting.id);
    const std::string text = pass.font.text(object.name);
    const Pixel padding{4, 0};
    const Pixel size = toPixel(ImGui::CalcTextSize(text.c_str())) + 2.0 * padding;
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
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Theme& colors = sceneColors();
    if (claim >= Claim::Marker) {
        drawEdgedText(list, label->low + padding, text,
                      ink(Qt::white, pass.stage.state(sighting.id).active ? 1 : 0.55F));
        return true;
    }
    const bool selected = sighting.id == pass.stage.selected();
    list.AddRectFilled(
        toImGui(label->low), toImGui(label->high),
        selected ? IM_COL32_WHITE : ink(colors.canvas, claim == Claim::Pointed ? 0.9F : 0.55F), 4);
    list.AddText(toImGui(label->low + padding), selected ? ink(colors.canvas) : IM_COL32_WHITE,
                 text.c_str());
    return true;
}

void drawLabels(OverlayPass& pass, std::span<const Sighting> sightings) {
    std::vector<std::pair<Claim, const Sighting*>> queue;
    for (const Sighting& sighting : sightings) {
        const ObjectKind kind = pass.stage.object(sighting.id).kind;
        if (sightings.size() <= mostAvoided && kind != ObjectKind::Building && !isLine(kind)) {
            pass.labels.reserve(sighting.area);
        }
        if (const Claim claim = claimOf(pass, sighting.id); claim != Claim::None) {
            queue.emplace_back(claim, &sighting);
        }
    }
    std::ranges::stable_sort(queue, {}, [&](const auto& entry) {
        // Entities keep their order as they move, so that their labels do not trade places.
        const auto& [claim, sighting] = entry;
        return std::pair{claim, claim == Claim::Scenery ? -sighting->seen.foot.y : 0};
    });
    queue.resize(std::min(queue.size(), mostAvoided));
    std::size_t drawn = 0;
    for (const auto& [claim, sighting] : queue) {
        if (drawn < mostLabels && drawLabel(pass, *sighting, claim)) {
            ++drawn;
        }
    }
}

} // namespace

void drawSymbols(OverlayPass& pass) {
    auto sightings = sightingsOf(pass);
    std::vector<Sighting> marked;
    std::ranges::copy_if(sightings, std::back_inserter(marked),
                         [](const Sighting& sighting) { return sighting.seen.symbol; });
    // Entities cover flags, and the selection covers all.
    std::ranges::stable_sort(marked, {}, [&](const Sighting& sighting) {
        return std::pair{sighting.id == pass.stage.selected(),
                         pass.stage.object(sighting.id).canThink()};
    });
    for (const Sighting& sighting : marked) {
        drawSymbol(pass, sighting);
    }
    drawLabels(pass, sightings);
}

} // namespace sandtable::ide
