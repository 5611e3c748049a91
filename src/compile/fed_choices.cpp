#include "compile/fed_choices.h"

#include "compile/linker.h"
#include "model/tree_query.h"

namespace sandtable {
namespace {

/// "shape" for "{shape}". Empty for a literal.
std::string_view betweenBraces(const Json& given) {
    const std::string_view text = given.string();
    return text.starts_with('{') && text.ends_with('}') ? text.substr(1, text.size() - 2) : "";
}

} // namespace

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
        if (const std::string_view variable = betweenBraces(given); !variable.empty()) {
            choices.emplace(variable, choice);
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
