#pragma once

#include "geo/map_data.h"

namespace sandtable::geo {

/// How far a building's footprint may be from the map's.
inline constexpr Meters footprintTolerance = 0.05;

/// The shapes of a scene's objects, one for each. They point into the map that they are of.
struct MapPieces {
    struct Building {
        const MapTags* tags = nullptr;
        Line corners;
        Box box;
    };

    struct Road {
        const MapTags* tags = nullptr;
        Line points;
        Meters width = 0;
    };

    struct Wall {
        MapTags::Barrier barrier;
        Vec2 from{};
        Vec2 to{};
    };

    struct Water {
        const MapTags* tags = nullptr;
        Line shore;
        bool isDeep = false;
    };

    std::vector<Building> buildings;
    std::vector<Road> roads;
    std::vector<Wall> walls;
    std::vector<Water> waters;
};

/// As far as they lie on a terrain of that size. Warns of what is left out, and throws a
/// SurveyFault if there are more than a scene can have.
MapPieces piecesOf(const MapData& map, Vec2 size, const Path& file, const Survey& survey);

/// Whether a way that lies wholly in the scene becomes an object, as far as shows at a glance.
bool isSurelyAnObject(const MapTags& tags, const Line& line);
/// Throws a SurveyFault if that is more than a scene can have. The size is for its hint.
void requireRoomFor(std::size_t objects, Vec2 size, const Path& file);

} // namespace sandtable::geo
