#include "transfer/translation/draft.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Two constraints are not joined into a test longer than this.
constexpr std::size_t mostMergedTerms = 4;

void gatherReads(const Draft& draft, Footprint& reads) {
    reads.merge(draft.test.reads());
    reads.insert(draft.reads.begin(), draft.reads.end());
    for (const Draft& child : draft.children) {
        gatherReads(child, reads);
    }
}

void gatherKept(const Draft& draft, Footprint& kept) {
    kept.insert(draft.keeps.begin(), draft.keeps.end());
    for (const Draft& child : draft.children) {
        gatherKept(child, kept);
    }
}

bool isBranching(const Draft& draft) {
    return draft.node.type == HtnNodeType::Compound || draft.node.type == HtnNodeType::Constraint;
}

/// Whether it deleted anything.
bool deleteUnreadUnder(Draft& draft, const Footprint& reads) {
    bool deleted = false;
    for (Draft& child : draft.children) {
        deleted = deleteUnreadUnder(child, reads) || deleted;
    }
    if (!reads.contains(draft.node.result)) {
        draft.node.result.clear();
    }
    const auto isUseless = [&](const Draft& child) {
        return isBranching(child) ? child.children.empty()
                                  : !child.keeps.empty() && !overlap(child.keeps, reads);
    };
    return std::erase_if(draft.children, isUseless) > 0 || deleted;
}

bool isAuthored(const Draft& draft) {
    return !draft.node.name.empty() || !draft.node.comment.empty();
}

bool isConstraint(const Draft& draft) {
    return draft.node.type == HtnNodeType::Constraint;
}

bool canAbsorbOnlyChild(const Draft& draft) {
    if (!isBranching(draft) || draft.children.size() != 1) {
        return false;
    }
    const Draft& child = draft.children.front();
    return isBranching(child) && !(isAuthored(draft) && isAuthored(child)) &&
           (!isConstraint(draft) || !isConstraint(child) ||
            (draft.test & child.test).termCount() <= mostMergedTerms);
}

void absorbOnlyChild(Draft& draft) {
    Draft child = std::move(draft.children.front());
    if (isConstraint(child)) {
        draft.test = isConstraint(draft) ? draft.test & child.test : child.test;
        draft.reach = isConstraint(draft) ? draft.reach : child.reach;
        draft.node.type = HtnNodeType::Constraint;
    }
    if (isAuthored(child) || draft.node.source.empty()) {
        draft.node.name = std::move(child.node.name);
        draft.node.comment = std::move(child.node.comment);
        draft.node.source = std::move(child.node.source);
        draft.title = std::move(child.title);
    }
    draft.children = std::move(child.children);
}

bool canShareConstraint(const Draft& first, const Draft& second) {
    return isConstraint(first) && isConstraint(second) && first.node.source.empty() &&
           second.node.source.empty() && first.test == second.test;
}

} // namespace

std::string NamePool::take(const std::string& wanted) {
    std::string name = wanted;
    while (!uses_.emplace(name, 1).second) {
        name = fmt::format("{}{}{}", wanted, separator_, ++uses_[wanted]);
    }
    return name;
}

Footprint deleteUnread(std::vector<Draft>& roots) {
    Footprint reads;
    for (bool deleted = true; deleted;) {
        deleted = false;
        reads.clear();
        for (const Draft& root : roots) {
            gatherReads(root, reads);
        }
        for (Draft& root : roots) {
            deleted = deleteUnreadUnder(root, reads) || deleted;
        }
    }
    for (const Draft& root : roots) {
        gatherKept(root, reads);
    }
    return reads;
}

void mergeConstraints(Draft& root) {
    std::vector<Draft> children;
    for (Draft& child : root.children) {
        if (!children.empty() && canShareConstraint(children.back(), child)) {
            std::ranges::move(child.children, std::back_inserter(children.back().children));
        } else {
            children.push_back(std::move(child));
        }
    }
    for (Draft& child : children) {
        mergeConstraints(child);
        while (canAbsorbOnlyChild(child)) {
            absorbOnlyChild(child);
        }
    }
    root.children = std::move(children);
}

HeldSet statesUnder(const Draft& draft) {
    if (draft.node.type == HtnNodeType::InterruptGoal) {
        const std::size_t count = draft.node.task.empty() ? 1 : HeldSet::statesOfATask;
        return HeldSet::range(draft.state, draft.state + count);
    }
    HeldSet states;
    for (const Draft& child : draft.children) {
        states = std::move(states) | statesUnder(child);
    }
    return states;
}

} // namespace sandtable
