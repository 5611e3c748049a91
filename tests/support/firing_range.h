#pragma once

#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {

/// A sketch in which the blue soldier A, at the origin and facing north, runs `root`.
class FiringRange : public Sketch {
public:
    /// `more` is further keys of A's.
    explicit FiringRange(const std::string& root = nodes::leaf("Engage"),
                         const std::string& more = {}) {
        tree("drill", root).soldier("A", {0, 0}, "drill", more);
    }

    FiringRange& red(const std::string& name, Vec2 position, const std::string& more = {}) {
        object(fmt::format(R"({{"name": "{}", "prefab": "red_soldier", "position": [{}, {}]{}{}}})",
                           name, position.x, position.y, more.empty() ? "" : ", ", more));
        return *this;
    }

    /// A red soldier who outlasts any number of hits.
    FiringRange& dummy(const std::string& name, Vec2 position, const std::string& more = {}) {
        return red(name, position, R"("health": 100000)" + (more.empty() ? "" : ", " + more));
    }

    /// Changes every soldier's rifle.
    FiringRange& rifle(const std::string& figures) {
        object(fmt::format(R"({{"name": "rifle", "prefab": "rifle", {}}})", figures));
        return *this;
    }

    /// A rifle that fires on every tick, does little harm, and hits with that chance at any range.
    FiringRange& rapidRifle(double chance) {
        return rifle(fmt::format(R"("rate": 1200, "aim_time": 0, "magazine": 9000, "rounds": 9000,)"
                                 R"( "damage": 1, "hit_chance": [[0, {}]])",
                                 chance));
    }

    /// A wall 20 m long, from west to east.
    FiringRange& wall(Vec2 position, Meters height, bool thin = false) {
        object(fmt::format(R"({{"name": "Wall", "prefab": "wall", "position": [{}, {}],)"
                           R"( "size": [20, 0.4, {}], "thin": {}}})",
                           position.x, position.y, height, thin));
        return *this;
    }
};

inline std::size_t shotsOf(const Trial& trial, std::string_view shooter) {
    return trial.eventsOf(EventKind::Shot, shooter).size();
}

inline const Fighter& fighterOf(const Trial& trial, std::string_view name) {
    return trial.world().fighter(trial.id(name));
}

} // namespace sandtable
