#pragma once

#include "core/random.h"
#include "support/sketch.h"

namespace sandtable {

/// Seeded scenes in which the soldier A runs a random tree, `main`, with random subtrees. B sends
/// messages and sometimes walks, and C runs what A gives it. A run has 60 ticks.
class RandomTrees {
public:
    explicit RandomTrees(Seed seed) : random_(seed, "trees", "shape") {}
    virtual ~RandomTrees() = default;

    Sketch sketch() {
        Sketch sketch;
        sketch.setting("tick", "0.1").setting("duration", "6");
        sketch.setting("terrain", R"({"size": [40, 40]})");
        // A polled condition makes an HTN walk on every tick, which would hide a missing trigger.
        polls_ = chance(3);
        moves_ = chance(6);
        for (subtrees_ = 0; subtrees_ < subtreeCount; ++subtrees_) {
            sketch.tree(fmt::format("sub{}", subtrees_), formatJsonLine(node(1 + below(7), false)),
                        variables);
        }
        Json root = node(3 + below(30), false);
        if (chance(2)) {
            // With a rest between laps, the HTN need not walk on every tick.
            root = inner("Sequence",
                         {inner("ForceSuccess", {root}), leaf("Wait", R"({"seconds": 0.3})")});
        }
        sketch.tree("main", formatJsonLine(chance(6) ? root : inner("Forever", {root})), variables);
        sketch.tree("caller", caller, variables).tree("stroll", stroll).tree("reader", reader);
        const auto also = [](bool wanted, const char* tree) {
            return wanted ? fmt::format(R"(, {{"file": "{}.tree.json", "priority": 1}})", tree)
                          : "";
        };
        const auto runs = [](const char* tree, const std::string& more) {
            return fmt::format(R"("parent": "Pair", "behaviors": [{{"file": "{}.tree.json"}}{}])",
                               tree, more);
        };
        sketch.object(R"({"name": "Pair", "prefab": "team", "side": "blue", "commander": "B"})");
        sketch.soldier("A", {0, 0}, "", runs("main", also(chance(5), "reader")) + furnish(sketch));
        sketch.soldier("B", {3, 8}, "", runs("caller", also(moves_, "stroll")));
        return sketch.soldier("C", {-8, -8});
    }

protected:
    /// Adds the files that the trees need, and returns further keys of A.
    virtual std::string furnish(Sketch& /*sketch*/) { return {}; }

