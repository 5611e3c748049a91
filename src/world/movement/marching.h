#pragma once

#include "world/movement/lane.h"
#include "world/movement/traffic.h"

#include <map>

namespace sandtable {

/// Moves the head of each march along its track, and tells the members where their slots are.
/// It keeps the lanes, which are derived from the marches and the obstacles.
class Marching {
public:
    void step(const Traffic& traffic);

private:
    const Lane& laneOf(const Traffic& traffic, const March& march);

    std::uint64_t layout_ = 0;
    std::map<ObjectId, Lane> lanes_; ///< By leader.
};

} // namespace sandtable
