#include "compile/refactor/rename.h"

#include "compile/call_compiler.h"
#include "compile/refactor/node_walk.h"
#include "compile/refactor/renamer.h"
#include "compile/refactor/typed_mentions.h"
#include "expr/expression.h"
#include "model/references.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

using FileSet = std::set<Path>;

std::string fileNameOf(const Path& file) {
    return file.filename().string();
}

FileSet filesNamedIn(const Project& project, const Path& file) {
    FileSet named;
    const References references = referencesIn(*project.find(file));
    const auto add = [&](const std::optional<Path>& found) {
        if (found && project.find(*found) != nullptr) {
            named.insert(*found);
        }
    };
    for (const std::string& reference : references.files) {
        add(project.resolve(reference, file));
    }
    for (const auto* prefabs : {&references.prefabs, &references.weapons}) {
        for (const std::string& prefab : *prefabs) {
            add(project.resolvePrefab(prefab, file));
        }
    }
    return named;
}

bool belongsToScene(const ProjectSymbol& symbol) {
    return symbol.kind == ProjectSymbol::Kind::Object ||
           symbol.kind == ProjectSymbol::Kind::SceneVariable;
}

/// Whether the document has something of the symbol's kind under that name.
bool declaresName(const Document& document, const ProjectSymbol& symbol, const std::string& name) {
    if (!belongsToScene(symbol)) {
        return findDeclaration(document, name) != nullptr;
    }
    const auto* scene = std::get_if<Scene>(&document);
    return scene != nullptr && (symbol.kind == ProjectSymbol::Kind::Object
                                    ? findObject(*scene, name) != nullptr
                                    : scene->settings["variables"].find(name) != nullptr);
}

/// The new name, or one that a member would get, if the document has that already.
std::string nameTakenIn(const Document& document, const ProjectSymbol& symbol,
                        const std::string& name) {
    if (declaresName(document, symbol, name)) {
        return name;
    }
    const auto* scene = std::get_if<Scene>(&document);
    return scene != nullptr && symbol.kind == ProjectSymbol::Kind::Object
               ? clashOf(renamingIn(*scene, symbol.name, name), *scene)
               : "";
}

/// The documents that spell the symbol's name in a way that could mean it. A mention is
/// whatever a rename would change, so each is kept as it would be under a name that nothing has.
class Mentions {
public:
    Mentions(const Project& project, const Catalog& catalog, const ProjectSymbol& symbol)
        : project_(project), symbol_(symbol) {
        const Renamer renamer(project, catalog, symbol, symbol.name + "_\x7f");
        for (const Path& file : ownFilesFirst(project)) {
            if (Document renamed = renamer.renamed(file); renamed != *project.find(file)) {
                renamed_.emplace(file, std::move(renamed));
            }
        }
    }

    [[nodiscard]] const Document& renamed(const Path& file) const {
        return renamed_.contains(file) ? renamed_.at(file) : *project_.find(file);
    }

    /// Those where it does mean the symbol. Names that scenes and units hold tie together the
    /// files of one scene, and `spreads` follows those ties through every scene.
    [[nodiscard]] FileSet meant(bool spreads) const {
        if (!belongsToScene(symbol_) && symbol_.kind != ProjectSymbol::Kind::SharedVariable) {
            FileSet all{symbol_.file};
            for (const auto& [file, content] : renamed_) {
                all.insert(file);
            }
            return all;
        }
        FileSet files = usedBy(symbol_.file);
        std::vector<FileSet> ties = spreads ? otherTies() : std::vector<FileSet>();
        const auto join = [&](const FileSet& tie) {
            const bool touches = std::ranges::any_of(tie, [&](const Path& file) {
                return files.contains(file) && !isLibraryFile(project_, file);
            });
            if (touches) {
                files.insert(tie.begin(), tie.end());
            }
            return touches;
        };
        while (std::erase_if(ties, join) > 0) {
        }
        return files;
    }

    /// For each other document that gives the name a meaning, the mentions that go with it.
    [[nodiscard]] std::vector<FileSet> otherTies() const {
        std::vector<FileSet> ties;
        for (const Path& file : ownFilesFirst(project_)) {
            if (file != symbol_.file &&
                (!belongsToScene(symbol_) ||
                 declaresName(*project_.find(file), symbol_, symbol_.name))) {
                ties.push_back(usedBy(file));
            }
        }
        return ties;
    }

private:
    [[nodiscard]] const FileSet& namedIn(const Path& file) const {
        const auto [entry, isNew] = named_.try_emplace(file);
        if (isNew) {
            entry->second = filesNamedIn(project_, file);
        }
        return entry->second;
    }

    /// Those with a mention, among the file and all that it refers to at any depth.
    [[nodiscard]] FileSet usedBy(const Path& file) const {
        FileSet files{file};
        for (std::vector<Path> waiting{file}; !waiting.empty();) {
            const FileSet& named = namedIn(waiting.back());
            waiting.pop_back();
            for (const Path& each : named) {
                if (files.insert(each).second) {
                    waiting.push_back(each);
                }
            }
        }
        std::erase_if(files, [this](const Path& each) { return !renamed_.contains(each); });
        return files;
    }

