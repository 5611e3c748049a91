#include "world/awareness.h"

#include <algorithm>
#include <cmath>

namespace sandtable {

bool Sector::contains(Degrees heading) const {
    return std::abs(turnBetween(middle, heading)) <= width / 2;
}

const Contact* Awareness::findContact(ObjectId who) const {
    const auto found = std::ranges::lower_bound(contacts, who, {}, &Contact::who);
    return found != contacts.end() && found->who == who ? &*found : nullptr;
}

} // namespace sandtable
