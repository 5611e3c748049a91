#include "compile/expectation_names.h"

#include "compile/event_functions.h"
#include "compile/tree_program.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

bool isAmong(std::span<const std::string> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

Hint hintAmongEvents(const std::string& typed) {
    // The events that trees notice, and that the log has by another name or not at all.
    static const std::map<std::string, std::string> inTheLog{
        {"enemy_detected", "'detected'"},
        {"contact_reported", "'message_received', with 'message', 'contact_report'"},
        {"shot_heard", "'shot', whose entity is the shooter"},
        {"blast_heard", "'detonation', whose entity is the source"},
        {"steps_heard", "no steps: let the tree write a 'log'"},
        {"under_fire", "'shot', whose entity is the shooter and which has a 'target'"},
        {"wounded", "'damaged'"},
        {"shelled", "'detonation', whose entity is the source"},
        {"out_of_ammunition", "only each 'shot', which you can count"},
        {"casualty", "'death', whose entity is the dead"},
        {"vehicle_lost", "'death', whose entity is the vehicle"},
        {"fire_mission_began", "'fire_mission', with 'stage', 'firing'"},
        {"fire_mission_ended", "'fire_mission', with 'stage', 'complete'"}};
    if (const auto logged = inTheLog.find(typed); logged != inTheLog.end()) {
        return fmt::format(
            "'{}' is an event that trees notice; expectations read the log, which has {}", typed,
            logged->second);
    }
    return didYouMean(typed, eventKindNames())
        .orElse(fmt::format("for one that a tree raises, write 'raised', 'name', "
                            "'{}'; the others are {}",
                            typed, fmt::join(eventKindNames(), ", ")));
}

/// What the behaviors of a scene are called, the nodes in them, and what they and the cues tell of.
struct NamesInScene {
    explicit NamesInScene(const Setup& setup) {
        for (const NodeType& type : setup.catalog->types()) {
            (type.kind == NodeKind::Lasting ? actions : others).push_back(type.type);
        }
        for (const Program& program : setup.programs->all) {
            behaviors.push_back(program.name.string());
            for (const ProgramNode& node : program.nodes) {
                others.push_back(node.label->node.string());
            }
            std::ranges::for_each(program.calls, [this](const Call* call) { add(*call); });
        }
        std::ranges::for_each(setup.cues, [this](const Cue& cue) { add(cue); });
    }

    void add(const Cue& cue) {
        cues.push_back(cue.name.string());
        for (const CueStep& step : cue.steps) {
            if (step.kind == CueStep::Kind::Raise) {
                raised.push_back(step.name.string());
            }
        }
    }

    void add(const Call& call) {
        const bool lasts = call.type->kind == NodeKind::Lasting;
        (lasts ? actions : others).push_back(call.label.node.string());
        const auto textOf = [&call](std::string_view argument) {
            const Value* given = call.argument(argument).value.constant();
            return given != nullptr && given->isText() ? given->text().string() : "";
        };
        for (const Parameter& parameter : call.type->parameters) {
            if (parameter.names == Referent::RaisedEvent) {
                raised.push_back(textOf(parameter.name));
            }
        }
        if (call.type->type == "SendMessage") {
            messages.push_back(textOf("message"));
        } else if (call.type->type == "SetUnitVariable") {
            const std::string name = textOf("variable"); // It begins with its level.
            variables.push_back(name.substr(name.find('.') + 1));
        }
    }

    std::vector<std::string> actions; ///< The lasting ones, by name and by type.
    std::vector<std::string> others;
    std::vector<std::string> behaviors;
    std::vector<std::string> cues;
    std::vector<std::string> variables; ///< The shared ones that are written.
    // In these two, an empty name stands for one that is computed, and so may be any.
    std::vector<std::string> raised;
    std::vector<std::string> messages{"contact_report"};
};

/// Whether the value is of the type of that detail, so that it could ever match.
bool canBeDetail(std::string_view key, const Value& value) {
    if (value.isList()) {
        return std::ranges::all_of(value.items(),
                                   [key](const Value& item) { return canBeDetail(key, item); });
    }
    if (key == "value" || key == "mission") {
        return true;
    }
    if (key == "hit") {
        return value == Value(true) || value == Value(false);
    }
    const bool isMeasure = key == "range" || key == "damage" || key == "health";
    return isMeasure ? value.isNumber() : value.isText() || value.isObject();
}

class ExpectationNameCheck {
public:
    ExpectationNameCheck(const Setup& setup, Diagnostics& diagnostics)
        : setup_(setup), diagnostics_(diagnostics), names_(setup) {}

    void check(const Expectation& expectation) {
        where_ = expectation.where;
        for (const SceneTest& test : {expectation.test, expectation.after.value_or(SceneTest()),
                                      expectation.until.value_or(SceneTest())}) {
            check(test.expression.code().root);
        }
        for (const ExpectedStep& step : expectation.steps) {
            check(step.test.expression.code().root);
        }
    }

private:
    void check(const Term& term) {
        std::ranges::for_each(term.operands, [this](const Term& operand) { check(operand); });
        if (const auto question = eventQuestionIn(term, *setup_.catalog)) {
            checkQuestion(*question);
        } else if (term.op == Op::Builtin && term.operands.size() == 2) {
            const std::optional<std::string> name = fixedTextOf(term.operands[1]);
            if (name && term.name == "doing") {
                checkNode(*name, names_.actions);
            } else if (name && (term.name == "running" || term.name == "completed")) {
                warnUnlessAmong("behavior", *name, names_.behaviors);
            }
        }
    }

    std::optional<std::string> requireFixed(const Term& term) {
        std::optional<std::string> text = fixedTextOf(term);
        if (!text) {
            diagnostics_.error(where_,
                               fmt::format("expected a name in quotes, not {}", term.source));
        }
        return text;
    }

    void checkQuestion(const EventQuestion& question) {
        const std::optional<std::string> name = requireFixed(*question.name);
        if (!name) {
            return;
        }
        if (question.isAboutNode()) {
            if (question.function != EventFunction::Started ||
                actionsUnder(*setup_.programs, *name).empty()) {
                std::vector<std::string> known = names_.actions;
                known.insert(known.end(), names_.behaviors.begin(), names_.behaviors.end());
                checkNode(*name, known);
            }
        } else if (const std::optional<EventKind> kind = findEventKind(*name)) {
            for (const EventQuestion::Filter& filter : question.filters) {
                checkFilter(*kind, filter);
            }
        } else {
            diagnostics_.error(where_, fmt::format("no event '{}'", *name), hintAmongEvents(*name));
        }
    }

    /// A translation has other nodes than its tree, for which the names were written.
    void checkNode(const std::string& name, std::vector<std::string> known) {
        if (isAmong(known, name) || !setup_.substitutes.empty()) {
            return;
        }
        if (isAmong(names_.others, name)) {
            diagnostics_.warning(where_, fmt::format("'{}' is not a lasting action", name),
                                 "name one that takes time; only started() can ask about a branch");
            return;
        }
        known.insert(known.end(), names_.others.begin(), names_.others.end());
        warnUnlessAmong("node", name, known);
    }

    void warnUnlessAmong(std::string_view noun, const std::string& name,
                         std::span<const std::string> known) {
        if (!isAmong(known, name)) {
            diagnostics_.warning(
                where_,
                fmt::format("{} has no {} '{}'", setup_.file.filename().string(), noun, name),
                didYouMean(name, known));
        }
    }

    void checkFilter(EventKind kind, const EventQuestion::Filter& filter) {
        const std::optional<std::string> key = requireFixed(*filter.key);
        const std::vector<std::string> keys = detailKeysOf(kind);
        if (key && !isAmong(keys, *key)) {
            diagnostics_.error(where_,
                               fmt::format("a '{}' event has no detail '{}'", toString(kind), *key),
                               hintToChoose(*key, keys));
        } else if (const auto& known = filter.value->known;
                   key && known && !canBeDetail(*key, *known)) {
            diagnostics_.error(
                where_, fmt::format("an event's '{}' is never {}", *key, filter.value->source),
                *key == "hit" ? "write True or False, without quotes" : "");
        } else if (const auto value = fixedTextOf(*filter.value); key && value) {
            checkDetail(kind, *key, *value);
        }
    }

    void checkDetail(EventKind kind, const std::string& key, const std::string& value) {
        static const std::map<std::string, std::vector<std::string>> choices{
            {"stage", {"called", "firing", "ceased", "complete", "refused"}},
            {"result", {"success", "failure"}},
            {"side", {sideNames().begin(), sideNames().end()}}};
        static const std::vector<std::string> objectKeys{"target",   "by",    "from",    "to",
                                                         "observer", "firer", "vehicle", "unit",
                                                         "line",     "area",  "net"};
        const Scenario& scenario = *setup_.scenario;
        std::vector<std::string> known;
        if (const auto choice = choices.find(key); choice != choices.end()) {
            if (!isAmong(choice->second, value)) {
                diagnostics_.error(where_, fmt::format("no {} '{}'", key, value),
                                   hintToChoose(value, choice->second));
            }
        } else if (key == "behavior") {
            warnUnlessAmong("behavior", value, names_.behaviors);
        } else if (key == "node" || key == "task" || kind == EventKind::ActionSuspended) {
            known = names_.actions;
            known.insert(known.end(), names_.others.begin(), names_.others.end());
            checkNode(value, known);
        } else if (key == "name" && kind == EventKind::Cue) {
            warnUnlessAmong("cue", value, names_.cues);
        } else if (key == "name" && !isAmong(names_.raised, "")) {
            warnUnlessAmong("raised event", value, names_.raised);
        } else if (key == "variable") {
            warnUnlessAmong("writer of the shared variable", value, names_.variables);
        } else if (key == "message" && toString(kind).starts_with("message_") &&
                   !isAmong(names_.messages, "")) {
            warnUnlessAmong("sender of the message", value, names_.messages);
        } else if (key == "weapon") {
            std::ranges::transform(scenario.weapons, std::back_inserter(known), &Weapon::name);
            warnUnlessAmong("weapon", value, known);
        } else if (isAmong(objectKeys, key) && !scenario.find(value)) {
            std::ranges::transform(scenario.objects, std::back_inserter(known), &Object::name);
            diagnostics_.error(
                where_,
                fmt::format("{} has no object '{}'", setup_.file.filename().string(), value),
                didYouMean(value, known), {Missing::Kind::Object, value});
        }
    }

    const Setup& setup_;
    Diagnostics& diagnostics_;
    NamesInScene names_;
    Location where_;
};

} // namespace

