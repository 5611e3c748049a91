#pragma once

#include "support/random_trees.h"

namespace sandtable {

/// Random trees in which half of the composites are state networks or choices. A has a profile
/// whose stress rises and falls.
class RandomChoices final : public RandomTrees {
public:
    using RandomTrees::RandomTrees;

private:
    std::string furnish(Sketch& sketch) override {
        for (const auto& [name, json] : files_) {
            sketch.file(name, formatJsonLine(json));
        }
        sketch.file("jumpy.human.json", R"({"format": "sandtable-human", "version": 1,
            "stress": {"nerves": {"per_second": -0.5, "on": {"bell": 0.7}}},
            "goals": {"calm": {"start": 0.5, "spread": 0.5}}})");
        return R"(, "profile": "jumpy.human.json")";
    }

    Json composite(int size, bool brief) override {
        const int count = std::min(size - 1, 1 + below(4));
        switch (below(16)) {
        case 0:
        case 1: return utility(size, count, brief);
        case 2: return fuzzy(size, count, brief);
        case 3: return learned(size, count, brief);
        case 4: return inner("Versions", options(size, count, brief, {"when"}));
        case 5:
        case 6:
        case 7: return brief ? RandomTrees::composite(size, brief) : network(size, count);
        default: return RandomTrees::composite(size, brief);
        }
    }

    const char* anyTest() {
        return pick({"n < 2", "on", "unit.level > 0", "unit.level == 1", "since('bell') < 0.2",
                     "m < 2", "time % 2 < 0.7", "True"});
    }

    Json anyScore() {
        return parsed(pick({"1", "0.5", "0", R"("{n}")", R"("{unit.level}")", R"("{m}")",
                            R"("{time % 1}")", R"("{1 / n}")"}));
    }

    static std::string nameAt(int rank) { return fmt::format("Way {}", rank); }

    /// Each has some of the `arguments`.
    Json::Array options(int size, int count, bool brief, const std::set<std::string>& arguments) {
        Json::Array made;
        for (Json& child : children(size - 1, count, brief)) {
            Json args = Json::Object{};
            for (const std::string& argument : arguments) {
                if (!chance(3)) {
                    args.set(argument, argument == "when"    ? Json(anyTest())
                                       : argument == "score" ? anyScore()
                                                             : Json::Object{{"calm", anyScore()}});
                }
            }
            if (!args.members().empty() || chance(2)) {
                child = inner("Option", {child}, formatJsonLine(args));
            }
            child.set("name", nameAt(static_cast<int>(made.size())));
            made.push_back(std::move(child));
        }
        return made;
    }

    Json utility(int size, int count, bool brief) {
        const char* args = pick({"{}", R"({"every": 0.1, "margin": 0})", R"({"weigh": 3})",
                                 R"({"every": 0.3, "weigh": "{n + 1}"})"});
        return inner("UtilitySelector", options(size, count, brief, {"when", "score", "serves"}),
                     args);
    }

    std::string addFile(const std::string& kind, Json json) {
        json.set("format", "sandtable-" + kind);
        json.set("version", 1);
        const std::string name = fmt::format("f{}.{}.json", files_.size(), kind);
        files_[name] = std::move(json);
        return name;
    }

    Json fuzzy(int size, int count, bool brief) {
        Json rules = parsed(R"({"terms": {"low": {"points": [[0, 1], [2, 0]]},
                                          "mid": {"points": [[0, 0], [1, 1], [3, 0.2]]}}})");
        Json courses;
        for (int rank = 0; rank < count; ++rank) {
            const char* rule = pick({"low(a)", "mid(b)", "not low(b) and mid(a)", "low(a) or 0.3"});
            const char* wishes = pick({"{}", R"({"m": 1})", R"({"m": 3, "k": 2})"});
            courses.set(nameAt(rank), Json::Object{{"rule", rule}, {"prefers", parsed(wishes)}});
        }
        rules.set("courses", std::move(courses));
        const std::string args = fmt::format(
            R"({{"file": "{}", "every": 0.2, "observes": {{"a": "{{{}}}", "b": "{{unit.level}}"}}}})",
            addFile("rules", std::move(rules)), pick({"m", "time % 2", "since('bell')"}));
        return inner("FuzzySelector", options(size, count, brief, {"when", "score"}), args);
    }

    Json learned(int size, int count, bool brief) {
        const std::string method = pick({"q_learning", "evolution", "weights"});
        Json policy = Json::Object{{"method", method}};
        Json args;
        Json actions;
        const auto numbers = [&] {
            Json made;
            for (int rank = 0; rank < count; ++rank) {
                made.set(nameAt(rank), below(4));
            }
            return made;
        };
        for (int rank = 0; rank < count; ++rank) {
            actions.push(nameAt(rank));
        }
        policy.set("actions", actions);
        if (method == "q_learning") {
            args.set("observes", parsed(R"({"level": "{unit.level}"})"));
            policy.set("observes", args["observes"]);
            policy.set("exploration", chance(2) ? 0 : 0.4);
            const auto row = [&](int level) {
                return Json::Object{{"when", Json::Object{{"level", level}}},
                                    {"values", numbers()}};
            };
            policy.set("table", Json::Array{row(0), row(1)});
        } else if (method == "evolution") {
            policy.set("sequence", Json::Array{nameAt(below(count)), nameAt(below(count)),
                                               nameAt(below(count))});
        } else {
            policy.set("weights", numbers());
        }
        args.set("file", addFile("policy", std::move(policy)));
        return inner("LearnedSelector",
                     options(size, count, brief,
                             method == "weights" ? std::set<std::string>{"when", "score"}
                                                 : std::set<std::string>{}),
                     formatJsonLine(args));
    }

    /// `from` is -1 for one from any state.
    Json transition(int from, int count) {
        Json args;
        const int to = below(count);
        if (chance(6)) {
            args.set("ends", pick({"success", "failure"}));
        } else {
            args.set("to", nameAt(to));
            args.set("interrupts", to != from && chance(3));
        }
        const bool waits = chance(from < 0 ? 5 : 2);
        if (waits) {
            args.set("after", pick({"success", "failure", "ending"}));
        }
        Json::Array tests;
        if (!waits && chance(2)) {
            tests.push_back(chance(4) ? instantAction() : worldCondition());
        } else if (!waits || chance(3)) {
            args.set("when", anyTest());
        }
        args.set("priority", below(3));
        return inner("Transition", std::move(tests), formatJsonLine(args));
    }

    Json network(int size, int count) {
        Json::Array parts;
        for (Json& body : children(size - 1, count, false)) {
            const auto rank = static_cast<int>(parts.size());
            Json::Array inside;
            if (!chance(8)) {
                inside.push_back(std::move(body));
            }
            for (int ways = below(4); ways > 0; --ways) {
                inside.push_back(transition(rank, count));
            }
            parts.push_back(inner("State", std::move(inside)));
            parts.back().set("name", nameAt(rank));
        }
        for (int ways = below(3); ways > 0; --ways) {
            parts.push_back(transition(-1, count));
        }
        return inner("States", std::move(parts));
    }

    std::map<std::string, Json> files_;
};

/// Every third has networks and choices.
inline Sketch randomBehavior(Seed seed) {
    return seed % 3 == 2 ? RandomChoices(seed).sketch() : RandomTrees(seed).sketch();
}

} // namespace sandtable
