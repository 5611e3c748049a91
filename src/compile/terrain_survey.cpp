#include "compile/terrain_survey.h"

#include "core/json_text.h"

#include <charconv>
#include <cmath>
#include <ranges>

namespace sandtable {
namespace {

/// Nothing if it holds anything but numbers. It stops once it has more than a row may.
std::optional<std::vector<Meters>> numbersOfRow(const Json& row) {
    std::vector<Meters> numbers;
    for (const Json& item : row.items()) {
        if (!item.isNumber()) {
            return std::nullopt;
        }
        numbers.push_back(item.number());
    }
    const char* const end = row.string().data() + row.string().size();
    for (const char* next = row.string().data();
         next != end && numbers.size() <= HeightMap::mostPointsAcross;) {
        if (*next == ' ' || *next == '\t') {
            ++next;
            continue;
        }
        const auto [stop, error] = std::from_chars(next, end, numbers.emplace_back());
        if (error != std::errc() || (stop != end && *stop != ' ' && *stop != '\t')) {
            return std::nullopt;
        }
        next = stop;
    }
    return numbers;
}

/// Empty if there is none. `columns` is zero for the first row.
std::string objectionToRow(const std::optional<std::vector<Meters>>& row, int columns) {
    if (!row || row->size() < 2 || row->size() > HeightMap::mostPointsAcross) {
        return fmt::format(
            "a row of 'heights' must be from 2 to {} numbers, in a list or parted by spaces",
            HeightMap::mostPointsAcross);
    }
    if (columns != 0 && std::ssize(*row) != columns) {
        return fmt::format("this row of 'heights' has {} numbers, but the last has {}", row->size(),
                           columns);
    }
    const auto isSound = [](Meters height) {
        return std::abs(height) <= HeightMap::farthestHeight;
    };
    return std::ranges::all_of(*row, isSound)
               ? ""
               : fmt::format("a height must be within {} m of zero", HeightMap::farthestHeight);
}

} // namespace

HeightMap readHeights(const PlacedValue& rows, Diagnostics& diagnostics) {
    const Json::Array& given = rows.value.items();
    if (!rows.value.isNull() && (given.size() < 2 || given.size() > HeightMap::mostPointsAcross)) {
        diagnostics.error(rows.where, fmt::format("'heights' must be a list of from 2 to {} rows",
                                                  HeightMap::mostPointsAcross));
        return {};
    }
    HeightMap map;
    for (const Json& row : std::views::reverse(given)) {
        const std::optional<std::vector<Meters>> numbers = numbersOfRow(row);
        if (const std::string objection = objectionToRow(numbers, map.columns);
            !numbers || !objection.empty()) {
            diagnostics.error(rows.placeOf(row), objection);
            return {};
        }
        map.columns = static_cast<int>(numbers->size());
        map.heights.insert(map.heights.end(), numbers->begin(), numbers->end());
    }
    return map;
}

Json toJson(const HeightMap& map) {
    Json rows;
    for (int row = map.rows(); row-- > 0;) {
        std::string text;
        for (const Meters height :
             std::span(map.heights)
                 .subspan(static_cast<std::size_t>(row) * map.columns, map.columns)) {
            text += text.empty() ? "" : " ";
            text += formatNumber((std::round(height * 100) / 100) + 0.0);
        }
        rows.push(std::move(text));
    }
    return rows;
}

Json schemaOfHeights() {
    const Json numbers = Json::Object{{"type", Json::Array{"string", "array"}},
                                      {"items", Json::Object{{"type", "number"}}}};
    return Json::Object{
        {"description",
         "In place of hills: rows of heights from north to south, each from west to east."},
        {"type", "array"},
        {"items", numbers},
        {"minItems", 2},
        {"maxItems", HeightMap::mostPointsAcross}};
}

std::optional<Georeference> readCenter(const PlacedValue& center, Diagnostics& diagnostics) {
    if (center.value.isNull()) {
        return std::nullopt;
    }
    const Json::Array& pair = center.value.items();
    const std::optional<LatLon> place = parsePlaceOnEarth(
        pair.size() == 2 ? fmt::format("{}, {}", formatJsonLine(pair[0]), formatJsonLine(pair[1]))
                         : center.value.string());
    if (!place) {
        diagnostics.error(center.where,
                          fmt::format("{:.60} is no place on earth", formatJsonLine(center.value)),
                          placeOnEarthHint);
        return std::nullopt;
    }
    return Georeference{*place};
}

std::string hintForPlaceOnEarth(std::string_view typed) {
    constexpr std::ptrdiff_t fewestDigits = 4;
    if (parsePlaceOnEarth(typed)) {
        return "a place on earth needs a scene whose terrain has a 'center'";
    }
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    return std::ranges::count_if(typed, isDigit) >= fewestDigits
               ? fmt::format("if it is a place on earth, {}", placeOnEarthHint)
               : std::string();
}

Json withPlacesLocated(Json value, const Georeference& earth, const Scene& scene) {
    const auto locate = [&](Json& place) {
        const std::optional<Vec2> point =
            place.isString() ? earth.locate(place.string()) : std::nullopt;
        if (point && findObject(scene, place.string()) == nullptr) {
            const TextPosition at = place.at;
            place = Json::Array{point->x, point->y};
            place.at = at;
        }
    };
    locate(value);
    if (value.isArray()) {
        std::ranges::for_each(value.editItems(), locate);
    }
    return value;
}

} // namespace sandtable
