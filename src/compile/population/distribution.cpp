#include "compile/population/distribution.h"

#include "compile/scene_script.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace sandtable {
namespace {

/// In the order of their names.
enum class DistributionKind : std::uint8_t { Uniform, Normal, Triangular, Choice };

const Range anyNumber;

/// std::log may round differently on another machine.
double portableLogarithm(double number) {
    int exponent = 0;
    const double fraction = std::frexp(number, &exponent);
    const double ratio = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int odd = 37; odd > 0; odd -= 2) {
        sum = 1.0 / odd + sum * ratio * ratio;
    }
    return 2 * ratio * sum + exponent * std::numbers::ln2;
}

class Distribution {
public:
    /// Nothing if the value is a plain one.
    static std::optional<Distribution> in(const Json& value, const Range& range = anyNumber) {
        const std::span<const std::string> names = distributionNames();
        for (std::size_t kind = 0; kind < names.size(); ++kind) {
            if (value[names[kind]].isArray()) {
                return Distribution(static_cast<DistributionKind>(kind), value, range);
            }
        }
        return std::nullopt;
    }

    void check(const Location& where, Diagnostics& diagnostics) const {
        std::vector<std::string> keys{name()};
        if (kind_ == DistributionKind::Choice) {
            keys.emplace_back("weights");
        } else {
            keys.emplace_back("whole");
        }
        if (kind_ == DistributionKind::Normal) {
            keys.insert(keys.end(), {"min", "max"});
        }
        const Location here{where.file, json_->at.line > 0 ? json_->at : where.position,
                            where.subject};
        checkKeys(*json_, fmt::format("a '{}' distribution", name()), keys, here, diagnostics);
        if (const std::string need = unmetNeed(); !need.empty()) {
            diagnostics.error(here, fmt::format("'{}' needs {}", name(), need));
        }
    }

    /// Values that between them show whether every draw is sound.
    [[nodiscard]] Json::Array extremes() const {
        if (kind_ == DistributionKind::Choice) {
            return terms();
        }
        if (kind_ == DistributionKind::Normal) {
            return {placed(isWhole() ? std::round(term(0)) : term(0))};
        }
        return {terms().front(), terms().back()};
    }

    [[nodiscard]] Json typical() const {
        switch (kind_) {
        case DistributionKind::Uniform: return fitted(std::midpoint(term(0), term(1)));
        case DistributionKind::Normal: return fitted(term(0));
        case DistributionKind::Triangular: return fitted(term(1));
        case DistributionKind::Choice: break;
        }
        const std::vector<double> all = weights();
        return terms()[static_cast<std::size_t>(std::ranges::max_element(all) - all.begin())];
    }

    [[nodiscard]] Json drawn(const std::function<double()>& roll) const {
        switch (kind_) {
        case DistributionKind::Uniform:
            return fitted(isWhole() ? std::floor(term(0) + roll() * (term(1) - term(0) + 1))
                                    : term(0) + roll() * (term(1) - term(0)));
        case DistributionKind::Normal: return fitted(drawnNormal(roll));
        case DistributionKind::Triangular: return fitted(triangularQuantile(roll()));
        case DistributionKind::Choice: break;
        }
        std::vector<double> ends = weights();
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        const auto chosen = std::ranges::upper_bound(ends, roll() * ends.back()) - ends.begin();
        return terms()[std::min(static_cast<std::size_t>(chosen), ends.size() - 1)];
    }

private:
    Distribution(DistributionKind kind, const Json& json, const Range& range)
        : kind_(kind), json_(&json), range_(&range) {}

    [[nodiscard]] const std::string& name() const {
        return distributionNames()[static_cast<std::size_t>(kind_)];
    }
    [[nodiscard]] const Json::Array& terms() const { return (*json_)[name()].items(); }
    [[nodiscard]] double term(std::size_t index) const { return terms()[index].number(); }
    [[nodiscard]] bool isWhole() const { return range_->whole || (*json_)["whole"].boolean(); }