    const Project& project_;
    const ProjectSymbol& symbol_;
    std::map<Path, Document> renamed_;
    mutable std::map<Path, FileSet> named_;
};

std::string objectionToText(const std::string& name, std::string_view forbidden) {
    if (name.empty()) {
        return "the name is empty";
    }
    if (name.size() > maxNameBytes) {
        return fmt::format("a name may have at most {} bytes", maxNameBytes);
    }
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; })) {
        return "a name cannot hold a line break or a control character";
    }
    const std::size_t at = name.find_first_of(forbidden);
    return at == std::string::npos ? "" : fmt::format("this name cannot hold '{}'", name[at]);
}

std::string objectionToName(const Project& project, const Catalog& catalog,
                            const ProjectSymbol& symbol, const std::string& name) {
    constexpr std::array<std::string_view, 4> settings{"duration", "tick", "terrain", "director"};
    if (isLibraryFile(project, symbol.file)) {
        return fmt::format("{} is in the library, which is read-only", fileNameOf(symbol.file));
    }
    if (name == symbol.name) {
        return "that is its name already";
    }
    if (symbol.isFile()) {
        return objectionToNewFile(project, name, renamedPath(symbol, name));
    }
    if (symbol.kind == ProjectSymbol::Kind::Object) {
        return objectionToText(name, "{}");
    }
    if (symbol.kind == ProjectSymbol::Kind::SharedVariable && isBuiltInProperty(catalog, name)) {
        return fmt::format("'{}' is a built-in property", name);
    }
    if (symbol.kind == ProjectSymbol::Kind::SceneVariable &&
        std::ranges::count(settings, name) > 0) {
        return fmt::format("'{}' is a setting of every scene", name);
    }
    return objectionToVariableName(catalog, name);
}

/// Adds to the plan what it has to say about other scenes. Returns the files to leave alone.
std::map<Path, Path> weighOtherScenes(const Project& project, const Mentions& mentions,
                                      const ProjectSymbol& symbol, OtherScenes others,
                                      Rename& plan) {
    std::map<Path, Path> sharedWith;
    const FileSet own = mentions.meant(false);
    const auto isScene = [&](const Path& file) { return project.find<Scene>(file) != nullptr; };
    for (const FileSet& tie : mentions.otherTies()) {
        const auto scene = std::ranges::find_if(tie, isScene);
        for (const Path& file : tie) {
            if (scene != tie.end() && own.contains(file) && !isLibraryFile(project, file)) {
                sharedWith.emplace(file, *scene);
            }
        }
    }
    plan.involvesOtherScenes = !sharedWith.empty();
    if (others == OtherScenes::Stay) {
        return sharedWith;
    }
    for (const Path& file : mentions.meant(true)) {
        if (file != symbol.file && isScene(file)) {
            plan.remarks.push_back(
                fmt::format("{} runs a tree that names '{}' too, so its own {} is renamed as well.",
                            fileNameOf(file), symbol.name, nounFor(symbol)));
        }
    }
    return {};
}

void cautionIfTypedIn(const Path& file, std::string_view text, const ProjectSymbol& symbol,
                      const Renamer& renamer, Rename& plan) {
    if (typedFileMentions(file, text, symbol, renamer.title().from)) {
        plan.cautions.push_back(fmt::format("{} names '{}' too, and must be changed by hand.",
                                            fileNameOf(file), symbol.name));
    }
}

void addOmissions(const Project& project, const Renamer& renamer, const ProjectSymbol& symbol,
                  Rename& plan) {
    for (const auto& [file, document] : project.documents()) {
        if (!document && !isLibraryFile(project, file)) {
            plan.cautions.push_back(
                fmt::format("{} cannot be read, so it stays as it is.", fileNameOf(file)));
        }
        if (const std::string* text = document ? textIn(*document) : nullptr;
            text != nullptr && !isLibraryFile(project, file)) {
            cautionIfTypedIn(file, *text, symbol, renamer, plan);
        }
    }
    for (const Path& file : renamer.filesWithChangedSearches()) {
        plan.cautions.push_back(
            fmt::format("{} searches by kind, and may find other objects than before, since others "
                        "have the old or the new kind too.",
                        fileNameOf(file)));
    }
    if (symbol.kind == ProjectSymbol::Kind::Behavior && renamer.title().from.empty()) {
        plan.remarks.emplace_back("The behavior keeps the name that events and expectations know "
                                  "it by. Only its file is renamed.");
    }
}

} // namespace

std::string objectionToVariableName(const Catalog& catalog, const std::string& name) {
    if (!isVariableName(name)) {
        return "a variable's name has letters, digits and underscores, starts with a letter, and "
               "is no keyword";
    }
    return isReservedName(name, catalog) ? fmt::format("'{}' is a built-in name", name)
                                         : objectionToText(name, {});
}

