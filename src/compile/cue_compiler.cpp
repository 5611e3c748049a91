#include "compile/cue_compiler.h"

#include "compile/call_compiler.h"
#include "compile/cue_list.h"
#include "compile/live_properties.h"
#include "compile/object_properties.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

const std::vector<std::vector<std::string>>& cueStepKeys() {
    static const std::vector<std::vector<std::string>> keys{
        {"spawn", "at"},
        {"remove"},
        {"kill"},
        {"order", "file", "args", "priority", "in_unit"},
        {"stop", "behavior"},
        {"set"},
        {"send", "to", "from", "data"},
        {"raise", "to", "about", "at"},
        {"command"}};
    return keys;
}

std::span<const ObjectProperty> cueSettings() {
    constexpr Seconds week = 604'800;
    static const std::vector<ObjectProperty> table{
        {.name = "active", .type = PropertyType::Flag},
        {.name = "at", .range = {0, week, "s"}},
        {.name = "after", .range = {0, week, "s"}},
        {.name = "every", .range = {0.001, week, "s"}},
        {.name = "times", .range = {.least = 1, .most = 1'000'000, .whole = true}},
        {.name = "in_unit", .type = PropertyType::Choice, .choices = {"commander", "everyone"}},
        behaviorPriority()};
    return table;
}

namespace {

bool holdsExpression(const Json& value) {
    return value.string().starts_with('{') || std::ranges::any_of(value.items(), holdsExpression);
}

class CueCompiler {
public:
    CueCompiler(Linker& linker, const Setup& setup, const PlacedValue& raw)
        : linker_(linker), setup_(setup), raw_(raw), calls_(linker, setup.file, {}) {}

    Cue compile() {
        const Json& entry = raw_.value;
        if (!checkKeys(entry, "a cue",
                       {"name", "at", "when", "after", "every", "times", "active", "do"})) {
            return {};
        }
        Cue cue{.name = requiredText(entry, "a cue", "name"),
                .active = setting(entry, "active") != Json(false),
                .at = setting(entry, "at").number(),
                .after = setting(entry, "after").number()};
        if (!entry["when"].isNull()) {
            cue.when = expression(entry["when"], {TypeKind::Bool}, Expression::Braces::Optional);
        } else if (entry["at"].isNull()) {
            fail(entry, "a cue needs 'at', 'when' or both",
                 "'at' is a time in seconds, and 'when' a condition");
        }
        if (const Json every = setting(entry, "every"); !every.isNull()) {
            cue.every = every.number();
        }
        if (const Json times = setting(entry, "times"); !times.isNull()) {
            cue.times = static_cast<int>(times.number());
        } else if (!cue.every) {
            cue.times = 1;
        }
        if (cue.times > 1 && !cue.every && !cue.when) {
            fail(entry["times"], "a cue that comes more than once needs 'every' or 'when'");
        }
        cue.steps = compileSteps(entry["do"]);
        return cue;
    }

private:
    void fail(const Json& part, std::string message, Hint hint = {}) {
        linker_.diagnostics().error(raw_.placeOf(part), std::move(message), std::move(hint));
    }

    bool checkKeys(const Json& entry, std::string_view what, std::vector<std::string> known) {
        const std::string all = fmt::format("its keys are {}", fmt::join(known, ", "));
        if (!entry.isObject()) {
            fail(entry, fmt::format("{} must be an object, not {}", what, entry.kindName()), all);
            return false;
        }
        known.emplace_back("comment");
        for (const Json::Member& member : entry.members()) {
            if (std::ranges::count(known, member.key) == 0 && !member.key.starts_with("x-")) {
                linker_.diagnostics().error(CallCompiler::locate(raw_.where, member.at),
                                            fmt::format("{} has no key '{}'", what, member.key),
                                            didYouMean(member.key, known).orElse(all));
            }
        }
        return true;
    }

    /// Null if it is absent or unsound.
    Json setting(const Json& entry, std::string_view key) {
        const Json& value = entry[key];
        return !value.isNull() && checkProperty(*findProperty(cueSettings(), key), value,
                                                raw_.where, linker_.diagnostics())
                   ? value
                   : Json();
    }

