#include "ide/graph/network_layout.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <map>

namespace sandtable::ide {
namespace {

constexpr double stateGap = 44;
constexpr double arrowRoom = 30; ///< Above and below a transition.
constexpr double transitionGap = 12;

class NetworkLayout {
public:
    NetworkLayout(std::span<const LayoutNode> nodes, std::span<const NetworkCell> cells)
        : nodes_(nodes), corners_(nodes.size()) {
        for (const NetworkCell& cell : cells) {
            (cell.isTransition ? transitions_ : states_).push_back(cell);
            blocks_[cell.node];
        }
        std::vector<std::size_t> tops(nodes.size());
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            tops[node] = nodes[node].parent == noNode || blocks_.contains(node)
                             ? node
                             : tops[nodes[node].parent];
            blocks_[tops[node]].members.push_back(node);
        }
        for (auto& [top, block] : blocks_) {
            outline(top, {}, false);
        }
    }

    std::vector<Vec2> layOutAll() {
        findRows();
        placeStates();
        placeTransitions();
        double bottom = 0;
        for (const LayoutBox& box : taken_) {
            bottom = std::max(bottom, box.corner.y + box.size.y);
        }
        for (const auto& [top, block] : blocks_) {
            if (top != 0 && nodes_[top].parent == noNode) {
                bottom = put(top, {-block.box.size.x / 2, bottom + stateGap}).y + block.box.size.y;
            }
        }
        return std::move(corners_);
    }

private:
    struct Block {
        std::vector<std::size_t> members;
        LayoutBox box;
    };

    void outline(std::size_t top, Vec2 corner, bool withPins) {
        Block& block = blocks_.at(top);
        std::vector<LayoutNode> own;
        for (const std::size_t member : block.members) {
            const auto parent = static_cast<std::size_t>(
                std::ranges::find(block.members, nodes_[member].parent) - block.members.begin());
            own.push_back({member == top ? noNode : parent, nodes_[member].size,
                           withPins ? nodes_[member].pinned : std::nullopt});
        }
        own.front().pinned = own.front().pinned.value_or(glm::round(corner));
        const std::vector<Vec2> corners = layOut(own, Arrangement::Outline);
        block.box = {corners.front(), {}};
        for (std::size_t i = 0; i < own.size(); ++i) {
            corners_[block.members[i]] = corners[i];
            block.box.size = glm::max(block.box.size, corners[i] + own[i].size - corners.front());
        }
    }

    Vec2 put(std::size_t top, Vec2 corner) {
        outline(top, corner, true);
        return taken_.emplace_back(blocks_.at(top).box).corner;
    }

    /// Those that only a transition from any state reaches, or none, come after the rest.
    void findRows() {
        for (const NetworkCell& start : states_) {
            for (std::vector<std::size_t> row{start.node}; !rowOf_.contains(row.front());) {
                for (const std::size_t state : row) {
                    rowOf_[state] = rows_.size();
                }
                rows_.push_back(row);
                std::vector<std::size_t> next;
                for (const NetworkCell& way : transitions_) {
                    if (std::ranges::count(row, way.from) > 0 && way.to != noNode &&
                        !rowOf_.contains(way.to) && std::ranges::count(next, way.to) == 0) {
                        next.push_back(way.to);
                    }
                }
                row = next.empty() ? row : next;
            }
        }
    }

    void placeStates() {
        const Vec2 startSize = blocks_.at(0).box.size;
        put(0, {-startSize.x / 2, 0});
        double y = startSize.y;
        for (const std::vector<std::size_t>& row : rows_) {
            double between = 0;
            for (const NetworkCell& way : transitions_) {
                const bool entersFromAbove =
                    std::ranges::count(row, way.to) > 0 &&
                    (way.from == noNode || rowOf_[way.from] + 1 == rowOf_[way.to]);
                between = entersFromAbove
                              ? std::max(between, blocks_.at(way.node).box.size.y + arrowRoom)
                              : between;
            }
            y += between + arrowRoom;
            Vec2 whole{-stateGap, 0};
            for (const std::size_t state : row) {
                const Vec2 size = blocks_.at(state).box.size;
                whole = {whole.x + size.x + stateGap, std::max(whole.y, size.y)};
            }
            double x = -whole.x / 2;
            for (const std::size_t state : row) {
                put(state, {x, y});
                x += blocks_.at(state).box.size.x + stateGap;
            }
            y += whole.y;
        }
    }

    void placeTransitions() {
        // The short ones choose first, since the others go round.
        std::ranges::stable_partition(
            transitions_, [this](const NetworkCell& way) { return leadsToNextRow(way); });
        for (const NetworkCell& way : transitions_) {
            const Vec2 size = blocks_.at(way.node).box.size;
            Vec2 corner = middleFor(way, size) - size / 2.0;
            const double aside = corner.x + size.x / 2 < 0 ? -transitionGap : transitionGap;
            while (overlaps({corner - transitionGap, size + 2 * transitionGap})) {
                corner.x += aside;
            }
            put(way.node, corner);
        }
    }

    [[nodiscard]] bool leadsToNextRow(const NetworkCell& way) const {
        return way.from != noNode && way.to != noNode &&
               rowOf_.at(way.from) + 1 == rowOf_.at(way.to);
    }

    [[nodiscard]] Vec2 middleFor(const NetworkCell& way, Vec2 size) const {
        const auto middleOf = [this](std::size_t state) {
            return blocks_.at(state).box.corner + blocks_.at(state).box.size / 2.0;
        };
        const auto reachOf = [&](std::size_t state) {
            return (blocks_.at(state).box.size + size) / 2.0 + arrowRoom;
        };
        if (way.from == noNode) {
            const std::size_t near = way.to != noNode ? way.to : 0;
            return middleOf(near) + (near == 0 ? Vec2{reachOf(0).x, 0} : Vec2{0, -reachOf(near).y});
        }
        if (way.to == noNode || way.to == way.from) {
            return middleOf(way.from) + Vec2{reachOf(way.from).x, 0};
        }
        const Vec2 middle = (middleOf(way.from) + middleOf(way.to)) / 2.0;
        if (rowOf_.at(way.from) == rowOf_.at(way.to) &&
            std::abs(middleOf(way.from).y - middle.y) < size.y) {
            return middle + Vec2{0, reachOf(way.from).y};
        }
        if (leadsToNextRow(way)) {
            return middle;
        }
        const double side = middleOf(way.from).x < middleOf(way.to).x ? -1 : 1;
        return {middleOf(way.from).x + side * reachOf(way.from).x / 2, middle.y};
    }

    [[nodiscard]] bool overlaps(const LayoutBox& box) const {
        return std::ranges::any_of(taken_, [&](const LayoutBox& other) {
            return glm::all(glm::lessThan(box.corner, other.corner + other.size)) &&
                   glm::all(glm::lessThan(other.corner, box.corner + box.size));
        });
    }

    std::span<const LayoutNode> nodes_;
    std::vector<Vec2> corners_;
    std::vector<NetworkCell> states_;
    std::vector<NetworkCell> transitions_;
    std::map<std::size_t, Block> blocks_; ///< By their top nodes.
    std::vector<std::vector<std::size_t>> rows_;
    std::map<std::size_t, std::size_t> rowOf_;
    std::vector<LayoutBox> taken_;
};

} // namespace

std::vector<Vec2> layOutNetwork(std::span<const LayoutNode> nodes,
                                std::span<const NetworkCell> cells) {
    return NetworkLayout(nodes, cells).layOutAll();
}

} // namespace sandtable::ide
