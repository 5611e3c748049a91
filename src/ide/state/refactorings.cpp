#include "ide/state/refactorings.h"

#include "compile/refactor/node_walk.h"
#include "compile/refactor/ports.h"
#include "debug/breaks/debug_renaming.h"
#include "ide/look/text.h"
#include "ide/state/debug_settings.h"
#include "ide/state/session.h"
#include "model/project_file.h"
#include "model/study_path.h"

#include <algorithm>

namespace sandtable::ide {
namespace {

/// Those that the user has changed or added since stay as they are.
template <class Entry>
std::vector<Entry> swappedEntries(std::vector<Entry> entries, const std::vector<Entry>& from,
                                  const std::vector<Entry>& to) {
    for (Entry& entry : entries) {
        if (const auto found = std::ranges::find(from, entry); found != from.end()) {
            entry = to[static_cast<std::size_t>(found - from.begin())];
        }
    }
    return entries;
}

void swapDebugEntries(DebugSettings& settings, const DebugFile& from, const DebugFile& to) {
    if (from.breakpoints != to.breakpoints) {
        settings.setBreakpoints(
            swappedEntries(settings.breakpoints(), from.breakpoints, to.breakpoints));
    }
    if (from.watches != to.watches) {
        settings.setWatches(swappedEntries(settings.watches(), from.watches, to.watches));
    }
}

QString namesOfOtherFiles(const ProjectEdit& edit) {
    QStringList names;
    for (const FileEdit& change : std::span(edit.files).subspan(1)) {
        names.append(toQString(change.file.filename()));
    }
    return names.join(", ");
}

} // namespace

ProjectSources::ProjectSources(const Workspace& workspace, const Path& file)
    : catalog(workspace.catalog()) {
    // A file of the library, or from elsewhere, is seen from the project that is being worked in.
    const Project own = workspace.projectAround(file.empty() ? workspace.root() : file);
    const bool isBorrowed = own.root() == own.library() && !workspace.root().empty();
    open = isBorrowed ? workspace.projectAround(workspace.root()) : own;
    const Path& root = open.root();
    if (root == open.library()) {
        files = documentsUnder(root / "scenes");
        std::ranges::copy(documentsUnder(root / "trees"), std::back_inserter(files));
    } else {
        files =
            workspace.belongsInCopy(root / "any") ? workspace.projectFiles() : documentsUnder(root);
    }
    for (const OpenDocument* document : workspace.documents()) {
        const Path& path = document->path();
        std::erase(files, document->formerPath());
        if (projectRootOf(path) == root || projectRootOf(path) == open.library() ||
            (std::ranges::count(files, path) > 0 && !liesInInnerProject(path, root)) ||
            open.find(path) != nullptr || workspace.projectOf(file).find(path) != nullptr) {
            open.put(path, document->content());
            files.push_back(path);
        }
    }
    if (!file.empty()) {
        files.push_back(file);
    }
}

WholeProject ProjectSources::read() const {
    const Path& root = open.root();
    FolderListing all = root == open.library() ? FolderListing() : listFolder(root, isStudyPath);
    std::ranges::copy(files, std::back_inserter(all.files));
    std::erase_if(all.files, [&](const Path& each) { return liesInInnerProject(each, root); });
    WholeProject whole(open, all.files, catalog);
    whole.mayLackFiles = !all.isWhole;
    return whole;
}

bool applyRefactoring(Session& session, const Project& basis, const Refactoring& plan,
                      const JointFollower& follower) {
    std::string refusal = plan.refusal;
    for (const FileEdit& change : plan.edit.files) {
        Diagnostics ignored;
        const OpenDocument* now = session.workspace().open(change.file, ignored);
        const Document* then = basis.find(change.file);
        if (then == nullptr ? now != nullptr : now == nullptr || now->content() != *then) {
            refusal = change.file.filename().string() + " has changed meanwhile";
        }
    }
    if (!refusal.empty()) {
        emit session.workspace().editRefused(toQString(refusal));
        return false;
    }
    // A run knows its files by their paths, and its objects by their names.
    const bool restartsRun = std::ranges::any_of(plan.edit.files, [&](const FileEdit& change) {
        return !change.movesTo.empty() || change.file == session.run().scene();
    });
    return (!restartsRun || session.mayDropCommands()) &&
           applyJointly(session, plan.edit, follower);
}

bool applyRename(Session& session, const WholeProject& basis, const ProjectSymbol& symbol,
                 const std::string& name, const Rename& plan) {
    const DebugFile before{session.debugSettings().breakpoints(),
                           session.debugSettings().watches()};
    const DebugFile after = renamedInDebugFile(before, basis.project, *basis.catalog, symbol, name);
    const auto follow = [&session, before, after, symbol, name](bool undone) {
        swapDebugEntries(session.debugSettings(), undone ? after : before, undone ? before : after);
        if (symbol.kind == ProjectSymbol::Kind::Object &&
            session.selection().object() == (undone ? name : symbol.name)) {
            session.selection().selectObject(undone ? symbol.name : name);
        }
    };
    if (!applyRefactoring(session, basis.project, plan, follow)) {
        return false;
    }
    if (plan.edit.files.size() > 1) {
        emit session.notice(
            Session::tr("Renamed “%1” to “%2”, also in %3.")
                .arg(toQString(symbol.name), toQString(name), namesOfOtherFiles(plan.edit)));
    }
    return true;
}

QString renameInPlace(Session& session, const Path& file, const std::string& from,
                      const std::string& to) {
    const WholeProject whole = ProjectSources(session.workspace(), file).read();
    Diagnostics ignored;
    const std::optional<ProjectSymbol> symbol = findSymbol(whole.project, file, from, ignored);
    if (!symbol || symbol->name == to) {
        return {};
    }
    const Rename plan = planRename(whole, *symbol, to);
    if (!plan.refusal.empty()) {
        return sentenceOf(plan.refusal);
    }
    if (plan.cautions.empty() && plan.remarks.empty()) {
        applyRename(session, whole, *symbol, to, plan);
    } else {
        emit session.renameRequested(file, from, to);
    }
    return {};
}

void redeclare(Session& session, const Path& file, const std::string& name,
               const std::optional<Variable>& variable) {
    OpenDocument* document = session.workspace().find(file);
    const Variable* old =
        document != nullptr ? findDeclaration(document->content(), name) : nullptr;
    if (old == nullptr) {
        return;
    }
    if (variable ? (!old->input || variable->input) && (!old->output || variable->output)
                 : !old->input && !old->output) {
        document->apply(variable ? Edit(ChangeVariable{name, *variable})
                                 : Edit(RemoveVariable{name}));
        return;
    }
    const WholeProject whole = ProjectSources(session.workspace(), file).read();
    const Refactoring plan = redeclareVariable(whole.project, *whole.catalog, file, name, variable);
    if (!applyRefactoring(session, whole.project, plan)) {
        return;
    }
    if (!plan.cautions.empty()) {
        emit session.notice(toQString(plan.cautions.front()));
    } else if (plan.edit.files.size() > 1) {
        emit session.notice(Session::tr("“%1” is no longer passed in %2.")
                                .arg(toQString(name), namesOfOtherFiles(plan.edit)));
    }
}

QString sentenceOf(const std::string& clause) {
    const QString text = toQString(clause);
    const bool startsWithFile = text.section(' ', 0, 0).contains('.');
    return (startsWithFile ? text : capitalized(text)) + '.';
}

} // namespace sandtable::ide
