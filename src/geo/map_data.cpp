#include "geo/map_data.h"

#include "geo/map_nodes.h"
#include "geo/map_pieces.h"
#include "geo/node_skim.h"
#include "geo/quick_projection.h"
#include "geo/surroundings.h"

#include <osmium/osm.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <ranges>
#include <set>

namespace sandtable::geo {
namespace {

using NodeIds = std::vector<OsmId>;

/// Skims XML that is long enough to have too many nodes. Returns whether it visited every node.
bool skimIfLong(const MapSource& source, const PlaceVisitor& visit) {
    constexpr std::size_t shortestNode = 20;
    std::ifstream xml(source.path(), std::ios::binary);
    return std::filesystem::file_size(source.path()) > mostNodesNearby * shortestNode &&
           source.isXml() && skimNodes(xml, visit);
}

MapTags tagsOf(const osmium::OSMObject& object) {
    MapTags tags;
    for (const osmium::Tag& tag : object.tags()) {
        tags.values.emplace(tag.key(), tag.value());
    }
    return tags;
}

LatLon placeOf(osmium::Location location) {
    return {location.lat(), location.lon()};
}

/// Ways, joined end to end. A ring that does not close is left open.
std::vector<NodeIds> ringsFrom(std::vector<NodeIds> ways) {
    std::vector<NodeIds> rings;
    while (!ways.empty()) {
        NodeIds& ring = rings.emplace_back(std::move(ways.back()));
        ways.pop_back();
        const auto meets = [&ring](const NodeIds& way) {
            return way.front() == ring.back() || way.back() == ring.back();
        };
        for (auto next = ways.end(); ring.front() != ring.back() &&
                                     (next = std::ranges::find_if(ways, meets)) != ways.end();
             ways.erase(next)) {
            if (next->front() != ring.back()) {
                std::ranges::reverse(*next);
            }
            ring.insert(ring.end(), next->begin() + 1, next->end());
        }
    }
    return rings;
}

/// Four passes, so that of a large map only what is near the scene is ever held.
class MapReader {
public:
    MapReader(MapSource& source, const Coverage& scene)
        : source_(source), scene_(scene), around_(source.path(), scene), projection_(scene.earth) {}

    MapData read() {
        findNodesNearby();
        findMultipolygons();
        findWays();
        findFarNodes();
        for (auto& [id, tags] : tagged_) {
            add(std::move(tags), std::span(&ways_[id], 1), true);
        }
        for (const auto& [id, multipolygon] : multipolygons_) {
            addMultipolygon(multipolygon);
        }
        return std::move(data_);
    }

private:
    struct Multipolygon {
        MapTags tags;
        std::vector<OsmId> ways;
    };

    void findNodesNearby() {
        const auto take = [&](const osmium::Node& node) {
            const osmium::Location at = node.location();
            if (!around_.admit(at)) {
                return;
            }
            nodes_.add(node.id(), at);
            if (node.tags().has_key("barrier") &&
                isNear(around_.offsetOf(at), around_.offsetOf(at)) && tagsOf(node).isGate()) {
                data_.gates.push_back(projection_.toScene(placeOf(at)));
            }
        };
        // Counting the plainest objects refuses a whole city long before it could be built.
        std::set<OsmId> objects;
        const auto count = [&](const osmium::Way& way) {
            if (const Line line = lineWithinScene(way);
                !line.empty() && isSurelyAnObject(tagsOf(way), line)) {
                objects.insert(way.id());
                requireRoomFor(objects.size(), scene_.size, source_.path());
            }
        };
        source_.forEach<osmium::Node, osmium::Way>("Reading nodes", take, count);
        nodes_.sort();
    }

    [[nodiscard]] std::optional<Vec2> pointOf(OsmId node) const {
        const std::optional<osmium::Location> at = nodes_.find(node);
        return at ? std::optional(projection_.toScene(placeOf(*at))) : std::nullopt;
    }

    /// Empty unless all its nodes are found, and lie in the scene.
    [[nodiscard]] Line lineWithinScene(const osmium::Way& way) const {
        Line line;
        for (const osmium::NodeRef& node : way.nodes()) {
            const std::optional<Vec2> point = pointOf(node.ref());
            if (!point || glm::any(glm::greaterThan(glm::abs(*point), scene_.size / 2.0))) {
                return {};
            }
            line.push_back(*point);
        }
        return line;
    }

    void findMultipolygons() {
        source_.forEach<osmium::Relation>(
            "Reading relations", [&](const osmium::Relation& relation) {
                if (!relation.tags().has_tag("type", "multipolygon") ||
                    !tagsOf(relation).isArea()) {
                    return;
                }
                Multipolygon& multipolygon = multipolygons_[relation.id()] = {tagsOf(relation)};
                for (const osmium::RelationMember& member : relation.members()) {
                    if (member.type() == osmium::item_type::way) {
                        multipolygon.ways.push_back(member.ref());
                        members_.insert(member.ref());
                    }
                }
            });
    }

