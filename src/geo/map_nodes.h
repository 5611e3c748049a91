#pragma once

#include <osmium/osm/location.hpp>
#include <osmium/osm/types.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace sandtable::geo {

using OsmId = osmium::object_id_type;

/// Where a map's nodes are, by their ids.
class MapNodes {
public:
    /// Most files have them in order of id. Otherwise some may not be found until `sort`.
    void add(OsmId id, osmium::Location at) { nodes_.push_back({id, at}); }

    /// Of two with one id, the later then counts.
    void sort() {
        if (!std::ranges::is_sorted(nodes_, {}, &Entry::id)) {
            std::ranges::stable_sort(nodes_, {}, &Entry::id);
        }
    }

    [[nodiscard]] std::optional<osmium::Location> find(OsmId id) const {
        const auto after = std::ranges::upper_bound(nodes_, id, {}, &Entry::id);
        const bool isFound = after != nodes_.begin() && std::prev(after)->id == id;
        return isFound ? std::optional(std::prev(after)->at) : std::nullopt;
    }

private:
    struct Entry {
        OsmId id = 0;
        osmium::Location at;
    };

    std::vector<Entry> nodes_;
};

} // namespace sandtable::geo
