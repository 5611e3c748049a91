#pragma once

#include "sim/frame.h"

namespace sandtable {

/// An object as another branch, or another run, has it.
struct Ghost {
    ObjectId id; ///< Its self in the run that is shown, if it has one.
    Vec3 position{};
    Degrees heading = 0;
    bool isDown = false;
    std::string label{};
    Side side = Side::Neutral;
    Vec3 size{};
    bool isPerson = false;

    bool operator==(const Ghost&) const = default;
};

/// The people, vehicles and structures that the other world has in another place or state.
std::vector<Ghost> ghostsOf(const World& other, const Frame& shown);

} // namespace sandtable
