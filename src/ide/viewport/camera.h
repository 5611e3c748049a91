#pragma once

#include "terrain/ground.h"

#include <glm/mat4x4.hpp>

#include <optional>
#include <span>
#include <vector>

namespace sandtable::ide {

/// A place in the view, in logical pixels from its top left corner.
using Pixel = Vec2;

struct PixelRect {
    Pixel low{};
    Pixel high{};

    [[nodiscard]] Pixel center() const { return (low + high) / 2.0; }
    [[nodiscard]] Pixel size() const { return high - low; }
    [[nodiscard]] bool contains(Pixel pixel) const;
    [[nodiscard]] bool overlaps(const PixelRect& other) const;
    [[nodiscard]] PixelRect grownBy(double margin) const { return {low - margin, high + margin}; }
};

struct Ray {
    Vec3 origin{};
    Vec3 direction{}; ///< Of length one.

    [[nodiscard]] Vec3 at(Meters distance) const { return origin + direction * distance; }
};

/// Looks at a target from a heading and a pitch, or from straight above with north up.
class Camera {
public:
    static constexpr Meters minSpan = 3;
    static constexpr Meters maxSpan = 40'000;
    static constexpr Degrees minPitch = 4;
    static constexpr Degrees maxPitch = 89;

    Camera() { placeEye(); }

    void resize(Pixel size);
    void lookAt(Vec3 target);
    void lookFrom(Degrees heading, Degrees pitch);
    void setSpan(Meters span);
    /// Switching back restores the heading and pitch.
    void setTopDown(bool topDown);

    /// Puts the eye itself there, with a wider lens, for good: keep a copy to come back to.
    void standAt(Vec3 eye, Degrees heading, Degrees pitch);

    /// Does nothing while top-down.
    void orbit(Degrees right, Degrees down);
    /// Slides over the ground so that what was under one pixel comes under the other.
    void pan(Pixel from, Pixel to);
    /// Multiplies the span, and keeps `pivot` where it is in the view.
    void zoom(double factor, Vec3 pivot);
    /// Pans and zooms until the points fill the region, but comes no closer than `leastSpan`.
    void fit(std::span<const Vec3> points, const PixelRect& region, Meters leastSpan);
    /// Keeps the target near the terrain, and the eye out of the hills.
    void keepOver(const Ground& ground);

    [[nodiscard]] Pixel size() const { return size_; }
    [[nodiscard]] Vec3 target() const { return target_; }
    [[nodiscard]] Vec3 eye() const { return eye_; }
    /// How much the view's height takes in, at the target.
    [[nodiscard]] Meters span() const { return span_; }
    [[nodiscard]] Meters distance() const { return span_ * focalLength() / size_.y; }
    [[nodiscard]] Degrees heading() const { return topDown_ ? 0 : heading_; }
    [[nodiscard]] Degrees pitch() const { return topDown_ ? 90 : pitch_; }
    [[nodiscard]] bool isTopDown() const { return topDown_; }
    [[nodiscard]] bool isFirstPerson() const { return firstPerson_; }

    /// Nothing if it is behind the eye. It may lie outside the view.
    [[nodiscard]] std::optional<Pixel> project(Vec3 point) const;
    /// Nothing unless it is in the view, or within `margin` pixels of it.
    [[nodiscard]] std::optional<Pixel> projectInView(Vec3 point, double margin = 0) const;
    /// The stretches of a polyline that are in view.
    [[nodiscard]] std::vector<std::vector<Pixel>> projectLine(std::span<const Vec3> line) const;
    /// The part of a convex polygon that is in view.
    [[nodiscard]] std::vector<Pixel> projectPolygon(std::span<const Vec3> corners) const;
    [[nodiscard]] Ray rayThrough(Pixel pixel) const;
    /// At the target, and so all over the map.
    [[nodiscard]] double pixelsPerMeter() const { return size_.y / span_; }
    [[nodiscard]] double pixelsPerMeterAt(Vec3 point) const;

    [[nodiscard]] glm::dmat4 viewMatrix() const;
    [[nodiscard]] glm::dmat4 projectionMatrix() const;

    bool operator==(const Camera&) const = default;

private:
    static constexpr int clipPlanes = 5;

    void placeEye();
    /// In pixels.
    [[nodiscard]] double focalLength() const;
    [[nodiscard]] Meters nearDistance() const;
    /// Right, up and depth.
    [[nodiscard]] Vec3 seenFromEye(Vec3 point) const;
    [[nodiscard]] Pixel pixelOf(Vec3 seen) const;
    /// Positive on the visible side of the plane.
    [[nodiscard]] double clearance(Vec3 seen, int plane) const;

    Pixel size_{640, 480};
    Vec3 target_{};
    Meters span_ = 100;
    Degrees heading_ = 0;
    Degrees pitch_ = 45;
    bool topDown_ = false;
    bool firstPerson_ = false;

    // These follow from the fields above.
    Vec3 eye_{};
    Vec3 right_{};
    Vec3 up_{};
    Vec3 forward_{};
};

} // namespace sandtable::ide
