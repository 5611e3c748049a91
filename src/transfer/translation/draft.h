#pragma once

#include "transfer/translation/guard.h"

namespace sandtable {

/// An HTN node in the making, whose test is not yet put into words.
struct Draft {
    HtnNode node; ///< Without its children and its test.
    std::vector<Draft> children;

    Guard test;
    HeldSet
        reach; ///< The states in which a walk can get here. In others the test may say anything.

    std::size_t state = 0; ///< An interrupt goal's first.
    std::string title;     ///< What to call it, should a test need to.

    Footprint reads; ///< Of the translation's own variables, besides what the test reads.
    /// If set, the node is bookkeeping, and can go unless something reads one of these.
    Footprint keeps;
};

/// Hands out names, each once, by numbering those that are asked for again.
class NamePool {
public:
    /// `separator` goes before the number.
    explicit NamePool(char separator) : separator_(separator) {}

    std::string take(const std::string& wanted);

private:
    char separator_;
    std::map<std::string, int> uses_;
};

/// Deletes from the HTNs of one file the bookkeeping that nothing reads, and what is then empty.
/// Returns the footprint of the bookkeeping that is left.
Footprint deleteUnread(std::vector<Draft>& roots);

/// Joins constraints with their only children, and with neighbors that have the same test.
void mergeConstraints(Draft& root);

/// The states of the interrupt goals under a node.
HeldSet statesUnder(const Draft& draft);

/// Words every test with the fewest names, and gives an id to each node that one mentions.
HtnNode finishDraft(Draft root, NamePool& ids);

} // namespace sandtable
