#include "compile/object_properties.h"
#include "compile/terrain_survey.h"
#include "core/json_text.h"
#include "model/motion.h"
#include "model/object_format.h"
#include "terrain/polygon.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

bool isListOfNumbers(const Json& value, std::size_t least, std::size_t most) {
    const Json::Array& items = value.items();
    return items.size() >= least && items.size() <= most &&
           std::ranges::all_of(items, &Json::isNumber);
}

bool isHexColor(const std::string& text) {
    return text.size() == 7 && text.front() == '#' &&
           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
}

class PropertyCheck {
public:
    PropertyCheck(const ObjectProperty& property, const Location& where, Diagnostics& diagnostics)
        : property_(property), where_(where), diagnostics_(diagnostics) {}

    void check(const Json& value) {
        switch (property_.type) {
        case PropertyType::Flag: expect(value.isBool(), value, "true or false"); break;
        case PropertyType::Number: checkNumber(value); break;
        case PropertyType::Text: expect(value.isString(), value, "text"); break;
        case PropertyType::Choice: checkChoice(value); break;
        case PropertyType::Color:
            expect(isHexColor(value.string()), value, "a color such as \"#5f6b45\"");
            break;
        case PropertyType::Position:
            expect(isListOfNumbers(value, 2, 3), value, "[x, y]",
                   hintForPlaceOnEarth(value.string()));
            break;
        case PropertyType::Polygon: checkPolygon(value); break;
        case PropertyType::Extent:
            checkNumbers(value, 2, property_.kinds.empty() ? "[east, north]" : "[across, along]");
            break;
        case PropertyType::Size: checkNumbers(value, 3, "[width, length, height]"); break;
        case PropertyType::Points: checkPoints(value); break;
        case PropertyType::Tags: checkTags(value); break;
        case PropertyType::Curve: checkCurve(value); break;
        case PropertyType::Levels:
            expect(value.isObject(), value, "an object of numbers");
            for (const Json::Member& level : value.members()) {
                checkNumber(level.value);
            }
            break;
        case PropertyType::Link: expect(value.isString(), value, "an object's name"); break;
        case PropertyType::Behaviors: checkBehaviors(value); break;
        }
    }

private:
    void fail(const Json& value, std::string message, Hint hint = {}, Missing missing = {}) {
        Location where = where_;
        if (value.at.line > 0) {
            where.position = value.at;
        }
        diagnostics_.error(std::move(where), std::move(message), std::move(hint),
                           std::move(missing));
    }

    bool expect(bool holds, const Json& value, std::string_view wanted, Hint hint = {},
                Missing missing = {}) {
        constexpr std::size_t longestQuote = 40;
        if (!holds) {
            const std::string given = formatJsonLine(value);
            fail(value,
                 fmt::format("'{}' must be {}, not {}", property_.name, wanted,
                             given.size() <= longestQuote ? given : value.kindName()),
                 std::move(hint), std::move(missing));
        }
        return holds;
    }

    void checkNumber(const Json& value) {
        const Range& range = property_.range;
        const double number = value.number();
        if (expect(value.isNumber() && (!range.whole || number == std::floor(number)), value,
                   range.whole ? "a whole number" : "a number", {},
                   {range.whole ? Missing::Kind::WholeNumber : Missing::Kind::Nothing}) &&
            (number < range.least || number > range.most)) {
            expect(false, value,
                   fmt::format("from {} to {}{}{}", formatNumber(range.least),
                               formatNumber(range.most),
                               range.unit.empty() || range.unit == "°" ? "" : " ", range.unit));
        }
    }

    void checkNumbers(const Json& value, std::size_t count, std::string_view wanted) {
        if (expect(isListOfNumbers(value, count, count), value, wanted)) {
            for (const Json& item : value.items()) {
                checkNumber(item);
            }
        }
    }

