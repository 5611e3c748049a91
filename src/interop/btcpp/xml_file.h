#pragma once

#include "core/files.h"

#include <pugixml.hpp>

#include <memory>

namespace sandtable::btcpp {

/// One XML file of BehaviorTree.CPP's. Its document holds values as they were typed, with their
/// escapes, so that they go out again as they came.
struct XmlFile {
    Path path;
    std::string text;
    std::vector<std::size_t> lineStarts;
    pugi::xml_document document;

    [[nodiscard]] pugi::xml_node root() const { return document.document_element(); }
    /// 3 or 4.
    [[nodiscard]] int format() const { return root().attribute("BTCPP_format").as_int(3); }
    [[nodiscard]] Location placeAt(std::ptrdiff_t offset) const;
    [[nodiscard]] Location placeOf(pugi::xml_node element) const {
        return placeAt(element.offset_debug() - 1);
    }
};

/// Null if it is not well formed, has no `<root>`, or is of another format than 3 or 4.
std::unique_ptr<XmlFile> parseXmlFile(std::string text, const Path& path, Diagnostics& diagnostics);

/// Text from an attribute or an element of such a document, and the reverse.
std::string unescaped(std::string_view typed);
std::string escaped(std::string_view text);

inline std::string valueOf(pugi::xml_node element, const char* attribute) {
    return unescaped(element.attribute(attribute).value());
}

/// A node of such a document with all that is in it, or the whole document.
std::string markupOf(pugi::xml_node node);
/// The reverse. False if it is not well formed.
bool appendMarkup(pugi::xml_node parent, std::string_view markup);

/// What the comments among these pieces of markup say, less those that only draw a line.
std::string wordsOfComments(std::span<const std::string> markups);
void addComment(pugi::xml_node comment, std::string_view words);

std::string_view trimmed(std::string_view text);
/// Each is trimmed.
std::vector<std::string> partsOf(std::string_view text, char separator);

} // namespace sandtable::btcpp
