#include "interop/btcpp/import.h"

#include "compile/linker.h"
#include "compile/project_catalog.h"
#include "core/hash.h"
#include "core/json_text.h"
#include "interop/btcpp/export.h"
#include "interop/btcpp/origin.h"
#include "interop/btcpp/standard_nodes.h"
#include "interop/btcpp/tree_reader.h"
#include "interop/btcpp/tree_writer.h"
#include "model/suffixes.h"
#include "model/tree_format.h"
#include "model/tree_query.h"

#include <algorithm>
#include <sstream>

namespace sandtable::btcpp {
namespace {

using XmlFiles = std::vector<std::unique_ptr<XmlFile>>;

/// The files named and those that they include, each once.
XmlFiles readWithIncludes(std::span<const Path> named, Diagnostics& diagnostics) {
    std::vector<Path> paths(named.size());
    std::ranges::transform(named, paths.begin(), normalPath);
    XmlFiles files;
    std::set<Path> seen;
    std::size_t bytes = 0;
    for (std::size_t next = 0; next < paths.size(); ++next) {
        std::error_code ignored;
        if (!seen.insert(std::filesystem::weakly_canonical(paths[next], ignored)).second) {
            continue;
        }
        std::optional<std::string> content =
            readBytes(paths[next], maxImportedXmlBytes, diagnostics);
        bytes += content ? content->size() : 0;
        if (seen.size() > maxImportedXmlFiles || bytes > maxImportedXmlBytes) {
            diagnostics.error(
                {displayPath(paths[next])},
                fmt::format("an import may have at most {} XML files, of {} MB in all",
                            maxImportedXmlFiles, maxImportedXmlBytes >> 20U));
            break;
        }
        auto file = content
                        ? parseXmlFile(decodedText(std::move(*content)), paths[next], diagnostics)
                        : nullptr;
        for (const pugi::xml_node include :
             (file ? file->root() : pugi::xml_node()).children("include")) {
            std::string written = valueOf(include, "path");
            std::ranges::replace(written, '\\', '/');
            const Path path = normalPath(file->path.parent_path() / written);
            if (!include.attribute("ros_pkg").empty() || Path(written).is_absolute()) {
                diagnostics.warning(
                    file->placeOf(include),
                    fmt::format("'{}' is not read, since it is not relative to this file", written),
                    "name it too when you import");
            } else if (!std::filesystem::is_regular_file(path, ignored)) {
                diagnostics.warning(file->placeOf(include),
                                    fmt::format("the included file '{}' is not there", written));
            } else {
                const auto isAbove = [&path](const Path& each) {
                    return liesUnder(path, each.parent_path());
                };
                if (std::ranges::none_of(std::span(paths).first(named.size()), isAbove)) {
                    diagnostics.warning(file->placeOf(include),
                                        fmt::format("this brings in {}, from outside the folder",
                                                    displayPath(path)));
                }
                paths.push_back(path);
            }
        }
        if (file) {
            files.push_back(std::move(file));
        }
    }
    return files;
}

/// The deepest folder that all are under.
Path folderOfAll(const XmlFiles& files) {
    Path folder = files.front()->path.parent_path();
    for (const auto& file : files) {
        while (*file->path.lexically_relative(folder).begin() == "..") {
            folder = folder.parent_path();
        }
    }
    return folder;
}

std::string fileStemFor(const std::string& id) {
    std::string stem = fmt::format("{:.50}", id);
    std::ranges::replace_if(
        stem,
        [](unsigned char letter) {
            return letter < 0x80 && std::isalnum(letter) == 0 && letter != '-';
        },
        '_');
    return stem;
}

void listCalledIds(pugi::xml_node element, std::set<std::string>& ids) {
    for (const pugi::xml_node child : element.children()) {
        ids.insert(std::string_view(child.name()).starts_with("SubTree") ? valueOf(child, "ID")
                                                                         : child.name());
        listCalledIds(child, ids);
    }
}

/// What the comments just before an element say.
std::string wordsBefore(pugi::xml_node element) {
    std::vector<std::string> markups;
    for (auto node = element.previous_sibling(); node.type() == pugi::node_comment;
         node = node.previous_sibling()) {
        markups.push_back(markupOf(node));
    }
    std::ranges::reverse(markups);
    return wordsOfComments(markups);
}

class Importer {
public:
    Importer(XmlFiles files, Path folder, Project project, const Catalog& builtIn,
             Diagnostics& diagnostics)
        : files_(std::move(files)),
          folder_(std::move(folder)),
          base_(folderOfAll(files_)),
          builtIn_(builtIn),
          catalog_(catalogFor(project, builtIn)),
          diagnostics_(diagnostics),
          result_{.project = std::move(project)} {}

    std::optional<ImportedTrees> run() {
        const std::size_t errors = diagnostics_.errorCount();
        for (const auto step : {&Importer::findTrees, &Importer::orderTrees, &Importer::readAll,
                                &Importer::keepTheRest, &Importer::finish, &Importer::check}) {
            if (diagnostics_.errorCount() == errors) {
                (this->*step)();
            }
        }
        return diagnostics_.errorCount() == errors ? std::optional(std::move(result_))
                                                   : std::nullopt;
    }

private:
    SourceTree& addTree(const std::string& id) {
        SourceTree& tree = sources_.emplace_back(
            SourceTree{id, folder_ / (takeName(fileStemFor(id), stems_) + treeSuffix)});
        byId_.emplace(id, &tree);
        return tree;
    }

