#include "batch/study.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "compile/checks/fix_finder.h"
#include "core/json_comments.h"
#include "core/json_text.h"
#include "interop/dis/type_table.h"
#include "model/project_file.h"
#include "train/training.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::cli {
namespace {

Json toJson(const Diagnostic& problem) {
    return Json::Object{{"severity", problem.severity == Severity::Error ? "error" : "warning"},
                        {"file", problem.where.file},
                        {"line", problem.where.position.line},
                        {"column", problem.where.position.column},
                        {"message", problem.message},
                        {"hint", problem.hint.text}};
}

/// Rewrites the file if there is anything safe to fix, and adds what that was to `fixed`.
void fixFile(const Path& file, const std::shared_ptr<const Catalog>& catalog,
             std::vector<Diagnostic>& fixed, Diagnostics& diagnostics) {
    Diagnostics reportedLater;
    std::optional<Loaded> loaded = load(file, reportedLater);
    const std::optional<std::string> text = readTextFile(file, reportedLater);
    if (!loaded || !text) {
        return;
    }
    const std::vector<Diagnostic> made = makeSafeFixes(loaded->project, loaded->file, catalog);
    if (made.empty()) {
        return;
    }
    const Recommented fresh =
        withCommentsOf(*text, formatDocument(*loaded->project.find(loaded->file)));
    if (!fresh.dropped.empty()) {
        diagnostics.warning({displayPath(file)}, "left as it is, since a fix would drop a comment",
                            "remove " + fresh.dropped.front());
    } else if (writeFile(file, fresh.text, diagnostics)) {
        fixed.insert(fixed.end(), made.begin(), made.end());
    }
}

/// Lists each project's folder once, and not for each of its files.
void loadTasks(Project& project, std::map<Path, std::vector<Path>>& tasksByRoot) {
    const auto [known, isNew] = tasksByRoot.try_emplace(project.root());
    if (isNew) {
        project.loadTasks();
        known->second = project.taskFiles();
    }
    for (Diagnostics reportedOnUse; const Path& task : known->second) {
        project.load(task, reportedOnUse);
    }
}

Json listOfProblems(const std::vector<Diagnostic>& problems) {
    Json list = Json::Array{};
    std::ranges::for_each(problems, [&list](const auto& each) { list.push(toJson(each)); });
    return list;
}

} // namespace

Exit check(const CheckOptions& options, Console& console) {
    Diagnostics diagnostics;
    const auto catalog = standardCatalog();
    const std::vector<Path> files = gatherFiles(options.paths, "", diagnostics);
    std::map<Path, std::vector<Path>> tasksByRoot;
    std::vector<Diagnostic> fixed;
    for (const Path& file : options.fix ? std::span(files) : std::span<const Path>()) {
        if (console.interrupted([&] { return "fixing " + displayPath(file); })) {
            return console.giveUp();
        }
        const std::size_t before = fixed.size();
        fixFile(file, catalog, fixed, diagnostics);
        for (const Diagnostic& each : std::span(fixed).subspan(before)) {
            console.say(
                fmt::format("{}: fixed: {} ({})\n", each.where.file, each.message, each.hint.text));
        }
    }
    for (const Path& file : files) {
        if (console.interrupted([&] { return "checking " + displayPath(file); })) {
            return console.giveUp();
        }
        if (std::error_code ignored; isStudyPath(file)) {
            loadStudy(file, diagnostics);
        } else if (file.filename() == projectFileName && std::filesystem::exists(file, ignored)) {
            readProjectFile(normalPath(file).parent_path(), diagnostics);
        } else if (file.filename() == typeTableName && std::filesystem::exists(file, ignored)) {
            dis::TypeTable::load(normalPath(file).parent_path(), diagnostics);
        } else if (dataKindOf(file) == DataKind::Training) {
            loadTraining(file, diagnostics);
        } else if (auto loaded = load(file, diagnostics)) {
            loadTasks(loaded->project, tasksByRoot); // For the hint, should a type be misspelled.
            checkDocument(loaded->project, loaded->file, catalog, diagnostics);
        }
    }

    markingOfAll(files, diagnostics); // Reads their project files.

    console.report(diagnostics);
    const std::vector<Diagnostic>& problems = diagnostics.all();
    if (options.json) {
        Json result = Json::Object{{"files", files.size()}, {"problems", listOfProblems(problems)}};
        if (options.fix) {
            result.set("fixed", listOfProblems(fixed));
        }
        console.print(formatJson(result));
    } else {
        const auto errors = static_cast<std::size_t>(
            std::ranges::count(problems, Severity::Error, &Diagnostic::severity));
        console.print(fmt::format("{} checked: {}, {}\n", counted(files.size(), "file"),
                                  counted(errors, "error"),
                                  counted(problems.size() - errors, "warning")));
    }
    return diagnostics.hasErrors() ? Exit::BadInput : Exit::Success;
}

} // namespace sandtable::cli
