#include "interop/btcpp/export.h"

#include "compile/disabled_branches.h"
#include "compile/project_catalog.h"
#include "core/json_text.h"
#include "interop/btcpp/blackboard.h"
#include "interop/btcpp/origin.h"
#include "interop/btcpp/script_reading.h"
#include "interop/btcpp/tree_writer.h"
#include "interop/btcpp/xml_file.h"
#include "model/notes.h"
#include "model/project_file.h"
#include "model/tree_format.h"
#include "transfer/export/file_batch.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace sandtable::btcpp {
namespace {

bool keepsFileOf(const Tree& keeper, const Tree& tree) {
    const Json& digest = originOf(tree)["digest"];
    return digest.isString() &&
           originOf(keeper)["digests"][originOf(tree)["file"].string()] == digest;
}

/// The tree that holds what the files of a tree's import had besides their trees. Null if none
/// does.
const Tree* keeperOf(const Project& project, const Path& file) {
    const Tree& tree = *project.find<Tree>(file);
    const auto keeps = [&tree](const Tree& other) { return keepsFileOf(other, tree); };
    if (keeps(tree)) {
        return &tree;
    }
    for (const auto& [path, document] : project.documents()) {
        const Tree* other = std::get_if<Tree>(document.get());
        if (other != nullptr && path.parent_path() == file.parent_path() && keeps(*other)) {
            return other;
        }
    }
    return nullptr;
}

/// First gives variables their defaults, which a blackboard does not have.
Node withDefaultsSet(Node root, const Tree& tree) {
    Node script{.type = "Sequence"};
    for (const Variable& variable : tree.variables) {
        if (!variable.input && variable.shared.empty() && originOf(variable).isNull() &&
            !variable.initial.isNull()) {
            script.children.push_back(assignmentOf({.variable = variable.name}, variable.initial));
        }
    }
    if (script.children.empty()) {
        return root;
    }
    script.children.push_back(std::move(root));
    return script;
}

void addModel(pugi::xml_node models, const NodeType& type, const Speller& speller) {
    const char* kind = type.kind == NodeKind::Condition ? "Condition" : "Action";
    const char* parentKind = type.mostChildren == 1 ? "Decorator" : "Control";
    pugi::xml_node model = models.append_child(type.mostChildren > 0 ? parentKind : kind);
    model.append_attribute("ID").set_value(escaped(speller.tagOf(type.type)).c_str());
    if (!type.origin) {
        model.append_attribute(builtInAttribute).set_value(true);
    }
    const auto addPort = [&](const char* direction, const std::string& name,
                             const std::string& help) {
        pugi::xml_node port = model.find_child_by_attribute("name", name.c_str());
        if (!port.empty()) {
            port.set_name("inout_port");
            return;
        }
        port = model.append_child(direction);
        port.append_attribute("name").set_value(name.c_str());
        port.text().set(escaped(help).c_str());
    };
    for (const Parameter& parameter : type.parameters) {
        addPort(parameter.form == Parameter::Form::Variable ? "output_port" : "input_port",
                speller.portOf(type.type, parameter.name), parameter.help);
    }
    for (const ResultSpec& result : type.results) {
        addPort("output_port", speller.portOf(type.type, result.name), result.help);
    }
}

class Exporter {
public:
    Exporter(const Project& project, const Path& file, const Catalog& catalog,
             std::optional<int> format, Diagnostics& diagnostics)
        : project_(project),
          file_(file),
          catalog_(catalogFor(project, catalog)),
          format_(format),
          diagnostics_(diagnostics) {}

    std::vector<ExportedFile> run() {
        const std::size_t errors = diagnostics_.errorCount();
        openFiles();
        if (diagnostics_.errorCount() > errors) {
            return {};
        }
        for (const auto& xml : files_) {
            claimPlacesIn(*xml);
        }
        idOf(file_);
        std::size_t next = 0;
        while (next < trees_.size()) { // Writing one finds its subtrees.
            writeTree(PlacedTree(trees_[next++]));
        }
        if (!unknown_.empty()) {
            diagnostics_.warning(
                {displayPath(file_)},
                fmt::format("BehaviorTree.CPP has no {}", fmt::join(unknown_, ", ")),
                "the file has their models; the program that loads it must register them");
        }
        std::vector<ExportedFile> written = print();
        return diagnostics_.errorCount() == errors ? written : std::vector<ExportedFile>();
    }

private:
    struct PlacedTree {
        Path file;
        pugi::xml_node element;
        int format = 4;
    };

