#pragma once

#include "ide/viewport/overlay/overlay.h"
#include "ide/viewport/rendering/renderer.h"

#include <QOpenGLFramebufferObject>

namespace sandtable::ide {

/// Puts the scene and its overlay into a framebuffer, and holds all that belongs to one OpenGL
/// context.
///
/// Smooth edges cost software OpenGL several times the frame. So there a moving picture is drawn
/// plain, and a still one is drawn smooth once and kept.
class Painter {
public:
    Painter();

    struct Target {
        unsigned framebuffer = 0;
        QSize size; ///< In device pixels.
        double scale = 1;
    };

    enum class Quality : std::uint8_t {
        Plain,         ///< Unless a smooth picture is at hand, or cheap.
        SmoothIfStill, ///< Smooth, unless the scene has just changed.
        Smooth,
    };

    /// Returns whether the picture is smooth.
    bool paint(const OverlaySubject& subject, const Target& target, Quality quality);
    /// As shapes and text. The camera must be top-down.
    void paintMap(const OverlaySubject& subject, QPainter& painter);

    [[nodiscard]] Overlay& overlay() { return overlay_; }
    [[nodiscard]] bool isSoftware() const { return software_; }

private:
    void paintSmooth(const Target& target);

    Renderer renderer_;
    Overlay overlay_;
    bool software_ = false;
    QSize size_;
    std::unique_ptr<QOpenGLFramebufferObject> smooth_;
    bool smoothIsCurrent_ = false;
};

} // namespace sandtable::ide
