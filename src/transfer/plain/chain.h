#pragma once

#include "transfer/translation.h"

#include <deque>

namespace sandtable {

/// An HTN node, and through `next` all that a walk meets after it, down to a goal of either kind.
/// Chains share their tails, so the rest of a tree is translated once however many ways lead to it.
struct Link {
    HtnNode node; ///< Without its children.
    std::vector<Caveat> caveats;

    /// A constraint's children are the links from `body` up to `bodyEnd`.
    Link* body = nullptr;
    Link* bodyEnd = nullptr;
    Link* next = nullptr;

    /// The end of a lap. It is written as an `again` where the lap took time, and else as a
    /// `pause`.
    bool endsLap = false;
    /// Whether a question can have another answer after a walk has got past it.
    bool disturbs = false;

    std::size_t serial = 0;
    std::size_t length = 1; ///< Of the chain from here.
    double size = 1;        ///< The nodes that the chain is written as, which can be very many.
    std::size_t depth = 1;  ///< Of this node alone.
};

/// Makes and owns links.
class Chains {
public:
    Link* link(HtnNode node, Link* next = nullptr);

    /// `body`, up to `bodyEnd`, if the test holds. Then `next`.
    Link* constraint(HtnTest test, Link* body, Link* bodyEnd, Link* next);

    /// The serial number of the next link.
    [[nodiscard]] std::size_t count() const { return links_.size(); }

private:
    std::deque<Link> links_;
};

/// The first link that both chains have, if any.
Link* sharedTail(Link* one, Link* other);

bool disturbsBefore(const Link* first, const Link* end);

/// A chain as the nodes of an HTN.
struct WrittenChain {
    std::vector<HtnNode> nodes;
    std::vector<Caveat> caveats; ///< Each is in its node's comment too.
    bool maySucceed = false;
    bool mayFail = false;
};

/// Nothing if it would be too large or too deep.
std::optional<WrittenChain> writeChain(const Link* first);

inline constexpr std::size_t maxPlainNodes = 50'000;

} // namespace sandtable