    void openFiles() {
        keeper_ = keeperOf(project_, file_);
        if (const Json& source = originOf(*project_.find<Tree>(file_))["file"];
            keeper_ == nullptr && source.isString()) {
            diagnostics_.warning({displayPath(file_)},
                                 fmt::format("the main tree of {} is no longer in this folder, so "
                                             "the rest of that file is left out",
                                             source.string()));
        }
        const Json kept = keeper_ != nullptr ? originOf(*keeper_)["files"] : Json();
        for (const auto& [name, lines, at] : kept.members()) {
            const Path path = Path(name).lexically_normal();
            if (path.is_absolute() || !path.has_filename() || *path.begin() == "..") {
                diagnostics_.error(
                    {displayPath(file_)},
                    fmt::format("the imported file '{}' would lie outside the export", name));
            } else if (auto xml = parseXmlFile(fmt::format("{}", fmt::join(textsIn(lines), "\n")),
                                               path, diagnostics_)) {
                files_.push_back(std::move(xml));
            }
        }
        if (keeper_ == nullptr) {
            files_.push_back(parseXmlFile(
                fmt::format(
                    R"(<?xml version="1.0" encoding="UTF-8"?><root BTCPP_format="4" main_tree_to_execute="{}"/>)",
                    escaped(usualIdOf(project_, file_))),
                stemOf(file_) + ".xml", diagnostics_));
        }
        for (const auto& xml : files_) {
            if (xml && format_ && xml->format() != *format_) {
                xml->root().remove_attribute("BTCPP_format");
                if (*format_ == 4) {
                    xml->root().prepend_attribute("BTCPP_format").set_value(4);
                }
            }
        }
    }

    /// Each `<BehaviorTree>` of an imported file goes to the tree that came from it.
    void claimPlacesIn(const XmlFile& xml) {
        std::map<std::string, Path> cameFromIt;
        for (const auto& [path, document] : project_.documents()) {
            const Tree* tree = std::get_if<Tree>(document.get());
            if (tree != nullptr && path.parent_path() == file_.parent_path() &&
                keeper_ != nullptr && keepsFileOf(*keeper_, *tree) &&
                originOf(*tree)["file"].string() == xml.path.generic_string()) {
                // Of a tree and its copy, the one that is being exported.
                Path& claimant = cameFromIt[originOf(*tree)["id"].string()];
                claimant = claimant.empty() || path == file_ ? path : claimant;
            }
        }
        const auto children = xml.root().children("BehaviorTree");
        for (const pugi::xml_node element : std::vector(children.begin(), children.end())) {
            const std::string id = valueOf(element, "ID");
            if (const auto found = cameFromIt.find(id); found != cameFromIt.end()) {
                takeName(ids_[found->second] = usualIdOf(project_, found->second), takenIds_);
                trees_.push_back({found->second, element, xml.format()});
            } else {
                diagnostics_.warning(
                    {displayPath(file_)},
                    fmt::format(
                        "the tree '{}' of {} is no longer in this folder, so it is left out", id,
                        xml.path.string()));
                xml.root().remove_child(element);
            }
        }
    }

    /// A tree that has no place yet gets one in the first file.
    std::string idOf(const Path& file) {
        const auto [id, isNew] = ids_.try_emplace(file);
        if (isNew) {
            id->second = takeName(usualIdOf(project_, file), takenIds_);
            pugi::xml_node root = files_.front()->root();
            const pugi::xml_node models = root.child("TreeNodesModel");
            pugi::xml_node element = models.empty()
                                         ? root.append_child("BehaviorTree")
                                         : root.insert_child_before("BehaviorTree", models);
            element.append_attribute("ID").set_value(escaped(id->second).c_str());
            const Tree& tree = *project_.find<Tree>(file);
            if (!tree.variables.empty() && originOf(tree).isNull()) {
                element.append_attribute(variablesAttribute)
                    .set_value(escaped(formatJsonLine(toJson(tree.variables))).c_str());
            }
            trees_.push_back({file, element, files_.front()->format()});
        }
        return id->second;
    }

