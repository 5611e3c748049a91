#pragma once

#include "compile/call.h"
#include "model/tree.h"

namespace sandtable {

/// How a choice among children is made, whether by utility, fuzzy rules, a policy or versions.
///
/// Each kind is written out as ordinary nodes and expressions over variables that it adds to its
/// tree. The tree runs those, and its HTN holds the same ones, so the two cannot choose differently
/// and the export needs no code of ours.
struct Decision {
    /// A Set, or a DrawNumber. If one fails, so does the choice.
    struct Step {
        Node source;
        Call call;
    };

    /// At most one holds. It reads only variables that the steps write.
    struct Case {
        std::size_t child = 0;
        std::string test;
        Expression code;
        std::string note; ///< What a debugger says if it holds.
    };

    /// Something that went into a score.
    struct Part {
        std::string label;
        Expression value;
        bool isServed = false; ///< If so, `label` is an attribute, by which `value` is multiplied.
    };

    /// What a debugger shows of a child.
    struct Candidate {
        std::string name;
        std::optional<Expression> isOpen{};
        std::optional<std::size_t> score{}; ///< A variable, which is None if it was not weighed.
        std::vector<Part> parts{};
    };

    std::vector<Step> opening; ///< When the node starts.
    std::vector<Step> steps;   ///< Each time it chooses.
    std::vector<Case> cases;
    std::optional<std::size_t>
        otherwise; ///< The child for when no case holds. With none, it fails.
    /// For each child, the step that rules it out, if the node chooses again after a failure.
    std::vector<Step> rulingOut;
    Seconds period = 0; ///< If not zero, it chooses again so often while a child runs.

    std::vector<Candidate> candidates;
    std::vector<Part> findings; ///< What it observed and what it set.
    Path policy;

    /// The opening, the steps, and those that rule out.
    [[nodiscard]] std::vector<const Call*> calls() const;
    /// As Call::within.
    [[nodiscard]] Decision within(const Text& behavior, std::string_view prefix) const;
};

} // namespace sandtable
