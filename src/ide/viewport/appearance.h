#pragma once

#include "ide/viewport/camera.h"
#include "ide/viewport/stage.h"

namespace sandtable::ide {

/// How an object with a body shows from where the camera is. Drawing and picking both go by it.
struct Appearance {
    bool model = false;       ///< Drawn at its true size.
    bool symbol = false;      ///< Too small or too hidden to see, so marked at a constant size.
    double magnification = 1; ///< Of the model. Small things grow a little before they give way.
    Pixel foot{};
    Pixel head{}; ///< The top of the model, or of the symbol.

    [[nodiscard]] bool visible() const { return model || symbol; }
    /// Where a click is sure to be on it.
    [[nodiscard]] Pixel middle() const { return (foot + head) / 2.0; }
};

inline constexpr double symbolRadius = 6;
inline constexpr double flagHeight = 18;

/// Not visible for a line, a passenger, a carried item, what has no place, or what is out of view.
Appearance appearanceOf(const Stage& stage, const Camera& camera, ObjectId id);

/// Indexed by ObjectId.
std::vector<Appearance> appearancesOf(const Stage& stage, const Camera& camera);

/// Whether it shows as a military symbol, its own or its unit's, and not as a marker or a cross.
bool hasMilitarySymbol(const Stage& stage, ObjectId id, const Appearance& seen);

/// Never on the map. High walls count as buildings.
bool isBehindBuilding(const Stage& stage, const Camera& camera, Vec3 point);

/// How far along the ray it meets the object's box.
std::optional<Meters> distanceToBody(const Stage& stage, ObjectId id, const Ray& ray);

} // namespace sandtable::ide
