#include "compile/data/data_reader.h"
#include "compile/data/policy.h"
#include "compile/decisions/decision_writer.h"
#include "core/json_text.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// A table or a sequence becomes plain tests, and weights a draw.
class PolicyWriter {
public:
    PolicyWriter(DecisionWriter& writer, const Policy& policy, const Path& file)
        : writer_(writer), policy_(policy), shownFile_(displayPath(file)) {}

    void write() {
        if (policy_.method != LearningMethod::Weights) {
            writer_.refuseOptionArgument("when");
            writer_.refuseOptionArgument("score");
        }
        if (!findChildren()) {
            return;
        }
        switch (policy_.method) {
        case LearningMethod::QLearning: writeTable(); break;
        case LearningMethod::Evolution: writeSequence(); break;
        case LearningMethod::Weights: writeWeights(); break;
        }
    }

private:
    /// Reports it if the policy was trained for other names than the node has.
    bool isTrainedFor(std::string_view what, std::vector<std::string> trained,
                      TextPosition trainedAt, std::vector<std::string> present) {
        if (std::ranges::is_permutation(trained, present)) {
            return true;
        }
        const auto listed = [](const std::vector<std::string>& names) {
            return names.empty() ? "none" : fmt::format("'{}'", fmt::join(names, "', '"));
        };
        writer_.error(
            *writer_.node().source, writer_.argument("file").at,
            fmt::format("the policy was trained for other {}: it has {}, and this node has {}",
                        what, listed(trained), listed(present)),
            fmt::format("train it again, or change {}:{}", shownFile_, trainedAt.line));
        return false;
    }

    bool findChildren() {
        std::vector<std::string> names;
        std::ranges::transform(writer_.decision().candidates, std::back_inserter(names),
                               &Decision::Candidate::name);
        for (const std::string& action : policy_.actions) {
            children_.push_back(
                static_cast<std::size_t>(std::ranges::find(names, action) - names.begin()));
        }
        return isTrainedFor("actions", policy_.actions, policy_.actionsAt, names);
    }

    void writeTable() {
        const Json& observes = writer_.argument("observes");
        if (!isTrainedFor("states", keysIn(policy_.observes), policy_.observesAt,
                          keysIn(observes))) {
            return;
        }
        for (const Json::Member& trained : policy_.observes.members()) {
            if (const Json& present = observes[trained.key]; present != trained.value) {
                writer_.calls().linker().diagnostics().warning(
                    {displayPath(writer_.calls().file()), present.at, writer_.node().source->id},
                    fmt::format("the policy was trained with '{}' as {}", trained.key,
                                formatJsonLine(trained.value)),
                    "train it again, unless that means the same");
            }
        }
        const std::map<std::string, std::string> variables = writer_.observe("any");
        const std::string asPlanned = explore();
        for (const Policy::Row& row : policy_.table) {
            std::vector<std::string> terms;
            terms.reserve(row.state.size() + 1);
            for (std::size_t i = 0; i < row.state.size(); ++i) {
                terms.push_back(fmt::format("{} == {}",
                                            variables.at(policy_.observes.members()[i].key),
                                            asLiteral(row.state[i])));
            }
            if (!asPlanned.empty()) {
                terms.push_back(asPlanned);
            }
            writer_.pick(children_[policy_.bestIn(row)],
                         terms.empty() ? "True" : fmt::format("{}", fmt::join(terms, " and ")),
                         valuesIn(row));
        }
        writer_.decision().otherwise = children_.front();
    }

    /// Returns the test of whether it does not explore this time. Empty if it never does.
    std::string explore() {
        if (policy_.exploration == 0) {
            return {};
        }
        const std::size_t count = children_.size();
        const std::string drawn =
            writer_.addVariable(writer_.title() + " draw", "number", 0,
                                "The action to try at random, or one more for the best.");
        Json::Array weights(count, policy_.exploration / static_cast<double>(count));
        weights.emplace_back(1 - policy_.exploration);
        draw(drawn, Json::Object{{"count", count + 1}, {"weights", weights}});
        for (std::size_t action = 0; action < count; ++action) {
            writer_.pick(children_[action], fmt::format("{} == {}", drawn, action + 1),
                         "it is exploring");
        }
        return fmt::format("{} == {}", drawn, count + 1);
    }

