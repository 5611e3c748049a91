#pragma once

#include "compile/checked_tree.h"

namespace sandtable {

/// When a transition is tried.
enum class TransitionTime : std::uint8_t { Anytime, AfterSuccess, AfterFailure, AfterEither };

/// What a transition does, apart from where it leads.
struct TransitionTerms {
    TransitionTime time = TransitionTime::Anytime;
    bool interrupts = false;
    bool succeeds = false; ///< If it leads nowhere: how it ends the network.
};

/// A States node as its states and the ways between them.
struct StateNetwork {
    struct Way {
        const CheckedNode* transition = nullptr;
        const CheckedNode* from = nullptr; ///< Null for any state.
        const CheckedNode* to = nullptr;   ///< Null if it ends the network.
        TransitionTerms terms;
    };

    /// The node and all under it must have compiled.
    explicit StateNetwork(const CheckedNode& node);

    std::vector<const CheckedNode*> states;
    /// In the order of trying: by falling priority, then those from any state, then as written.
    std::vector<Way> ways;

    /// Whether it has no transition of its own.
    [[nodiscard]] bool isFinal(const CheckedNode& state) const;
};

/// What a State runs. May be null.
const CheckedNode* bodyOf(const CheckedNode& state);

/// Checks how a node that has compiled sits in a network, if it does, and how a network hangs
/// together. `parent` is null for the root.
void checkNetworkNode(const CheckedNode& node, const CheckedNode* parent, const std::string& file,
                      Diagnostics& diagnostics);

} // namespace sandtable
