#pragma once

#include "geo/pending_deletions.h"
#include "geo/survey.h"

#include <osmium/io/header.hpp>
#include <osmium/memory/buffer.hpp>
#include <osmium/osm/entity_bits.hpp>

namespace sandtable::geo {

/// The objects in a file of OpenStreetMap data, to go through as often as need be. Each function
/// throws a SurveyFault if the file cannot be read.
///
/// It reads with libosmium and not with GDAL, whose driver passes over missing nodes in silence,
/// and so would join the ends of a clipped way across whatever lies between.
class MapSource {
public:
    template <class Kind>
    using Visitor = std::type_identity_t<std::function<void(const Kind&)>>;

    MapSource(Path path, const Survey& survey);

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] bool isXml() const { return isXml_; }

    /// Not valid if it states none.
    osmium::Box statedBounds();

    /// Goes through those kinds of object, in whatever order the file has them.
    template <class... Kinds>
    void forEach(const char* doing, const Visitor<Kinds>&... visits) {
        forEachBuffer((osmium::osm_entity_bits::from_item_type(Kinds::itemtype) | ...), doing,
                      [&](const Buffer& buffer) { (visitAll<Kinds>(buffer, visits), ...); });
    }

private:
    using Buffer = osmium::memory::Buffer;

    template <class Kind>
    void visitAll(const Buffer& buffer, const Visitor<Kind>& visit) const {
        for (const Kind& object : buffer.select<Kind>()) {
            if (object.visible() && !deleted_.contains({object.type(), object.id()})) {
                visit(object);
            }
        }
    }

    const osmium::io::Header& header();
    /// The buffers have at least those kinds.
    void forEachBuffer(osmium::osm_entity_bits::type kinds, const char* doing,
                       const Visitor<Buffer>& visit);

    Path path_;
    const Survey& survey_;
    bool isXml_;
    std::optional<osmium::io::Header> header_;
    bool hasBeenRead_ = false;
    OsmKeys deleted_;
    std::optional<std::vector<Buffer>> parsed_; ///< All of it, if it is XML that fits.
};

} // namespace sandtable::geo
