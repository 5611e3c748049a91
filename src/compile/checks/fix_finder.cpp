#include "compile/checks/fix_finder.h"

#include "compile/call_compiler.h"
#include "compile/checks/declaring.h"
#include "compile/checks/respelling.h"
#include "compile/checks/tree_review.h"
#include "compile/project_catalog.h"
#include "compile/setup.h"
#include "model/suffixes.h"

#include <algorithm>
#include <iterator>

namespace sandtable {
namespace {

/// One fix can uncover the next problem, as in an expression with two misspelled names.
constexpr int mostFixingRounds = 100;

/// A mere warning about a name is left to the user, since the file runs, and would run otherwise.
void addRespelling(const Project& project, const Path& file, const Diagnostic& problem,
                   const Misspelling& misspelling, std::vector<Fix>& fixes) {
    if (auto edit = respell(*project.find(file), problem, misspelling)) {
        fixes.push_back(
            {.file = file,
             .edit = std::move(*edit),
             .isSafe = problem.severity == Severity::Error && misspelling.differsOnlyInCase()});
    }
}

} // namespace

FixFinder::FixFinder(const Project& project, const Catalog& catalog)
    : project_(project), linker_(project, catalog, ignored_) {}

std::vector<Fix> FixFinder::fixesFor(const Diagnostic& problem) {
    const Path file = problem.where.file.empty() ? Path() : normalPath(problem.where.file);
    std::vector<Fix> fixes;
    if (project_.find(file) == nullptr) {
        return fixes;
    }
    if (const auto& misspelling = problem.hint.misspelling) {
        addRespelling(project_, file, problem, *misspelling, fixes);
    }
    const auto& [kind, name] = problem.missing;
    if (kind == Missing::Kind::Variable && !problem.where.subject.empty()) {
        std::ranges::move(declarationsOf(name, project_, file, linker_.catalog()),
                          std::back_inserter(fixes));
    } else if (kind == Missing::Kind::Object && isVariableName(name)) {
        addForBareName(name, file, problem.where.subject, fixes);
    } else if (kind == Missing::Kind::Behavior && !name.empty()) {
        addForMissingFile(name, file, problem, fixes);
    } else if (kind == Missing::Kind::Input) {
        addForMissingInput(name, file, problem.where.subject, fixes);
    }
    if (problem.severity == Severity::Warning) {
        for (const Remark& remark : remarksOn(file)) {
            if (remark.problem.message == problem.message &&
                remark.problem.where.subject == problem.where.subject) {
                std::ranges::copy(remark.fixes, std::back_inserter(fixes));
            }
        }
    }
    return fixes;
}

void FixFinder::addForMissingFile(const std::string& reference, const Path& holder,
                                  const Diagnostic& problem, std::vector<Fix>& fixes) const {
    if (Path(reference).has_parent_path()) {
        return; // A fix makes no file outside the project's own folders.
    }
    const Path trees = project_.root() / "trees";
    const std::string near = problem.hint.misspelling.value_or(Misspelling()).meant;
    const bool isStem = reference.find('.') == std::string::npos;
    const std::string name = isStem ? reference + treeSuffix : reference;
    if (!name.ends_with(treeSuffix) || name == near) {
        return;
    }
    const bool isInScenes = holder.parent_path() == project_.root() / "scenes";
    Fix creating{.file = holder, .newTree = (isInScenes ? trees : holder.parent_path()) / name};
    if (isStem) {
        creating.edit =
            respell(*project_.find(holder), problem, {reference, name}).value_or(Edit());
    }
    creating.edit.description = "Create " + name;
    fixes.push_back(std::move(creating));
}

/// The caller passes on a variable of its own that has the input's name.
void FixFinder::addForMissingInput(const std::string& name, const Path& file, const NodeId& id,
                                   std::vector<Fix>& fixes) const {
    const Tree* tree = project_.find<Tree>(file);
    const Node* node = tree != nullptr ? findNode(*tree, id) : nullptr;
    const NodeType* type = node != nullptr ? linker_.catalog().find(node->type) : nullptr;
    const Parameter* parameter =
        type != nullptr ? type->findParameter(Parameter::Form::Inputs) : nullptr;
    if (parameter == nullptr) {
        return;
    }
    Json inputs = node->args[parameter->name];
    if (!inputs.isNull() && !inputs.isObject()) {
        return;
    }
    inputs.set(name, '{' + name + '}');
    const Edit passing("Pass the variable " + name, {SetArgument{id, parameter->name, inputs}});
    if (findVariable(*tree, name) != nullptr) {
        fixes.push_back({file, passing});
    } else {
        addDeclarationsFor(passing, name, file, fixes);
        fixes.resize(std::min<std::size_t>(fixes.size(), 1)); // Nothing would set a plain variable.
        for (Fix& fix : fixes) {
            fix.edit.description += ", and pass it on";
        }
    }
    // The variable may be of another type, or the input may be there and misspelled.
    std::erase_if(fixes, [&](const Fix& fix) { return !leavesOnlyInputsToGive(fix, id); });
}

bool FixFinder::leavesOnlyInputsToGive(const Fix& fix, const NodeId& id) const {
    Document document = *project_.find(fix.file);
    applyEdit(fix.edit, document);
    const Tree& tree = std::get<Tree>(document);
    Diagnostics left;
    Linker linker(project_, linker_.catalog(), left);
    CallCompiler(linker, fix.file, tree.variables).compile(*findNode(tree, id));
    return std::ranges::all_of(left.all(), [&](const Diagnostic& problem) {
        return problem.severity != Severity::Error || problem.where.subject != id ||
               problem.missing.kind == Missing::Kind::Input;
    });
}

/// What reads as an object's name may have been meant as a variable's.
void FixFinder::addForBareName(const std::string& name, const Path& file, const NodeId& id,
                               std::vector<Fix>& fixes) const {
    const Tree* tree = project_.find<Tree>(file);
    const Node* node = tree != nullptr ? findNode(*tree, id) : nullptr;
    if (node == nullptr) {
        return;
    }
    const Json::Object& arguments = node->args.members();
    const auto bare = std::ranges::find(arguments, Json(name), &Json::Member::value);
    if (bare == arguments.end()) {
        return;
    }
    const auto editToUse = [&](const std::string& variable) {
        return Edit("Use the variable " + variable,
                    {SetArgument{id, bare->key, Json('{' + variable + '}')}});
    };
    const Edit bracing = editToUse(name);
    if (findVariable(*tree, name) != nullptr) {
        fixes.insert(fixes.begin(), {file, bracing});
        return;
    }
    std::vector<std::string> variables;
    std::ranges::transform(tree->variables, std::back_inserter(variables), &Variable::name);
    if (const std::string near = nearestName(name, variables); !near.empty()) {
        fixes.push_back({file, editToUse(near)});
    }
    addDeclarationsFor(bracing, name, file, fixes);
}

void FixFinder::addDeclarationsFor(const Edit& use, const std::string& name, const Path& file,
                                   std::vector<Fix>& fixes) const {
    Document document = *project_.find(file);
    applyEdit(use, document);
    Project supposed = project_;
    supposed.put(file, std::move(document));
    for (Fix& fix : declarationsOf(name, supposed, file, linker_.catalog())) {
        fix.edit.changes.push_back(use.changes.front());
        fixes.push_back(std::move(fix));
    }
}

const std::vector<Remark>& FixFinder::remarksOn(const Path& file) {
    const auto [entry, isNew] = remarks_.try_emplace(file);
    if (isNew) {
        entry->second = reviewTree(linker_, file);
    }
    return entry->second;
}

std::vector<Diagnostic> makeSafeFixes(Project& project, const Path& file,
                                      const std::shared_ptr<const Catalog>& catalog) {
    std::vector<Diagnostic> fixed;
    for (int round = 0; round < mostFixingRounds && project.find(file) != nullptr; ++round) {
        Diagnostics problems;
        checkDocument(project, file, catalog, problems);
        const auto own = catalogFor(project, catalog);
        FixFinder finder(project, *own);
        Document document = *project.find(file);
        std::set<std::string> changed; // Two fixes of one node would each undo the other.
        for (const Diagnostic& problem : problems.all()) {
            const std::vector<Fix> fixes = finder.fixesFor(problem);
            if (!fixes.empty() && fixes.front().isSafe && fixes.front().file == file &&
                changed.insert(problem.where.subject).second &&
                applyEdit(fixes.front().edit, document)) {
                fixed.push_back(problem);
                fixed.back().hint = fixes.front().edit.description;
            }
        }
        if (document == *project.find(file)) {
            break;
        }
        project.put(file, std::move(document));
        project.load(file, problems); // It may now name a file that is there.
    }
    return fixed;
}

} // namespace sandtable
