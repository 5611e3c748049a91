#include "cli/commands.h"
#include "cli/inputs.h"
#include "transfer/export.h"

namespace sandtable::cli {

Exit exportTree(const ExportOptions& options, Console& console) {
    Diagnostics diagnostics;
    std::optional<Export> prepared;
    if (const auto tree = load(options.tree, diagnostics)) {
        if (tree->project.find<Tree>(tree->file) == nullptr) {
            const bool isScene = tree->project.find<Scene>(tree->file) != nullptr;
            diagnostics.error(
                {displayPath(tree->file), {1, 1}}, "this is not a behavior tree",
                isScene ? "export each *.tree.json that the scene's 'behaviors' name; 'sandtable "
                          "verify' takes the scene, and compares its trees with their HTNs"
                        : "name a *.tree.json file");
        } else {
            prepared = prepareExport(tree->project, tree->file, *standardCatalog(), options.to,
                                     diagnostics);
        }
    }
    const bool written =
        prepared && !diagnostics.hasErrors() && writeExport(*prepared, options.to, diagnostics);
    console.report(diagnostics);
    if (!written) {
        return Exit::BadInput;
    }
    for (const Export::File& file : prepared->files) {
        console.print(displayPath(Path(options.to) / file.name) + '\n');
    }
    return Exit::Success;
}

} // namespace sandtable::cli
