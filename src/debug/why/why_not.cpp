#include "debug/why/why_not.h"

#include "compile/disabled_branches.h"
#include "minds/places.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// A node in one of the scene's programs, which the entity may not have.
struct SoughtNode {
    std::shared_ptr<const Outline> outline;
    std::size_t node = 0;
    const Behavior* behavior = nullptr;
};

bool hasId(const OutlineNode& node, std::string_view id) {
    return std::string_view(node.address).substr(node.address.rfind('/') + 1) == id;
}

/// For a node in a file that the graph shows with no live call.
bool isInFile(const Setup& setup, const SoughtNode& sought, const Path& file) {
    return runsAs(setup, file, locateNode(sought.outline->program(), sought.node).file);
}

std::vector<std::size_t> nodesMeantBy(const Outline& outline, const WhyQuestion& question) {
    std::set<std::string> addresses;
    if (outline.withAddress(question.node)) {
        addresses.insert(question.node);
    }
    const bool isExact =
        !question.behavior.empty() || (question.file.empty() && !addresses.empty());
    for (const OutlineNode& node : isExact ? std::span<const OutlineNode>() : outline.nodes()) {
        if (hasId(node, question.node) || (question.file.empty() && node.name == question.node)) {
            addresses.insert(node.address);
        }
    }
    std::vector<std::size_t> nodes;
    nodes.reserve(addresses.size());
    for (const std::string& address : addresses) {
        nodes.push_back(outline.withAddress(address).value_or(0));
    }
    return nodes;
}

/// Those in the entity's running behaviors, or else in its ended ones, or else in any.
std::vector<SoughtNode> findSought(Inquest& inquest, const WhyQuestion& question) {
    std::array<std::vector<SoughtNode>, 3> ranks;
    const Programs& programs = *inquest.setup().programs;
    const std::vector<Behavior>& own = inquest.agent().behaviors;
    for (std::size_t i = 0; i < programs.all.size(); ++i) {
        if (!question.behavior.empty() && programs.all[i].name.view() != question.behavior) {
            continue;
        }
        const auto held = std::ranges::find(own, ProgramId(i), &Behavior::program);
        SoughtNode sought{inquest.recall().outlineOf(ProgramId(i))};
        std::size_t rank = 2;
        if (held != own.end()) {
            sought.behavior = &*held;
            rank = held->status == Status::Running ? 0 : 1;
        }
        for (const std::size_t node : nodesMeantBy(*sought.outline, question)) {
            sought.node = node;
            if (question.file.empty() || isInFile(inquest.setup(), sought, question.file)) {
                ranks.at(rank).push_back(sought);
            }
        }
    }
    const auto best = std::ranges::find_if_not(ranks, &std::vector<SoughtNode>::empty);
    return best != ranks.end() ? *best : std::vector<SoughtNode>();
}

/// The tree that a node of a running program was written in, whether or not an HTN runs for it.
Path authoredFileOf(const Setup& setup, const Path& running) {
    const Path* original = originalOf(setup, running);
    return original != nullptr ? *original : running;
}

/// The calls of files that the question may be about: each file with the prefix of its addresses.
std::set<std::pair<Path, std::string>> callsAskedAbout(Inquest& inquest,
                                                       const WhyQuestion& question) {
    if (!question.file.empty()) {
        return {{question.file, question.node.substr(0, question.node.rfind('/') + 1)}};
    }
    std::set<std::pair<Path, std::string>> calls;
    for (const Behavior& behavior : inquest.agent().behaviors) {
        const Outline& outline = inquest.outlineOf(behavior);
        if (!question.behavior.empty() && outline.program().name.view() != question.behavior) {
            continue;
        }
        for (std::size_t node = 0; node < outline.nodes().size(); ++node) {
            const std::string& address = outline[node].address;
            calls.emplace(authoredFileOf(inquest.setup(), locateNode(outline.program(), node).file),
                          address.substr(0, address.rfind('/') + 1));
        }
    }
    return calls;
}

/// The answers for nodes that no program has, because they are disabled.
std::vector<Passage> disabledAnswers(Inquest& inquest, const WhyQuestion& question) {
    std::vector<Passage> passages;
    std::set<const Node*> answered;
    for (const auto& [file, prefix] : callsAskedAbout(inquest, question)) {
        const Tree* tree = inquest.setup().project.find<Tree>(file);
        if (tree == nullptr) {
            continue;
        }
        const auto leftOut = leftOutOf(*tree, *inquest.setup().catalog);
        for (const Node* node : leftOut.empty() ? std::vector<const Node*>() : nodesOf(*tree)) {
            const bool isMeant =
                prefix + node->id == question.node ||
                (question.behavior.empty() && question.file.empty() && node->name == question.node);
            if (isMeant && leftOut.contains(node->id) && answered.insert(node).second) {
                passages.push_back(
                    {fmt::format("Why not “{}”?", node->name.empty() ? node->type : node->name),
                     {{whyLeftOut(node->id, *leftOut.at(node->id))}}});
            }
        }
    }
    return passages;
}

