#include "debug/trouble/node_tally.h"

#include "minds/places.h"
#include "world/command_chain.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

/// In an HTN only a task takes time. A walk passes through the other nodes, or not.
bool canBeHalted(const OutlineNode& node) {
    return node.step == nullptr ||
           (node.call != nullptr && node.call->type->kind == NodeKind::Lasting);
}

} // namespace

std::span<NodeTally::Row> NodeTally::rowsOf(ObjectId entity, ProgramId id, const Program& program) {
    std::vector<Row>& rows = rows_[{entity, {id, program.content}}];
    if (rows.empty()) {
        rows.resize(program.nodes.size());
        newcomers_.push_back(id);
    }
    return rows;
}

bool NodeTally::begin(const Program& program, const WorldHost& host) {
    behavior_ = host.view().behavior;
    thinking_ = rowsOf(host.view().self, behavior_->program, program);
    unanswered_.clear();
    return true;
}

void NodeTally::entered(const TracedNode& node, bool fresh) {
    thinking_[node.index].starts += fresh ? 1 : 0;
}

void NodeTally::answered(const TracedNode& node, Status answer) {
    Row& row = thinking_[node.index];
    row.successes += answer == Status::Success ? 1 : 0;
    row.failures += answer == Status::Failure ? 1 : 0;
    if (answer == Status::Running && node.call != nullptr) {
        unanswered_.push_back(node.index);
    }
}

/// A tree's Goal makes the path to it succeed, without an answer from any node on it.
void NodeTally::end(Status answer) {
    if (answer == Status::Success) {
        for (const std::size_t node : unanswered_) {
            Row& row = thinking_[node];
            const bool isOpen = row.starts > row.successes + row.failures;
            row.successes += isOpen && behavior_->marks[node] == Status::Success ? 1 : 0;
        }
    }
}

/// An interrupt goal never answers: the result of its task stands for that.
void NodeTally::noteTaskOfGoal(const Setup& setup, const World& world, const Event& event) {
    const Behavior* behavior = world.agent(event.entity).findBehavior(event.label.behavior.view());
    if (behavior == nullptr) {
        return;
    }
    const Outline& outline = outlines_.of(setup, behavior->program);
    for (std::size_t i = 0; outline.htn() != nullptr && i < outline.nodes().size(); ++i) {
        const OutlineNode& node = outline[i];
        if (behavior->marks[i] == Status::Running && node.call != nullptr &&
            node.step->type == HtnNodeType::InterruptGoal &&
            node.call->label.address == event.label.address &&
            node.call->label.task == event.label.task) {
            Row& row = rowsOf(event.entity, behavior->program, outline.program())[i];
            ++(event.details["result"].string() == "success" ? row.successes : row.failures);
        }
    }
}

void NodeTally::note(const Setup& setup, const World& world, std::span<const Event> events) {
    now_ = world.tick;
    for (const Event& event : events) {
        if (event.kind == EventKind::ActionFinished) {
            noteTaskOfGoal(setup, world, event);
        }
    }
    for (std::size_t index = 0; index < world.agents.size(); ++index) {
        const ObjectId entity(index);
        for (const Behavior& behavior : world.agent(entity).behaviors) {
            if (behavior.status != Status::Running || !isPresent(world, entity)) {
                continue;
            }
            const std::span<Row> rows =
                rowsOf(entity, behavior.program, (*setup.programs)[behavior.program]);
            for (std::size_t i = 0; i < rows.size(); ++i) {
                if (behavior.marks[i] == Status::Running) {
                    ++rows[i].ticksRunning;
                    rows[i].lastRunning = now_;
                }
            }
        }
    }
    for (const ProgramId id : std::exchange(newcomers_, {})) {
        outlines_.of(setup, id);
    }
}

std::map<Path, FileCounts> NodeTally::counts(ObjectId entity) const {
    std::map<Path, FileCounts> files;
    std::map<ProgramVersion, std::vector<NodeCounts*>> places;
    for (const auto& [key, rows] : rows_) {
        if (entity && key.first != entity) {
            continue;
        }
        const Outline& outline = outlines_.at(key.second);
        std::vector<NodeCounts*>& sums = places[key.second];
        for (std::size_t i = sums.size(); i < rows.size(); ++i) {
            const PlaceInFile place = locateNode(outline.program(), i);
            sums.push_back(&files[place.file][place.name]);
            sums.back()->title = outline[i].title();
        }
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Row& row = rows[i];
            NodeCounts& sum = *sums[i];
            sum.starts += row.starts;
            sum.successes += row.successes;
            sum.failures += row.failures;
            sum.ticksRunning += row.ticksRunning;
            if (canBeHalted(outline[i])) {
                const int underWay = row.lastRunning == now_ ? 1 : 0;
                sum.halts += row.starts - row.successes - row.failures - underWay;
            }
        }
    }
    // One who takes over a command ends what another started.
    for (auto& file : files) {
        for (auto& node : file.second) {
            node.second.halts = std::max<std::int64_t>(node.second.halts, 0);
        }
    }
    return files;
}

} // namespace sandtable
