#include "compile/data/data_reader.h"
#include "compile/data/fuzzy_rules.h"
#include "compile/decisions/decision_writer.h"
#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// A course's score is its weight times the degree to which its rule holds, where `and` is the
/// least of its operands, `or` the greatest, and `not` what is left of 1.
class FuzzyWriter {
public:
    FuzzyWriter(DecisionWriter& writer, const FuzzyRules& rules, const Path& file)
        : writer_(writer), rules_(rules), shownFile_(displayPath(file)) {}

    void write() {
        if (!findCourses()) {
            return;
        }
        writer_.fallBack();
        observed_ = writer_.observe("number");
        std::vector<std::string> values;
        for (std::size_t child = 0; child < courses_.size(); ++child) {
            child_ = child;
            std::string weight = formatNumber(courses_[child]->weight);
            if (const Json& factor = writer_.optionArgument(child, "score"); !factor.isNull()) {
                weight = courses_[child]->weight == 1
                             ? asTerm(factor)
                             : fmt::format("{} * {}", weight, asTerm(factor));
            }
            addPart("weight", weight);
            values.push_back(fmt::format("{} * {}", weight, degreeOf(courses_[child]->parsed)));
        }
        for (std::size_t child = 0; child < courses_.size(); ++child) {
            const std::string name = writer_.score(child, values[child], writer_.isOpen(child));
            votes_.push_back(fmt::format("(0 if {0} is None else {0})", name));
        }
        choice_ = writer_.pickHighest();
        writePreferences();
    }

private:
    bool findCourses() {
        std::vector<std::string> names;
        std::ranges::transform(rules_.courses, std::back_inserter(names),
                               &FuzzyRules::Course::name);
        for (std::size_t child = 0; child < writer_.childCount(); ++child) {
            const std::string& name = writer_.decision().candidates[child].name;
            if (const auto found =
                    std::ranges::find(rules_.courses, name, &FuzzyRules::Course::name);
                found != rules_.courses.end()) {
                courses_.push_back(&*found);
            } else {
                writer_.error(
                    *writer_.node().children[child].source, {},
                    fmt::format("{} has no course '{}'", writer_.argument("file").string(), name),
                    "a child goes by its name: " + hintFrom(name, names).text);
            }
        }
        return courses_.size() == writer_.childCount();
    }

    void addPart(std::string label, const std::string& expression) {
        std::vector<Decision::Part>& parts = writer_.decision().candidates[child_].parts;
        if (std::ranges::count(parts, label, &Decision::Part::label) == 0) {
            parts.push_back({std::move(label), writer_.compile(expression)});
        }
    }

    std::string degreeOf(const Term& rule) {
        if (rule.op == Op::Call) {
            return membership(rule.name, rule.operands.front().name);
        }
        if (rule.operands.empty()) {
            return formatNumber(rule.known->number());
        }
        std::vector<std::string> operands;
        operands.reserve(rule.operands.size());
        for (const Term& operand : rule.operands) {
            operands.push_back(degreeOf(operand));
        }
        if (rule.op == Op::Not) {
            return fmt::format("(1 - {})", operands.front());
        }
        return fmt::format("{}({})", rule.op == Op::And ? "min" : "max", fmt::join(operands, ", "));
    }

    /// The variable that holds it. What is None has a degree of 0.
    std::string membership(const std::string& term, const std::string& input) {
        const std::string label = fmt::format("{}({})", term, input);
        if (!observed_.contains(input)) {
            writer_.error(
                *writer_.node().source, writer_.argument("observes").at,
                fmt::format("the rule of '{}' asks about '{}', which this node does not observe",
                            courses_[child_]->name, input),
                fmt::format("add it under 'observes', or change {}:{}", shownFile_,
                            courses_[child_]->rule.at.line));
            return "0";
        }
        if (!degrees_.contains(label)) {
            const std::string& x = observed_.at(input);
            const std::vector<Vec2>& points =
                std::ranges::find(rules_.terms, term, &FuzzyRules::Membership::name)->points;
            std::string curve = fmt::format("0 if {0} is None else {1} if {0} <= {2} else ", x,
                                            formatNumber(points[0].y), formatNumber(points[0].x));
            for (std::size_t next = 1; next < points.size(); ++next) {
                const Vec2 from = points[next - 1];
                const Vec2 span = points[next] - from;
                curve +=
                    fmt::format("{1} + {2} * ({0} - {3}) / {4} if {0} < {5} else ", x,
                                formatNumber(from.y), formatNumber(span.y), formatNumber(from.x),
                                formatNumber(span.x), formatNumber(points[next].x));
            }
            degrees_[label] =
                writer_.addVariable(input + ' ' + term, "number", 0,
                                    fmt::format("The degree of {}, from 0 to 1.", label));
            writer_.assign(degrees_[label], curve + formatNumber(points.back().y));
        }
        addPart(label, degrees_[label]);
        return degrees_[label];
    }

