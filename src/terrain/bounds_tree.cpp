#include "terrain/bounds_tree.h"

#include <glm/common.hpp>

namespace sandtable {

BoundsTree::BoundsTree(std::span<const Volume> things) {
    std::vector<Node> leaves;
    leaves.reserve(things.size());
    for (const Volume& volume : things) {
        leaves.push_back({.volume = volume, .thing = static_cast<std::uint32_t>(leaves.size())});
    }
    if (!leaves.empty()) {
        nodes_.reserve(2 * leaves.size());
        grow(leaves);
    }
}

void BoundsTree::grow(std::span<Node> leaves) {
    const std::size_t root = nodes_.size();
    nodes_.push_back(leaves.front());
    if (leaves.size() == 1) {
        return;
    }
    Volume all = leaves.front().volume;
    for (const Node& leaf : leaves) {
        all = {glm::min(all.low, leaf.volume.low), glm::max(all.high, leaf.volume.high)};
    }
    const Vec3 extent = all.high - all.low;
    const int flatAxis = extent.x >= extent.y ? 0 : 1;
    const int axis = extent.z > extent[flatAxis] ? 2 : flatAxis;
    const auto middleOf = [axis](const Node& leaf) {
        return (leaf.volume.low[axis] + leaf.volume.high[axis]) / 2;
    };
    // A cut through the middle of the space keeps a building's many parts together.
    const Meters cut = (all.low[axis] + all.high[axis]) / 2;
    const auto beyond = std::ranges::stable_partition(
        leaves, [&](const Node& leaf) { return middleOf(leaf) < cut; });
    std::size_t first = leaves.size() - beyond.size();
    if (first == 0 || beyond.empty()) {
        std::ranges::stable_sort(leaves, {}, middleOf);
        first = leaves.size() / 2;
    }
    grow(leaves.first(first));
    grow(leaves.subspan(first));
    nodes_[root] = {.volume = all, .size = static_cast<std::uint32_t>(nodes_.size() - root)};
}

} // namespace sandtable
