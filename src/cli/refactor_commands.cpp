#include "cli/refactor_commands.h"

#include "cli/inputs.h"
#include "compile/refactor/rename.h"
#include "compile/refactor/whole_project.h"
#include "core/json_comments.h"
#include "core/json_text.h"
#include "debug/breaks/debug_renaming.h"
#include "model/project_file.h"
#include "model/study_path.h"
#include "transfer/export/file_batch.h"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

struct FoundSymbol {
    WholeProject whole;
    ProjectSymbol symbol;
};

std::optional<FoundSymbol> lookUpSymbol(const SymbolOptions& options, Diagnostics& diagnostics) {
    const Path file = normalPath(options.file);
    Project start = Project::around(options.project.empty() ? file : Path(options.project));
    Diagnostics reading;
    if (!start.load(file, reading)) {
        diagnostics.add(reading);
        return std::nullopt;
    }
    std::vector<std::string> folders{start.root().string()};
    if (start.root() == start.library()) {
        folders = {(start.root() / "scenes").string(), (start.root() / "trees").string()};
    }
    std::vector<Path> files = gatherFiles(folders, "", diagnostics);
    std::erase_if(files, [&](const Path& each) { return liesInInnerProject(each, start.root()); });
    if (files.size() - static_cast<std::size_t>(std::ranges::count_if(files, isStudyPath)) >
        maxProjectDocuments) {
        diagnostics.error({displayPath(start.root())}, Project::sizeRule());
        return std::nullopt;
    }
    WholeProject whole(start, files, standardCatalog());
    if (const std::string shortfall = whole.project.shortfall(); !shortfall.empty()) {
        diagnostics.error({displayPath(start.root())}, shortfall);
    }
    const std::optional<ProjectSymbol> symbol =
        findSymbol(whole.project, file, options.name, diagnostics);
    if (!symbol || diagnostics.hasErrors()) {
        return std::nullopt;
    }
    return FoundSymbol{std::move(whole), *symbol};
}

std::string lineOfExcerpt(const Excerpt& excerpt) {
    const std::string position =
        excerpt.at.line > 0 ? fmt::format(":{}:{}", excerpt.at.line, excerpt.at.column) : "";
    return fmt::format("{}{}: {}: {}", displayPath(excerpt.file), position, excerpt.place,
                       excerpt.line());
}

Json jsonOfExcerpt(const Excerpt& excerpt) {
    return Json::Object{{"file", displayPath(excerpt.file)},
                        {"line", excerpt.at.line},
                        {"column", excerpt.at.column},
                        {"subject", excerpt.subject},
                        {"place", excerpt.place},
                        {"field", excerpt.field},
                        {"text", excerpt.text}};
}

Json jsonOfExcerpts(const std::vector<Excerpt>& excerpts) {
    Json list = Json::Array{};
    for (const Excerpt& excerpt : excerpts) {
        list.push(jsonOfExcerpt(excerpt));
    }
    return list;
}

Json jsonOfRename(const ProjectSymbol& symbol, const std::string& name, const Rename& plan,
                  bool written) {
    Json files = Json::Array{};
    for (const FileEdit& change : plan.edit.files) {
        files.push(Json::Object{{"file", displayPath(change.file)},
                                {"to", displayPath(change.destination())}});
    }
    Json changes = Json::Array{};
    for (const Rewording& change : plan.changes) {
        Json entry = jsonOfExcerpt(change.excerpt);
        entry.set("becomes", change.line);
        changes.push(std::move(entry));
    }
    return Json::Object{{"kind", nounFor(symbol)},
                        {"name", symbol.name},
                        {"to", name},
                        {"written", written},
                        {"files", std::move(files)},
                        {"changes", std::move(changes)},
                        {"left", jsonOfExcerpts(plan.left)},
                        {"cautions", Json::Array(plan.cautions.begin(), plan.cautions.end())},
                        {"remarks", Json::Array(plan.remarks.begin(), plan.remarks.end())}};
}

void printRename(const Rename& plan, bool written, Console& console) {
    for (const Rewording& change : plan.changes) {
        console.print(fmt::format("{} -> {}\n", lineOfExcerpt(change.excerpt), change.line));
    }
    for (const Excerpt& excerpt : plan.left) {
        console.print(fmt::format("{} (stays)\n", lineOfExcerpt(excerpt)));
    }
    if (const FileEdit& first = plan.edit.files.front(); !first.movesTo.empty()) {
        console.print(
            fmt::format("{} -> {}\n", displayPath(first.file), displayPath(first.movesTo)));
    }
    for (const std::string& remark : plan.remarks) {
        console.print(remark + '\n');
    }
    console.print(fmt::format("{} {}.\n", written ? "Changed" : "Would change",
                              counted(plan.edit.files.size(), "file")));
}