    void checkChoice(const Json& value) {
        if (std::ranges::count(property_.choices, value.string()) == 0) {
            expect(false, value, fmt::format("one of {}", fmt::join(property_.choices, ", ")),
                   didYouMean(value.string(), property_.choices));
        }
    }

    void checkTags(const Json& value) {
        if (expect(value.isArray() && std::ranges::all_of(value.items(), &Json::isString), value,
                   "a list of texts") &&
            !property_.choices.empty()) {
            for (const Json& item : value.items()) {
                checkChoice(item);
            }
        }
    }

    bool checkList(const Json& value, std::size_t limit) {
        if (value.items().size() > limit) {
            fail(value, fmt::format("'{}' has {} items; the limit is {}", property_.name,
                                    value.items().size(), limit));
            return false;
        }
        return expect(value.isArray(), value, "a list");
    }

    void checkPoints(const Json& value) {
        if (!checkList(value, maxObjectPoints)) {
            return;
        }
        for (const Json& point : value.items()) {
            if (!point.isString() && !isListOfNumbers(point, 2, 3)) {
                fail(point, fmt::format("a point must be [x, y] or a waypoint's name, not {:.40}",
                                        formatJsonLine(point)));
            }
        }
    }

    void checkPolygon(const Json& value) {
        constexpr double leastArea = 0.01;
        const std::vector<Vec2> corners = placesIn(value);
        const auto isNear = [](Vec2 corner) {
            return glm::length(corner) <= GroundPlan::largestSize;
        };
        if (!checkList(value, maxPolygonCorners) ||
            !expect(corners.size() == value.items().size() && std::ranges::all_of(corners, isNear),
                    value, "a list of corners, each [x, y]")) {
            return;
        }
        if (crossesItself(corners)) {
            fail(value, fmt::format("'{}' crosses itself", property_.name),
                 "list the corners in their order round it");
        } else if (std::abs(signedAreaOf(corners)) < leastArea) {
            fail(value, fmt::format("'{}' encloses nothing", property_.name),
                 "give it at least three corners");
        }
    }

    void checkCurve(const Json& value) {
        constexpr std::size_t mostSteps = 32;
        if (!checkList(value, mostSteps) ||
            !expect(!value.items().empty(), value, "a list of at least one [range, chance]")) {
            return;
        }
        std::optional<Meters> previous;
        for (const Json& step : value.items()) {
            if (!expect(isListOfNumbers(step, 2, 2), step, "made of [range, chance]")) {
                return;
            }
            const Meters range = step.items()[0].number();
            const double chance = step.items()[1].number();
            if (range < 0 || (previous && range <= *previous)) {
                fail(step,
                     fmt::format("the ranges in '{}' must rise from 0 or more", property_.name));
            } else if (chance < 0 || chance > 1) {
                fail(step, fmt::format("a chance in '{}' must be from 0 to 1, not {}",
                                       property_.name, formatNumber(chance)));
            }
            previous = range;
        }
    }

    void checkBehaviors(const Json& value) {
        if (!checkList(value, maxObjectBehaviors)) {
            return;
        }
        for (const Json& entry : value.items()) {
            if (!entry.isObject()) {
                fail(entry, fmt::format("a behavior must be an object, not {}", entry.kindName()),
                     R"(write {"file": "patrol.tree.json"})");
                continue;
            }
            ObjectReader reader(entry, "a behavior", where_.file, diagnostics_);
            reader.setSubject(where_.subject);
            reader.requiredText("file");
            reader.object("args");
            if (const Json& priority = reader.any("priority"); !priority.isNull()) {
                PropertyCheck(behaviorPriority(), where_, diagnostics_).check(priority);
            }
            reader.unknownAndUnwelcome();
        }
    }

    const ObjectProperty& property_;
    const Location& where_;
    Diagnostics& diagnostics_;
};

} // namespace

bool checkProperty(const ObjectProperty& property, const Json& value, const Location& where,
                   Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    PropertyCheck(property, where, diagnostics).check(value);
    return diagnostics.errorCount() == errorsBefore;
}

} // namespace sandtable
