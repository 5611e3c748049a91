#pragma once

#include "core/json.h"

namespace sandtable::btcpp {

// What an import notes, so that an export can write what it read. It is all under one key of a
// tree, a node or a variable, which the rest of Sandtable only keeps. docs/behaviortree-cpp.md
// lists it.

inline constexpr std::string_view originKey = "btcpp";

/// The attribute of `<BehaviorTree>` in which an export declares a tree's variables.
inline constexpr const char* variablesAttribute = "_sandtable_variables";
/// The attribute that marks the model of one of our built-in nodes.
inline constexpr const char* builtInAttribute = "sandtable";
/// Goes before a type of ours whose name BehaviorTree.CPP has another use for.
inline constexpr std::string_view ownTypePrefix = "Sandtable";

inline const Json& originOf(const auto& part) {
    return part.unknown[originKey];
}

void noteOrigin(auto& part, std::string_view key, Json value) {
    Json origin = originOf(part);
    origin.set(key, std::move(value));
    part.unknown.set(originKey, std::move(origin));
}

inline std::vector<std::string> textsIn(const Json& list) {
    std::vector<std::string> texts;
    texts.reserve(list.items().size());
    for (const Json& item : list.items()) {
        texts.push_back(item.string());
    }
    return texts;
}

} // namespace sandtable::btcpp
