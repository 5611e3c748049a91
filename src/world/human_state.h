#pragma once

#include "core/id.h"
#include "world/human_profile.h"

#include <algorithm>

namespace sandtable {

/// How one person with a profile is just now.
struct Human {
    ObjectId who;
    std::vector<double> levels; ///< One for each attribute of the profile.
    double stress = 0;
    Coping coping = Coping::Adherence;
    double speed = 1; ///< The share that is in the body's speeds already.
    double aim = 1;

    void visit(auto& field) const {
        field("who", who);
        field("levels", levels);
        field("stress", stress);
        field("coping", coping);
        field("speed", speed);
        field("aim", aim);
    }
};

/// Null for someone with no profile. The list is in order of name.
inline const Human* findHuman(std::span<const Human> humans, ObjectId who) {
    const auto found = std::ranges::lower_bound(humans, who, {}, &Human::who);
    return found != humans.end() && found->who == who ? &*found : nullptr;
}

} // namespace sandtable
