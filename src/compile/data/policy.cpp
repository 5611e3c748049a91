#include "compile/data/policy.h"

#include "compile/data/data_reader.h"
#include "core/json_text.h"
#include "world/human_profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

constexpr Range anyReward{-1e15, 1e15};

class PolicyReader {
public:
    PolicyReader(const Path& file, Diagnostics& diagnostics) : reader_(file, diagnostics) {}

    std::optional<Policy> read(std::string_view text) {
        const std::optional<Json> json = reader_.open(text, formatOf(DataKind::Policy));
        if (!json) {
            return std::nullopt;
        }
        ObjectReader keys = reader_.keysOf(*json, "a policy");
        keys.header();
        policy_.description = keys.text("description");
        const std::string method = keys.requiredText("method");
        const auto known = std::ranges::find(learningMethodNames(), method);
        if (known == learningMethodNames().end() && !method.empty()) {
            reader_.error((*json)["method"].at, fmt::format("no method '{}'", method),
                          hintFrom(method, learningMethodNames()));
        }
        readActions(keys, *json);
        if (!reader_.isSound()) {
            return std::nullopt;
        }
        policy_.method = static_cast<LearningMethod>(known - learningMethodNames().begin());
        switch (policy_.method) {
        case LearningMethod::QLearning: readTable(keys, *json); break;
        case LearningMethod::Evolution: readSequence(keys, *json); break;
        case LearningMethod::Weights: readWeights(keys, *json); break;
        }
        readCurve(keys);
        reader_.refuseOtherKeys(keys);
        return reader_.isSound() ? std::optional(std::move(policy_)) : std::nullopt;
    }

private:
    static TextPosition placeOf(const Json& json, std::string_view key) {
        return json.find(key) != nullptr ? json[key].at : json.at;
    }

    void readActions(ObjectReader& keys, const Json& json) {
        policy_.actionsAt = placeOf(json, "actions");
        const Json::Array& actions = keys.list("actions");
        if (actions.empty() || actions.size() > maxOptions) {
            reader_.error(policy_.actionsAt,
                          fmt::format("a policy needs from 1 to {} 'actions'", maxOptions));
            return;
        }
        for (const Json& action : actions) {
            if (action.string().empty() ||
                std::ranges::count(policy_.actions, action.string()) > 0) {
                reader_.error(action.at, "each action needs a name of its own");
            }
            policy_.actions.push_back(action.string());
        }
    }

    std::optional<std::size_t> findAction(const std::string& name, TextPosition at) {
        const auto found = std::ranges::find(policy_.actions, name);
        if (found == policy_.actions.end()) {
            reader_.error(at, fmt::format("no action '{}'", name), hintFrom(name, policy_.actions));
            return std::nullopt;
        }
        return found - policy_.actions.begin();
    }

    std::vector<std::optional<double>> byAction(const Json& numbers, const Range& range) {
        std::vector<std::optional<double>> values(policy_.actions.size());
        for (const Json::Member& member : numbers.members()) {
            if (const auto action = findAction(member.key, member.at);
                action && !member.value.isNull()) {
                values[*action] = reader_.number(member.value, member.key, range, 0);
            }
        }
        return values;
    }

    void readTable(ObjectReader& keys, const Json& json) {
        policy_.observes = keys.object("observes");
        policy_.observesAt = placeOf(json, "observes");
        policy_.exploration = reader_.number(keys.any("exploration"), "exploration", {0, 1}, 0);
        const Json::Array& rows = keys.list("table");
        if (!reader_.isWithin(json["table"], maxPolicyStates, "states") ||
            !reader_.isWithin(policy_.observes, maxObservations, "observations")) {
            return;
        }
        std::set<std::string> states;
        for (const Json& row : rows) {
            policy_.table.push_back(readRow(row));
            if (!states.insert(formatJsonLine(policy_.table.back().state)).second) {
                reader_.error(row.at, "the table has this state twice");
            }
        }
    }

    Policy::Row readRow(const Json& json) {
        ObjectReader keys = reader_.keysOf(json, "a row");
        const Json& state = keys.object("when");
        Policy::Row row{{}, byAction(keys.object("values"), anyReward)};
        const std::string best = keys.text("best");
        reader_.refuseOtherKeys(keys);
        for (const Json::Member& observed : policy_.observes.members()) {
            const Json* value = state.find(observed.key);
            if (value == nullptr || value->isArray() || value->isObject()) {
                reader_.error(
                    json.at,
                    fmt::format("this state needs a text, a bool, a number or null for '{}'",
                                observed.key));
            }
            row.state.push_back(state[observed.key]);
        }
        for (const Json::Member& given : state.members()) {
            if (policy_.observes.find(given.key) == nullptr) {
                reader_.error(given.at, fmt::format("the policy observes no '{}'", given.key),
                              hintFrom(given.key, keysIn(policy_.observes)));
            }
        }
        if (const std::string& highest = policy_.actions[policy_.bestIn(row)];
            !best.empty() && best != highest) {
            reader_.error(json["best"].at,
                          fmt::format("the best here is '{}', and not '{}'", highest, best),
                          "'best' only repeats what the values say, so change those");
        }
        return row;
    }

