#include "ide/shell/editing/subtree_choices.h"

#include "ide/look/text.h"
#include "ide/panels/suggestions.h"
#include "ide/scripts/task_texts.h"

namespace sandtable::ide {
namespace {

/// "StandTo", or "StandTo (night)" if it takes a folder to name the file.
std::string nameInPalette(const std::string& reference) {
    const std::string name = typeNameFor(toQString(stemOf(reference)).replace('_', ' '));
    const Path folder = Path(reference).parent_path();
    return folder.empty() ? name : name + " (" + folder.generic_string() + ')';
}

std::string helpOnCalling(Session& session, const std::string& reference, const Path& holder) {
    return callsBack(session, reference, holder)
               ? "That calls this tree, so this one cannot call it too."
               : descriptionOfTree(session, reference, holder);
}

} // namespace

std::vector<NodeChoice> subtreeChoices(Session& session) {
    const Path holder = session.selection().document();
    const NodeType& subtree = *session.catalog().find("Subtree");
    std::vector<NodeChoice> choices;
    for (const NamedBehavior& tree : namedBehaviors(session, holder)) {
        if (isTreePath(tree.reference)) {
            choices.push_back(
                {.name = nameInPalette(tree.reference),
                 .family = tree.isInLibrary ? "Trees of the library" : "Trees of the project",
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
