#include "debug/why/score_card.h"

#include "debug/why/value_parts.h"
#include "world/human_factors.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// What it is to expect that something will be served, or harmed.
std::string_view emotionOver(HumanProfile::Role role, bool isServed) {
    switch (role) {
    case HumanProfile::Role::Goal: return isServed ? "hope" : "fear";
    case HumanProfile::Role::Standard: return isServed ? "pride" : "shame";
    case HumanProfile::Role::Preference: return isServed ? "liking" : "disliking";
    default: return isServed ? "for" : "against";
    }
}

class ScoreReader {
public:
    ScoreReader(std::span<const Value> variables, const WorldHost& host)
        : variables_(variables), host_(host) {}

    [[nodiscard]] std::string spoken(const Decision::Part& part) const {
        const Outcome value = part.value.evaluate(variables_, host_);
        if (!value) {
            return fmt::format("{} has no value", part.label);
        }
        const Viewpoint& view = host_.view();
        const Outcome matters = part.isServed
                                    ? attributeOf(view.scenario, view.world, view.self, part.label)
                                    : Outcome(Fault());
        if (!matters || !value.value().isNumber()) {
            const Value& exact = value.value();
            const Value shown =
                exact.isNumber() ? std::round(exact.number() * 100) / 100 + 0.0 : exact;
            return fmt::format("{} is {}", part.label, spokenValue(shown, host_));
        }
        const HumanProfile& profile = *view.scenario[view.self].profile;
        const double effect = value.value().number();
        return fmt::format(
            "{:+.2f} {}: it {} {} by {:.2f}, which matters {:.2f}",
            effect * matters.value().number(),
            emotionOver(profile.attributes[*profile.find(part.label)].role, effect >= 0),
            effect >= 0 ? "serves" : "harms", part.label, std::abs(effect),
            matters.value().number());
    }

    [[nodiscard]] ScoreCard::Line lineOf(const Decision::Candidate& candidate) const {
        const Outcome open = candidate.isOpen->evaluate(variables_, host_);
        const bool isOpen = open && open.value() == Value(true);
        if (!candidate.score) {
            return {fmt::format("“{}” {}.", candidate.name, isOpen ? "fits" : "does not fit")};
        }
        const Value& score = variables_[*candidate.score];
        if (!score.isNumber()) {
            return {fmt::format("“{}” was not weighed: {}.", candidate.name,
                                isOpen ? "there was no room for another option"
                                       : "it has failed, or its test does not hold")};
        }
        ScoreCard::Line line{fmt::format("“{}” scores {:.2f}.", candidate.name, score.number())};
        for (const Decision::Part& part : candidate.parts) {
            line.parts.push_back(spoken(part) + '.');
        }
        return line;
    }

private:
    std::span<const Value> variables_;
    const WorldHost& host_;
};

} // namespace

ScoreCard scoreCardOf(const Decision& decision, const Decision::Case* held,
                      std::span<const Value> variables, const WorldHost& host) {
    const ScoreReader reader(variables, host);
    const std::optional<std::size_t> child = held != nullptr ? held->child : decision.otherwise;
    ScoreCard card{child ? fmt::format("chose “{}”", decision.candidates[*child].name)
                         : "had nothing left to choose",
                   {}};
    std::vector<std::string> clauses;
    clauses.reserve(decision.findings.size());
    for (const Decision::Part& finding : decision.findings) {
        clauses.push_back(reader.spoken(finding));
    }
    if (held != nullptr ? !held->note.empty() : child.has_value()) {
        clauses.push_back(
            held != nullptr ? held->note
                            : "it never met this state in training, so it takes the first action");
    }
    card.summary += clauses.empty() ? "" : fmt::format(": {}", fmt::join(clauses, "; "));
    for (const Decision::Candidate& candidate : decision.candidates) {
        if (candidate.isOpen) {
            card.lines.push_back(reader.lineOf(candidate));
        }
    }
    return card;
}

} // namespace sandtable
