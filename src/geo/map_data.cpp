#include "geo/map_data.h"

#include "geo/map_objects.h"
#include "geo/node_skim.h"
#include "geo/surroundings.h"

#include <fmt/format.h>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/osm.hpp>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <ranges>
#include <set>
#include <unordered_map>

namespace sandtable::geo {

// This reads with libosmium and not with GDAL, whose driver passes over missing nodes in silence,
// and so would join the ends of a clipped way across whatever lies between.
namespace {

using OsmId = osmium::object_id_type;
using NodeIds = std::vector<OsmId>;
using PlacedNodes = std::vector<std::pair<OsmId, osmium::Location>>;

bool isPbf(const Path& file) {
    Diagnostics ignored;
    return readStartOf(file, 24, ignored).value_or("").find("OSMHeader") != std::string::npos;
}

/// Skims XML that is long enough to have too many nodes. Returns whether it visited every node.
bool skimIfLong(const Path& file, const PlaceVisitor& visit) {
    constexpr std::size_t shortestNode = 20;
    std::ifstream xml(file, std::ios::binary);
    return std::filesystem::file_size(file) > mostNodesNearby * shortestNode && !isPbf(file) &&
           skimNodes(xml, visit);
}

template <class Kind>
void visitAll(const osmium::memory::Buffer& buffer, const std::function<void(const Kind&)>& visit) {
    for (const Kind& object : buffer.select<Kind>()) {
        if (object.visible()) {
            visit(object);
        }
    }
}

/// Goes through those kinds of object, in whatever order the file has them. Returns its bounds.
template <class... Kinds>
osmium::Box forEach(const Path& file, const Survey& survey, const char* doing,
                    const std::type_identity_t<std::function<void(const Kinds&)>>&... visits) {
    namespace bits = osmium::osm_entity_bits;
    try {
        // The path is absolute, so libosmium cannot take it for a URL.
        const osmium::io::File source(file.string(), isPbf(file) ? "pbf" : "osm");
        const osmium::io::Header header = osmium::io::Reader(source, bits::nothing).header();
        // Only a history needs its metadata, which says what has been deleted.
        osmium::io::Reader reader(
            source, (bits::nothing | ... | bits::from_item_type(Kinds::itemtype)),
            header.has_multiple_object_versions() ? osmium::io::read_meta::yes
                                                  : osmium::io::read_meta::no);
        while (osmium::memory::Buffer buffer = reader.read()) {
            (visitAll(buffer, visits), ...);
            survey.report(doing,
                          static_cast<double>(reader.offset()) /
                              static_cast<double>(std::max<std::size_t>(reader.file_size(), 1)));
        }
        return header.joined_boxes();
    } catch (const SurveyFault&) {
        throw;
    } catch (const osmium::xml_error& fault) {
        throw SurveyFault(file, "it cannot be read as OpenStreetMap XML: " + fault.error_string,
                          "the file may be damaged, or cut short",
                          {static_cast<int>(fault.line),
                           fault.line > 0 ? static_cast<int>(fault.column) + 1 : 0});
    } catch (const std::exception& fault) {
        throw SurveyFault(
            file, fmt::format("it cannot be read as OpenStreetMap data: {:.200}", fault.what()),
            "the file may be damaged, or cut short");
    }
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

/// Empty unless all its nodes are found, and lie in the scene. Most files have them in order of id.
Line lineWithin(const Coverage& scene, const osmium::Way& way, const PlacedNodes& nodes) {
    Line line;
    for (const osmium::NodeRef& node : way.nodes()) {
        const auto found =
            std::ranges::lower_bound(nodes, node.ref(), {}, &PlacedNodes::value_type::first);
        if (found == nodes.end() || found->first != node.ref() ||
            glm::any(glm::greaterThan(
                glm::abs(line.emplace_back(scene.earth.toScene(placeOf(found->second)))),
                scene.size / 2.0))) {
            return {};
        }
    }
    return line;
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

/// Four passes, so that only what is near the scene is ever held.
class MapReader {
public:
    MapReader(const Path& file, const Coverage& scene, const Survey& survey)
        : file_(file), scene_(scene), survey_(survey), around_(file, scene) {}

    MapData read() {
        findNodesNearby();
        findMultipolygons();
        findWays();
        findFarNodes();
        for (const auto& [id, tags] : tagged_) {
            add(tags, {ways_[id]}, true);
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
        // A list fills faster than a map, so that too many are refused sooner.
        PlacedNodes found;
        const auto take = [&](const osmium::Node& node) {
            const osmium::Location at = node.location();
            if (!around_.admit(at)) {
                return;
            }
            found.emplace_back(node.id(), at);
            if (node.tags().has_key("barrier") &&
                isNear(around_.offsetOf(at), around_.offsetOf(at)) && tagsOf(node).isGate()) {
                data_.gates.push_back(scene_.earth.toScene(placeOf(at)));
            }
        };
        // Counting the plainest objects refuses a whole city long before it could be built.
        std::set<OsmId> objects;
        const auto count = [&](const osmium::Way& way) {
            if (const Line line = lineWithin(scene_, way, found);
                !line.empty() && isSurelyAnObject(tagsOf(way), line)) {
                objects.insert(way.id());
                requireRoomFor(objects.size(), file_);
            }
        };
        forEach<osmium::Node, osmium::Way>(file_, survey_, "Reading nodes", take, count);
        near_.reserve(found.size());
        for (const auto& [id, at] : found) {
            near_[id] = at;
        }
    }

    void findMultipolygons() {
        forEach<osmium::Relation>(
            file_, survey_, "Reading relations", [&](const osmium::Relation& relation) {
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
            if (const auto found = near_.find(node); found != near_.end()) {
                low = glm::min(low, around_.offsetOf(found->second));
                high = glm::max(high, around_.offsetOf(found->second));
            }
        }
        return isNear(low, high);
    }

    [[nodiscard]] bool isNear(Vec2 low, Vec2 high) const {
        return glm::all(glm::lessThanEqual(glm::max(low, -high), scene_.size / 2.0 + nearby));
    }

    void findWays() {
        forEach<osmium::Way>(file_, survey_, "Reading ways", [&](const osmium::Way& way) {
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
                                     [this](OsmId node) { return !near_.contains(node); });
            }
        };
        std::ranges::for_each(tagged_ | std::views::keys, want);
        for (const auto& [id, multipolygon] : multipolygons_) {
            std::ranges::for_each(multipolygon.ways, want);
        }
        if (!wanted.empty()) {
            forEach<osmium::Node>(file_, survey_, "Following ways", [&](const osmium::Node& node) {
                if (node.location().valid() && wanted.contains(node.id())) {
                    near_[node.id()] = node.location();
                }
            });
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

    void add(const MapTags& tags, const std::vector<NodeIds>& lines, bool isWhole) {
        Feature& feature = data_.features.emplace_back(Feature{tags, {}, isWhole});
        for (const NodeIds& nodes : lines) {
            feature.lines.emplace_back();
            for (const OsmId node : nodes) {
                if (const auto found = near_.find(node); found != near_.end()) {
                    feature.lines.back().push_back(scene_.earth.toScene(placeOf(found->second)));
                } else {
                    feature.lines.emplace_back();
                    feature.isWhole = false;
                }
            }
        }
        std::erase_if(feature.lines, [](const Line& line) { return line.size() < 2; });
    }

    const Path& file_;
    const Coverage& scene_;
    const Survey& survey_;
    Surroundings around_;
    std::unordered_map<OsmId, osmium::Location> near_; ///< And at last those of ways that are near.
    std::map<OsmId, Multipolygon> multipolygons_;
    std::set<OsmId> members_;
    std::map<OsmId, NodeIds> ways_;
    std::map<OsmId, MapTags> tagged_;
    MapData data_;
};

} // namespace

Coverage MapFile::coverage() {
    if (!bounds_.valid()) {
        bounds_ = forEach<>(path_, survey_, "");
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
    if (!skimIfLong(path_, take) || !bounds_.valid()) {
        measured_.clear();
        forEach<osmium::Node>(path_, survey_, "Measuring the map",
                              [&take](const osmium::Node& node) { take(node.location()); });
    }
    if (!bounds_.valid()) {
        throw SurveyFault(path_, "it has no nodes");
    }
}

MapData MapFile::read(const Coverage& scene) {
    // Too many nodes are refused at once if that can be told without parsing.
    Surroundings around(path_, scene);
    const auto admit = [&around](osmium::Location at) { around.admit(at); };
    if (measured_.empty()) {
        skimIfLong(path_, admit);
    } else {
        std::ranges::for_each(std::exchange(measured_, {}), admit);
    }
    return MapReader(path_, scene, survey_).read();
}

} // namespace sandtable::geo
