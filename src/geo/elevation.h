#pragma once

#include "geo/survey.h"
#include "terrain/ground.h"

#include <memory>

namespace sandtable::geo {

/// Leaves GDAL only the drivers that we name, and no way to another file or to the network.
void confineGdal();

/// One raster of heights. GDAL sees its bytes and not its path, so it finds nothing beside it.
/// Whatever fails throws a SurveyFault.
class Elevation {
public:
    Elevation(const Path& file, const Survey& survey);
    Elevation(const Elevation&) = delete;
    Elevation& operator=(const Elevation&) = delete;
    ~Elevation();

    [[nodiscard]] const Path& file() const;
    /// If not, it is a picture that lies in the middle of the scene.
    [[nodiscard]] bool isGeoreferenced() const;
    [[nodiscard]] Coverage coverage() const;
    [[nodiscard]] std::string credit() const;
    /// The distance from one of its heights to the next.
    [[nodiscard]] Meters spacingIn(const Coverage& scene) const;

    /// Interpolates a height for each point of the scene that has none, where it has one itself.
    /// None is NaN. Returns how many of the points it covers, voids included.
    std::size_t sample(std::span<const Vec2> points, const Coverage& scene,
                       std::span<float> heights) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace sandtable::geo
