#include "interop/btcpp/xml_file.h"

#include "expr/lexer.h"
#include "model/tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

namespace sandtable::btcpp {
namespace {

constexpr unsigned asTyped = pugi::parse_cdata | pugi::parse_eol | pugi::parse_comments |
                             pugi::parse_pi | pugi::parse_declaration | pugi::parse_doctype;
constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

/// Where the first byte is that is no UTF-8, or a character that XML cannot hold.
std::size_t firstForbiddenIn(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const auto [value, bytes] = firstCharacter(text.substr(at));
        const bool isStray = value == 0xFFFD && bytes == 1;
        if (isStray || (value < ' ' && value != '\t' && value != '\n' && value != '\r') ||
            value == 0xFFFE || value == 0xFFFF) {
            return at;
        }
        at += bytes;
    }
    return std::string_view::npos;
}

std::string withoutTheForbidden(std::string_view text) {
    std::string allowed;
    for (std::size_t at = firstForbiddenIn(text); at != std::string_view::npos;
         at = firstForbiddenIn(text)) {
        allowed.append(text.substr(0, at)).append(replacementCharacter);
        text.remove_prefix(at + firstCharacter(text.substr(at)).bytes);
    }
    return allowed.append(text);
}

/// As UTF-8, if it is not that and says that it is Latin-1.
std::string fromDeclaredEncoding(std::string text) {
    std::string declaration = text.starts_with("<?xml") ? text.substr(0, text.find('>')) : "";
    std::ranges::transform(declaration, declaration.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    const auto declares = [&](const char* name) {
        return declaration.find(name) != std::string::npos;
    };
    if (firstForbiddenIn(text) == std::string::npos ||
        !(declares("iso-8859-1") || declares("latin1") || declares("windows-1252"))) {
        return text;
    }
    std::wstring wide(text.size(), ' ');
    std::ranges::transform(text, wide.begin(), [](unsigned char byte) { return byte; });
    return pugi::as_utf8(wide);
}

bool beginsWithEscape(std::string_view text) {
    constexpr std::size_t longest = 10;
    const std::string_view name = text.substr(0, text.substr(0, longest).find(';') + 1);
    const bool isNumber = name.size() > 3 && name[1] == '#' &&
                          name.find_first_not_of("0123456789abcdefABCDEFx", 2) == name.size() - 1;
    return isNumber || name == "&amp;" || name == "&lt;" || name == "&gt;" || name == "&quot;" ||
           name == "&apos;";
}

/// BehaviorTree.CPP lets `a < b && c` pass unescaped, and people type it so.
std::string withStraysEscaped(std::string_view typed, bool isAttribute) {
    std::string mended;
    for (std::size_t at = 0; at < typed.size(); ++at) {
        const char letter = typed[at];
        const bool isStray = letter == '<' || (letter == '"' && isAttribute) ||
                             (letter == '&' && !beginsWithEscape(typed.substr(at)));
        mended += isStray ? escaped({&letter, 1}) : std::string(1, letter);
    }
    return mended;
}

/// Checks what pugixml does not, without recursion, and mends what would not be XML on its way out.
class XmlReview final : public pugi::xml_tree_walker {
public:
    XmlReview(const XmlFile& file, Diagnostics& diagnostics)
        : file_(file), diagnostics_(diagnostics) {}

    bool for_each(pugi::xml_node& node) override {
        if (node.type() == pugi::node_doctype &&
            std::string_view(node.value()).find("<!ENTITY") != std::string_view::npos) {
            return refuse(node, "a file that declares entities is not read");
        }
        if (depth() > static_cast<int>(maxTreeDepth)) {
            return refuse(node, fmt::format("its elements nest more than {} deep", maxTreeDepth));
        }
        if (node.type() == pugi::node_element && depth() == 0 && node != file_.root()) {
            return refuse(node, "a second element stands outside <root>");
        }
        if (node.type() == pugi::node_pcdata) {
            node.set_value(withStraysEscaped(trimmed(node.value()), false).c_str());
        } else if (node.type() == pugi::node_declaration && !node.attribute("encoding").empty()) {
            node.attribute("encoding").set_value("UTF-8");
        }
        std::set<std::string_view> names;
        for (pugi::xml_attribute attribute : node.attributes()) {
            if (!names.insert(attribute.name()).second) {
                return refuse(node,
                              fmt::format("the attribute '{}' is given twice", attribute.name()));
            }
            attribute.set_value(withStraysEscaped(attribute.value(), true).c_str());
        }
        return names.size() <= mostAttributes ||
               refuse(node,
                      fmt::format("an element may have at most {} attributes", mostAttributes));
    }

private:
    static constexpr std::size_t mostAttributes = 200;

    bool refuse(pugi::xml_node node, std::string cause) {
        diagnostics_.error(file_.placeOf(node), std::move(cause));
        return false;
    }

    const XmlFile& file_;
    Diagnostics& diagnostics_;
};

} // namespace

Location XmlFile::placeAt(std::ptrdiff_t offset) const {
    const auto at =
        static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text)));
    const auto next = std::ranges::upper_bound(lineStarts, at);
    // A column is not worth the time that counting it takes in a file of one line.
    constexpr std::size_t longestLine = 2000;
    const std::size_t start = *std::prev(next);
    const int before = at - start > longestLine
                           ? static_cast<int>(at - start)
                           : countCharacters(std::string_view(text).substr(start, at - start));
    return {displayPath(path), {static_cast<int>(next - lineStarts.begin()), before + 1}};
}

