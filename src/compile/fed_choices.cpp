#include "compile/fed_choices.h"

#include "model/tree_query.h"

namespace sandtable {

FedChoices choicesFedIn(const Tree* tree, const Catalog& catalog) {
    FedChoices choices;
    for (const Node* node : tree != nullptr ? nodesOf(*tree) : std::vector<const Node*>()) {
        const NodeType* type = catalog.find(node->type);
        for (const Json::Member& given : node->args.members()) {
            const Parameter* parameter = type != nullptr ? type->findParameter(given.key) : nullptr;
            const std::string& text = given.value.string();
            if (parameter != nullptr && !parameter->choices.empty() && text.starts_with('{') &&
                text.ends_with('}')) {
                choices.emplace(text.substr(1, text.size() - 2), parameter);
            }
        }
    }
    return choices;
}

} // namespace sandtable
