#include "geo/map_source.h"

#include <fmt/format.h>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>

#include <algorithm>
#include <utility>

namespace sandtable::geo {
namespace {

namespace bits = osmium::osm_entity_bits;

/// XML is slow to parse, so up to this size it is parsed once and held.
constexpr std::uintmax_t heldXmlBytes = 128U << 20U;

bool isPbf(const Path& file) {
    Diagnostics ignored;
    return readStartOf(file, 24, ignored).value_or("").find("OSMHeader") != std::string::npos;
}

/// The path is absolute, so libosmium cannot take it for a URL.
osmium::io::File fileOf(const MapSource& source) {
    return osmium::io::File(source.path().string(), source.isXml() ? "osm" : "pbf");
}

void withFaultsOf(const Path& file, const std::function<void()>& read) {
    try {
        read();
    } catch (const SurveyFault&) {
        throw;
    } catch (const osmium::xml_error& fault) {
        const bool isOfEncoding = fault.error_code == XML_ERROR_UNKNOWN_ENCODING ||
                                  fault.error_code == XML_ERROR_INCORRECT_ENCODING;
        throw SurveyFault(file, "it cannot be read as OpenStreetMap XML: " + fault.error_string,
                          isOfEncoding ? "save it as UTF-8"
                                       : "the file may be damaged, or cut short",
                          {static_cast<int>(fault.line),
                           fault.line > 0 ? static_cast<int>(fault.column) + 1 : 0});
    } catch (const std::exception& fault) {
        throw SurveyFault(
            file, fmt::format("it cannot be read as OpenStreetMap data: {:.200}", fault.what()),
            "the file may be damaged, or cut short");
    }
}

} // namespace

MapSource::MapSource(Path path, const Survey& survey)
    : path_(std::move(path)), survey_(survey), isXml_(!isPbf(path_)) {}

osmium::Box MapSource::statedBounds() {
    return header().joined_boxes();
}

const osmium::io::Header& MapSource::header() {
    if (!header_) {
        osmium::io::Header read;
        withFaultsOf(path_,
                     [&] { read = osmium::io::Reader(fileOf(*this), bits::nothing).header(); });
        return header_.emplace(std::move(read));
    }
    return *header_;
}

void MapSource::forEachBuffer(bits::type kinds, const char* doing, const Visitor<Buffer>& visit) {
    if (parsed_) {
        std::ranges::for_each(*parsed_, visit);
        return;
    }
    // Only a history needs its metadata, which says what has been deleted.
    const auto metadata = header().has_multiple_object_versions() ? osmium::io::read_meta::yes
                                                                  : osmium::io::read_meta::no;
    if (!std::exchange(hasBeenRead_, true) && isXml_) {
        deleted_ = pendingDeletionsIn(path_);
    }
    const bool willHold = isXml_ && std::filesystem::file_size(path_) <= heldXmlBytes;
    std::vector<Buffer> held;
    withFaultsOf(path_, [&] {
        osmium::io::Reader reader(fileOf(*this), willHold ? bits::nwr : kinds, metadata);
        while (Buffer buffer = reader.read()) {
            visit(buffer);
            survey_.report(doing,
                           static_cast<double>(reader.offset()) /
                               static_cast<double>(std::max<std::size_t>(reader.file_size(), 1)));
            if (willHold) {
                held.push_back(std::move(buffer));
            }
        }
    });
    if (willHold) {
        parsed_ = std::move(held);
    }
}

} // namespace sandtable::geo