    [[nodiscard]] double least() const {
        const Json& given = (*json_)["min"];
        return given.isNumber() ? std::max(given.number(), range_->least) : range_->least;
    }
    [[nodiscard]] double most() const {
        const Json& given = (*json_)["max"];
        return given.isNumber() ? std::min(given.number(), range_->most) : range_->most;
    }

    [[nodiscard]] Json placed(double number) const {
        Json value(number);
        value.at = json_->at;
        return value;
    }
    [[nodiscard]] Json fitted(double number) const {
        const double within = std::min(std::max(number, least()), most());
        return placed(isWhole() ? std::round(within) : within);
    }

    [[nodiscard]] std::vector<double> weights() const {
        std::vector<double> all(terms().size(), 1);
        std::ranges::transform((*json_)["weights"].items(), all.begin(), &Json::number);
        return all;
    }

    [[nodiscard]] std::string unmetNeed() const {
        const auto areNumbers = [](const Json::Array& items, std::size_t count) {
            return items.size() == count && std::ranges::all_of(items, &Json::isNumber);
        };
        const auto isAbsentOrNumber = [this](const char* key) {
            return (*json_)[key].isNull() || (*json_)[key].isNumber();
        };
        const bool rises = std::ranges::is_sorted(terms(), {}, &Json::number);
        const auto isFraction = [](const Json& end) {
            return end.number() != std::floor(end.number());
        };
        const bool hasEnds =
            kind_ == DistributionKind::Uniform || kind_ == DistributionKind::Triangular;
        if (isWhole() && (isFraction((*json_)["min"]) || isFraction((*json_)["max"]) ||
                          (hasEnds && !terms().empty() &&
                           (isFraction(terms().front()) || isFraction(terms().back()))))) {
            return "whole numbers as its bounds, since it draws whole numbers";
        }
        switch (kind_) {
        case DistributionKind::Uniform:
            return areNumbers(terms(), 2) && rises ? "" : "[least, most]";
        case DistributionKind::Triangular:
            return areNumbers(terms(), 3) && rises ? "" : "[least, likeliest, most]";
        case DistributionKind::Normal:
            if (!areNumbers(terms(), 2) || term(1) < 0) {
                return "[mean, standard deviation]";
            }
            return isAbsentOrNumber("min") && isAbsentOrNumber("max") && least() <= most()
                       ? ""
                       : "numbers for 'min' and 'max' that leave some room between them";
        case DistributionKind::Choice: break;
        }
        if (terms().empty() || terms().size() > maxChoices ||
            std::ranges::any_of(terms(), hasDistribution)) {
            return fmt::format("a list of 1 to {} plain values", maxChoices);
        }
        const Json& given = (*json_)["weights"];
        const bool weighs = (given.isNull() || areNumbers(given.items(), terms().size())) &&
                            std::ranges::min(weights()) >= 0 && std::ranges::max(weights()) > 0;
        return weighs ? "" : "one of its 'weights' for each value: none below 0, and not all 0";
    }

    /// By Box and Muller's method. A draw beyond the bounds is made again.
    [[nodiscard]] double drawnNormal(const std::function<double()>& roll) const {
        constexpr int mostTries = 100;
        double value = 0;
        for (int tries = 0; tries < mostTries; ++tries) {
            const double radius = std::sqrt(std::max(0.0, -2 * portableLogarithm(1 - roll())));
            value = term(0) + term(1) * radius * directionOf(360 * roll()).x;
            if (value >= least() && value <= most()) {
                break;
            }
        }
        return value;
    }

    [[nodiscard]] double triangularQuantile(double share) const {
        const double width = term(2) - term(0);
        return share * width < term(1) - term(0)
                   ? term(0) + std::sqrt(share * width * (term(1) - term(0)))
                   : term(2) - std::sqrt((1 - share) * width * (term(2) - term(1)));
    }

    DistributionKind kind_;
    const Json* json_;
    const Range* range_;
};

