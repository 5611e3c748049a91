#pragma once

#include "model/htn.h"

#include <array>

namespace sandtable {

/// The words of an HTN file, which its reader and its writer share.

/// In the order of HtnNodeType.
inline constexpr std::array<std::string_view, 5> htnTypeNames{"compound", "constraint", "primitive",
                                                              "goal", "interrupt_goal"};

/// In the order of HtnTest::Kind.
inline constexpr std::array<std::string_view, 15> htnTestKeys{
    "",        "",          "all",    "any",      "not",     "at_least", "idle", "in",
    "running", "succeeded", "failed", "finished", "expired", "",         "task"};

struct HtnActionForm {
    std::string_view name;
    HtnNodeType type;
    std::string_view targetKey;
};

/// In the order of HtnAction.
inline constexpr std::array<HtnActionForm, 13> htnActionForms{{
    {"", HtnNodeType::Compound, ""},
    {"set", HtnNodeType::Primitive, ""},
    {"remember", HtnNodeType::Primitive, ""},
    {"start_timer", HtnNodeType::Primitive, "timer"},
    {"collect", HtnNodeType::Primitive, "from"},
    {"add_goal", HtnNodeType::Primitive, "htn"},
    {"stop", HtnNodeType::Primitive, ""},
    {"drop", HtnNodeType::Primitive, ""},
    {"suspend", HtnNodeType::Primitive, ""},
    {"finish", HtnNodeType::Goal, ""},
    {"pause", HtnNodeType::InterruptGoal, ""},
    {"again", HtnNodeType::InterruptGoal, ""},
    {"wait", HtnNodeType::InterruptGoal, ""},
}};

/// The key of a node's `target`. Empty if the action has none.
inline std::string_view targetKeyOf(HtnAction action) {
    return htnActionForms[static_cast<std::size_t>(action)].targetKey;
}

/// Of the node that has so many before it in the file.
inline NodeId derivedHtnId(std::size_t position) {
    return "n" + std::to_string(position + 1);
}

} // namespace sandtable
