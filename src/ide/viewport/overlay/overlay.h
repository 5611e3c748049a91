#pragma once

#include "ide/viewport/overlay/overlay_pass.h"

namespace sandtable::ide {

/// The Dear ImGui layer over the scene. It is made, drawn and destroyed with one OpenGL context
/// current.
class Overlay {
public:
    /// With ShapesOnly it needs no OpenGL, and can only `paint`.
    enum class Output : std::uint8_t { OpenGl, ShapesOnly };

    explicit Overlay(Output output = Output::OpenGl);
    ~Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    /// Tells it where the mouse is, if over the view, and triggers the action of a button that this
    /// clicks. Returns whether the mouse is the overlay's and not the scene's.
    ///
    /// ImGui has no queue of input, so each call runs frames of its own, without drawing them.
    /// That way no click falls between two repaints.
    bool point(const OverlaySubject& subject, std::optional<Pixel> cursor, bool pressed);

    /// Returns whether the layer switches were open.
    bool closePopup();

    /// `scale` is the device pixels in a logical one.
    void draw(const OverlaySubject& subject, double scale);
    /// The same as shapes and text, and not into the framebuffer.
    void paint(const OverlaySubject& subject, QPainter& painter);

private:
    void compose(const OverlaySubject& subject);
    OverlayPass beginPass(const OverlaySubject& subject);
    std::vector<QAction*> runInstruments(const OverlaySubject& subject);

    Output output_;
    ImGuiContext* context_;
    OverlayFont font_;
    TrapezoidCache trapezoids_;
};

} // namespace sandtable::ide
