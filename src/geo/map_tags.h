#pragma once

#include "core/units.h"

#include <map>
#include <optional>
#include <string>

namespace sandtable::geo {

/// What the tags of something in OpenStreetMap mean for a scene. docs/real-terrain.md lists the
/// figures that stand in for those that a map leaves out.
struct MapTags {
    struct Barrier {
        const char* prefab = "wall";
        Meters thickness = 0;
        Meters height = 0;
    };

    struct Watercourse {
        Meters width = 0;
        bool isDeep = false;
    };

    std::map<std::string, std::string, std::less<>> values;

    /// Empty if there is no such tag.
    std::string_view operator[](std::string_view key) const;

    [[nodiscard]] bool isBuilding() const;
    [[nodiscard]] bool isLake() const; ///< Or any water that is mapped by its shores.
    [[nodiscard]] bool isArea() const { return isBuilding() || isLake(); }
    [[nodiscard]] bool isCoast() const { return (*this)["natural"] == "coastline"; }
    [[nodiscard]] bool isGate() const;
    [[nodiscard]] bool hasUse() const {
        return isArea() || isCoast() || roadWidth() || barrier() || watercourse();
    }

    // Each gives nothing if it is no such thing, or does not say.
    [[nodiscard]] std::optional<Meters> buildingHeight() const;
    [[nodiscard]] std::optional<Meters> roadWidth() const;
    [[nodiscard]] std::optional<Barrier> barrier() const;
    [[nodiscard]] std::optional<Watercourse> watercourse() const;

private:
    [[nodiscard]] bool isSet(std::string_view key) const;
    [[nodiscard]] bool isUnderground() const;
    /// "12", "12 m", "12,5", "40 ft" or "7'4\"". Nothing unless it is above zero and at most
    /// `most`.
    [[nodiscard]] std::optional<Meters> length(std::string_view key, Meters most) const;
};

} // namespace sandtable::geo