std::unique_ptr<XmlFile> parseXmlFile(std::string text, const Path& path,
                                      Diagnostics& diagnostics) {
    auto file = std::make_unique<XmlFile>();
    file->path = path;
    file->text = fromDeclaredEncoding(std::move(text));
    file->lineStarts = {0};
    for (std::size_t at = file->text.find('\n'); at != std::string::npos;
         at = file->text.find('\n', at + 1)) {
        file->lineStarts.push_back(at + 1);
    }
    if (const std::size_t at = firstForbiddenIn(file->text); at != std::string::npos) {
        diagnostics.error(file->placeAt(static_cast<std::ptrdiff_t>(at)),
                          "this is no character of an XML file in UTF-8", "save the file as UTF-8");
        return nullptr;
    }
    const pugi::xml_parse_result parsed = file->document.load_buffer(
        file->text.data(), file->text.size(), asTyped, pugi::encoding_utf8);
    if (parsed.status != pugi::status_ok) {
        const bool isAtEnd =
            trimmed(std::string_view(file->text)
                        .substr(std::min<std::size_t>(parsed.offset + 1, file->text.size())))
                .empty();
        diagnostics.error(file->placeAt(parsed.offset),
                          fmt::format("this is not well-formed XML ({})", parsed.description()),
                          isAtEnd ? "the file may have been cut short" : "");
        return nullptr;
    }
    if (std::string_view(file->root().name()) != "root") {
        diagnostics.error(file->placeOf(file->root()),
                          fmt::format("a BehaviorTree.CPP file begins with <root>, and not <{}>",
                                      file->root().name()));
        return nullptr;
    }
    if (file->format() != 3 && file->format() != 4) {
        diagnostics.error(file->placeOf(file->root()),
                          fmt::format("BTCPP_format is '{}', and only 3 and 4 are known",
                                      valueOf(file->root(), "BTCPP_format")));
        return nullptr;
    }
    XmlReview review(*file, diagnostics);
    return file->document.traverse(review) ? std::move(file) : nullptr;
}

std::string unescaped(std::string_view typed) {
    if (typed.find('&') == std::string_view::npos) {
        return std::string(typed);
    }
    pugi::xml_document scrap;
    scrap.load_string(fmt::format("<a>{}</a>", typed).c_str(), pugi::parse_escapes);
    return withoutTheForbidden(scrap.first_child().child_value());
}

std::string escaped(std::string_view text) {
    constexpr std::string_view special = "&<>\"\n\r\t";
    constexpr std::array escapes{"&amp;", "&lt;", "&gt;", "&quot;", "&#10;", "&#13;", "&#9;"};
    std::string typed;
    for (const char letter : withoutTheForbidden(text)) {
        const std::size_t rank = special.find(letter);
        typed += rank == std::string_view::npos ? std::string(1, letter) : escapes.at(rank);
    }
    return typed;
}

std::string markupOf(pugi::xml_node node) {
    std::ostringstream stream;
    node.print(stream, "  ", pugi::format_indent | pugi::format_no_escapes, pugi::encoding_utf8);
    return std::string(trimmed(stream.str()));
}

bool appendMarkup(pugi::xml_node parent, std::string_view markup) {
    return parent
               .append_buffer(markup.data(), markup.size(),
                              asTyped | pugi::parse_fragment | pugi::parse_trim_pcdata,
                              pugi::encoding_utf8)
               .status == pugi::status_ok;
}

std::string wordsOfComments(std::span<const std::string> markups) {
    constexpr std::string_view opening = "<!--";
    constexpr std::string_view closing = "-->";
    std::string words;
    for (const std::string_view markup : markups) {
        if (!markup.starts_with(opening) || markup.size() < opening.size() + closing.size()) {
            continue;
        }
        for (const std::string& line :
             partsOf(markup.substr(opening.size(), markup.size() - opening.size() - closing.size()),
                     '\n')) {
            if (line.find_first_not_of("/#*=-_~ ") != std::string::npos) {
                words += (words.empty() ? "" : "\n") + line;
            }
        }
    }
    return words;
}

void addComment(pugi::xml_node comment, std::string_view words) {
    comment.set_value(
        fmt::format(" {} ", withoutTheForbidden(words)).c_str()); // pugixml parts any "--".
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::vector<std::string> partsOf(std::string_view text, char separator) {
    std::vector<std::string> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(separator), text.size());
        parts.emplace_back(trimmed(text.substr(0, end)));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

} // namespace sandtable::btcpp