    void findTrees() {
        for (const auto& file : files_) {
            readModels(*file, models_, diagnostics_);
            std::set<std::string> ids;
            for (const pugi::xml_node element : file->root().children("BehaviorTree")) {
                const std::string written = valueOf(element, "ID");
                const std::string id = written.empty() ? file->path.stem().string() : written;
                if (!ids.insert(id).second || sources_.size() == maxImportedTypes) {
                    diagnostics_.error(
                        file->placeOf(element),
                        sources_.size() == maxImportedTypes
                            ? fmt::format("an import may have at most {} trees", maxImportedTypes)
                            : fmt::format("two trees have the ID '{}'", id));
                    return;
                }
                if (byId_.contains(id)) {
                    diagnostics_.warning(
                        file->placeOf(element),
                        fmt::format("another file has a tree '{}' too, and calls go to that one",
                                    id));
                }
                SourceTree& tree = addTree(id);
                tree.xml = file.get();
                tree.element = element;
                listCalledIds(element, calls_[&tree]);
                called_.insert(calls_[&tree].begin(), calls_[&tree].end());
            }
        }
        if (called_.size() + models_.size() > maxImportedTypes) {
            diagnostics_.error(
                {displayPath(files_.front()->path)},
                fmt::format("an import may have at most {} types of node", maxImportedTypes));
        } else if (sources_.empty() && models_.empty()) {
            diagnostics_.error(files_.front()->placeOf(files_.front()->root()),
                               "the file has no <BehaviorTree> and no <TreeNodesModel>");
        }
    }

    void orderTrees() {
        std::set<const SourceTree*> reached;
        const std::function<void(SourceTree&)> visit = [&](SourceTree& tree) {
            if (!reached.insert(&tree).second) {
                return;
            }
            for (const std::string& id : calls_[&tree]) {
                if (const auto callee = byId_.find(id); callee != byId_.end()) {
                    visit(*callee->second);
                }
            }
            furnish(tree);
            calleesFirst_.push_back(&tree);
        };
        std::ranges::for_each(sources_, visit);
        const auto named = byId_.find(valueOf(files_.front()->root(), "main_tree_to_execute"));
        const auto top = std::ranges::find_if(
            sources_, [this](const SourceTree& tree) { return !called_.contains(tree.id); });
        if (!sources_.empty()) {
            main_ = named != byId_.end() ? named->second
                                         : &(top != sources_.end() ? *top : sources_.front());
        }
    }

    /// Gives it a blackboard, with what its model or an export of ours declares.
    void furnish(SourceTree& tree) {
        tree.blackboard =
            std::make_unique<Blackboard>(types_, tree.xml != nullptr && !called_.contains(tree.id));
        Diagnostics ignored; // If it has been mangled, the types are guessed.
        const Json declared =
            parseJson(valueOf(tree.element, variablesAttribute), {}, ignored).value_or(Json());
        for (Variable& variable : readVariables(declared, {}, ignored)) {
            Blackboard::Entry& entry = tree.blackboard->entry(variable.name);
            types_.usedAs(entry.slot, kindOfCppType(variable.type));
            variable.name = entry.variable;
            entry.declared = std::move(variable);
        }
        const auto model = models_.find(tree.id);
        for (const PortModel& port : model != models_.end() ? std::span(model->second.ports)
                                                            : std::span<const PortModel>()) {
            Blackboard::Entry& entry = tree.blackboard->entry(port.name);
            entry.isPassedIn = port.isInput;
            entry.isPassedOut = entry.isWritten = port.isOutput;
            entry.initial = keyIn(port.initial, port.name) ? "" : port.initial;
            entry.help = port.help;
            types_.usedAs(entry.slot, kindOfCppType(port.cppType));
            types_.given(entry.slot, entry.initial);
        }
    }

    SourceTree* treeNamed(const std::string& id, bool mayBeUndefined) {
        if (!byId_.contains(id) && mayBeUndefined) {
            furnish(addTree(id));
        }
        const auto found = byId_.find(id);
        return found != byId_.end() && (mayBeUndefined || found->second->xml != nullptr)
                   ? found->second
                   : nullptr;
    }

    void readAll() {
        Leaves leaves(models_, *catalog_, types_);
        for (const auto& [id, model] : models_) {
            if (model.isLeaf() && !model.isOurs && !isStandardTag(id)) {
                leaves.leaf(id);
            }
        }
        const Shelf shelf{*catalog_, models_, leaves,
                          [this](const std::string& id, bool mayBeUndefined) {
                              return treeNamed(id, mayBeUndefined);
                          }};
        // A guess may lead to another, as when a type passes from a test to what is assigned.
        constexpr int rehearsals = 2;
        for (int round = 0; round <= rehearsals; ++round) {
            Diagnostics saidAgainLater;
            for (SourceTree* source : calleesFirst_) {
                trees_[source] =
                    TreeReader(shelf, *source, round < rehearsals ? saidAgainLater : diagnostics_)
                        .read();
            }
        }
        for (auto& [source, tree] : trees_) {
            tree.variables = source->blackboard->variables();
        }
        leaves.warnOfDisputedPorts({displayPath(files_.front()->path)}, diagnostics_);
        result_.tasks = leaves.putPlaceholders(result_.project);
    }