    [[nodiscard]] bool isNear(const NodeIds& way) const {
        Vec2 low{HUGE_VAL};
        Vec2 high{-HUGE_VAL};
        for (const OsmId node : way) {
            if (const std::optional<osmium::Location> at = nodes_.find(node)) {
                const Vec2 offset = around_.offsetOf(*at);
                low = glm::min(low, offset);
                high = glm::max(high, offset);
                if (isNear(low, high)) {
                    return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] bool isNear(Vec2 low, Vec2 high) const {
        return glm::all(glm::lessThanEqual(glm::max(low, -high), scene_.size / 2.0 + nearby));
    }

    void findWays() {
        source_.forEach<osmium::Way>("Reading ways", [&](const osmium::Way& way) {
            NodeIds nodes;
            std::ranges::transform(way.nodes(), std::back_inserter(nodes),
                                   [](const osmium::NodeRef& node) { return node.ref(); });
            MapTags tags = isNear(nodes) ? tagsOf(way) : MapTags();
            if (nodes.size() > 1 && (tags.hasUse() || members_.contains(way.id()))) {
                ways_[way.id()] = std::move(nodes);
                if (tags.hasUse()) {
                    tagged_[way.id()] = std::move(tags);
                }
            }
        });
        std::erase_if(multipolygons_, [this](const auto& entry) {
            NodeIds nodes;
            for (const OsmId way : entry.second.ways) {
                if (const auto found = ways_.find(way); found != ways_.end()) {
                    nodes.insert(nodes.end(), found->second.begin(), found->second.end());
                }
            }
            return !isNear(nodes);
        });
    }

    void findFarNodes() {
        std::set<OsmId> wanted;
        const auto want = [&](OsmId way) {
            if (const auto found = ways_.find(way); found != ways_.end()) {
                std::ranges::copy_if(found->second, std::inserter(wanted, wanted.end()),
                                     [this](OsmId node) { return !nodes_.find(node); });
            }
        };
        std::ranges::for_each(tagged_ | std::views::keys, want);
        for (const auto& [id, multipolygon] : multipolygons_) {
            std::ranges::for_each(multipolygon.ways, want);
        }
        if (!wanted.empty()) {
            source_.forEach<osmium::Node>("Following ways", [&](const osmium::Node& node) {
                if (node.location().valid() && wanted.contains(node.id())) {
                    nodes_.add(node.id(), node.location());
                }
            });
            nodes_.sort();
        }
    }

    void addMultipolygon(const Multipolygon& multipolygon) {
        std::vector<NodeIds> ways;
        for (const OsmId way : multipolygon.ways) {
            if (ways_.contains(way)) {
                ways.push_back(ways_.at(way));
            }
        }
        const bool hasAll = ways.size() == multipolygon.ways.size();
        const std::vector<NodeIds> rings = ringsFrom(std::move(ways));
        add(multipolygon.tags, rings, hasAll && std::ranges::all_of(rings, [](const NodeIds& ring) {
                                          return ring.front() == ring.back();
                                      }));
    }

    void add(MapTags tags, std::span<const NodeIds> lines, bool isWhole) {
        Feature& feature = data_.features.emplace_back(Feature{std::move(tags), {}, isWhole});
        for (const NodeIds& nodes : lines) {
            feature.lines.emplace_back();
            for (const OsmId node : nodes) {
                if (const std::optional<Vec2> point = pointOf(node)) {
                    feature.lines.back().push_back(*point);
                } else {
                    feature.lines.emplace_back();
                    feature.isWhole = false;
                }
            }
        }
        std::erase_if(feature.lines, [](const Line& line) { return line.size() < 2; });
    }

    MapSource& source_;
    const Coverage& scene_;
    Surroundings around_;
    QuickProjection projection_;
    MapNodes nodes_; ///< Those near the scene, and at last those of ways that are.
    std::map<OsmId, Multipolygon> multipolygons_;
    std::set<OsmId> members_;
    std::map<OsmId, NodeIds> ways_;
    std::map<OsmId, MapTags> tagged_;
    MapData data_;
};

} // namespace

Coverage MapFile::coverage() {
    if (!bounds_.valid()) {
        bounds_ = source_.statedBounds();
    }
    if (!bounds_.valid()) {
        measure();
    }
    return coverageOf(std::array{placeOf(bounds_.bottom_left()), placeOf(bounds_.top_right())});
}

void MapFile::measure() {
    constexpr std::size_t enoughToKeep = 4 * mostNodesNearby;
    const auto take = [this](osmium::Location at) {
        bounds_.extend(at);
        if (measured_.size() < enoughToKeep) {
            measured_.push_back(at);
        }
    };
    bounds_ = {};
    if (!skimIfLong(source_, take) || !bounds_.valid()) {
        measured_.clear();
        source_.forEach<osmium::Node>("Measuring the map",
                                      [&take](const osmium::Node& node) { take(node.location()); });
    }
    if (!bounds_.valid()) {
        throw SurveyFault(path(), "it has no nodes");
    }
}

MapData MapFile::read(const Coverage& scene) {
    // Too many nodes are refused at once if that can be told without parsing.
    Surroundings around(path(), scene);
    const auto admit = [&around](osmium::Location at) { around.admit(at); };
    if (measured_.empty()) {
        skimIfLong(source_, admit);
    } else {
        std::ranges::for_each(std::exchange(measured_, {}), admit);
    }
    return MapReader(source_, scene).read();
}

} // namespace sandtable::geo
