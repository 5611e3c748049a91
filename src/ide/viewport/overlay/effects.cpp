#include "ide/viewport/overlay/strokes.h"

#include <QAction>
#include <algorithm>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr Seconds tracerLasts = 0.7;
/// From the muzzle to the strike. Rounds are faster, but then a paused picture would miss them.
constexpr Seconds tracerFlight = 0.18;
constexpr Seconds impactLasts = 0.7;
constexpr Seconds fireballLasts = 0.7;
constexpr Seconds blastLasts = 3.5;
constexpr Seconds smokeClears = 3;
constexpr Seconds wreckBurns = 45;
constexpr Degrees goldenAngle = 137.5;

constexpr QRgb flashColor = 0xfff3c4;
constexpr QRgb flameColor = 0xff8a2a;
constexpr QRgb dustColor = 0xdccba2;
constexpr QRgb sootColor = 0x35322f;

/// No smaller than `leastRadius` pixels, however far away.
void drawPuffAt(const OverlayPass& pass, Vec3 center, Meters radius, double leastRadius,
                const QColor& color, double opacity) {
    center = asShown(pass, center);
    const double pixels = std::max(leastRadius, radius * pass.camera.pixelsPerMeterAt(center));
    const auto pixel = pass.camera.projectInView(center, pixels);
    if (pixel && !isBehindBuilding(pass.stage, pass.camera, center)) {
        // A puff that the eye is inside would only dim the whole view, and slowly.
        const double nearness = std::clamp(2 - 2 * pixels / pass.camera.size().y, 0.0, 1.0);
        drawPuff(*pixel, pixels, color, opacity * nearness);
    }
}

void drawTracer(const OverlayPass& pass, const Shot& shot, Seconds age) {
    const Vec3 from = asShown(pass, shot.from);
    const Vec3 to = asShown(pass, shot.to);
    const QColor& color = sideColor(pass.colors(), pass.stage.object(shot.shooter).side);
    const auto stroke = [&](double tail, double head, const QColor& tone, double opacity,
                            float width) {
        const std::array line{glm::mix(from, to, tail), glm::mix(from, to, head)};
        for (const auto& stretch : pass.camera.projectLine(line)) {
            sceneDrawing().AddLine(toImGui(stretch.front()), toImGui(stretch.back()),
                                   ink(tone, static_cast<float>(opacity)), width);
        }
    };
    // The streak gathers speed, so that it is seen to leave the muzzle however far it goes.
    constexpr Meters longestStreak = 14;
    const double due = std::min((age + 0.02) / tracerFlight, 1.0);
    const double flown = due * due;
    const double streak = std::min(0.2, longestStreak / std::max(glm::distance(from, to), 1.0));
    stroke(0, flown, color, 0.75 * (1 - age / tracerLasts), 1.2F);
    if (age <= tracerFlight) {
        stroke(std::max(0.0, flown - streak), flown, color, 0.95, 2.5);
        stroke(std::max(0.0, flown - streak / 2), flown, mixed(color, pass.chalk(), 0.8F), 1, 1.2F);
    }
    if (age < tracerFlight / 2 && shot.from != shot.to) {
        const Vec3 muzzle = shot.from + glm::normalize(shot.to - shot.from) * 1.2;
        drawPuffAt(pass, muzzle, 0.55, 5, QColor{flameColor}, 0.8);
        drawPuffAt(pass, muzzle, 0.3, 3, QColor{flashColor}, 1);
    }
}

/// A miss kicks up dust, and a hit flashes.
void drawImpact(const OverlayPass& pass, const Shot& shot, double progress) {
    if (!shot.hit) {
        drawPuffAt(pass, shot.to + Vec3{0, 0, 0.15 + 0.5 * progress}, 0.3 + 0.6 * progress, 3,
                   QColor{pass.isMap() ? 0x9c8a62 : dustColor}, 0.85 * (1 - progress));
    } else if (const auto pixel = pass.camera.projectInView(asShown(pass, shot.to), 16)) {
        const Stroke spark{pass.colors().running, 1.5, static_cast<float>(1 - progress)};
        for (int heading = 30; heading < 360; heading += 60) {
            const Pixel out = directionOf(heading);
            drawLine(
                pass,
                std::array{*pixel + out * (3 + 7 * progress), *pixel + out * (8 + 7 * progress)},
                spark);
        }
    }
}

