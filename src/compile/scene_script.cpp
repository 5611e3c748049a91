#include "compile/scene_script.h"

#include "compile/call_compiler.h"
#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Reports a value that is no object, and keys that are not `known`. A key that is far from every
/// known one may be from a later release, and is only a warning.
bool checkKeys(const Json& entry, std::string_view what, std::span<const std::string> known,
               const Location& where, Diagnostics& diagnostics) {
    if (!entry.isObject()) {
        diagnostics.error(CallCompiler::locate(where, entry.at),
                          fmt::format("{} must be an object, not {}", what, entry.kindName()),
                          fmt::format("its keys are {}", fmt::join(known, ", ")));
        return false;
    }
    for (const Json::Member& member : entry.members()) {
        if (std::ranges::find(known, member.key) == known.end()) {
            const std::string hint = didYouMean(member.key, known);
            diagnostics.add({hint.empty() ? Severity::Warning : Severity::Error,
                             CallCompiler::locate(where, member.at),
                             fmt::format("{} has no key '{}'", what, member.key), hint});
        }
    }
    return true;
}

/// A test of the whole scene, which no entity makes.
std::optional<Expression> compileSceneTest(Linker& linker, const Path& file, const Json& source) {
    auto test = CallCompiler(linker, file, {})
                    .compile(source, {TypeKind::Bool}, Expression::Braces::Optional, "");
    if (!test) {
        return test;
    }
    for (const std::size_t index : test->uses().builtins) {
        const Builtin& builtin = linker.catalog().builtins()[index];
        if (builtin.needsBehavior) {
            linker.diagnostics().error(
                {displayPath(file), source.at},
                fmt::format("'{}' has a meaning only in a behavior", builtin.signature.name),
                "name the object in quotes instead");
        }
    }
    return test;
}

std::optional<Expectation> compileExpectation(Linker& linker, const Path& file, const Json& entry) {
    static const std::vector<std::string> keys{"eventually", "always", "never",
                                               "name",       "within", "comment"};
    Diagnostics& diagnostics = linker.diagnostics();
    Expectation expectation{.name = entry["name"].string(), .where = {displayPath(file), entry.at}};
    if (!checkKeys(entry, "an expectation", keys, expectation.where, diagnostics)) {
        return std::nullopt;
    }

    const auto kinds = std::span(keys).first(3);
    const auto isGiven = [&entry](const std::string& key) { return entry.find(key) != nullptr; };
    if (std::ranges::count_if(kinds, isGiven) != 1) {
        diagnostics.error(expectation.where,
                          "an expectation needs exactly one of 'eventually', 'always' and 'never'");
        return std::nullopt;
    }
    const auto kind = std::ranges::find_if(kinds, isGiven);
    expectation.kind = static_cast<Expectation::Kind>(kind - kinds.begin());
    const Json& source = entry[*kind];
    expectation.source = source.isString() ? source.string() : formatJsonLine(source);
    if (expectation.name.empty()) {
        expectation.name = fmt::format("{} {}", *kind, expectation.source);
    }

    if (const Json* within = entry.find("within")) {
        if (!within->isNumber() || within->number() < 0) {
            diagnostics.error(CallCompiler::locate(expectation.where, within->at),
                              "'within' must be a number of seconds, without quotes");
        }
        expectation.within = within->number();
    }
    const auto test = compileSceneTest(linker, file, source);
    expectation.test = test.value_or(Expression());
    return expectation;
}

} // namespace

std::optional<OpeningBehavior> compileOpeningBehavior(Linker& linker, const BehaviorEntry& raw) {
    const Json& entry = raw.entry;
    const auto at = [&](const Json& value) { return CallCompiler::locate(raw.where, value.at); };
    const auto file = linker.resolveBehavior(entry["file"].string(), raw.holder, at(entry["file"]));
    if (!file) {
        return std::nullopt;
    }

    CallCompiler compiler(linker, raw.holder, {});
    OpeningBehavior behavior{raw.object, linker.require(*file),
                             static_cast<int>(entry["priority"].number()),
                             compiler.compileInputs(entry["args"], *file, at(entry)), at(entry)};
    compiler.requireInputs(*file, behavior.inputs, at(entry));
    return behavior;
}

std::vector<Expectation> compileExpectations(Linker& linker, const Path& file,
                                             const std::string& variant) {
    const Json& settings = linker.project().find<Scene>(file)->settings;
    std::vector<Expectation> expectations;
    for (const Json* list : {&settings["expect"], &settings["variants"][variant]["expect"]}) {
        if (!list->isNull() && !list->isArray()) {
            linker.diagnostics().error(
                {displayPath(file), list->at},
                fmt::format("'expect' must be a list, not {}", list->kindName()));
        }
        for (const Json& entry : list->items()) {
            if (auto expectation = compileExpectation(linker, file, entry)) {
                expectations.push_back(std::move(*expectation));
            }
        }
    }
    return expectations;
}

std::optional<Expression> compileEndCondition(Linker& linker, const Path& file) {
    const Json& end = linker.project().find<Scene>(file)->settings["end"];
    return end.isNull() ? std::nullopt : compileSceneTest(linker, file, end);
}

} // namespace sandtable
