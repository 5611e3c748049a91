#include "geo/pending_deletions.h"

#include <expat.h>

#include <cstdlib>
#include <fstream>
#include <functional>
#include <memory>

namespace sandtable::geo {
namespace {

/// Stops when `take` returns false.
void forEachBlock(const Path& file, const std::function<bool(std::string_view)>& take) {
    std::ifstream stream(file, std::ios::binary);
    std::string block(1U << 18U, '\0');
    do {
        stream.read(block.data(), static_cast<std::streamsize>(block.size()));
    } while (take({block.data(), static_cast<std::size_t>(stream.gcount())}) && stream);
}

/// Far quicker than parsing, and few files have one.
bool mayHaveDeletions(const Path& xml) {
    const auto mentionsOne = [](std::string_view text) {
        // The word alone is in many a note.
        constexpr std::string_view word = "delete";
        const std::boyer_moore_horspool_searcher searcher(word.begin(), word.end());
        for (auto [at, end] = searcher(text.begin(), text.end()); at != text.end();
             std::tie(at, end) = searcher(end, text.end())) {
            if (at != text.begin() && end != text.end() && at[-1] == *end &&
                (*end == '"' || *end == '\'')) {
                return true;
            }
        }
        return false;
    };
    constexpr std::size_t overlap = 8;
    bool isFound = false;
    std::string seam;
    forEachBlock(xml, [&](std::string_view block) {
        isFound = mentionsOne(seam.append(block.substr(0, overlap))) || mentionsOne(block);
        seam = block.substr(block.size() - std::min(overlap, block.size()));
        return !isFound;
    });
    return isFound;
}

void noteIfDeleted(void* keys, const char* element, const char** attributes) {
    bool isDeleted = false;
    osmium::object_id_type id = 0;
    for (; *attributes != nullptr; attributes += 2) {
        const std::string_view name = attributes[0];
        isDeleted = isDeleted || (name == "action" && attributes[1] == std::string_view("delete"));
        id = name == "id" ? std::strtoll(attributes[1], nullptr, 10) : id;
    }
    if (isDeleted) {
        static_cast<OsmKeys*>(keys)->emplace(osmium::char_to_item_type(element[0]), id);
    }
}

} // namespace

OsmKeys pendingDeletionsIn(const Path& xml) {
    OsmKeys keys;
    if (mayHaveDeletions(xml)) {
        const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
            XML_ParserCreate(nullptr), &XML_ParserFree);
        XML_SetUserData(parser.get(), &keys);
        XML_SetStartElementHandler(parser.get(), noteIfDeleted);
        forEachBlock(xml, [&parser](std::string_view block) {
            return XML_Parse(parser.get(), block.data(), static_cast<int>(block.size()), 0) ==
                   XML_STATUS_OK;
        });
    }
    return keys;
}

} // namespace sandtable::geo
