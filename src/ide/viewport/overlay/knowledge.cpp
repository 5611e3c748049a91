#include "ide/viewport/overlay/strokes.h"
#include "ide/viewport/rendering/ground_paint.h"

#include <fmt/format.h>

#include <QAction>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr QRgb coverColor = 0x62e6a0;

/// Spots closer together than this many pixels to the meter would only be a smear.
constexpr double leastCoverScale = 2.5;

/// Farther off than this, only the target gets brackets.
constexpr double leastBracketScale = 4;

/// The two limits of an arc and, where they end, the arc itself.
void drawFan(const OverlayPass& pass, Vec2 apex, const Sector& sector, Meters reach,
             const Stroke& stroke) {
    const bool whole = sector.width >= 360;
    std::vector<Vec2> outline;
    if (!whole) {
        outline.push_back(apex);
    }
    const int steps = static_cast<int>(sector.width / 5) + 1;
    for (int i = 0; i <= steps; ++i) {
        const Degrees heading =
            sector.middle + sector.width * (static_cast<double>(i) / steps - 0.5);
        outline.push_back(apex + directionOf(heading) * reach);
    }
    drawLine(pass, pass.stage.draped(outline, !whole), stroke);
}

/// As on a range card: an arrow along each limit.
void drawSectorOfFire(const OverlayPass& pass, ObjectId id, const Sector& sector) {
    const Vec3 position = pass.stage.pose(id).position;
    constexpr double longestArrow = 110;
    constexpr double shortestArrow = 16;
    const bool own = id == pass.stage.viewer();
    const double scale = pass.camera.pixelsPerMeterAt(position);
    // Those of a whole unit are kept short, or they would be one tangle.
    const Meters reach = own ? longestArrow / scale : std::min(longestArrow / scale, 10.0);
    if (reach * scale < shortestArrow) {
        return;
    }
    const Stroke stroke{sideColor(pass.colors(), pass.stage.object(id).side), own ? 1.5F : 1};
    drawFan(pass, Vec2{position}, sector, reach * 0.6, {stroke.color, 1, 0.8F, true});
    for (const double side : {-0.5, 0.5}) {
        const Vec2 end = Vec2{position} + directionOf(sector.middle + side * sector.width) * reach;
        const auto limit = pass.stage.draped(std::array{Vec2{position}, end});
        drawLine(pass, limit, stroke);
        drawArrowhead(pass, limit, stroke);
    }
}

void drawContactInSight(const OverlayPass& pass, ObjectId viewer, ObjectId enemy) {
    const auto chestOf = [&](ObjectId id) {
        return asShown(pass,
                       pass.stage.pose(id).position + Vec3{0, 0, pass.stage.extent(id).z * 0.7});
    };
    const auto& aim = pass.stage.state(viewer).fighter.aim;
    const bool targeted = aim && aim->target == enemy;
    const Stroke stroke{targeted ? pass.colors().running : pass.chalk(), 1, targeted ? 1 : 0.65F};
    if (!pass.camera.isFirstPerson()) {
        drawLine(pass, std::array{chestOf(viewer), chestOf(enemy)},
                 {stroke.color, 1, targeted ? 1 : 0.38F, true});
    }
    const Appearance& seen = pass.appearances[enemy.index()];
    const double scale = pass.camera.pixelsPerMeterAt(pass.stage.pose(enemy).position);
    if (!seen.visible() ||
        (!targeted && scale < leastBracketScale && !pass.actions.wantsKnowledge())) {
        return;
    }
    const double half = std::max(11.0, glm::distance(seen.foot, seen.head) / 2 + 3);
    for (const Pixel corner : {Pixel{1, 1}, Pixel{1, -1}, Pixel{-1, 1}, Pixel{-1, -1}}) {
        const Pixel at = glm::round(seen.middle() + corner * half) + 0.5;
        drawLine(pass, std::array{at - Pixel{4 * corner.x, 0}, at, at - Pixel{0, 4 * corner.y}},
                 stroke);
    }
}

void drawRememberedContact(OverlayPass& pass, const Contact& contact, Pixel pixel) {
    constexpr double radius = 8;
    const Seconds age = std::max(0.0, pass.stage.ageOf(contact.knownAt));
    const QColor& color = sideColor(pass.colors(), pass.stage.object(contact.who).side);
    const auto opacity = static_cast<float>(std::max(0.45, 1 - age / 60));
    drawLine(pass,
             std::array{pixel - Pixel{0, radius}, pixel + Pixel{radius, 0},
                        pixel + Pixel{0, radius}, pixel - Pixel{radius, 0},
                        pixel - Pixel{0, radius}},
             {color, 1.5, opacity});
    sceneDrawing().AddText(toImGui(glm::round(pixel - toPixel(ImGui::CalcTextSize("?")) / 2.0)),
                           ink(color, opacity), "?");
    constexpr std::array sources{"seen", "heard", "reported"};
    pass.notes.push_back(
        {PixelRect{pixel, pixel}.grownBy(radius),
         fmt::format("{} {:.0f} s ago", sources.at(static_cast<std::size_t>(contact.source)), age),
         color});
}