void drawShot(const OverlayPass& pass, const Shot& shot) {
    const Seconds age = pass.stage.ageOf(shot.at);
    if (age >= 0 && age < tracerLasts) {
        drawTracer(pass, shot, age);
    }
    if (const double progress = (age - tracerFlight) / impactLasts; progress >= 0 && progress < 1) {
        drawImpact(pass, shot, progress);
    }
}

void drawBlast(const OverlayPass& pass, const Blast& blast) {
    const Weapon& weapon = pass.stage.scenario()[blast.weapon];
    const Seconds age = pass.stage.ageOf(blast.at);
    if (age < 0 || age >= blastLasts || weapon.blastRadius <= 0) {
        return;
    }
    const double left = 1 - age / blastLasts;
    const auto opacity = static_cast<float>(std::min(1.0, 2 * left));
    const Vec2 center{blast.position};
    drawRing(pass, center, weapon.fullDamageRadius, {QColor{flameColor}, 2, opacity});
    drawRing(pass, center, weapon.blastRadius, {QColor{flameColor}, 1.5, opacity, true});

    const Meters size = std::max(weapon.fullDamageRadius, weapon.blastRadius / 4);
    const double risen = std::sqrt(1 - left);
    for (int i = 0; i < 7; ++i) {
        const Vec2 aside = directionOf(i * goldenAngle + center.x * 40) * (0.1 * (7 - i) * risen);
        drawPuffAt(pass, blast.position + Vec3{aside, 0.2 + 0.24 * i * risen} * size,
                   size * (0.3 + 0.45 * risen), 4, QColor{i % 2 == 0 ? sootColor : 0x77694f},
                   0.7 * left);
    }
    if (const double burnt = age / fireballLasts; burnt < 1) {
        const Vec3 heart = blast.position + Vec3{0, 0, size * (0.25 + 0.3 * burnt)};
        drawRing(pass, center, weapon.blastRadius * std::sqrt(burnt),
                 {pass.chalk(), 1.5, static_cast<float>(1 - burnt)});
        drawPuffAt(pass, heart, size * (0.9 + 0.5 * burnt), 14, QColor{flameColor},
                   1 - burnt * burnt);
        drawPuffAt(pass, heart, size * 0.6, 8, QColor{flashColor}, 1 - burnt);
    }
}

void drawMunition(const OverlayPass& pass, const Munition& munition) {
    const Scenario& scenario = pass.stage.scenario();
    const Weapon& weapon = scenario[munition.weapon];
    const Meters reach = glm::distance(munition.from, munition.to);
    const Seconds flight = scenario.timeAt(munition.landsAt - munition.launchedAt);
    constexpr std::array loftByDelivery{0.0, 0.22, 0.45, 0.0};
    const Meters apex = reach * loftByDelivery.at(static_cast<std::size_t>(weapon.delivery));
    const double flown =
        std::clamp(pass.stage.ageOf(munition.launchedAt) / std::max(flight, 0.01), 0.0, 1.0);
    std::array<Vec3, 16> trail{};
    for (std::size_t i = 0; i < trail.size(); ++i) {
        const double share = flown * (0.5 + 0.5 * static_cast<double>(i) / (trail.size() - 1));
        trail[i] = asShown(pass, glm::mix(munition.from, munition.to, share) +
                                     Vec3{0, 0, 4 * apex * share * (1 - share)});
    }
    const QColor& color =
        munition.by ? sideColor(pass.colors(), scenario[munition.by].side) : pass.chalk();
    if (flown < 1) {
        drawLine(pass, trail, {color, 1, 0.7F});
    }
    drawRing(pass, Vec2{munition.to}, std::max(weapon.fullDamageRadius, 1.0),
             {color, 1, 0.7F, true});
    if (const auto pixel = pass.camera.projectInView(trail.back(), 8)) {
        sceneDrawing().AddCircleFilled(toImGui(*pixel), 4, ink(color), 12);
        sceneDrawing().AddCircleFilled(toImGui(*pixel), 2.6F, ink(QColor{sootColor}), 12);
    }
}

