#include "ide/shell/editing/subtree_choices.h"

#include "ide/look/text.h"
#include "ide/panels/suggestions.h"
#include "ide/scripts/task_texts.h"

namespace sandtable::ide {

std::vector<NodeChoice> subtreeChoices(Session& session) {
    const Path holder = session.selection().document();
    const NodeType& subtree = *session.catalog().find("Subtree");
    std::vector<NodeChoice> choices;
    for (const NamedBehavior& tree : namedBehaviors(session, holder)) {
        if (isTreePath(tree.reference)) {
            choices.push_back(
                {.name = typeNameFor(toQString(stemOf(tree.reference)).replace('_', ' ')),
                 .family = tree.isInLibrary ? "Trees of the library" : "Trees of the project",
                 .help = "Runs " + tree.reference + '.',
                 .look = lookOf(subtree),
                 .node = {.type = subtree.type, .args = Json::Object{{"file", tree.reference}}},
                 .moreHelp = [&session, tree, holder] {
                     return descriptionOfTree(session, tree.reference, holder);
                 }});
        }
    }
    return choices;
}

} // namespace sandtable::ide
