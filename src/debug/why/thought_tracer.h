#pragma once

#include "debug/why/thought.h"
#include "minds/tracer.h"

#include <utility>

namespace sandtable {

/// Writes down one entity's thoughts, and those of whoever runs its units' behaviors.
class ThoughtTracer final : public Tracer {
public:
    using Outlines = std::function<std::shared_ptr<const Outline>(ProgramId)>;

    /// Tracing `closely` also notes the values that each node saw.
    ThoughtTracer(ObjectId entity, Outlines outlines, bool closely)
        : entity_(entity), outlines_(std::move(outlines)), closely_(closely) {}

    /// Those since the last call.
    std::vector<Thought> take() { return std::exchange(thoughts_, {}); }

    bool begin(const Program& program, const WorldHost& host) override;
    void entered(const TracedNode& node, bool fresh) override;
    void answered(const TracedNode& node, Status answer) override;
    void halted(const TracedNode& node) override;
    void forced(const TracedNode& node, Status result) override;
    void ran(const Call& call, std::span<const Value> arguments, bool succeeded) override;
    void decided(const Decision& decision, const Decision::Case* held) override;

private:
    struct OpenVisit {
        std::size_t index = 0;
        std::span<const Value> variables;
    };

    std::size_t add(Visit visit);
    [[nodiscard]] Evidence evidenceOf(const Call& call, std::span<const Value> variables) const;
    void finishNotes(Occasion occasion, VisitNotes& notes) const;

    ObjectId entity_;
    Outlines outlines_;
    bool closely_;
    std::vector<Thought> thoughts_;
    std::vector<OpenVisit> open_;
    const WorldHost* host_ = nullptr;
};

} // namespace sandtable