    std::string requiredText(const Json& entry, std::string_view what, std::string_view key) {
        if (entry[key].string().empty()) {
            fail(entry[key].isNull() ? entry : entry[key],
                 fmt::format("{} needs '{}', as text", what, key));
        }
        return entry[key].string();
    }

    const Json& namedValues(const Json& entry, std::string_view key) {
        if (!entry[key].isNull() && !entry[key].isObject()) {
            fail(entry[key],
                 fmt::format("'{}' must be an object, not {}", key, entry[key].kindName()));
        }
        return entry[key];
    }

    Expression expression(const Json& source, Type wanted,
                          Expression::Braces braces = Expression::Braces::Required) {
        const Expression compiled =
            calls_.compile(source, wanted, braces, "").value_or(Expression());
        for (const std::size_t index : compiled.uses().builtins) {
            if (const Builtin& used = linker_.catalog().builtins()[index]; used.needsBehavior) {
                fail(source,
                     fmt::format("'{}' has a meaning only in a behavior", used.signature.name),
                     "name the object in quotes instead");
            }
        }
        return compiled;
    }

    std::vector<CueStep> compileSteps(const Json& list) {
        if (!list.isNull() && !list.isArray()) {
            fail(list, fmt::format("'do' must be a list of steps, not {}", list.kindName()));
        }
        if (list.items().size() > maxCueSteps) {
            fail(list, fmt::format("the cue has {} steps; the limit is {}", list.items().size(),
                                   maxCueSteps));
            return {};
        }
        std::vector<CueStep> steps;
        for (const Json& entry : list.items()) {
            if (const auto kind = kindOf(entry)) {
                steps.push_back(compileStep(*kind, entry));
            }
        }
        return steps;
    }

    std::optional<CueStep::Kind> kindOf(const Json& entry) {
        std::vector<std::string> verbs(cueStepKeys().size());
        std::ranges::transform(cueStepKeys(), verbs.begin(),
                               [](const auto& keys) { return keys.front(); });
        const auto isGiven = [&entry](const std::string& key) {
            return entry.find(key) != nullptr;
        };
        if (std::ranges::count_if(verbs, isGiven) != 1) {
            const bool lacksOne = !entry.members().empty() && std::ranges::none_of(verbs, isGiven);
            const Hint hint = lacksOne ? didYouMean(entry.members().front().key, verbs) : Hint();
            linker_.diagnostics().error(
                CallCompiler::locate(raw_.where,
                                     hint.empty() ? entry.at : entry.members().front().at),
                fmt::format("a step needs exactly one of {}", fmt::join(verbs, ", ")), hint);
            return std::nullopt;
        }
        return static_cast<CueStep::Kind>(std::ranges::find_if(verbs, isGiven) - verbs.begin());
    }

    CueStep compileStep(CueStep::Kind kind, const Json& entry) {
        using enum CueStep::Kind;
        const std::vector<std::string>& keys = cueStepKeys()[static_cast<std::size_t>(kind)];
        const std::string what = fmt::format("the step '{}'", keys.front());
        checkKeys(entry, what, keys);
        CueStep step{.kind = kind};
        if (kind == Set) {
            for (const Json::Member& change : namedValues(entry, "set").members()) {
                compileChange(change, step.changes);
            }
            return step;
        }
        if (kind == Command) {
            step.command = namedValues(entry, "command");
            requiredText(step.command.isNull() ? entry : step.command, "a command", "command");
            return step;
        }
        const bool tells = kind == Send || kind == Raise;
        const std::string whom = tells ? "to" : keys.front();
        if (entry[whom].isNull()) {
            fail(entry, fmt::format("{} needs an object or a list of them in '{}'", what, whom));
        }
        step.who = expression(entry[whom], {TypeKind::Group});
        step.place = expression(entry["at"], {TypeKind::Position});
        step.other = kind == Send ? expression(entry["from"], {TypeKind::Entity})
                                  : expression(entry["about"], {TypeKind::Place});
        if (tells || kind == Stop) {
            step.name = requiredText(entry, what, tells ? keys.front() : "behavior");
        }
        if (kind == Stop || kind == Raise) {
            linker_.noteSceneName({kind == Stop ? Referent::Behavior : Referent::RaisedEvent,
                                   step.name.string(), raw_.placeOf(entry)});
        }
        for (const Json::Member& field : namedValues(entry, "data").members()) {
            step.values.push_back({field.key, expression(field.value, {})});
        }
        if (kind == Order) {
            compileOrder(entry, step);
        }
        return step;
    }

