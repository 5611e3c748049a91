#include "ide/viewport/overlay/strokes.h"

namespace sandtable::ide {

void drawCastRay(OverlayPass& pass) {
    if (pass.ray) {
        drawSightLine(pass, *pass.ray);
    }
}

void drawSightLine(OverlayPass& pass, const CastRay& ray) {
    constexpr float width = 2.5;
    constexpr double crossRadius = 6;
    const Theme& colors = pass.colors();
    const Vec3 eye = asShown(pass, ray.eye);
    const Vec3 target = asShown(pass, ray.target);
    const Vec3 stop = ray.blockedAt ? asShown(pass, *ray.blockedAt) : target;
    const bool isClear = ray.label.empty();
    if (isClear || ray.blockedAt) {
        drawLine(pass, std::array{eye, stop}, {colors.success, width});
    }
    if (isClear) {
        return;
    }
    drawLine(pass, std::array{ray.blockedAt ? stop : eye, target},
             {colors.failure, width, 1, true});
    if (const auto pixel = pass.camera.projectInView(stop)) {
        drawCrossedLines(pass, *pixel, Pixel{crossRadius}, {colors.failure, width});
        pass.notes.push_back(
            {PixelRect{*pixel, *pixel}.grownBy(crossRadius), ray.label, colors.failure, true});
    }
}

} // namespace sandtable::ide
