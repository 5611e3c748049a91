#include "core/random.h"
#include "ide/graph/layout.h"

#include <gtest/gtest.h>

namespace sandtable::ide {
namespace {

std::vector<LayoutNode> randomForest(Seed seed, double pinnedShare) {
    const RandomStream random(seed, "layout", "forest");
    std::uint64_t draws = 0;
    const auto between = [&](double least, double most) {
        return least + (most - least) * random.uniform(draws++);
    };
    std::vector<LayoutNode> nodes(static_cast<std::size_t>(between(1, 70)));
    std::vector<std::size_t> path;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        while (!path.empty() && between(0, 1) < (path.size() == 1 ? 0.1 : 0.5)) {
            path.pop_back();
        }
        nodes[node] = {path.empty() ? noNode : path.back(), {between(40, 220), between(24, 110)}};
        if (between(0, 1) < pinnedShare) {
            nodes[node].pinned = Vec2{between(-300, 900), between(-500, 500)};
        }
        path.push_back(node);
    }
    return nodes;
}

/// The first two nodes that overlap although one of them was free to move.
std::string firstOverlap(const std::vector<LayoutNode>& nodes, const std::vector<Vec2>& corners) {
    for (std::size_t a = 0; a < nodes.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const Vec2 aEnd = corners[a] + nodes[a].size;
            const Vec2 bEnd = corners[b] + nodes[b].size;
            if (corners[a].x < bEnd.x && corners[b].x < aEnd.x && corners[a].y < bEnd.y &&
                corners[b].y < aEnd.y && !(nodes[a].pinned && nodes[b].pinned)) {
                return std::to_string(b) + " and " + std::to_string(a);
            }
        }
    }
    return {};
}

class Layout : public testing::TestWithParam<Arrangement> {};

TEST_P(Layout, NodesOfRandomForestsNeverOverlap) {
    for (Seed seed = 0; seed < 100; ++seed) {
        const auto nodes = randomForest(seed, seed % 2 == 0 ? 0 : 0.15);
        EXPECT_EQ(firstOverlap(nodes, layOut(nodes, GetParam())), "") << "seed " << seed;
    }
}

TEST_P(Layout, ChildrenFollowTheirParentInOrder) {
    const int depthAxis = GetParam() == Arrangement::TopDown ? 1 : 0;
    for (Seed seed = 0; seed < 50; ++seed) {
        const auto nodes = randomForest(seed, 0);
        const auto corners = layOut(nodes, GetParam());
        std::map<std::size_t, std::size_t> lastChild;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            const std::size_t parent = nodes[node].parent;
            if (parent != noNode) {
                EXPECT_GT(corners[node][depthAxis], corners[parent][depthAxis]);
            }
            if (lastChild.contains(parent)) {
                const std::size_t before = lastChild[parent];
                const Vec2 end = corners[before] + nodes[before].size;
                EXPECT_GT(corners[node][1 - depthAxis], end[1 - depthAxis]);
                EXPECT_EQ(corners[node][depthAxis], corners[before][depthAxis]) << "seed " << seed;
            }
            lastChild[parent] = node;
        }
    }
}

TEST_P(Layout, APinnedNodeTakesItsChildrenAlongAndLeavesItsSiblings) {
    const Vec2 size{80, 24};
    std::vector<LayoutNode> nodes{{noNode, size}, {0, size}, {1, size}, {0, size}};
    const auto tidy = layOut(nodes, GetParam());
    const Vec2 shift{-500, -700};
    nodes[1].pinned = tidy[1] + shift;
    EXPECT_EQ(layOut(nodes, GetParam()),
              (std::vector{tidy[0], tidy[1] + shift, tidy[2] + shift, tidy[3]}));
}

TEST_P(Layout, AnAbsurdStoredPositionIsBroughtWithinReach) {
    const std::vector<LayoutNode> nodes{{noNode, {80, 24}, Vec2{1e300, -1e300}}, {0, {80, 24}}};
    const auto corners = layOut(nodes, GetParam());
    EXPECT_LT(glm::length(corners[0]), 1e8);
    EXPECT_EQ(firstOverlap(nodes, corners), "");
}

INSTANTIATE_TEST_SUITE_P(Every, Layout,
                         testing::Values(Arrangement::LeftToRight, Arrangement::TopDown,
                                         Arrangement::Outline));

} // namespace
} // namespace sandtable::ide