    static constexpr int subtreeCount = 2;
    static constexpr const char* variables = R"({
        "n": {"type": "number", "default": 0, "output": true}, "m": {"type": "number"},
        "k": {"type": "number", "default": 1, "input": true},
        "on": {"type": "bool", "default": false}, "peer": {"type": "entity", "default": "B"},
        "level": {"type": "number", "default": 0, "shared": true}})";
    static constexpr const char* caller = R"({"type": "Forever", "children": [
        {"type": "Sequence", "children": [
          {"type": "Wait", "args": {"seconds": 0.4}},
          {"type": "IfThenElse", "children": [{"type": "Chance", "args": {"probability": 0.5}},
            {"type": "SendMessage", "args": {"to": "A", "message": "ping", "lasts": 0.6,
                                             "data": {"v": "{floor(time) % 3}"}}},
            {"type": "SendMessage", "args": {"to": "A", "message": "pong", "lasts": 0.2}}]},
          {"type": "Wait", "args": {"seconds": 0.1}},
          {"type": "RaiseEvent", "args": {"event": "bell", "to": "A"}},
          {"type": "SetUnitVariable", "args": {"variable": "level", "value": "{(unit.level + 1) % 3}"}},
          {"type": "Wait", "args": {"seconds": 0.2}}]}]})";
    static constexpr const char* stroll = R"({"type": "MoveTo", "args": {"target": [9, 8]}})";
    static constexpr const char* reader =
        R"({"type": "Forever", "children": [{"type": "Sequence", "children": [
          {"type": "Wait", "args": {"seconds": 0.9}},
          {"type": "TakeMessage", "args": {"message": "ping"}}]}]})";

    int below(int count) {
        return static_cast<int>(random_.bits(draws_++) % static_cast<std::uint64_t>(count));
    }
    bool chance(int oneIn) { return below(oneIn) == 0; }
    const char* pick(std::initializer_list<const char*> choices) {
        return std::data(choices)[below(static_cast<int>(choices.size()))];
    }

    static Json parsed(std::string_view text) {
        Diagnostics diagnostics;
        return parseJson(text, "random", diagnostics).value_or(Json());
    }
    static Json leaf(const char* type, std::string_view args, std::string_view out = "{}") {
        return Json::Object{{"type", type}, {"args", parsed(args)}, {"out", parsed(out)}};
    }
    static Json inner(const char* type, Json::Array children, std::string_view args = "{}") {
        return Json::Object{
            {"type", type}, {"args", parsed(args)}, {"children", std::move(children)}};
    }

    /// A `brief` node never answers Running.
    Json node(int size, bool brief) {
        Json made =
            size == 1 ? anyLeaf(brief)
                      : (size == 2 || chance(3) ? decorator(size, brief) : composite(size, brief));
        if (chance(3)) {
            made.set("name", pick({"Guard", "Look out", "n3", "Späh/trupp", "if", "Wait"}));
        }
        if (chance(6)) {
            made.set("comment", fmt::format("Remark {}.", draws_));
        }
        return made;
    }

    Json::Array children(int size, int count, bool brief) {
        Json::Array made;
        for (; count > 0; --count) {
            const int share =
                count == 1 ? size : 1 + below(std::max(1, (size - count + 2) * 2 / 3));
            made.push_back(node(std::max(1, share), brief));
            size -= share;
        }
        return made;
    }

    virtual Json composite(int size, bool brief) {
        const int count = std::min(size - 1, 2 + below(3));
        const int kind = below(23);
        if (kind >= 20) {
            return weightedRandom(size, count, brief);
        }
        if (kind == 19) {
            Json::Array row{instantAction(), instantAction(), node(std::max(1, size - 3), brief)};
            return inner("Sequence", std::move(row));
        }
        if (kind < 2 || kind == 18) {
            const int successes = below(count + 3) - 2;
            const int failures = std::min(count, chance(8) ? 0 : 1 + below(3));
            const std::string args =
                chance(2)
                    ? "{}"
                    : fmt::format(R"({{"successes": {}, "failures": {}}})", successes, failures);
            return inner("Parallel", children(size - 1, count, brief), args);
        }
        if (kind < 5) {
            const bool reactive = chance(2);
            const int asking = 1 + below(std::min(4, size - 2));
            Json::Array parts = children(size - 1 - asking, 1 + below(2), brief);
            parts.insert(parts.begin(), node(asking, brief || reactive));
            return inner(reactive ? "WhileDoElse" : "IfThenElse", std::move(parts));
        }
        if (kind >= 14) {
            Json::Array parts{worldCondition()};
            if (chance(3)) {
                parts.push_back(condition());
            }
            Json body = node(size - 2, brief);
            if (!brief && chance(2)) {
                // So that there is often something for the guard to interrupt.
                body = inner("Sequence", {leaf("Wait", R"({"seconds": 0.5})"), body});
            }
            parts.push_back(std::move(body));
            Json guarded = inner(pick({"ReactiveSequence", "ReactiveSelector"}), std::move(parts));
            return !brief && chance(6) ? inner(pick({"Forever", "Retry"}), {guarded}) : guarded;
        }
        if (chance(4)) {
            return laterComposite(size, count, brief);
        }
        const char* type =
            kind == 5 && !brief
                ? "SequenceWithMemory"
                : pick({"Sequence", "Selector", "ReactiveSequence", "ReactiveSelector"});
        return inner(type, children(size - 1, count, brief));
    }

    Json laterComposite(int size, int count, bool brief) {
        const int kind = below(brief ? 3 : 5);
        if (kind == 0) {
            return inner("ParallelAll", children(size - 1, count, brief),
                         fmt::format(R"({{"failures": {}}})", below(count + 2) - 1));
        }
        if (kind == 1 && count > 1) {
            return inner("TryCatch", children(size - 1, count, brief));
        }
        if (kind < 3) {
            std::vector<const char*> cases(static_cast<std::size_t>(std::max(1, count - below(2))));
            std::ranges::generate(cases, [this] { return pick({"0", "1", "2", R"("{k}")"}); });
            return inner("Switch", children(size - 1, count, brief),
                         fmt::format(R"({{"value": "{}", "cases": [{}]}})",
                                     pick({"{n}", "{m}", "{unit.level}", "{2 // n}"}),
                                     fmt::join(cases, ", ")));
        }
        return inner(pick({"AsyncSequence", "AsyncSelector"}), children(size - 1, count, brief));
    }

    Json gate(Json::Array child, bool brief) {
        const int kind = below(brief ? 4 : 5);
        if (kind == 0) {
            return inner(
                "RunOnce", std::move(child),
                fmt::format(R"({{"afterward": "{}"}})", pick({"same", "success", "failure"})));
        }
        if (kind == 4) {
            return inner(
                "Delay", std::move(child),
                fmt::format(R"({{"seconds": {}}})", pick({"0", "0.1", "0.3", R"("{m / 5}")"})));
        }
        const char* test =
            pick({"n < 2", "not on", "m < 2", "unit.level > 0", "True", "since('bell') < 0.3"});
        const char* otherwise = pick({"success", "failure"});
        return inner("Precondition", std::move(child),
                     fmt::format(R"({{"test": "{}", "otherwise": "{}", "every_tick": {}}})", test,
                                 otherwise, chance(2)));
    }

    Json weightedRandom(int size, int count, bool brief) {
        std::vector<const char*> weights(static_cast<std::size_t>(count));
        std::ranges::generate(weights, [this] {
            return pick(
                {"1", "1", "2", "3", "0.5", "0", R"("{n}")", R"("{unit.level}")", R"("{k - n}")"});
        });
        const std::string args =
            chance(3) ? "{}" : fmt::format(R"({{"weights": [{}]}})", fmt::join(weights, ", "));
        return inner("WeightedRandom", children(size - 1, count, brief), args);
    }

    Json decorator(int size, bool brief) {
        const int kind = below(brief ? 6 : 13);
        Json::Array child{node(size - 1, brief)};
        if (chance(4)) {
            return gate(std::move(child), brief);
        }
        if (kind < 3) {
            return inner(pick({"Inverter", "ForceSuccess", "ForceFailure"}), std::move(child));
        }
        if (kind < 6) {
            const char* seconds = pick({"0", "0.2", "0.5", "1.1", R"("{n / 5}")", R"("{m - 1}")"});
            return inner(pick({"Timeout", "Cooldown", "Hold"}), std::move(child),
                         fmt::format(R"({{"seconds": {}}})", seconds));
        }
        if (kind < 8) {
            const char* items = pick({"[]", "[1]", "[2, 0]", "[0, 1, 3]", R"(["{n}", "{m}"])",
                                      R"("{None if on else [k, 2, n]}")"});
            return inner(
                "ForEach", std::move(child),
                fmt::format(R"({{"variable": "{}", "items": {}}})", pick({"n", "m"}), items));
        }
        if (kind < 12) {
            const char* times = pick({"0", "1", "2", "2", "3", "3", "null", R"("{k}")", R"("{m}")",
                                      R"("{4 / n}")", R"("{floor(n) - 1}")"});
            return inner(pick({"Repeat", "Retry"}), std::move(child),
                         fmt::format(R"({{"times": {}}})", times));
        }
        return inner(pick({"Forever", "KeepRunningUntilFailure"}), std::move(child));
    }

    Json anyLeaf(bool brief) {
        const int kind = below(brief ? 28 : 66);
        if (kind < 13) {
            return condition();
        }
        if (kind < 28) {
            return instantAction();
        }
        if (kind < 33 && subtrees_ > 0) {
            const int file = below(subtrees_);
            const char* input = pick({"2", R"("{n}")", R"("{m + 1}")"});
            return leaf(
                "Subtree",
                fmt::format(
                    R"({{"file": "sub{}.tree.json", "inputs": {{"k": {}}}, "outputs": {}}})", file,
                    input, pick({"{}", R"({"n": "m"})", R"({"n": "n"})"})));
        }
        if (kind == 33 && chance(2)) {
            return leaf("Goal", "{}");
        }
        if (kind == 34 || kind == 35) {
            return leaf("Scripted", fmt::format(R"({{"returns": "{}"}})",
                                                pick({"R", "S", "RS", "SF", "RRF", "FSR"})));
        }
        if (kind > 35 && kind < 41) {
            const char* test = pick(
                {"n < 2", "on or unit.level == 2", "{m < 2}", "unit.level == 1", "True", "k != n"});
            return leaf("WaitUntil",
                        fmt::format(R"({{"test": "{}"}})",
                                    chance(3) ? pick({"since('bell') < 0.2", "since('bell') > 0.4"})
                                              : test));
        }
        return lastingAction();
    }

    static Json asking(const char* test) {
        return leaf("Condition", fmt::format(R"({{"test": "{}"}})", test));
    }

    /// Its answer changes while the tree runs, whatever the tree does.
    Json worldCondition() {
        if (chance(6)) {
            return leaf("HappenedWithin", R"({"event": "bell", "seconds": 0.2})",
                        pick({"{}", "{}", R"({"subject": "peer"})"}));
        }
        if (chance(8)) {
            return asking(pick({"since('bell') < 0.3", "since('bell') >= 0.3"}));
        }
        if (chance(4)) {
            return asking("unit.level > 0");
        }
        if (polls_ && !chance(4)) {
            return asking(pick({"floor(time * 2) % 3 == 0", "time % 2 < 1.2", "peer.x < 5"}));
        }
        return leaf("HasMessage", fmt::format(R"({{"message": "{}"}})", pick({"ping", "pong"})));
    }

    Json condition() {
        return chance(3) ? worldCondition()
                         : asking(pick({"n < 2", "n % 2 == 0", "on", "not on", "m is None", "m < 2",
                                        "k < 2", "1 / n < 1", "event.v > 0", "True"}));
    }

    Json instantAction() {
        switch (below(14)) {
        case 12: return leaf("RaiseEvent", R"({"event": "bell"})");
        case 13: return leaf("SetUnitVariable", R"({"variable": "level", "value": "{n}"})");
        case 0: return leaf("Chance", R"({"probability": 0.6})");
        case 1: return leaf("TakeMessage", R"({"message": "ping"})", pick({"{}", R"({"v": "m"})"}));
        case 2: return leaf("SendMessage", R"({"to": "A", "message": "pong", "lasts": 0.3})");
        case 3:
        case 4:
        case 5:
            return leaf("Log", fmt::format(R"({{"message": "{}"}})",
                                           pick({"{n} {k} {on}", "{m}", "{6 / n}", "here"})));
        default:
            return leaf("Set", pick({R"({"variable": "n", "value": "{(n + 1) % 4}"})",
                                     R"({"variable": "n", "value": "{(n + k) % 3}"})",
                                     R"({"variable": "on", "value": "{not on}"})",
                                     R"({"variable": "on", "value": true})",
                                     R"({"variable": "m", "value": "{n}"})",
                                     R"({"variable": "m", "value": null})",
                                     R"({"variable": "k", "value": "{m}"})"}));
        }
    }

    Json lastingAction() {
        const int kind = below(12);
        if (kind < 2) {
            const char* args = pick({R"({"message": "ping"})", R"({"message": "pong"})"});
            return leaf("WaitForMessage", args, pick({"{}", R"({"v": "m"})"}));
        }
        if (kind < 5 && moves_) {
            return leaf("MoveTo", pick({R"({"target": [0, 1.5]})", R"({"target": [1, 0]})"}));
        }
        if (kind == 6) {
            return leaf("WaitForEvent",
                        pick({R"({"event": "bell"})", R"({"event": "bell", "within": 0.2})"}),
                        pick({"{}", R"({"subject": "peer"})"}));
        }
        if (kind == 5 && subtrees_ == subtreeCount) {
            return leaf(pick({"GiveBehavior", "GiveBehaviorAndWait"}),
                        R"({"file": "sub1.tree.json", "to": "C", "inputs": {"k": "{n}"}})");
        }
        return leaf("Wait", fmt::format(R"({{"seconds": {}}})",
                                        pick({"0.1", "0.2", "0.3", "0.5", "0.7", "1",
                                              R"("{m / 5}")", R"("{(n - 1) / 5}")"})));
    }

private:
    RandomStream random_;
    std::uint64_t draws_ = 0;
    int subtrees_ = 0; ///< How many there are so far.
    bool polls_ = false;
    bool moves_ = false;
};

} // namespace sandtable