void checkNamesIn(const Expectation& expectation, const Setup& setup, Diagnostics& diagnostics) {
    ExpectationNameCheck(setup, diagnostics).check(expectation);
}

void checkExpectationNames(const Setup& setup, Diagnostics& diagnostics) {
    ExpectationNameCheck names(setup, diagnostics);
    for (const Expectation& expectation : setup.expectations) {
        names.check(expectation);
    }
}

std::vector<std::string> doubtsAbout(const Expectation& expectation, const Setup& setup) {
    Diagnostics found;
    ExpectationNameCheck(setup, found).check(expectation);
    std::vector<std::string> doubts;
    doubts.reserve(found.all().size());
    for (const Diagnostic& doubt : found.all()) {
        doubts.push_back(withHint(doubt.message, doubt.hint));
    }
    return doubts;
}

std::vector<NodeLabel> actionsUnder(const Programs& programs, std::string_view name) {
    std::vector<NodeLabel> labels;
    for (const Program& program : programs.all) {
        const auto* tree = program.as<TreeProgram>();
        std::size_t branchEnd = 0;
        for (std::size_t node = 0; tree != nullptr && node < tree->nodes.size(); ++node) {
            if (tree->calls[node].label.node.view() == name) {
                branchEnd = std::max<std::size_t>(branchEnd, tree->nodes[node].end);
            }
            if (node < branchEnd && tree->nodes[node].lasting) {
                labels.push_back(tree->calls[node].label);
            }
        }
    }
    return labels;
}

} // namespace sandtable
