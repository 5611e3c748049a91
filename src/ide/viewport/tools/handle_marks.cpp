#include "ide/viewport/overlay/strokes.h"
#include "ide/viewport/tools/handles.h"

namespace sandtable::ide {
namespace {

void drawSquareKnob(const OverlayPass& pass, Pixel at, bool hot) {
    const double half = hot ? 5 : 3.5;
    ImDrawList& list = sceneDrawing();
    list.AddRectFilled(toImGui(at - half - 1.0), toImGui(at + half + 1.0),
                       ink(pass.colors().canvas, 0.7F));
    list.AddRectFilled(toImGui(at - half), toImGui(at + half), ink(pass.chalk()));
}

void drawTriangleKnob(const OverlayPass& pass, Pixel at, bool hot) {
    const auto fill = [&](double reach, ImU32 color) {
        sceneDrawing().AddTriangleFilled(toImGui(at + Pixel{0, -1.2} * reach),
                                         toImGui(at + Pixel{1, 0.6} * reach),
                                         toImGui(at + Pixel{-1, 0.6} * reach), color);
    };
    fill(hot ? 9 : 7, ink(pass.colors().canvas, 0.7F));
    fill(hot ? 7 : 5, ink(pass.chalk()));
}

/// A disc with a cross on it, whose arms end in arrowheads if it moves things.
void drawCrossKnob(const OverlayPass& pass, Pixel at, double radius, bool arrows) {
    ImDrawList& list = sceneDrawing();
    const ImU32 chalk = ink(pass.chalk());
    list.AddCircleFilled(toImGui(at), static_cast<float>(radius), ink(pass.colors().canvas, 0.75F));
    for (const Pixel arm : {Pixel{1, 0}, Pixel{0, 1}, Pixel{-1, 0}, Pixel{0, -1}}) {
        const Pixel tip = at + arm * (radius - 1.5);
        list.AddLine(toImGui(at - 0.5), toImGui(tip - 0.5), chalk);
        if (arrows) {
            list.AddTriangleFilled(toImGui(tip), toImGui(tip - (arm + rightOf(arm)) * 3.0),
                                   toImGui(tip - (arm - rightOf(arm)) * 3.0), chalk);
        }
    }
}

void drawHandle(const OverlayPass& pass, const Handle& handle, const std::optional<Box>& frame) {
    const auto pixel = pass.camera.projectInView(handle.at, 8);
    const bool hot = handle.hit == pass.gestures.hovered();
    if (!pixel) {
        return;
    }
    switch (handle.hit.part) {
    case Hit::Part::TurnHandle:
        drawLine(pass, std::array{turnHandleOf(pass.stage, pass.camera)->base, handle.at},
                 {pass.chalk(), 1});
        drawKnob(pass, handle.at, hot);
        break;
    case Hit::Part::GroupTurn:
        drawLine(pass,
                 std::array{pass.stage.onGround(frame->nearestTo(Vec2{handle.at})), handle.at},
                 {pass.chalk(), 1});
        drawKnob(pass, handle.at, hot);
        break;
    case Hit::Part::Point: drawKnob(pass, handle.at, hot); break;
    case Hit::Part::NewPoint: drawCrossKnob(pass, *pixel, hot ? 7 : 5, false); break;
    case Hit::Part::GroupMove: drawCrossKnob(pass, *pixel, hot ? 11 : 9, true); break;
    case Hit::Part::Height:
        drawLine(pass, std::array{pass.stage.onGround(Vec2{handle.at}), handle.at},
                 {pass.chalk(), 1, 0.7F, true});
        drawTriangleKnob(pass, *pixel, hot);
        break;
    default: drawSquareKnob(pass, *pixel, hot);
    }
}

} // namespace

void drawKnob(const OverlayPass& pass, Vec3 point, bool hot) {
    if (const auto pixel = pass.camera.projectInView(point, 8)) {
        ImDrawList& list = sceneDrawing();
        list.AddCircleFilled(toImGui(*pixel), hot ? 6.5 : 4.5, ink(pass.colors().canvas, 0.7F), 16);
        list.AddCircleFilled(toImGui(*pixel), hot ? 5.5 : 3.5, ink(pass.chalk()), 16);
    }
}

void drawHandles(OverlayPass& pass) {
    const std::optional<Box> frame = groupFrameOf(pass.stage, pass.camera);
    if (frame) {
        drawBox(pass, *frame, {pass.chalk(), 1, 0.6F, true});
    }
    for (const Handle& handle : handlesOf(pass.stage, pass.camera)) {
        drawHandle(pass, handle, frame);
        if (const auto pixel = pass.camera.projectInView(handle.at)) {
            pass.labels.reserve(PixelRect{*pixel, *pixel}.grownBy(5));
        }
    }
}

} // namespace sandtable::ide