/// Of remembered contacts that would cover each other, only the latest is marked.
void drawContacts(OverlayPass& pass, ObjectId viewer) {
    constexpr double leastGap = 22;
    std::vector<Contact> contacts = pass.stage.frame().awareness.contacts;
    std::ranges::stable_sort(contacts, std::greater{}, &Contact::knownAt);
    std::vector<Pixel> marked;
    for (const Contact& contact : contacts) {
        const auto pixel = pass.camera.projectInView(pass.stage.onGround(contact.position));
        const auto covers = [&](Pixel other) { return glm::distance(other, *pixel) < leastGap; };
        if (contact.inSight) {
            drawContactInSight(pass, viewer, contact.who);
        } else if (pixel && std::ranges::none_of(marked, covers)) {
            marked.push_back(*pixel);
            drawRememberedContact(pass, contact, *pixel);
        }
    }
}

enum class SpotUse : std::uint8_t { Free, Claimed, Manned };

/// An arc on the side that protects, and a dot unless that would cover whoever is there.
void drawCoverSpot(const OverlayPass& pass, Vec3 spot, Degrees facing, const Stroke& stroke,
                   SpotUse use) {
    const double scale = pass.camera.pixelsPerMeterAt(spot);
    const auto pixel = pass.camera.projectInView(asShown(pass, spot), 16);
    if (!pixel || scale < leastCoverScale) {
        return;
    }
    const Meters radius = std::max(0.6, 5 / scale);
    std::array<Vec3, 7> arc{};
    for (std::size_t i = 0; i < arc.size(); ++i) {
        const Degrees heading = facing + 25 * (static_cast<double>(i) - 3);
        arc[i] = asShown(pass, spot + Vec3{directionOf(heading) * radius, 0});
    }
    drawLine(pass, arc, stroke);
    if (use == SpotUse::Claimed) {
        sceneDrawing().AddCircleFilled(toImGui(*pixel), 2.5, ink(stroke.color), 10);
    } else if (use == SpotUse::Free) {
        sceneDrawing().AddCircle(toImGui(*pixel), 2.5, ink(stroke.color, stroke.opacity), 10);
    }
}

void drawCover(OverlayPass& pass, ObjectId viewer) {
    const Stage& stage = pass.stage;
    const QColor color = pass.legible(coverColor);
    if (viewer) {
        const auto& spots = stage.frame().coverNearby;
        for (std::size_t rank = 0; rank < spots.size(); ++rank) {
            const float opacity = rank == 0 ? 1 : 0.6F;
            drawCoverSpot(pass, spots[rank].position, spots[rank].facing, {color, 1, opacity},
                          SpotUse::Free);
        }
    }
    for (const ObjectId id : stage.ids()) {
        if (const auto& cover = stage.state(id).cover; cover && !stage.isDown(id)) {
            const bool there = glm::distance(stage.pose(id).position, cover->position) < 1;
            drawCoverSpot(pass, cover->position, cover->facing, {color, 1.5},
                          there ? SpotUse::Manned : SpotUse::Claimed);
        }
    }
}

} // namespace

void drawKnowledge(OverlayPass& pass) {
    const Stage& stage = pass.stage;
    const ObjectId viewer = stage.viewer();
    if (pass.actions.cover->isChecked()) {
        drawCover(pass, viewer);
    }
    for (const ObjectId id : stage.ids()) {
        const auto& sector = stage.state(id).sectorOfFire;
        if (sector && sector->width < 360 && pass.actions.sectors->isChecked() &&
            stage.isInSelection(id) && !stage.isDown(id) && !stage.isHidden(id)) {
            drawSectorOfFire(pass, id, *sector);
        }
    }
    if (!viewer) {
        return;
    }
    if (const Sight& sight = stage.frame().sight; pass.showsSight()) {
        drawFan(pass, Vec2{stage.pose(viewer).position}, sight.arc, sight.range,
                {pass.legible(sightColor), 1, 0.55F});
    }
    if (pass.actions.contacts->isChecked() || pass.actions.wantsKnowledge()) {
        drawContacts(pass, viewer);
    }
}

} // namespace sandtable::ide