std::string objectionToNewFile(const Project& project, const std::string& stem, const Path& path) {
    if (std::string objection = objectionToText(stem, R"(/\:*?"<>|{})"); !objection.empty()) {
        return objection;
    }
    if (stem.starts_with('.')) {
        return "a file whose name starts with a dot would be hidden";
    }
    if (project.documents().contains(path)) {
        return fmt::format("there is a file {} already", fileNameOf(path));
    }
    Project with = project;
    with.put(path, Tree());
    for (const Path& file : ownFilesFirst(project)) {
        const FileSet now = filesNamedIn(with, file);
        for (const Path& named : filesNamedIn(project, file)) {
            if (!now.contains(named)) {
                return fmt::format("it would hide the {} that {} uses", fileNameOf(named),
                                   fileNameOf(file));
            }
        }
    }
    return {};
}

std::vector<Excerpt> findUsages(const Project& project, const Catalog& catalog,
                                const ProjectSymbol& symbol) {
    const Mentions mentions(project, catalog, symbol);
    const FileSet meant = mentions.meant(!belongsToScene(symbol));
    std::vector<Excerpt> usages;
    for (const Path& file : ownFilesFirst(project)) {
        if (meant.contains(file)) {
            for (Rewording& change :
                 rewordingsBetween(*project.find(file), mentions.renamed(file), file, catalog)) {
                if (!change.excerpt.text.empty()) {
                    usages.push_back(std::move(change.excerpt));
                }
            }
        }
    }
    return usages;
}

Rename planRename(const Project& project, const Catalog& catalog, const ProjectSymbol& symbol,
                  const std::string& name, OtherScenes others) {
    if (const std::string shortfall = project.shortfall(); !shortfall.empty()) {
        return {Refactoring::refused(shortfall + ", so not every use of the name can be found")};
    }
    if (std::string objection = objectionToName(project, catalog, symbol, name);
        !objection.empty()) {
        return {Refactoring::refused(std::move(objection))};
    }
    const Renamer renamer(project, catalog, symbol, name);
    const Mentions mentions(project, catalog, symbol);
    Rename plan{{{fmt::format("Rename {}", symbol.name), {}}}};
    const std::map<Path, Path> sharedWith =
        belongsToScene(symbol) ? weighOtherScenes(project, mentions, symbol, others, plan)
                               : std::map<Path, Path>();
    const FileSet meant = mentions.meant(others == OtherScenes::Follow || !belongsToScene(symbol));
    std::vector<Path> files{symbol.file};
    std::ranges::remove_copy(meant, std::back_inserter(files), symbol.file);
    for (const Path& file : files) {
        const Document& before = *project.find(file);
        const bool takesName =
            symbol.kind == ProjectSymbol::Kind::Variable ? file == symbol.file : !symbol.isFile();
        if (const std::string taken = takesName ? nameTakenIn(before, symbol, name) : "";
            !taken.empty()) {
            return {Refactoring::refused(fmt::format(
                "{} has {} '{}' already", fileNameOf(file),
                symbol.kind == ProjectSymbol::Kind::Object ? "an object" : "a variable", taken))};
        }
        Document after = renamer.renamed(file);
        if (after == before && file != symbol.file) {
            continue;
        }
        const std::vector<Rewording> changes = rewordingsBetween(before, after, file, catalog);
        if (!isLibraryFile(project, file) && !sharedWith.contains(file)) {
            plan.edit.files.push_back({file, std::move(after)});
            plan.changes.insert(plan.changes.end(), changes.begin(), changes.end());
            continue;
        }
        std::ranges::transform(changes, std::back_inserter(plan.left), &Rewording::excerpt);
        plan.cautions.push_back(
            fmt::format("{} still names '{}', since {}.", fileNameOf(file), symbol.name,
                        sharedWith.contains(file) ? fileNameOf(sharedWith.at(file)) + " uses it too"
                                                  : "it is in the library, which is read-only"));
    }
    if (symbol.isFile()) {
        plan.edit.files.front().movesTo = renamedPath(symbol, name);
        const Project after = editedProject(project, plan.edit);
        for (const FileEdit& change : plan.edit.files) {
            if (filesNamedIn(project, change.file).contains(symbol.file) &&
                !filesNamedIn(after, change.destination()).contains(renamedPath(symbol, name))) {
                return {Refactoring::refused(
                    fmt::format("in {} that name means another file", fileNameOf(change.file)))};
            }
        }
    }
    addOmissions(project, renamer, symbol, plan);

    return plan;
}

Rename planRename(const WholeProject& whole, const ProjectSymbol& symbol, const std::string& name,
                  OtherScenes others) {
    Rename plan = planRename(whole.project, *whole.catalog, symbol, name, others);
    if (!plan.refusal.empty()) {
        return plan;
    }
    const Renamer renamer(whole.project, *whole.catalog, symbol, name);
    for (const auto& [file, text] : whole.plans) {
        cautionIfTypedIn(file, text, symbol, renamer, plan);
    }
    if (whole.mayLackFiles) {
        plan.cautions.push_back(
            fmt::format("Some files may keep the old name, since {}.", whole.shortfall()));
    }
    return plan;
}

} // namespace sandtable