    [[nodiscard]] std::string valuesIn(const Policy::Row& row) const {
        std::vector<std::string> values;
        for (std::size_t action = 0; action < row.values.size(); ++action) {
            if (row.values[action]) {
                values.push_back(
                    fmt::format("{} {:.2f}", policy_.actions[action], *row.values[action]));
            }
        }
        return fmt::format("in this state it has learned to expect {}", fmt::join(values, ", "));
    }

    /// Its place in the sequence is a variable of its file, which each call of that resets.
    void warnUnlessRepeated() const {
        constexpr std::array loops{"Forever", "Repeat", "Retry", "KeepRunningUntilFailure",
                                   "ForEach", "States"};
        const Linker& linker = writer_.calls().linker();
        const Tree& tree = *linker.project().find<Tree>(writer_.calls().file());
        const Node* above = writer_.node().source;
        while (above != nullptr && std::ranges::count(loops, above->type) == 0) {
            above = parentOf(tree, above->id);
        }
        if (above == nullptr) {
            linker.diagnostics().warning(
                {displayPath(writer_.calls().file()), writer_.node().source->at,
                 writer_.node().source->id},
                "only the first step of the sequence can run: it starts over with this file",
                "put a Forever above it, in this file");
        }
    }

    void writeSequence() {
        warnUnlessRepeated();
        const std::size_t length = policy_.sequence.size();
        const std::string turn = writer_.addVariable(
            writer_.title() + " turn", "number", 0,
            fmt::format("How far “{}” is in its sequence, from 1.", writer_.title()));
        writer_.assign(turn, fmt::format("{} % {} + 1", turn, length));
        for (std::size_t gene = 0; gene < length; ++gene) {
            writer_.pick(children_[policy_.sequence[gene]], fmt::format("{} == {}", turn, gene + 1),
                         fmt::format("that is step {} of its {}", gene + 1, length));
        }
    }

    void writeWeights() {
        writer_.fallBack();
        Json::Array weights;
        for (std::size_t child = 0; child < children_.size(); ++child) {
            const auto action =
                static_cast<std::size_t>(std::ranges::find(children_, child) - children_.begin());
            std::vector<Decision::Part>& parts = writer_.decision().candidates[child].parts;
            std::string weight = formatNumber(policy_.weights[action]);
            parts.push_back({"learned weight", writer_.compile(weight)});
            if (const Json& factor = writer_.optionArgument(child, "score"); !factor.isNull()) {
                weight += " * " + asTerm(factor);
                parts.push_back({"its own score", writer_.compile(asTerm(factor))});
            }
            weights.emplace_back(fmt::format("{{0 if {0} is None else {0}}}",
                                             writer_.score(child, weight, writer_.isOpen(child))));
        }
        draw(writer_.pickByNumber(),
             Json::Object{{"count", children_.size()}, {"weights", weights}});
        for (Decision::Case& each : writer_.decision().cases) {
            each.note = "it drew that at random, by the scores";
        }
    }

    void draw(const std::string& variable, Json arguments) {
        writer_.decision().steps.push_back(
            writer_.step({.type = "DrawNumber",
                          .args = std::move(arguments),
                          .out = Json::Object{{"number", variable}}}));
    }

    DecisionWriter& writer_;
    const Policy& policy_;
    std::string shownFile_;
    std::vector<std::size_t> children_; ///< By action.
};

} // namespace

void DecisionWriter::writeLearned() {
    refuseOptionArgument("serves");
    const auto file = dataFile(DataKind::Policy);
    const auto policy =
        file ? readPolicy(file->first, file->second, calls_.linker().diagnostics()) : std::nullopt;
    if (policy && haveOwnNames()) {
        decision_.policy = file->second;
        PolicyWriter(*this, *policy, file->second).write();
    }
}

} // namespace sandtable
