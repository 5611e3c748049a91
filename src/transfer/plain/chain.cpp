#include "transfer/plain/chain.h"

#include <algorithm>
#include <map>

namespace sandtable {
namespace {

/// Whether the walk has come from a primitive that took time.
enum class Waited : std::uint8_t { No, Perhaps, Yes };

class ChainWriter {
public:
    WrittenChain writeAll(const Link* first) {
        countCopies(first, nullptr);
        Waited waited = Waited::No;
        written_.nodes = write(first, nullptr, waited);
        return std::move(written_);
    }

private:
    void countCopies(const Link* link, const Link* end) {
        for (; link != end; link = link->next) {
            ++copies_[link];
            countCopies(link->body, link->bodyEnd);
        }
    }

    std::vector<HtnNode> write(const Link* link, const Link* end, Waited& waited) {
        std::vector<HtnNode> nodes;
        for (; link != end; link = link->next) {
            HtnNode& node = nodes.emplace_back(link->node);
            Waited inside = waited;
            node.children = write(link->body, link->bodyEnd, inside);
            if (link->bodyEnd != nullptr && inside != waited) {
                waited = Waited::Perhaps;
            }
            if (node.stacked) {
                const bool nests = node.action == HtnAction::AddGoal;
                waited = std::max(waited, nests ? Waited::Perhaps : Waited::Yes);
            }
            if (link->endsLap && waited != Waited::No) {
                node.action = HtnAction::Again;
                node.triggers.clear();
            }
            if (node.action == HtnAction::Finish) {
                (node.test.kind == HtnTest::Kind::True ? written_.maySucceed : written_.mayFail) =
                    true;
            }
            markCaveats(*link, node, waited);
        }
        return nodes;
    }

    void markCaveats(const Link& link, HtnNode& node, Waited waited) {
        for (const Caveat& caveat : link.caveats) {
            // The caveat that a lap has of its own is about not knowing whether it took time.
            if (!link.endsLap || caveat.occasion != Caveat::Occasion::Running ||
                waited == Waited::Perhaps) {
                mark(node, caveat);
            }
        }
        if (!link.endsLap && !node.triggers.empty() && copies_[&link] > 1) {
            mark(node, {node.source,
                        "Several ways lead to it, each to a copy of its own. A replan that takes "
                        "another way starts it afresh, where the tree lets it go on.",
                        Caveat::Occasion::Replan});
        }
    }

    void mark(HtnNode& node, const Caveat& caveat) {
        node.comment += (node.comment.empty() ? "Caveat: " : "\nCaveat: ") + caveat.text;
        if (marked_.emplace(caveat.node, caveat.text).second) {
            written_.caveats.push_back(caveat);
        }
    }

    WrittenChain written_;
    std::map<const Link*, int> copies_;
    std::set<std::pair<NodeId, std::string>> marked_;
};

} // namespace

Link* Chains::link(HtnNode node, Link* next) {
    Link& made = links_.emplace_back();
    made.serial = links_.size() - 1;
    made.disturbs = node.stacked;
    made.node = std::move(node);
    made.next = next;
    if (next != nullptr) {
        made.length += next->length;
        made.size += next->size;
    }
    return &made;
}

Link* Chains::constraint(HtnTest test, Link* body, Link* bodyEnd, Link* next) {
    HtnNode node;
    node.type = HtnNodeType::Constraint;
    node.test = std::move(test);
    Link* made = link(std::move(node), next);
    made->body = body;
    made->bodyEnd = bodyEnd;
    made->size += body->size - (bodyEnd != nullptr ? bodyEnd->size : 0);
    // No walk gets past a body that runs down to a goal.
    made->disturbs = bodyEnd != nullptr && disturbsBefore(body, bodyEnd);
    for (const Link* child = body; child != bodyEnd; child = child->next) {
        made->depth = std::max(made->depth, child->depth + 1);
    }
    return made;
}

Link* sharedTail(Link* one, Link* other) {
    while (one != other && one != nullptr && other != nullptr) {
        Link*& longer = one->length >= other->length ? one : other;
        longer = longer->next;
    }
    return one == other ? one : nullptr;
}

bool disturbsBefore(const Link* first, const Link* end) {
    while (first != end && !first->disturbs) {
        first = first->next;
    }
    return first != end;
}

std::optional<WrittenChain> writeChain(const Link* first) {
    bool fits = first->size <= static_cast<double>(maxPlainNodes);
    for (const Link* link = first; link != nullptr; link = link->next) {
        fits = fits && link->depth < maxHtnDepth;
    }
    return fits ? std::optional(ChainWriter().writeAll(first)) : std::nullopt;
}

} // namespace sandtable
