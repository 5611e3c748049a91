#include "geo/node_skim.h"

#include <algorithm>
#include <memory>
#include <optional>

namespace sandtable::geo {
namespace {

/// Of one block. Each step returns whether it understood what it met, and met its end.
class NodeSkim {
public:
    NodeSkim(std::string_view xml, const PlaceVisitor& visit) : rest_(xml), visit_(visit) {}

    /// Returns what is left, from the markup at which it stopped.
    std::string_view readAll() {
        while (passOver("<")) {
            const std::string_view markup(rest_.begin() - 1, rest_.end());
            if (!readMarkup()) {
                return markup;
            }
        }
        return {};
    }

private:
    static bool isBlank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

    bool passOver(std::string_view end) {
        const std::size_t at = end.size() == 1 ? rest_.find(end.front()) : rest_.find(end);
        rest_.remove_prefix(at == std::string_view::npos ? rest_.size() : at + end.size());
        return at != std::string_view::npos;
    }

    std::string_view takeWhile(const auto& holds) {
        const std::string_view taken(rest_.begin(), std::ranges::find_if_not(rest_, holds));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view takeName() {
        return takeWhile([](char letter) {
            return letter > '>' || (!isBlank(letter) && letter != '=' && letter != '>');
        });
    }

    bool readMarkup() {
        if (constexpr std::string_view comment = "!--"; rest_.starts_with(comment)) {
            rest_.remove_prefix(comment.size());
            return passOver("-->");
        }
        if (rest_.starts_with('?')) {
            return passOver("?>");
        }
        const std::string_view name = takeName();
        if (rest_.empty() || name.starts_with('!') || name.starts_with("delete")) {
            return false;
        }
        return name != "node" || readNode();
    }

    bool readNode() {
        osmium::Location place;
        bool isVisible = true;
        for (takeWhile(isBlank); !rest_.starts_with('/') && !rest_.starts_with('>');
             takeWhile(isBlank)) {
            const std::string_view name = takeName();
            const std::optional<std::string_view> value = takeValue();
            if (!value || ((name == "lat" || name == "lon") && !readDegrees(name, *value, place)) ||
                (name == "visible" && value != "true" && value != "false")) {
                return false;
            }
            isVisible = isVisible && (name != "visible" || value == "true");
        }
        if (isVisible && place.valid()) {
            visit_(place);
        }
        return true;
    }

    /// Its closing quotation mark follows it in memory.
    std::optional<std::string_view> takeValue() {
        takeWhile([](char letter) { return isBlank(letter) || letter == '='; });
        if (!rest_.starts_with('"') && !rest_.starts_with('\'')) {
            return std::nullopt;
        }
        const std::string_view quoted = rest_;
        rest_.remove_prefix(1);
        if (!passOver(quoted.substr(0, 1))) {
            return std::nullopt;
        }
        return quoted.substr(1, quoted.size() - rest_.size() - 2);
    }

    static bool readDegrees(std::string_view name, std::string_view value,
                            osmium::Location& place) {
        // A large exponent would overflow in libosmium.
        if (std::ranges::any_of(value, [](char letter) { return letter > '9'; })) {
            return false;
        }
        const char* end = std::to_address(value.begin());
        try {
            name == "lat" ? place.set_lat_partial(&end) : place.set_lon_partial(&end);
        } catch (const osmium::invalid_location&) {
            return false;
        }
        return end == std::to_address(value.end());
    }

    std::string_view rest_;
    const PlaceVisitor& visit_;
};

} // namespace

bool skimNodes(std::istream& xml, const PlaceVisitor& visit, std::size_t blockBytes) {
    std::string block(blockBytes, '\0');
    std::size_t kept = 0;
    while (xml && kept < block.size()) {
        xml.read(block.data() + kept, static_cast<std::streamsize>(block.size() - kept));
        const std::string_view text(block.data(), kept + static_cast<std::size_t>(xml.gcount()));
        if (const bool isUtf16 = text.substr(0, 4).find('\0') != std::string_view::npos; isUtf16) {
            return false;
        }
        const std::string left(NodeSkim(text, visit).readAll());
        kept = left.copy(block.data(), left.size());
    }
    return kept == 0 && xml.eof();
}

} // namespace sandtable::geo