    void writeTree(const PlacedTree& placed) {
        const Tree& tree = *project_.find<Tree>(placed.file);
        const std::string shown = displayPath(placed.file);
        if (!notesOf(tree).empty() && notesOf(tree) != originOf(tree)["description"].string()) {
            addComment(
                placed.element.parent().insert_child_before(pugi::node_comment, placed.element),
                notesOf(tree));
        }
        if (!tree.loose.empty() || !leftOutOf(tree, *catalog_).empty()) {
            diagnostics_.warning({shown}, "its disabled and unconnected nodes are left out");
        }
        if (tree.root) {
            const Node root = withDefaultsSet(
                enabledRootOf(tree, *catalog_, shown, diagnostics_).value_or(*tree.root), tree);
            const Speller speller(project_, *catalog_, placed.file, placed.format,
                                  [this](const Path& file) { return idOf(file); });
            Needs needs;
            writeBranch(root, speller, placed.element, needs);
            provide(needs, tree, speller, shown);
        }
        for (const Json& markup : originOf(tree)["inside"].items()) {
            appendMarkup(placed.element, markup.string());
        }
    }

    void provide(const Needs& needs, const Tree& tree, const Speller& speller,
                 const std::string& shown) {
        for (const std::string& name : needs.types) {
            const NodeType* type = catalog_->find(name);
            if (originOf(tree)["tasks"].find(name) == nullptr &&
                unknown_.insert(speller.tagOf(name)).second && type != nullptr) {
                pugi::xml_node root = files_.front()->root();
                const pugi::xml_node models = root.child("TreeNodesModel");
                if (models.find_child_by_attribute("ID", speller.tagOf(name).c_str()).empty()) {
                    addModel(models.empty() ? root.append_child("TreeNodesModel") : models, *type,
                             speller);
                }
            }
        }
        for (const Node* node : needs.withExpressions) {
            diagnostics_.warning(
                {shown, node->at, node->id},
                fmt::format("{} has an argument that BehaviorTree.CPP cannot work out",
                            node->name.empty() ? node->type : node->name),
                "it is written as it is; a port takes only a plain value or one variable");
        }
    }

    std::vector<ExportedFile> print() {
        std::vector<ExportedFile> written;
        const std::string marking = markingOf(file_, diagnostics_);
        for (const auto& xml : files_) {
            if (!marking.empty() && xml->text.find(marking) == std::string::npos) {
                addComment(xml->document.insert_child_before(pugi::node_comment, xml->root()),
                           marking);
            }
            written.push_back({xml->path, markupOf(xml->document) + '\n'});
            if (Diagnostics faults; !parseXmlFile(written.back().text, xml->path, faults)) {
                diagnostics_.error(
                    {displayPath(file_)},
                    "it cannot be written as XML: " + faults.all().front().message,
                    "look for a variable, an argument or a 'btcpp' note with an odd name");
            }
        }
        return written;
    }

    const Project& project_;
    Path file_;
    std::shared_ptr<const Catalog> catalog_;
    std::optional<int> format_;
    Diagnostics& diagnostics_;
    const Tree* keeper_ = nullptr;
    std::vector<std::unique_ptr<XmlFile>> files_;
    std::vector<PlacedTree> trees_;
    std::map<Path, std::string> ids_;
    std::set<std::string> takenIds_;
    std::set<std::string> unknown_;
};

} // namespace

void loadImportedWith(Project& project, const Path& tree) {
    const Tree* loaded = project.find<Tree>(tree);
    if (loaded == nullptr || originOf(*loaded).isNull()) {
        return;
    }
    Diagnostics ofOtherTrees;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(tree.parent_path(), failure), end;
         !failure && entry != end; entry.increment(failure)) {
        if (isTreePath(entry->path())) {
            project.load(entry->path(), ofOtherTrees);
        }
    }
}

std::vector<ExportedFile> exportTree(const Project& project, const Path& tree,
                                     const Catalog& catalog, std::optional<int> format,
                                     Diagnostics& diagnostics) {
    if (project.find<Tree>(tree) == nullptr) {
        diagnostics.error({displayPath(tree)},
                          "only a tree can be written as BehaviorTree.CPP XML");
        return {};
    }
    return Exporter(project, tree, catalog, format, diagnostics).run();
}

std::vector<Path> writeExportedFiles(std::span<const ExportedFile> files, const Path& folder,
                                     Diagnostics& diagnostics) {
    FileBatch batch;
    std::vector<Path> paths;
    for (const ExportedFile& file : files) {
        if (!batch.stage(paths.emplace_back(folder / file.name), file.text, diagnostics)) {
            return {};
        }
    }
    return batch.commit(diagnostics) ? paths : std::vector<Path>();
}

std::string usualIdOf(const Project& project, const Path& tree) {
    const std::string& id = originOf(*project.find<Tree>(tree))["id"].string();
    return id.empty() ? stemOf(tree) : id;
}

} // namespace sandtable::btcpp
