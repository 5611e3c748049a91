#include "transfer/translation/guard.h"

#include <algorithm>

namespace sandtable {

void Guard::add(const HeldSet& when, const Formula& then) {
    if (when.empty() || then.is(false)) {
        return;
    }
    if (const auto same = std::ranges::find(cases_, then, &Case::then); same != cases_.end()) {
        same->when = same->when | when;
    } else {
        cases_.insert(then.is(true) ? cases_.begin() : cases_.end(), {when, then});
    }
}

HeldSet Guard::possible() const {
    HeldSet states;
    for (const Case& one : cases_) {
        states = std::move(states) | one.when;
    }
    return states;
}

HeldSet Guard::certain() const {
    return !cases_.empty() && cases_.front().then.is(true) ? cases_.front().when : HeldSet();
}

std::size_t Guard::termCount() const {
    std::size_t count = 0;
    for (const Case& one : cases_) {
        count += one.then.termCount();
    }
    return count;
}

Footprint Guard::reads() const {
    Footprint reads;
    for (const Case& one : cases_) {
        one.then.addReadsTo(reads);
    }
    return reads;
}

Guard Guard::within(const HeldSet& states) const {
    Guard part;
    for (const Case& one : cases_) {
        part.add(one.when & states, one.then);
    }
    return part;
}

Guard Guard::oppositeWithin(const HeldSet& states) const {
    Guard opposite(states - possible());
    for (const Case& one : cases_) {
        opposite.add(one.when & states, !one.then);
    }
    return opposite;
}

Guard operator&(const Guard& left, const Guard& right) {
    Guard both;
    for (const Guard::Case& first : left.cases_) {
        for (const Guard::Case& second : right.cases_) {
            both.add(first.when & second.when, first.then & second.then);
        }
    }
    return both;
}

Guard operator|(const Guard& left, const Guard& right) {
    Guard either = left.within(left.possible() - right.possible());
    for (const Guard::Case& second : right.cases_) {
        either.add(second.when - left.possible(), second.then);
        for (const Guard::Case& first : left.cases_) {
            either.add(first.when & second.when, first.then | second.then);
        }
    }
    return either;
}

} // namespace sandtable
