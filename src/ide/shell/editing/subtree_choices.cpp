#include "ide/shell/editing/subtree_choices.h"

#include "core/json_text.h"
#include "ide/look/text.h"
#include "ide/panels/suggestions.h"
#include "ide/scripts/task_texts.h"

namespace sandtable::ide {
namespace {

constexpr std::uintmax_t mostBytesReadForNames = 4U << 20U;

/// Empty if the file is larger than the budget that is left. Loading it would load its calls too.
std::string nameInside(Session& session, const Path& file, std::uintmax_t& budget) {
    if (const OpenDocument* open = session.workspace().find(file);
        open != nullptr && open->tree() != nullptr) {
        return open->tree()->name;
    }
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error || size > budget) {
        return {};
    }
    budget -= size;
    Diagnostics reportedOnUse;
    const std::string text = readTextFile(file, reportedOnUse).value_or("");
    return parseJson(text, {}, reportedOnUse).value_or(Json())["name"].string();
}

/// "StandTo", or "StandTo (night)" if it takes a folder to name the file.
std::string nameInPalette(const std::string& reference) {
    const std::string name = typeNameFor(toQString(stemOf(reference)).replace('_', ' '));
    const Path folder = Path(reference).parent_path();
    return folder.empty() ? name : name + " (" + folder.generic_string() + ')';
}

} // namespace

std::vector<NodeChoice> subtreeChoices(Session& session) {
    const Path holder = session.selection().document();
    const NodeType& subtree = *session.catalog().find("Subtree");
    std::uintmax_t forProject = mostBytesReadForNames;
    std::uintmax_t forLibrary = mostBytesReadForNames;
    std::vector<NodeChoice> choices;
    for (const NamedBehavior& tree : namedBehaviors(session, holder)) {
        if (isTreePath(tree.reference)) {
            choices.push_back(
                {.name = nameInPalette(tree.reference),
                 .family = tree.isInLibrary ? "Trees of the library" : "Trees of the project",
                 .caption =
                     nameInside(session, tree.file, tree.isInLibrary ? forLibrary : forProject),
                 .help = "Runs " + tree.reference + '.',
                 .look = lookOf(subtree),
                 .node = {.type = subtree.type, .args = Json::Object{{"file", tree.reference}}},
                 .moreHelp = [&session, tree, holder] {
                     return helpOnCalling(session, tree.reference, holder);
                 }});
        }
    }
    return choices;
}

} // namespace sandtable::ide
