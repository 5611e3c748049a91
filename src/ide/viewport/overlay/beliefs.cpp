#include "debug/views/known_world.h"
#include "ide/viewport/overlay/strokes.h"

#include <fmt/format.h>

#include <QAction>
#include <algorithm>

namespace sandtable::ide {
namespace {

constexpr double beliefRingPixels = 15;

/// Nothing if the enemy is out of view.
std::optional<PixelRect> ringEnemy(const OverlayPass& pass, ObjectId enemy, const Stroke& stroke) {
    const Vec3 middle =
        pass.stage.pose(enemy).position + Vec3{0, 0, pass.stage.extent(enemy).z / 2};
    const auto center = pass.camera.projectInView(asShown(pass, middle));
    if (!center) {
        return std::nullopt;
    }
    std::array<Pixel, 25> rim{};
    for (std::size_t i = 0; i < rim.size(); ++i) {
        rim.at(i) = *center + directionOf(15.0 * static_cast<double>(i)) * beliefRingPixels;
    }
    drawLine(pass, rim, stroke);
    return PixelRect{*center, *center}.grownBy(beliefRingPixels);
}

} // namespace

void drawBeliefs(OverlayPass& pass) {
    const Stage& stage = pass.stage;
    if (!stage.viewer() || !pass.actions.knowledge->isChecked() || stage.options().onlyKnown) {
        return;
    }
    std::vector<PixelRect> noted; // One note does for a cluster.
    const auto note = [&](const std::optional<PixelRect>& ring, const Note& words) {
        const auto touches = [&](const PixelRect& other) { return other.overlaps(*ring); };
        if (ring && std::ranges::none_of(noted, touches)) {
            noted.push_back(ring->grownBy(beliefRingPixels));
            pass.notes.push_back({*ring, words.text, words.color, true});
        }
    };
    for (const Belief& belief : beliefsIn(stage.frame())) {
        if (belief.contact == nullptr) {
            note(ringEnemy(pass, belief.enemy, {pass.chalk(), 1.5, 0.9F, true}),
                 {.text = "unknown", .color = pass.chalk()});
        } else if (!belief.contact->inSight) {
            const Stroke stroke{pass.colors().warning, 1.5};
            drawLine(pass,
                     std::array{stage.onGround(belief.contact->position),
                                asShown(pass, stage.pose(belief.enemy).position)},
                     stroke);
            note(ringEnemy(pass, belief.enemy, stroke),
                 {.text = stage.isDown(belief.enemy) ? "thought alive"
                                                     : fmt::format("{:.0f} m off", belief.error),
                  .color = stroke.color});
        }
    }
}

std::string knowledgeSummaryOf(const Stage& stage) {
    if (!stage.viewer()) {
        return "Select someone in action to see what he knows";
    }
    int seen = 0;
    int remembered = 0;
    int unknown = 0;
    for (const Belief& belief : beliefsIn(stage.frame())) {
        if (belief.contact == nullptr) {
            ++unknown;
        } else {
            ++(belief.contact->inSight ? seen : remembered);
        }
    }
    const std::string known = fmt::format("{} in sight · {} out of sight", seen, remembered);
    return stage.options().onlyKnown ? "Only what he knows: " + known
                                     : fmt::format("Enemies: {} · {} unknown", known, unknown);
}

} // namespace sandtable::ide
