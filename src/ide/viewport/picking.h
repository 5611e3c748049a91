#pragma once

#include "ide/viewport/camera.h"
#include "ide/viewport/stage.h"

namespace sandtable::ide {

/// What lies under the cursor. It comes from the frame's data, so it needs no OpenGL.
struct Hit {
    /// All but the first two are handles of the selection.
    enum class Part : std::uint8_t {
        Body,
        Line,
        Point,
        NewPoint, ///< In the middle of the leg that leads to `point`.
        TurnHandle,
        Side,
        Height,
        WallEnd,
        GroupMove,
        GroupTurn,
        GroupCorner,
    };

    ObjectId object; ///< Nobody, for bare ground or sky.
    Part part = Part::Body;
    std::size_t point = 0; ///< Which point, side, end or corner.

    bool operator==(const Hit&) const = default;
};

/// Where the ray first meets the ground, or roughly where it meets the plain beyond. Nothing for
/// sky.
std::optional<Vec3> groundAlong(const Ray& ray, const Ground& ground);

/// The ground under the cursor, kept on the terrain and rounded to a length that reads well in a
/// file.
std::optional<Vec2> spotOn(const Ground& ground, const Camera& camera, Pixel cursor);

/// Small things come first, then large ones, then lines.
Hit pickObject(const Stage& stage, const Camera& camera, Pixel cursor);
/// The same, but the selection's handles come before all.
Hit pick(const Stage& stage, const Camera& camera, Pixel cursor);
/// A click on open water selects it, but to every other gesture it is ground.
ObjectId pickWater(const Stage& stage, const Camera& camera, Pixel cursor);

/// A stalk on the ground in front of the selected object. Dragging its knob turns the object.
struct TurnHandle {
    Vec3 base{};
    Vec3 knob{};
};

std::optional<TurnHandle> turnHandleOf(const Stage& stage, const Camera& camera);

/// The radius of the ring that marks a person, vehicle or item.
Meters ringRadiusOf(const Stage& stage, const Camera& camera, ObjectId id);

/// A pixel on the object: for a unit, on its symbol or its commander, and for a passenger, on the
/// vehicle.
std::optional<Pixel> pixelOn(const Stage& stage, const Camera& camera, ObjectId id);

} // namespace sandtable::ide
