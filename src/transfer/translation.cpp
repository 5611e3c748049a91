#include "transfer/translation.h"

#include "compile/checked_htn.h"
#include "compile/project_catalog.h"
#include "model/document.h"
#include "model/notes.h"
#include "model/suffixes.h"
#include "transfer/plain/plain_translator.h"
#include "transfer/translation/tree_translator.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// A test about the held goal takes a bit for each state, and a tree may have a test for each node.
constexpr std::size_t maxTranslatedStates = 6'000;
/// The tests of a Parallel grow with the square of its width.
constexpr std::size_t maxTranslatedBranches = 200;
/// A Scripted node's answers go into an expression, whose length is limited.
constexpr std::size_t maxTranslatedAnswers = maxExpressionBytes / 2;
/// Each pass leaves a correct HTN, and the next can only make it smaller.
constexpr int mostPasses = 3;

std::string foldCase(std::string text) {
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

std::size_t sizeOf(const HtnTest& test) {
    std::size_t size = 1;
    for (const HtnTest& operand : test.operands) {
        size += sizeOf(operand);
    }
    return size;
}

std::size_t depthOf(const HtnNode& node) {
    std::size_t below = 0;
    for (const HtnNode& child : node.children) {
        below = std::max(below, depthOf(child));
    }
    return below + 1;
}

/// Translates some behavior files, and all that they call or give, each once.
class TranslationBuilder {
public:
    TranslationBuilder(const Project& project, const Catalog& catalog, Diagnostics& diagnostics,
                       const TranslationOptions& options)
        : linker_(project, catalog, diagnostics), facts_(catalog), options_(options) {}

    /// The name that the file's translation will have.
    std::string require(const Path& file) {
        const auto [entry, added] = stems_.emplace(file, stemOf(file));
        if (added) {
            // Names must differ in more than case, for some file systems.
            for (int n = 2; !taken_.insert(foldCase(entry->second)).second; ++n) {
                entry->second = fmt::format("{}_{}", stemOf(file), n);
            }
            queue_.push_back(file);
        }
        return entry->second + htnSuffix;
    }

    std::optional<Translation> build() {
        const std::size_t errors = linker_.diagnostics().errorCount();
        Translation translation;
        while (translation.files.size() < queue_.size()) {
            const Path file = queue_[translation.files.size()];
            const Htn* htn = linker_.project().find<Htn>(file);
            std::vector<Caveat> caveats;
            std::optional<Htn> made =
                htn != nullptr ? carryAlong(file, *htn) : translate(file, caveats);
            if (!made || linker_.diagnostics().errorCount() > errors) {
                return std::nullopt;
            }
            translation.files.push_back(
                {stems_.at(file), std::move(*made), file, std::move(caveats)});
        }
        return translation;
    }

private:
    std::optional<Htn> carryAlong(const Path& file, Htn htn) {
        if (!checkHtn(linker_, file)) {
            return std::nullopt;
        }
        if (htn.name.empty()) {
            htn.name = stemOf(file);
        }
        for (HtnNode* node : nodesOf(htn)) {
            const NodeType* type =
                linker_.catalog().find(node->action == HtnAction::AddGoal ? "Subtree" : node->task);
            if (type == nullptr) {
                continue;
            }
            for (const Parameter& parameter : type->parameters) {
                const Json& reference = node->args[parameter.name];
                if (parameter.form == Parameter::Form::File && reference.isString()) {
                    const auto other = linker_.project().resolve(reference.string(), file);
                    node->args.set(parameter.name, other ? require(*other) : reference.string());
                }
            }
        }
        return htn;
    }

    std::optional<Htn> translate(const Path& file, std::vector<Caveat>& caveats) {
        const CheckedTree* tree = linker_.checkTree(file);
        if (tree == nullptr) {
            return std::nullopt;
        }
        facts_.study(*tree);
        if (!admit(*tree, tree->root)) {
            return std::nullopt;
        }
        if (options_.form == HtnForm::Plain) {
            return translatePlainly(*tree, caveats);
        }
        Htn htn;
        TreeTranslator::LiveStates live;
        for (int pass = 0; pass < mostPasses; ++pass) {
            htn = headOf(*tree);
            TreeTranslator translator(
                *tree, facts_, [&](const Path& other) { return require(other); }, live);
            translator.translateInto(htn);
            if (translator.live() == live) {
                break;
            }
            live = translator.live();
        }
        return fits(*tree, htn) ? std::optional(std::move(htn)) : std::nullopt;
    }

    std::optional<Htn> translatePlainly(const CheckedTree& tree, std::vector<Caveat>& caveats) {
        Htn htn = headOf(tree);
        auto found = PlainTranslator(tree, facts_, [&](const Path& other) {
                         return require(other);
                     }).translateInto(htn);
        if (!found) {
            refuse(
                tree, tree.root,
                fmt::format("its plain form would be more than {} deep, or have more than {} nodes",
                            maxHtnDepth, maxPlainNodes),
                "move some branches into subtrees, or use the exact form");
            return std::nullopt;
        }
        caveats = std::move(*found);
        return fits(tree, htn) ? std::optional(std::move(htn)) : std::nullopt;
    }

    [[nodiscard]] Htn headOf(const CheckedTree& tree) const {
        Htn htn;
        htn.name = tree.source->name.empty() ? stemOf(tree.file) : tree.source->name;
        htn.description = notesOf(*tree.source);
        htn.source = tree.file.filename().string();
        htn.variables = tree.declarations;
        htn.pollInterval = options_.pollInterval;
        return htn;
    }

    /// Reports every node that has no translation.
    bool admit(const CheckedTree& tree, const CheckedNode& node) {
        bool admitted = true;
        for (const CheckedNode& child : node.children) {
            admitted = admit(tree, child) && admitted;
        }
        const Control control = node.call.type->control;
        if (control == Control::WhileDoElse && facts_[node.children.front()].canRun) {
            return refuse(tree, node,
                          "a WhileDoElse whose condition takes time has no HTN, which would have "
                          "to hold two interrupt goals at once",
                          "let its first child answer at once, or use a Parallel");
        }
        if (runsSideBySide(control) && node.children.size() > maxTranslatedBranches) {
            return refuse(tree, node,
                          fmt::format("a Parallel with more than {} children cannot be translated",
                                      maxTranslatedBranches),
                          "group them under several Parallels");
        }
        if (control == Control::States && node.children.size() > maxTranslatedBranches) {
            return refuse(tree, node,
                          fmt::format("a network with more than {} states cannot be translated",
                                      maxTranslatedBranches),
                          "let some of them run networks of their own");
        }
        if (control == Control::Scripted &&
            constantOf(node, "returns")->text().view().size() > maxTranslatedAnswers) {
            return refuse(tree, node,
                          fmt::format("more than {} scripted answers cannot be translated",
                                      maxTranslatedAnswers),
                          "they repeat, so give only one round of them");
        }
        if (admitted && facts_[node].end > maxTranslatedStates) {
            return refuse(tree, node,
                          fmt::format("one file with more than about {} lasting actions cannot be "
                                      "translated",
                                      maxTranslatedStates / HeldSet::statesOfATask),
                          "move some branches into subtrees");
        }
        return admitted;
    }

    bool fits(const CheckedTree& tree, const Htn& htn) {
        std::size_t size = 0;
        for (const HtnNode* node : nodesOf(htn)) {
            size += 1 + sizeOf(node->test);
        }
        std::size_t depth = depthOf(htn.root);
        for (const HtnNode& root : htn.nested) {
            depth = std::max(depth, depthOf(root));
        }
        return (size <= maxHtnSize && depth <= maxHtnDepth) ||
               refuse(tree, tree.root,
                      fmt::format("its HTN would be more than {} deep, or have more than {} nodes "
                                  "and terms",
                                  maxHtnDepth, maxHtnSize),
                      "move some branches into subtrees");
    }

    bool refuse(const CheckedTree& tree, const CheckedNode& node, std::string message, Hint hint) {
        linker_.diagnostics().error({displayPath(tree.file), node.source->at, node.source->id},
                                    std::move(message), std::move(hint));
        return false;
    }

    Linker linker_;
    TreeFacts facts_;
    TranslationOptions options_;
    std::map<Path, std::string> stems_;
    std::set<std::string> taken_;
    std::vector<Path> queue_;
};

} // namespace

