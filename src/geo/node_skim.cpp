#include "geo/node_skim.h"

#include <charconv>
#include <fstream>

namespace sandtable::geo {
namespace {

/// `opening` is all that comes before the attribute's quotation mark.
std::optional<double> numberIn(std::string_view tag, std::string_view opening) {
    const std::size_t at = tag.find(opening);
    if (at == std::string_view::npos) {
        return std::nullopt;
    }
    tag.remove_prefix(std::min(at + opening.size() + 1, tag.size()));
    double number = 0;
    const auto read = std::from_chars(tag.data(), tag.data() + tag.size(), number);
    return read.ec == std::errc() ? std::optional(number) : std::nullopt;
}

/// False once it meets a comment or a list of deletions, in which nodes do not count.
bool skim(std::string_view text, const std::function<void(LatLon)>& visit) {
    for (std::size_t at = text.find('<'); at != std::string_view::npos;) {
        const std::size_t next = text.find('<', at + 1);
        const std::string_view tag = text.substr(at, next - at);
        at = next;
        if (tag.starts_with("<!") || tag.starts_with("<delete")) {
            return false;
        }
        if (!tag.starts_with("<node ") || tag.find("false") != std::string_view::npos) {
            continue;
        }
        const std::optional<double> latitude = numberIn(tag, "lat=");
        const std::optional<double> longitude = numberIn(tag, "lon=");
        if (latitude && longitude) {
            visit({*latitude, *longitude});
        }
    }
    return true;
}

} // namespace

void skimNodes(const Path& file, const std::function<void(LatLon)>& visit) {
    std::ifstream stream(file, std::ios::binary);
    std::string block(1U << 18U, '\0');
    for (std::size_t kept = 0; stream;) {
        stream.read(block.data() + kept, static_cast<std::streamsize>(block.size() - kept));
        const std::string_view text(block.data(), kept + static_cast<std::size_t>(stream.gcount()));
        const std::size_t last = text.rfind('<'); // That tag may go on in the next block.
        if (last == 0 || last == std::string_view::npos || !skim(text.substr(0, last), visit)) {
            return;
        }
        kept = text.size() - last;
        std::copy(text.begin() + last, text.end(), block.begin());
    }
}

} // namespace sandtable::geo