    [[nodiscard]] std::string nameOf(const XmlFile& file) const {
        return file.path.lexically_relative(base_).generic_string();
    }

    /// The main tree keeps each file, less what is in its trees.
    void keepTheRest() {
        // Two imports may have files of one name.
        Json digests;
        for (const auto& file : files_) {
            const std::string markup = markupOf(file->document);
            digests.set(nameOf(*file), formatHash(hashOf(markup)));
        }
        for (auto& [source, tree] : trees_) {
            const std::string own = wordsBefore(source->element);
            tree.description =
                own.empty() && source == main_ ? wordsBefore(source->xml->root()) : own;
            noteOrigin(tree, "file", nameOf(*source->xml));
            noteOrigin(tree, "digest", digests[nameOf(*source->xml)]);
            if (!tree.description.empty()) {
                noteOrigin(tree, "description", tree.description);
            }
            pugi::xml_node(source->element).remove_children();
        }
        Json rest;
        for (const auto& file : files_) {
            Json lines;
            std::istringstream markup(markupOf(file->document));
            for (std::string line; std::getline(markup, line);) {
                lines.push(std::move(line));
            }
            rest.set(nameOf(*file), std::move(lines));
        }
        if (main_ != nullptr) {
            noteOrigin(trees_[main_], "files", std::move(rest));
            noteOrigin(trees_[main_], "digests", std::move(digests));
            result_.main = main_->file;
        }
    }

    void finish() {
        Project& project = result_.project;
        for (auto& [source, tree] : trees_) {
            deriveMissingIds(tree);
            project.put(source->file, tree);
            result_.sources[displayPath(source->file)] = displayPath(source->xml->path);
        }
        catalog_ = catalogFor(project, builtIn_);
        for (const SourceTree& source : sources_) {
            if (source.xml == nullptr) {
                continue;
            }
            Tree& tree = trees_[&source];
            if (tree.root) {
                noteMeanings(
                    *tree.root,
                    Speller(project, *catalog_, source.file, source.xml->format(),
                            [&project](const Path& file) { return usualIdOf(project, file); }));
            }
            if (Diagnostics faults;
                !parseDocument(formatDocument(tree), source.file.string(), faults)) {
                diagnostics_.error(source.xml->placeOf(source.element),
                                   faults.all().front().message);
            }
            project.put(source.file, tree);
            result_.trees.insert(&source == main_ ? result_.trees.begin() : result_.trees.end(),
                                 source.file);
        }
    }

    /// Warns of whatever else would keep a tree from running.
    void check() {
        std::set<std::pair<std::string, int>> flagged;
        for (const Diagnostic& said : diagnostics_.all()) {
            flagged.emplace(said.where.file, said.where.position.line);
        }
        Diagnostics problems;
        Linker linker(result_.project, *catalog_, problems);
        for (const Path& file : result_.trees) {
            linker.checkTree(file);
        }
        for (const Diagnostic& problem : problems.all()) {
            const Diagnostic placed = result_.atSource(problem);
            if (problem.severity == Severity::Error && !problem.where.subject.empty() &&
                !flagged.contains({placed.where.file, placed.where.position.line})) {
                diagnostics_.warning(placed.where, "this cannot run yet: " + placed.message,
                                     placed.hint);
            }
        }
    }

    XmlFiles files_;
    Path folder_;
    Path base_;
    const Catalog& builtIn_;
    std::shared_ptr<const Catalog> catalog_;
    Diagnostics& diagnostics_;
    ImportedTrees result_;
    NodeModels models_;
    TypeGuesser types_;
    std::deque<SourceTree> sources_;
    std::map<std::string, SourceTree*> byId_;
    std::map<const SourceTree*, std::set<std::string>>
        calls_; ///< Every tag and subtree ID in each.
    std::set<std::string> called_;
    std::set<std::string> stems_;
    std::vector<SourceTree*> calleesFirst_;
    const SourceTree* main_ = nullptr;
    std::map<const SourceTree*, Tree> trees_;
};

} // namespace

Diagnostic ImportedTrees::atSource(Diagnostic problem) const {
    if (const auto source = sources.find(problem.where.file); source != sources.end()) {
        problem.where.file = source->second;
    }
    return problem;
}

std::optional<ImportedTrees> readTrees(std::span<const Path> files, const Path& folder,
                                       Project project, const Catalog& catalog,
                                       Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    XmlFiles read = readWithIncludes(files, diagnostics);
    if (diagnostics.errorCount() > errors || read.empty()) {
        return std::nullopt;
    }
    return Importer(std::move(read), normalPath(folder), std::move(project), catalog, diagnostics)
        .run();
}

} // namespace sandtable::btcpp
