#include "cli/commands.h"
#include "cli/refactor_commands.h"
#include "cli/syntax/command_table.h"
#include "cli/syntax/shared_options.h"

namespace sandtable::cli {
namespace {

void addSymbol(CLI::App& app, SymbolOptions& symbol) {
    app.add_option("FILE", symbol.file, "A tree, an HTN, a prefab or a scene")->required();
    app.add_option("NAME", symbol.name, "A variable or object of it, instead of the file");
    app.add_option("--project", symbol.project, "Look here, instead of in the file's project")
        ->type_name("DIR")
        ->check(CLI::ExistingDirectory);
    addJson(app, symbol.json);
}

void declareNew(CommandTable& commands) {
    auto [app, options] =
        commands.add("new", "Start a project, with a scene of bare ground and an empty tree",
                     "night_ambush", newProject);
    app.add_option("FOLDER", options.folder, "A new or empty folder")->required();
}

void declareCheck(CommandTable& commands) {
    auto [app, options] = commands.add("check", "Check files or folders, and list every problem",
                                       "scenes trees", check);
    app.add_option("PATH", options.paths, "A document, or a folder of them")->required();
    app.add_flag("--fix", options.fix,
                 "First correct names in the wrong case, and remove unused variables");
    addJson(app, options.json);
}

void declareFormat(CommandTable& commands) {
    auto [app, options] =
        commands.add("format", "Lay files out as the IDE saves them, and list those changed",
                     "scenes trees", formatFiles);
    app.add_option("PATH", options.paths, "A document, or a folder of them")->required();
    app.add_flag("--check", options.check, "Change nothing, and fail if any would change");
}

void declareDiff(CommandTable& commands) {
    auto [app, options] =
        commands.add("diff", "Say what changed between two versions of a tree",
                     "trees/go_to_store.tree.json trees/go_to_store_corrected.tree.json", diff);
    app.add_option("OLD", options.before, "The earlier version")->required();
    app.add_option("NEW", options.after, "The later version")->required();
    app.add_flag("--check", options.check, "Fail if they differ");
    addJson(app, options.json);
}

void declarePack(CommandTable& commands) {
    auto [app, options] =
        commands.add("pack", "Copy a project into one folder with every file that it uses",
                     "scenes/ambush.scene.json --to ambush", pack);
    app.add_option("PATH", options.source, "A project's folder, or one document")->required();
    app.add_option("--to", options.to, "A new or empty folder")
        ->type_name("DIR")
        ->check(notEmpty())
        ->required();
    addJson(app, options.json);
}

void declareUsages(CommandTable& commands) {
    auto [app, options] =
        commands.add("usages", "List where a variable, object, tree or prefab is used",
                     "trees/sentry.tree.json post", usages);
    addSymbol(app, options);
}

void declareRename(CommandTable& commands) {
    auto [app, options] =
        commands.add("rename", "Rename a variable, object, tree or prefab everywhere",
                     "scenes/patrol.scene.json Depot --to Armory", renameSymbol);
    addSymbol(app, options.symbol);
    app.add_option("--to", options.to, "The new name")->type_name("NAME")->required();
    app.add_flag("--only-this-scene", options.onlyThisScene,
                 "Leave other scenes alone, and the trees that they run too");
    app.add_flag("--dry-run", options.dryRun, "Change nothing, and list what would change");
    app.add_flag("--force", options.force, "Go ahead in spite of warnings");
}

void declareNodes(CommandTable& commands) {
    auto [app, options] = commands.add("nodes", "List the node types", "--json", nodes);
    app.add_option("PROJECT", options.project,
                   "Add the own tasks of this folder's or file's project");
    addJson(app, options.json);
    app.add_flag("--markdown", options.markdown, "Print the manual's node reference")
        ->excludes("--json");
}

void declareProperties(CommandTable& commands) {
    auto [app, options] = commands.add("properties", "List the properties that objects can have",
                                       "--json", properties);
    app.add_flag("--json", options.json, "Print them as parts of a JSON Schema");
}

} // namespace

void declareProjectCommands(CommandTable& commands) {
    declareNew(commands);
    declareCheck(commands);
    declareFormat(commands);
    declareDiff(commands);
    declarePack(commands);
    declareUsages(commands);
    declareRename(commands);
    declareNodes(commands);
    declareProperties(commands);
}

} // namespace sandtable::cli