void drawSmoke(const OverlayPass& pass, const Smoke& smoke) {
    constexpr int puffs = 16;
    const double thickness = std::clamp(-pass.stage.ageOf(smoke.endsAt) / smokeClears, 0.15, 1.0);
    const Seconds age = pass.stage.ageOf(smoke.beganAt);
    const QColor light{pass.isMap() ? 0x9aa0a8U : 0xeceef0U};
    for (int i = puffs - 1; i >= 0; --i) {
        const Degrees around = i * goldenAngle + age * (i % 2 == 0 ? 4 : -3);
        const double out = std::sqrt((i + 0.5) / puffs);
        const double billow = 0.5 + 0.06 * directionOf(age * 50 + i * 77).x;
        const Vec3 foot =
            pass.stage.onGround(smoke.center + directionOf(around) * (0.72 * out * smoke.radius));
        drawPuffAt(pass, foot + Vec3{0, 0, smoke.radius * (0.42 - 0.3 * out)},
                   smoke.radius * billow, 2, light.darker(100 + 7 * (i % 3)), 0.42 * thickness);
    }
    drawRing(pass, smoke.center, smoke.radius, {pass.chalk(), 1, 0.45F, true});
}

void drawBurning(const OverlayPass& pass, ObjectId wreck, Seconds age) {
    constexpr int puffs = 7;
    const double heat = std::clamp(3 * (1 - age / wreckBurns), 0.0, 1.0);
    const Vec3 top = pass.stage.pose(wreck).position + Vec3{0, 0, pass.stage.object(wreck).size.z};
    for (int i = 0; i < puffs; ++i) {
        const double rise = std::fmod(age / 5 + static_cast<double>(i) / puffs, 1.0);
        if (rise <= age / 5) {
            drawPuffAt(pass, top + Vec3{4 * rise * rise, 2 * rise * rise, 11 * rise}, 1 + 2 * rise,
                       0, QColor{sootColor}, (0.2 + 0.4 * heat) * (1 - rise));
        }
    }
    const double flicker = 1 + 0.15 * directionOf(age * 1300).x;
    drawPuffAt(pass, top, 1.1 * flicker, 0, QColor{flameColor}, 0.85 * heat);
    drawPuffAt(pass, top, 0.5 / flicker, 0, QColor{flashColor}, 0.9 * heat);
}

} // namespace

void drawEffects(OverlayPass& pass) {
    const Stage& stage = pass.stage;
    const CombatState& combat = stage.frame().combat;
    if (pass.actions.smoke->isChecked()) {
        for (const Smoke& smoke : combat.smokes) {
            drawSmoke(pass, smoke);
        }
        for (const ObjectId id : stage.ids()) {
            const auto& diedAt = stage.state(id).fighter.diedAt;
            if (diedAt && stage.isDown(id) && stage.object(id).kind != ObjectKind::Person &&
                stage.state(id).active && !pass.isMap()) {
                drawBurning(pass, id, std::max(0.0, stage.ageOf(*diedAt)));
            }
        }
    }
    if (pass.actions.blasts->isChecked()) {
        for (const Blast& blast : combat.blasts) {
            drawBlast(pass, blast);
        }
        for (const Munition& munition : combat.munitions) {
            drawMunition(pass, munition);
        }
    }
    if (pass.actions.shots->isChecked()) {
        for (const Shot& shot : combat.shots) {
            drawShot(pass, shot);
        }
    }
}

} // namespace sandtable::ide
