#include "compile/data/fuzzy_rules.h"

#include "compile/data/data_reader.h"
#include "core/json_comments.h"
#include "core/json_text.h"
#include "expr/parser.h"
#include "world/human_profile.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

constexpr Range anyAmount{-1e9, 1e9};

class FuzzyReader {
public:
    FuzzyReader(const Path& file, Diagnostics& diagnostics) : reader_(file, diagnostics) {}

    std::optional<FuzzyRules> read(std::string_view text) {
        const std::optional<Json> json = reader_.open(text, formatOf(DataKind::Rules));
        if (!json) {
            return std::nullopt;
        }
        ObjectReader keys = reader_.keysOf(*json, "a file of rules");
        keys.header();
        keys.text("name");
        keys.text("description");
        const Json& terms = keys.object("terms");
        const Json& courses = keys.object("courses");
        reader_.refuseOtherKeys(keys);
        termNames_ = keysIn(terms);
        if (reader_.isWithin(terms, maxFuzzyTerms, "terms") &&
            reader_.isWithin(courses, maxOptions, "courses")) {
            std::ranges::for_each(terms.members(), [this](const auto& term) { readTerm(term); });
            std::ranges::for_each(courses.members(),
                                  [this](const auto& course) { readCourse(course); });
        }
        if (reader_.isSound() && rules_.courses.empty()) {
            reader_.error(json->at, "there are no 'courses' to choose from");
        }
        return reader_.isSound() ? std::optional(std::move(rules_)) : std::nullopt;
    }

private:
    void readTerm(const Json::Member& member) {
        if (!isVariableName(member.key)) {
            reader_.error(member.at, fmt::format("'{}' cannot be a term's name", member.key),
                          "use letters, digits and underscores");
        }
        ObjectReader keys = reader_.keysOf(member.value, "a term");
        FuzzyRules::Membership& term =
            rules_.terms.emplace_back(FuzzyRules::Membership{member.key, keys.text("unit"), {}});
        const Json::Array& points = keys.list("points");
        reader_.refuseOtherKeys(keys);
        if (points.size() < 2 || points.size() > maxTermPoints) {
            reader_.error(
                member.at,
                fmt::format("'{}' needs from 2 to {} 'points'", member.key, maxTermPoints),
                "write, for example, [[0, 1], [500, 0]]");
            return;
        }
        for (const Json& point : points) {
            const Json::Array& pair = point.items();
            if (pair.size() != 2 || !pair[0].isNumber() || !pair[1].isNumber()) {
                reader_.error(point.at, "a point must be [value, degree]");
                return;
            }
            const Vec2 next{reader_.number(pair[0], "value", anyAmount, 0),
                            reader_.number(pair[1], "degree", {0, 1}, 0)};
            if (!term.points.empty() && next.x <= term.points.back().x) {
                reader_.error(
                    point.at,
                    fmt::format("the values in '{}' must rise from point to point", member.key));
            }
            term.points.push_back(next);
        }
    }

    void readCourse(const Json::Member& member) {
        ObjectReader keys = reader_.keysOf(member.value, "a course of action");
        FuzzyRules::Course course{
            .name = member.key, .rule = member.value["rule"], .at = member.at};
        if (const std::string rule = keys.requiredText("rule"); !rule.empty()) {
            try {
                course.parsed = parseExpression(rule, 0);
                checkRule(course.parsed);
            } catch (const Refusal& refusal) {
                reader_.error(course.rule, refusal.error);
            }
        }
        course.weight = reader_.number(keys.any("weight"), "weight", {0, anyAmount.most}, 1);
        course.prefers = keys.object("prefers");
        if (reader_.isWithin(course.prefers, maxPreferences, "preferences")) {
            std::ranges::for_each(course.prefers.members(),
                                  [this](const auto& each) { checkPreference(each); });
        }
        reader_.refuseOtherKeys(keys);
        rules_.courses.push_back(std::move(course));
    }

    void checkRule(const Term& term) {
        if (term.op == Op::And || term.op == Op::Or || term.op == Op::Not) {
            std::ranges::for_each(term.operands, [this](const Term& each) { checkRule(each); });
        } else if (term.op == Op::Call && term.operands.size() == 1 &&
                   term.operands[0].op == Op::Name) {
            if (std::ranges::count(termNames_, term.name) == 0) {
                refuse(term.offset, fmt::format("no term '{}'", term.name),
                       hintFrom(term.name, termNames_));
            }
        } else if (!term.known || !term.known->isNumber() || term.known->number() > 1) {
            refuse(
                term.offset, fmt::format("'{}' has no place in a rule", term.source),
                "a rule has terms such as near(range), numbers from 0 to 1, 'and', 'or' and 'not'");
        }
    }

    void checkPreference(const Json::Member& preference) {
        const bool isTable = preference.value.isObject();
        if (const auto [first, isNew] = tables_.emplace(preference.key, isTable);
            first->second != isTable) {
            reader_.error(
                preference.at,
                fmt::format("one course gives '{}' a number, and another a choice of texts",
                            preference.key));
        }
        if (!isTable && !preference.value.isNumber()) {
            reader_.error(preference.at,
                          fmt::format("a preference for '{}' cannot be {}", preference.key,
                                      preference.value.kindName()),
                          R"(write a number, or {"prone": 1, "crouching": 0.5})");
        } else if (!isTable) {
            reader_.number(preference.value, preference.key, anyAmount, 0);
        } else if (reader_.isWithin(preference.value, maxPreferences, "values")) {
            for (const Json::Member& liked : preference.value.members()) {
                reader_.number(liked.value, liked.key, {0, 1}, 0);
            }
        }
    }

    DataReader reader_;
    FuzzyRules rules_;
    std::vector<std::string> termNames_;
    std::map<std::string, bool> tables_; ///< By variable, whether its preferences are among texts.
};

} // namespace

std::optional<FuzzyRules> readFuzzyRules(std::string_view text, const Path& file,
                                         Diagnostics& diagnostics) {
    return FuzzyReader(file, diagnostics).read(text);
}

std::string withMembership(const std::string& text, const FuzzyRules::Membership& term) {
    Diagnostics ignored;
    Json json = parseJson(text, {}, ignored).value_or(Json());
    Json points;
    for (const Vec2 point : term.points) {
        points.push(Json::Array{point.x, point.y});
    }
    json.find("terms")->find(term.name)->set("points", std::move(points));
    return withCommentsOf(text, formatJson(json)).text;
}

} // namespace sandtable
