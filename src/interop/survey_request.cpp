#include "interop/survey_request.h"

#include "model/motion.h"

#include <charconv>
#include <regex>

namespace sandtable {
namespace {

Json pairOrNull(const std::optional<Vec2>& pair) {
    return pair ? Json(Json::Array{pair->x, pair->y}) : Json();
}

} // namespace

std::optional<Vec2> parsePair(const std::string& text) {
    constexpr std::size_t longest = 64;
    static const std::regex pair(
        R"(\s*(-?\d{1,9}(?:\.\d+)?)(?:(?:\s*[,x]\s*|\s+)(-?\d{1,9}(?:\.\d+)?))?\s*)");
    std::smatch parts;
    if (text.size() > longest || !std::regex_match(text, parts, pair)) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t part) {
        const std::string digits = parts.str(parts[part].matched ? part : 1);
        double value = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return value;
    };
    return Vec2{number(1), number(2)};
}

Json toJson(const SurveyRequest& request) {
    Json files;
    for (const Path& file : request.files) {
        files.push(file.string());
    }
    const Json center = request.center
                            ? Json(Json::Array{request.center->latitude, request.center->longitude})
                            : Json();
    return Json::Object{{"files", files},
                        {"center", center},
                        {"size", pairOrNull(request.size)},
                        {"building_height", request.buildingHeight},
                        {"credit", request.credit},
                        {"pixel_size", request.pixelSize ? Json(*request.pixelSize) : Json()},
                        {"black_and_white", pairOrNull(request.blackAndWhite)}};
}

SurveyRequest surveyRequestFrom(const Json& json) {
    SurveyRequest request{.size = placeIn(json["size"]),
                          .buildingHeight = json["building_height"].number(),
                          .credit = json["credit"].string(),
                          .blackAndWhite = placeIn(json["black_and_white"])};
    for (const Json& file : json["files"].items()) {
        request.files.emplace_back(file.string());
    }
    if (const std::optional<Vec2> center = placeIn(json["center"])) {
        request.center = LatLon{center->x, center->y};
    }
    if (json["pixel_size"].isNumber()) {
        request.pixelSize = json["pixel_size"].number();
    }
    return request;
}

std::string lowerExtensionOf(const Path& file) {
    std::string extension = file.extension();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    return extension;
}

bool isMapData(std::string_view start) {
    constexpr std::size_t headerTypeWithin = 24;
    return firstElementIn(start) == "osm" ||
           start.substr(0, headerTypeWithin).find("OSMHeader") != std::string_view::npos;
}

std::string firstElementIn(std::string_view start) {
    const std::string text = decodedText(std::string(start));
    for (std::size_t at = text.find_first_not_of(" \t\r\n"); at < text.size() && text[at] == '<';) {
        const std::string_view rest = std::string_view(text).substr(at + 1);
        if (!rest.starts_with('?') && !rest.starts_with('!')) {
            return std::string(rest.substr(0, rest.find_first_of(" \t\r\n/>")));
        }
        const std::size_t end = text.find(rest.starts_with("!--") ? "-->" : ">", at);
        at = end == std::string::npos ? end : text.find('<', end);
    }
    return {};
}

} // namespace sandtable