Fault noSuchNode(Inquest& inquest, const WhyQuestion& question) {
    if (!question.file.empty()) {
        return {inquest.setup().substitutes.empty()
                    ? "no behavior of this run has that node"
                    : "no HTN of this run has a node for that one; ask about one under it"};
    }
    std::vector<std::string> names;
    for (const Behavior& behavior : inquest.agent().behaviors) {
        for (const OutlineNode& node : inquest.outlineOf(behavior).nodes()) {
            names.push_back(node.name.empty() ? node.address : node.name);
        }
    }
    return {withHint(
        fmt::format("no behavior of this run has a node with the id or name '{}'", question.node),
        didYouMean(question.node, names))};
}

Statements obstaclesTo(Inquest& inquest, const SoughtNode& sought) {
    if (sought.behavior == nullptr) {
        return {{fmt::format("It is in {}, which {} has not been given.",
                             sought.outline->program().name.view(), inquest.name())}};
    }
    if (auto idle = whyIdle(inquest, *sought.behavior)) {
        return {std::move(*idle)};
    }
    const Thought& thought = *lastThoughtOf(inquest, *sought.behavior);
    return sought.outline->htn() != nullptr ? walkObstaclesTo(inquest, thought, sought.node)
                                            : treeObstaclesTo(inquest, thought, sought.node);
}

/// The tick before which the entity cannot have run the behavior.
Tick firstChanceOf(const Inquest& inquest, const Behavior& behavior) {
    const Tick first = behavior.givenAt;
    const auto isEarlier = [&](const Event& event) {
        return event.label.behavior == behavior.name && event.kind != EventKind::BehaviorStarted &&
               (behavior.unit || event.entity == inquest.entity());
    };
    return inquest.lastEvent(0, first, isEarlier) != nullptr ? 0 : first;
}

Statement sayLastRun(Inquest& inquest, const SoughtNode& sought) {
    const Behavior& behavior = *sought.behavior;
    const auto last = inquest.recall().lastVisit(
        inquest.thinkerOf(behavior), (*sought.outline)[sought.node].key,
        [](const Visit& /*any*/) { return true; }, firstChanceOf(inquest, behavior),
        inquest.tick());
    if (!last) {
        return {"It has never run."};
    }
    const char* outcome = last->visit().halt ? "was halted" : "was running";
    return inquest.say(*last,
                       fmt::format("When it last ran, it {}.",
                                   isEnding(last->visit()) ? verbFor(last->answer()) : outcome));
}

} // namespace

std::variant<std::vector<Passage>, Fault> whyNot(Inquest& inquest, const WhyQuestion& question) {
    constexpr std::size_t mostNamesakes = 5;
    const std::vector<SoughtNode> found = findSought(inquest, question);
    std::vector<Passage> passages = disabledAnswers(inquest, question);
    const auto isStandIn = [&](const SoughtNode& sought) {
        return (*sought.outline)[sought.node].address == question.node;
    };
    if (!passages.empty() && std::ranges::all_of(found, isStandIn)) {
        return passages;
    }
    if (found.empty()) {
        return noSuchNode(inquest, question);
    }
    for (const SoughtNode& sought : std::span(found).first(std::min(found.size(), mostNamesakes))) {
        const OutlineNode& node = (*sought.outline)[sought.node];
        const std::string place =
            fmt::format(" ({} in {})", node.address, sought.outline->program().name.view());
        Passage passage{fmt::format("Why not {}{}?", node.title(), found.size() > 1 ? place : ""),
                        obstaclesTo(inquest, sought)};
        if (sought.behavior != nullptr) {
            Statement last = sayLastRun(inquest, sought);
            if (last.about != passage.statements.front().about) {
                passage.statements.push_back(std::move(last));
            }
        }
        passages.push_back(std::move(passage));
    }
    if (found.size() > mostNamesakes) {
        passages.back().statements.push_back(
            {fmt::format("{} more nodes have this name.", found.size() - mostNamesakes)});
    }
    return passages;
}

} // namespace sandtable