std::string htnFileNameOf(const Translation::File& file) {
    return file.stem + htnSuffix;
}

std::optional<Translation> translateTree(const Project& project, const Path& tree,
                                         const Catalog& catalog, Diagnostics& diagnostics,
                                         const TranslationOptions& options) {
    return translateTrees(project, std::span(&tree, 1), catalog, diagnostics, options);
}

std::optional<Translation> translateTrees(const Project& project, std::span<const Path> trees,
                                          const Catalog& catalog, Diagnostics& diagnostics,
                                          const TranslationOptions& options) {
    const auto withTasks = catalogFor(project, catalog);
    TranslationBuilder builder(project, *withTasks, diagnostics, options);
    for (const Path& tree : trees) {
        builder.require(tree);
    }
    return builder.build();
}

std::optional<Linker::Substitutes> addTranslations(Project& project, std::span<const Path> files,
                                                   const Catalog& catalog, Diagnostics& diagnostics,
                                                   const TranslationOptions& options) {
    const auto withTasks = catalogFor(project, catalog);
    TranslationBuilder builder(project, *withTasks, diagnostics, options);
    for (const Path& file : files) {
        if (project.find<Tree>(file) != nullptr) {
            builder.require(file);
        }
    }
    std::optional<Translation> translation = builder.build();
    if (!translation) {
        return std::nullopt;
    }
    Linker::Substitutes substitutes;
    for (Translation::File& file : translation->files) {
        const Path path = project.root() / "(translated)" / htnFileNameOf(file);
        if (project.find<Tree>(file.source) != nullptr) {
            substitutes[file.source] = path;
        }
        project.put(path, std::move(file.htn));
    }
    return substitutes;
}

} // namespace sandtable
