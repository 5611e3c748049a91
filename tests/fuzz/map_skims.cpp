#include "fuzz/subject.h"
#include "geo/node_skim.h"

#include <osmium/io/xml_input.hpp>

#include <sstream>

namespace sandtable::fuzz {
namespace {

using MapPlaces = std::vector<osmium::Location>;

std::vector<std::string> sampleMaps() {
    const auto map = [](const std::string& body) {
        return R"(<?xml version="1.0"?><osm version="0.6"><node id="1" lat="1.5" lon="-2"/>)" +
               body + "</osm>";
    };
    return {map("<node\n\tlon = '30' user='a>b lat=\"9\"' lat='4'><tag k='a' v='b'/></node>"),
            map(R"(<!--> <node lat="1" lon="1"/> --><?note <node lat="2" lon="2"/> ?>)"),
            map(R"(<node lat="1" lon="1" visible="false"/><node visible="true" lat="3" lon="3"/>)"),
            map(R"(<node lat="91" lon="1"/><node lat="1"/><node/><nodes lat="1" lon="1"/>)"),
            map(R"(<way id="2"><nd ref="1" lat="5" lon="5"/></way><node lat="&#49;" lon="1"/>)"),
            map(R"(<note><![CDATA[<node lat="1" lon="1"/>]]></note><node lat="6" lon="6"/>)"),
            R"(<osmChange version="0.6"><delete><node lat="1" lon="1"/></delete></osmChange>)"};
}

std::optional<MapPlaces> parsedPlaces(std::string_view xml) {
    const std::string bytes(xml); // An empty view may point nowhere, which means standard input.
    MapPlaces places;
    try {
        osmium::io::Reader reader(osmium::io::File(bytes.data(), bytes.size(), "osm"));
        while (const osmium::memory::Buffer buffer = reader.read()) {
            for (const osmium::Node& node : buffer.select<osmium::Node>()) {
                if (node.visible() && node.location().valid()) {
                    places.push_back(node.location());
                }
            }
        }
    } catch (const std::exception&) {
        return std::nullopt;
    }
    return places;
}

/// By a number such as 3e12.
bool mayOverflowTheParser(std::string_view xml) {
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    return std::ranges::adjacent_find(xml, [&](char first, char second) {
               return (first == 'e' || first == 'E') && isDigit(second);
           }) != xml.end();
}

bool skimMap(std::string_view xml) {
    MapPlaces skimmed;
    constexpr std::size_t smallBlock = 80; // So that much markup lies across two.
    std::istringstream stream{std::string(xml)};
    const bool isWhole = geo::skimNodes(
        stream, [&skimmed](osmium::Location at) { skimmed.push_back(at); }, smallBlock);
    std::optional<MapPlaces> parsed = mayOverflowTheParser(xml) ? std::nullopt : parsedPlaces(xml);
    if (parsed && !isWhole) {
        parsed->resize(std::min(parsed->size(), skimmed.size()));
    }
    require(!parsed || parsed == skimmed, "the skim finds what the parser does, as far as it goes");
    return parsed && isWhole;
}

} // namespace

Subject mapSkims() {
    return {"maps", sampleMaps, skimMap};
}

} // namespace sandtable::fuzz