    void compileOrder(const Json& entry, CueStep& step) {
        step.priority = static_cast<int>(setting(entry, "priority").number());
        step.toEveryone = setting(entry, "in_unit").string() == "everyone";
        const std::string reference = requiredText(entry, "the step 'order'", "file");
        if (reference.empty()) {
            return;
        }
        if (const auto file =
                linker_.resolveBehavior(reference, setup_.file, raw_.placeOf(entry["file"]))) {
            step.program = linker_.require(*file);
            step.values =
                calls_.compileInputs(namedValues(entry, "args"), *file, raw_.placeOf(entry));
            calls_.requireInputs(*file, step.values, raw_.placeOf(entry));
        }
    }

    void compileChange(const Json::Member& change, std::vector<CueStep::Change>& changes) {
        const Location where = CallCompiler::locate(raw_.where, change.at);
        Diagnostics& diagnostics = linker_.diagnostics();
        const std::optional<PropertyPath> path = parsePropertyPath(change.key);
        if (!path || path->steps.size() != 1) {
            diagnostics.error(where, fmt::format("'{}' does not name a property", change.key),
                              "write OBJECT.PROPERTY or scene.VARIABLE");
            return;
        }
        const std::string& name = path->steps.front();
        const ObjectId object = setup_.scenario->find(path->object);
        if (!object && path->object == "scene") {
            linker_.noteSceneName({Referent::SceneVariable, name, where});
            changes.push_back({{}, name, expression(change.value, {})});
            return;
        }
        if (!object) {
            linker_.noteSceneName({Referent::Object, path->object, where});
            return;
        }
        const ObjectKind kind = (*setup_.scenario)[object].kind;
        const ObjectProperty* property = findProperty(objectProperties(), name);
        const bool isPlace = name == "position";
        if (!isLiveProperty(name) ||
            (!property->appliesTo(kind) && (!isPlace || kind != ObjectKind::Unit))) {
            diagnostics.error(
                where, fmt::format("'{}' of {} cannot change during a run", name, path->object),
                fmt::format("these can, where an object has them: {}",
                            fmt::join(liveProperties, ", ")));
        } else if (holdsExpression(change.value) || (isPlace && change.value.isString()) ||
                   checkProperty(*property, change.value, where, diagnostics)) {
            const Type wanted = isPlace ? Type{TypeKind::Position} : Type{};
            changes.push_back({path->object, name, expression(change.value, wanted)});
        }
    }

    Linker& linker_;
    const Setup& setup_;
    const PlacedValue& raw_;
    CallCompiler calls_;
};

} // namespace

std::vector<Cue> compileCues(Linker& linker, const Setup& setup) {
    const std::vector<PlacedValue> entries =
        gatherCues(*linker.project().find<Scene>(setup.file), displayPath(setup.file),
                   setup.changes, linker.diagnostics());
    std::vector<Cue> cues;
    cues.reserve(entries.size());
    for (const PlacedValue& entry : entries) {
        Cue cue = CueCompiler(linker, setup, entry).compile();
        if (!cue.name.empty() && std::ranges::count(cues, cue.name, &Cue::name) > 0) {
            linker.diagnostics().error(entry.where,
                                       fmt::format("two cues are named '{}'", cue.name.view()));
        }
        cues.push_back(std::move(cue));
    }
    return cues;
}

void checkCueNames(const Linker& linker, std::span<const Cue> cues) {
    std::vector<std::string> names(cues.size());
    std::ranges::transform(cues, names.begin(), [](const Cue& cue) { return cue.name.string(); });
    for (const Linker::SceneName& use : linker.sceneNames()) {
        if (use.referent == Referent::Cue && std::ranges::count(names, use.name) == 0) {
            linker.diagnostics().warning(use.where,
                                         fmt::format("the director has no cue '{}'", use.name),
                                         didYouMean(use.name, names));
        }
    }
}

} // namespace sandtable