/// The value itself, but for a behavior's "args": an input may well be named "choice".
template <class Member>
auto partsOfMember(Member& member) {
    std::vector<decltype(&member.value)> parts;
    if (member.key != "args") {
        parts.push_back(&member.value);
    } else {
        for (const Json::Member& input : member.value.members()) {
            parts.push_back(member.value.find(input.key));
        }
    }
    return parts;
}

/// A copy of the value, with each of its distributions replaced by what `pick` makes of it.
Json withDistributionsSettled(Json value, const Range& range,
                              const std::function<Json(const Distribution&)>& pick) {
    if (const auto distribution = Distribution::in(value, range)) {
        return pick(*distribution);
    }
    if (value.isArray()) {
        for (Json& item : value.editItems()) {
            item = withDistributionsSettled(item, range, pick);
        }
    } else if (value.isObject()) {
        for (Json::Member& member : value.editMembers()) {
            for (Json* part : partsOfMember(member)) {
                *part = withDistributionsSettled(*part, range, pick);
            }
        }
    }
    return value;
}

/// A run's objects and its behavior files must be the same on every seed.
bool mayBeDrawn(const ObjectProperty& property, const Json& value) {
    if (property.type != PropertyType::Behaviors) {
        return property.name != "kind" && property.name != "count";
    }
    return value.isArray() && std::ranges::none_of(value.items(), [](const Json& entry) {
               return Distribution::in(entry) || hasDistribution(entry["file"]);
           });
}

} // namespace

std::span<const std::string> distributionNames() {
    static const std::vector<std::string> names{"uniform", "normal", "triangular", "choice"};
    return names;
}

bool hasDistribution(const Json& value) {
    const auto holdsOne = [](const Json::Member& member) {
        return std::ranges::any_of(partsOfMember(member),
                                   [](const Json* part) { return hasDistribution(*part); });
    };
    return std::ranges::any_of(value.items(), hasDistribution) ||
           (value.isObject() &&
            (Distribution::in(value) || std::ranges::any_of(value.members(), holdsOne)));
}

bool checkDrawnProperty(const ObjectProperty& property, const Json& value, const Location& where,
                        Diagnostics& diagnostics) {
    if (!hasDistribution(value)) {
        const std::string name = value.members().empty() ? "" : value.members().front().key;
        const Hint hint = didYouMean(name, distributionNames());
        if (!name.empty() && (!hint.empty() || property.type == PropertyType::Number)) {
            diagnostics.error(
                where, fmt::format("there is no distribution '{}' of that form", name),
                hint.orElse(
                    R"(there are uniform, normal, triangular and choice, as in {"uniform": [1, 2]})"));
            return false;
        }
        return checkProperty(property, value, where, diagnostics);
    }
    if (!mayBeDrawn(property, value)) {
        diagnostics.error(where,
                          property.type == PropertyType::Behaviors
                              ? std::string("only a behavior's 'args' and 'priority' can be drawn")
                              : fmt::format("'{}' cannot be drawn at random", property.name),
                          "a study can vary it as a factor");
        return false;
    }
    const std::size_t errors = diagnostics.errorCount();
    withDistributionsSettled(value, property.range, [&](const Distribution& each) {
        each.check(where, diagnostics);
        return Json();
    });
    for (std::size_t rank = 0, ranks = 1; rank < ranks && diagnostics.errorCount() == errors;
         ++rank) {
        const auto extreme = [&](const Distribution& each) {
            const Json::Array all = each.extremes();
            ranks = std::max(ranks, all.size());
            return all[std::min(rank, all.size() - 1)];
        };
        checkProperty(property, withDistributionsSettled(value, property.range, extreme), where,
                      diagnostics);
    }
    return diagnostics.errorCount() == errors;
}

Json typicalValueOf(const ObjectProperty& property, const Json& value) {
    return withDistributionsSettled(value, property.range, &Distribution::typical);
}

Json drawnValueOf(const ObjectProperty& property, const Json& value, const RandomStream& dice) {
    std::uint64_t rolls = 0;
    return withDistributionsSettled(value, property.range, [&](const Distribution& each) {
        return each.drawn([&] { return dice.uniform(rolls++); });
    });
}

} // namespace sandtable