/// The text to write to each file, with its comments. Those that would be lost are a caution.
std::map<Path, std::string> textsAfter(const FoundSymbol& found, const std::string& name,
                                       Rename& plan, Diagnostics& diagnostics) {
    const Project& project = found.whole.project;
    std::map<Path, std::string> texts;
    for (const FileEdit& change : plan.edit.files) {
        const std::string old = readTextFile(change.file, diagnostics).value_or("");
        const Recommented fresh = change.content == *project.find(change.file)
                                      ? Recommented{old, {}}
                                      : withCommentsOf(old, formatDocument(change.content));
        texts[change.destination()] = fresh.text;
        for (const std::string& comment : fresh.dropped) {
            plan.cautions.push_back(fmt::format("{} would lose the comment {}",
                                                change.file.filename().string(), comment));
        }
    }
    const Path debugFile = project.root() / debugFileName;
    Diagnostics ignored;
    const std::string text = readTextFile(debugFile, ignored).value_or("");
    if (const auto before = parseDebugFile(text, {}, project.root(), ignored)) {
        const DebugFile after =
            renamedInDebugFile(*before, project, *found.whole.catalog, found.symbol, name);
        if (after != *before) {
            texts[debugFile] = withCommentsOf(text, formatDebugFile(after, project.root())).text;
        }
    }
    return texts;
}

/// All of the files or none.
bool writeRename(const std::map<Path, std::string>& texts, const FileEdit& first,
                 Diagnostics& diagnostics) {
    FileBatch batch;
    for (const auto& [file, text] : texts) {
        if (!batch.stage(file, text, diagnostics)) {
            return false;
        }
    }
    if (!batch.commit(diagnostics)) {
        return false;
    }
    if (std::error_code error;
        !first.movesTo.empty() && !std::filesystem::remove(first.file, error)) {
        diagnostics.warning({displayPath(first.file)}, "cannot remove it: " + error.message(),
                            "nothing uses it any longer");
    }
    return true;
}

} // namespace

Exit usages(const SymbolOptions& options, Console& console) {
    Diagnostics diagnostics;
    const std::optional<FoundSymbol> found = lookUpSymbol(options, diagnostics);
    if (!found) {
        return console.refuse(diagnostics);
    }
    for (const auto& [file, document] : found->whole.project.documents()) {
        if (!document) {
            diagnostics.warning({displayPath(file)}, "it cannot be read, so it was not searched",
                                "'sandtable check' says why");
        }
    }
    console.report(diagnostics);
    const ProjectSymbol& symbol = found->symbol;
    const auto excerpts = findUsages(found->whole.project, *found->whole.catalog, symbol);
    if (options.json) {
        console.print(formatJson(Json::Object{{"kind", nounFor(symbol)},
                                              {"name", symbol.name},
                                              {"usages", jsonOfExcerpts(excerpts)}}));
        return Exit::Success;
    }
    for (const Excerpt& excerpt : excerpts) {
        console.print(lineOfExcerpt(excerpt) + '\n');
    }
    console.print(fmt::format("{} of the {} '{}'.\n", counted(excerpts.size(), "usage"),
                              nounFor(symbol), symbol.name));
    return Exit::Success;
}

Exit renameSymbol(const RenameOptions& options, Console& console) {
    Diagnostics diagnostics;
    const std::optional<FoundSymbol> found = lookUpSymbol(options.symbol, diagnostics);
    if (!found) {
        return console.refuse(diagnostics);
    }
    const Location where{displayPath(found->symbol.file)};
    Rename plan = planRename(found->whole, found->symbol, options.to,
                             options.onlyThisScene ? OtherScenes::Stay : OtherScenes::Follow);
    if (!plan.refusal.empty()) {
        diagnostics.error(where, "cannot rename: " + plan.refusal);
        return console.refuse(diagnostics);
    }
    const auto texts = textsAfter(*found, options.to, plan, diagnostics);
    for (const std::string& caution : plan.cautions) {
        diagnostics.warning(where, caution);
    }
    if (!plan.cautions.empty() && !options.force && !options.dryRun) {
        diagnostics.error(where, "nothing was renamed", "--force renames in spite of the warnings");
    }
    const bool written = !options.dryRun && !diagnostics.hasErrors() &&
                         writeRename(texts, plan.edit.files.front(), diagnostics);
    if (!console.report(diagnostics)) {
        return Exit::BadInput;
    }
    if (options.symbol.json) {
        console.print(formatJson(jsonOfRename(found->symbol, options.to, plan, written)));
    } else {
        printRename(plan, written, console);
    }
    return Exit::Success;
}

} // namespace sandtable::cli
