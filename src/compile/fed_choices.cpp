#include "compile/fed_choices.h"

#include "compile/linker.h"
#include "expr/parser.h"
#include "model/tree_query.h"

namespace sandtable {

const FedChoices& InputTracer::fedIn(const Path& file, std::size_t depth) {
    const auto [entry, isNew] = known_.try_emplace(file);
    if (const Tree* tree = project_.find<Tree>(file); isNew && tree != nullptr) {
        for (const Node* node : nodesOf(*tree)) {
            trace(*node, file, depth, entry->second);
        }
    }
    return entry->second;
}

void InputTracer::trace(const Node& node, const Path& file, std::size_t depth,
                        FedChoices& choices) {
    const NodeType* type = catalog_.find(node.type);
    if (type == nullptr) {
        return;
    }
    const auto feed = [&choices](const Json& given, const Parameter* choice) {
        if (const auto variable = bracedExpression(given.string())) {
            choices.emplace(*variable, choice);
        }
    };
    for (const Parameter& parameter : type->parameters) {
        const Json& given = node.args[parameter.name];
        if (!parameter.choices.empty()) {
            feed(given, &parameter);
        } else if (parameter.form == Parameter::Form::Inputs && given.isObject() &&
                   depth < maxSubtreeDepth) {
            const Path callee = project_.resolve(node.args["file"].string(), file).value_or(Path());
            // A copy, since a tree that calls itself is still adding to it.
            for (const auto& [input, choice] : FedChoices(fedIn(callee, depth + 1))) {
                feed(given[input], choice);
            }
        }
    }
}

} // namespace sandtable
