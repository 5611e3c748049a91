#include "compile/scene_script.h"

#include "compile/call_compiler.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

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
            const Hint hint = didYouMean(member.key, known);
            diagnostics.add({hint.empty() ? Severity::Warning : Severity::Error,
                             CallCompiler::locate(where, member.at),
                             fmt::format("{} has no key '{}'", what, member.key), hint});
        }
    }
    return true;
}

std::optional<Expression> compileSceneTest(Linker& linker, const Path& file, const Json& source,
                                           std::span<const Signature> builtins, Type wanted) {
    CallCompiler compiler(linker, file, {});
    if (!builtins.empty()) {
        compiler.offer(builtins);
    }
    auto test = compiler.compile(source, wanted, Expression::Braces::Optional, "");
    if (!test) {
        return test;
    }
    const std::span<const Builtin> known = linker.catalog().builtins();
    for (const std::size_t index : test->uses().builtins) {
        if (index < known.size() && known[index].needsBehavior) {
            linker.diagnostics().error(
                {displayPath(file), source.at},
                fmt::format("'{}' has a meaning only in a behavior", known[index].signature.name),
                "name the object in quotes instead");
        }
    }
    return test;
}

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

std::optional<Expression> compileEndCondition(Linker& linker, const Path& file) {
    const Json& end = linker.project().find<Scene>(file)->settings["end"];
    return end.isNull() ? std::nullopt : compileSceneTest(linker, file, end);
}

} // namespace sandtable