    void readSequence(ObjectReader& keys, const Json& json) {
        const Json::Array& genes = keys.list("sequence");
        if (genes.empty() || genes.size() > maxGenes) {
            reader_.error(placeOf(json, "sequence"),
                          fmt::format("the 'sequence' needs from 1 to {} actions", maxGenes));
            return;
        }
        for (const Json& gene : genes) {
            policy_.sequence.push_back(
                findAction(gene.isString() ? gene.string() : formatJsonLine(gene), gene.at)
                    .value_or(0));
        }
    }

    void readWeights(ObjectReader& keys, const Json& json) {
        for (const std::optional<double> weight : byAction(keys.object("weights"), {0, 1e6})) {
            if (!weight) {
                reader_.error(
                    placeOf(json, "weights"),
                    fmt::format("'{}' has no weight", policy_.actions[policy_.weights.size()]));
            }
            policy_.weights.push_back(weight.value_or(0));
        }
    }

    void readCurve(ObjectReader& keys) {
        for (const Json& point : keys.list("curve")) {
            const Json::Array& pair = point.items();
            if (pair.size() != 2 || !pair[0].isNumber() || !pair[1].isNumber()) {
                reader_.error(point.at, "a point of the curve must be [runs, mean reward]");
                return;
            }
            policy_.curve.push_back(
                {reader_.number(pair[0], "runs", {policy_.runs(), 1e12, "", true}, 0),
                 reader_.number(pair[1], "mean reward", anyReward, 0)});
        }
    }

    DataReader reader_;
    Policy policy_;
};

Json rowAsJson(const Policy& policy, const Policy::Row& row) {
    Json state = Json::Object{};
    for (std::size_t i = 0; i < row.state.size(); ++i) {
        state.set(policy.observes.members()[i].key, row.state[i]);
    }
    Json values = Json::Object{};
    for (std::size_t action = 0; action < row.values.size(); ++action) {
        if (row.values[action]) {
            values.set(policy.actions[action], *row.values[action]);
        }
    }
    return Json::Object{
        {"when", state}, {"best", policy.actions[policy.bestIn(row)]}, {"values", values}};
}

} // namespace

const std::vector<std::string>& learningMethodNames() {
    static const std::vector<std::string> names{"q_learning", "evolution", "weights"};
    return names;
}

std::size_t Policy::bestIn(const Row& row) const {
    const auto untried = std::ranges::find(row.values, std::optional<double>());
    const auto best = exploration > 0 && untried != row.values.end()
                          ? untried
                          : std::ranges::max_element(row.values);
    return static_cast<std::size_t>(best - row.values.begin());
}

double Policy::trendAt(std::size_t point) const {
    const std::size_t width = (curve.size() + 4) / 5;
    double sum = 0;
    for (const Progress& each :
         std::span(curve).subspan(std::max(point + 1, width) - width, width)) {
        sum += each.mean;
    }
    return sum / static_cast<double>(width);
}

std::optional<Policy> readPolicy(std::string_view text, const Path& file,
                                 Diagnostics& diagnostics) {
    return PolicyReader(file, diagnostics).read(text);
}

std::string formatPolicy(const Policy& policy) {
    ObjectWriter keys;
    keys.header(formatOf(DataKind::Policy));
    keys.addIfSet("description", policy.description);
    keys.add("method", learningMethodNames()[static_cast<std::size_t>(policy.method)]);
    keys.add("actions", Json::Array(policy.actions.begin(), policy.actions.end()));
    keys.addIfSet("observes", policy.observes);
    keys.addIfSet("exploration", policy.exploration > 0 ? Json(policy.exploration) : Json());
    Json table;
    for (const Policy::Row& row : policy.table) {
        table.push(rowAsJson(policy, row));
    }
    Json sequence;
    for (const std::size_t gene : policy.sequence) {
        sequence.push(policy.actions[gene]);
    }
    Json weights;
    for (std::size_t action = 0; action < policy.weights.size(); ++action) {
        weights.set(policy.actions[action], policy.weights[action]);
    }
    Json curve;
    for (const Policy::Progress& point : policy.curve) {
        curve.push(Json::Array{point.runs, point.mean});
    }
    keys.addIfSet("table", std::move(table));
    keys.addIfSet("sequence", std::move(sequence));
    keys.addIfSet("weights", std::move(weights));
    keys.addIfSet("curve", std::move(curve));
    return formatJson(keys.finish());
}

} // namespace sandtable
