#include "ide/shell/editing/callable_trees.h"

#include "ide/panels/suggestions.h"

namespace sandtable::ide {

std::vector<CallableTree> callableTrees(Session& session) {
    const Path holder = session.selection().document();
    std::vector<CallableTree> trees;
    for (const auto& [reference, isInLibrary] : namedBehaviors(session, holder)) {
        if (isTreePath(reference)) {
            trees.push_back({reference, isInLibrary, [&session, file = reference, holder] {
                                 return descriptionOfTree(session, file, holder);
                             }});
        }
    }
    return trees;
}

} // namespace sandtable::ide