    void writePreferences() {
        std::set<std::string> written;
        for (const FuzzyRules::Course* course : courses_) {
            for (const Json::Member& preference : course->prefers.members()) {
                if (written.insert(preference.key).second && isFitFor(preference)) {
                    writer_.assign(preference.key, preference.value.isObject()
                                                       ? bestLiked(preference.key)
                                                       : meanOf(preference.key));
                    writer_.decision().findings.push_back(
                        {preference.key, writer_.compile(preference.key)});
                }
            }
        }
    }

    bool isFitFor(const Json::Member& preference) {
        const std::optional<std::size_t> place = writer_.calls().placeOf(preference.key);
        const std::string_view wanted = preference.value.isObject() ? "text" : "number";
        if (place && writer_.declarations()[*place].type == wanted) {
            return true;
        }
        writer_.error(
            *writer_.node().source, writer_.argument("file").at,
            fmt::format("the rules set '{}', but the tree has no such variable of type {}",
                        preference.key, wanted),
            fmt::format("declare it, or change {}:{}", shownFile_, preference.at.line));
        return false;
    }

    /// Of the numbers that the courses prefer, each counted by its course's score.
    [[nodiscard]] std::string meanOf(const std::string& variable) const {
        std::vector<std::string> counted;
        std::vector<std::string> votes;
        for (std::size_t child = 0; child < courses_.size(); ++child) {
            if (const Json* wish = courses_[child]->prefers.find(variable)) {
                votes.push_back(votes_[child]);
                counted.push_back(fmt::format("{} * {}", votes_[child], asLiteral(*wish)));
            }
        }
        return fmt::format("({0}) / ({1}) if {1} > 0 else {2}", fmt::join(counted, " + "),
                           fmt::format("{}", fmt::join(votes, " + ")), variable);
    }

    /// The text with the most support from all courses, of those that the winner likes at all.
    std::string bestLiked(const std::string& variable) {
        std::vector<std::string> texts;
        for (const FuzzyRules::Course* course : courses_) {
            for (const Json::Member& liked : course->prefers[variable].members()) {
                if (std::ranges::count(texts, liked.key) == 0) {
                    texts.push_back(liked.key);
                }
            }
        }
        const std::string support = writer_.addVariable(
            variable + " support", "list[number]", Json::Array{},
            fmt::format("How much the courses want each of: {}.", fmt::join(texts, ", ")));
        std::vector<std::string> sums;
        std::string best;
        for (const std::string& text : texts) {
            best += fmt::format("{0} if {1}[{2}] == max({1}) else ", asLiteral(text), support,
                                sums.size());
            sums.push_back(supportFor(variable, text));
        }
        writer_.assign(support, fmt::format("[{}]", fmt::join(sums, ", ")));
        return texts.empty()
                   ? variable
                   : fmt::format("{0} if max({1}) <= 0 else {2}{0}", variable, support, best);
    }

    [[nodiscard]] std::string supportFor(const std::string& variable,
                                         const std::string& text) const {
        std::string refusals;
        std::vector<std::string> terms;
        for (std::size_t child = 0; child < courses_.size(); ++child) {
            const Json* wishes = courses_[child]->prefers.find(variable);
            if (wishes != nullptr && (*wishes)[text].number() > 0) {
                terms.push_back(fmt::format("{} * {}", votes_[child], asLiteral((*wishes)[text])));
            } else if (wishes != nullptr) {
                refusals += fmt::format("0 if {} == {} else ", choice_, child + 1);
            }
        }
        return terms.empty() ? "0" : fmt::format("{}{}", refusals, fmt::join(terms, " + "));
    }

    DecisionWriter& writer_;
    const FuzzyRules& rules_;
    std::string shownFile_;
    std::vector<const FuzzyRules::Course*> courses_; ///< By child.
    std::vector<std::string> votes_;                 ///< By child: its score, or 0.
    std::map<std::string, std::string> observed_;
    std::map<std::string, std::string> degrees_;
    std::string choice_;
    std::size_t child_ = 0; ///< Whose rule is being written.
};

} // namespace

void DecisionWriter::writeFuzzy() {
    refuseOptionArgument("serves");
    const auto file = dataFile(DataKind::Rules);
    const auto rules =
        file ? readFuzzyRules(file->first, file->second, calls_.linker().diagnostics())
             : std::nullopt;
    if (rules && haveOwnNames()) {
        FuzzyWriter(*this, *rules, file->second).write();
    }
}

} // namespace sandtable
