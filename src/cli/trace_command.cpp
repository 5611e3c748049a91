#include "cli/commands.h"
#include "cli/inputs.h"
#include "core/json_text.h"
#include "interop/btcpp/import.h"
#include "model/document.h"

namespace sandtable::cli {
namespace {

/// BehaviorTree.CPP XML is read as an import would, with nothing written.
std::optional<btcpp::ImportedTrees> treesToTrace(const Path& file, Diagnostics& diagnostics) {
    if (isDocumentPath(file) || file.extension() == ".json") {
        std::optional<Loaded> loaded = load(file, diagnostics);
        return loaded
                   ? std::optional(btcpp::ImportedTrees{std::move(loaded->project), loaded->file})
                   : std::nullopt;
    }
    Project project = Project::around(file);
    project.loadTasks();
    return btcpp::readTrees({&file, 1}, normalPath(file).parent_path(), std::move(project),
                            *standardCatalog(), diagnostics);
}

Json inputsFrom(std::span<const std::string> settings, Diagnostics& diagnostics) {
    Json inputs;
    for (const std::string& setting : settings) {
        const std::size_t sign = setting.find('=');
        if (sign == std::string::npos) {
            diagnostics.error({"--set " + setting}, "expected INPUT=VALUE");
            continue;
        }
        Diagnostics isText;
        const std::string value = setting.substr(sign + 1);
        inputs.set(setting.substr(0, sign), parseJson(value, {}, isText).value_or(value));
    }
    return inputs;
}

} // namespace

Exit trace(const TraceOptions& options, Console& console) {
    Diagnostics diagnostics;
    TraceRequest request = options.request;
    request.inputs = inputsFrom(options.settings, diagnostics);
    const std::optional<btcpp::ImportedTrees> trees = treesToTrace(options.tree, diagnostics);
    if (trees && trees->project.find<Tree>(trees->main) == nullptr) {
        diagnostics.error({options.tree}, "it holds no tree");
    }
    if (const Tree* tree = trees ? trees->project.find<Tree>(trees->main) : nullptr) {
        for (const Variable& variable : tree->variables) {
            if (variable.input && variable.initial.isNull() &&
                request.inputs.find(variable.name) == nullptr) {
                diagnostics.warning(
                    {options.tree},
                    fmt::format("the input '{}' has no value, so a node that needs it fails",
                                variable.name),
                    fmt::format("give it one with --set {}=VALUE", variable.name));
            }
        }
    }
    if (!console.report(diagnostics) || !trees) {
        return Exit::BadInput;
    }
    Diagnostics problems;
    const auto print = [&console](const Json& line) {
        console.print(formatJsonLine(line) + '\n');
        return !console.interrupted();
    };
    traceTree(trees->project, trees->main, standardCatalog(), request, print, problems);
    Diagnostics placed;
    for (const Diagnostic& problem : problems.all()) {
        if (problem.severity == Severity::Error) {
            placed.add(trees->atSource(problem));
        }
    }
    if (!console.report(placed)) {
        return Exit::BadInput;
    }
    return console.interrupted() ? console.giveUp() : Exit::Success;
}

} // namespace sandtable::cli
