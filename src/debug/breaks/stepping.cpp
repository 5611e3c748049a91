#include "debug/breaks/stepping.h"

#include "expr/convert.h"
#include "sim/behavior_views.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Takes down one step, with the memory as the step leaves it.
class StepPortrait final : public StepTracer {
public:
    StepPortrait(Replay& replay, const RunSpot& spot) : StepTracer(replay), spot_(spot) {}

    std::optional<DebugStop> stop;

private:
    bool follows(const RunSpot& spot) override { return spot.thought == spot_.thought; }

    void take(const NodeStep& step) override {
        if (step.kind == NodeStep::Kind::Halt || step.kind == NodeStep::Kind::Answer) {
            latest_.insert_or_assign(step.node, step.answer);
        }
        if (step.spot != spot_) {
            return;
        }
        const Setup& setup = replay().setup();
        const Outline& outline = outlineOf(behavior().program);
        const OutlineNode& node = outline[step.node];
        const Path file = locateNode(outline.program(), step.node).file;
        const bool isTranslated = originalOf(setup, file) != nullptr;
        const std::string entity = (*setup.scenario)[host().view().self].name;
        stop = {step.spot,
                fmt::format("{}: {} {}.", entity, node.title(), predicateOf(step, outline)),
                entity,
                behavior().name.string(),
                isTranslated ? node.address : node.key,
                behaviorFrame(setup, memoryAfter(step, outline), host()),
                outline.pathTo(step.node).size()};
    }

    /// A runtime marks a node only once it has left it, and writes only after it has told of it.
    [[nodiscard]] Behavior memoryAfter(const NodeStep& step, const Outline& outline) const {
        Behavior memory = behavior();
        if (outline.htn() == nullptr) {
            for (const auto& [node, status] : latest_) {
                if (status == Status::Idle && memory.marks[node] == Status::Running) {
                    memory.marks[node] = Status::Idle;
                }
            }
        }
        for (const std::size_t node : openNodes()) {
            memory.marks[node] = Status::Running;
        }
        if (step.kind == NodeStep::Kind::Write) {
            memory.variables[step.variable] = *step.value;
        } else if (step.kind == NodeStep::Kind::Answer || step.kind == NodeStep::Kind::Halt) {
            memory.marks[step.node] = step.answer;
        }
        return memory;
    }

    [[nodiscard]] std::string predicateOf(const NodeStep& step, const Outline& outline) const {
        switch (step.kind) {
        case NodeStep::Kind::Start: return "starts";
        case NodeStep::Kind::Resume: return "goes on";
        case NodeStep::Kind::Halt: return "is halted";
        case NodeStep::Kind::Write:
            return fmt::format(
                "changes {} from {} to {}",
                locateVariable(outline.program(), step.variable).value_or(PlaceInFile()).name,
                toText(behavior().variables[step.variable], host()), toText(*step.value, host()));
        case NodeStep::Kind::Answer: break;
        }
        if (step.answer == Status::Running) {
            return "is running";
        }
        return step.answer == Status::Success ? "succeeds" : "fails";
    }

    RunSpot spot_;
    std::map<std::size_t, Status> latest_; ///< Each node's last answer, or Idle for a halt.
};

/// Of the steps that it hears, keeps the one that a stride comes to.
class StepChooser final : public StepTracer {
public:
    StepChooser(Replay& replay, const DebugStop& from, ObjectId entity, Stride stride, bool forward)
        : StepTracer(replay), from_(from), entity_(entity), stride_(stride), forward_(forward) {}

    /// Looks at the ticks after `begin`, through `end`. False if it stopped short.
    bool search(Tick begin, Tick end, const Interrupted& interrupted) {
        if (!replay().seek(begin, interrupted)) {
            return false;
        }
        while (replay().tick() < end) {
            if (replay().finished() || (interrupted && interrupted())) {
                return false;
            }
            replay().remember();
            traceTick();
            if (forward_ && chosen) {
                break;
            }
        }
        return true;
    }

    std::optional<RunSpot> chosen;

private:
    bool follows(const RunSpot& /*spot*/) override { return host().view().self == entity_; }

    void take(const NodeStep& step) override {
        const bool isOnTheWay =
            forward_ ? step.spot > from_.spot && !chosen : step.spot < from_.spot;
        if (isOnTheWay && step.kind != NodeStep::Kind::Write && !isPassed(step)) {
            chosen = step.spot;
        }
    }

    bool isPassed(const NodeStep& step) {
        if (stride_ == Stride::Into || step.spot.tick != from_.spot.tick ||
            step.spot.thought != from_.spot.thought) {
            return false;
        }
        const std::size_t depth = outlineOf(behavior().program).pathTo(step.node).size();
        return stride_ == Stride::Over ? depth > from_.depth : depth >= from_.depth;
    }

    const DebugStop& from_;
    ObjectId entity_;
    Stride stride_;
    bool forward_;
};

} // namespace

std::optional<DebugStop> stopInThought(Replay& replay, const RunSpot& spot,
                                       const Interrupted& interrupted) {
    if (!replay.seek(spot.tick - 1, interrupted)) {
        return std::nullopt;
    }
    replay.remember();
    StepPortrait portrait(replay, spot);
    portrait.traceTick();
    return portrait.stop;
}

std::optional<DebugStop> stepFrom(Replay& replay, const DebugStop& from, ObjectId entity,
                                  Stride stride, bool forward, const Interrupted& interrupted) {
    StepChooser chooser(replay, from, entity, stride, forward);
    if (forward) {
        chooser.search(from.spot.tick - (from.spot.isInThought() ? 1 : 0),
                       std::numeric_limits<Tick>::max(), interrupted);
    }
    // An HTN may not have walked for a long time, so each stretch is twice as long as the last.
    for (Tick end = from.spot.tick, span = 1; !forward && end > 0 && !chooser.chosen;
         end -= span, span *= 2) {
        if (!chooser.search(std::max<Tick>(end - span, 0), end, interrupted)) {
            return std::nullopt;
        }
    }
    return chooser.chosen ? stopInThought(replay, *chooser.chosen, interrupted) : std::nullopt;
}

} // namespace sandtable
