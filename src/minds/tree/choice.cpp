#include "minds/tracer.h"
#include "minds/tree/ticker.h"

#include <utility>

namespace sandtable {
namespace {

class ChoiceTick {
public:
    using Index = Ticker::Index;

    ChoiceTick(Ticker& ticker, const TreeProgram& program, Mind& mind, Index node)
        : ticker_(ticker),
          program_(program),
          mind_(mind),
          node_(node),
          decision_(program.decisions[program.nodes[node].extra]),
          variables_(ticker.variables(node)),
          dueAt_(mind.behavior().counters[program.nodes[node].counters]) {}

    Status tick(bool fresh) {
        if (fresh && !mind_.run(decision_.opening, variables_)) {
            return Status::Failure;
        }
        std::optional<std::size_t> rank = runningRank();
        if (!rank || (decision_.period > 0 && mind_.world().tick >= dueAt_)) {
            const std::optional<std::size_t> before = std::exchange(rank, decide());
            if (before && before != rank) {
                ticker_.halt(childAt(*before));
            }
        }
        for (; rank; rank = decide()) {
            const Status answer = ticker_.tick(childAt(*rank));
            if (answer != Status::Failure || decision_.rulingOut.empty() ||
                !mind_.run(std::span(decision_.rulingOut).subspan(*rank, 1), variables_)) {
                return answer;
            }
        }
        return Status::Failure;
    }

private:
    [[nodiscard]] Index childAt(std::size_t rank) const {
        return program_.childAt(node_, static_cast<std::int64_t>(rank));
    }

    [[nodiscard]] std::optional<std::size_t> runningRank() const {
        std::size_t rank = 0;
        for (Index child = node_ + 1; child < program_.nodes[node_].end;
             child = program_.nodes[child].end, ++rank) {
            if (mind_.behavior().marks[child] == Status::Running) {
                return rank;
            }
        }
        return std::nullopt;
    }

    std::optional<std::size_t> decide() {
        if (!mind_.run(decision_.steps, variables_)) {
            return std::nullopt;
        }
        mind_.forgetFailure(program_.calls[node_].label.address);
        dueAt_ = mind_.world().tick + mind_.scenario().ticksIn(decision_.period);
        const auto held = std::ranges::find_if(decision_.cases, [this](const Decision::Case& each) {
            const Outcome answer = each.code.evaluate(variables_, mind_.host());
            return answer && answer.value() == Value(true);
        });
        const bool holds = held != decision_.cases.end();
        if (mind_.tracer() != nullptr) {
            mind_.tracer()->decided(decision_, holds ? &*held : nullptr);
        }
        if (!holds && !decision_.otherwise) {
            static const Text reason = Text::interned("no child is left that it may choose");
            mind_.explain(program_.calls[node_], reason);
        }
        return holds ? held->child : decision_.otherwise;
    }

    Ticker& ticker_;
    const TreeProgram& program_;
    Mind& mind_;
    Index node_;
    const Decision& decision_;
    std::span<Value> variables_;
    std::int64_t& dueAt_;
};

} // namespace

Status tickChoice(Ticker& ticker, const TreeProgram& program, Mind& mind, Ticker::Index node,
                  bool fresh) {
    return ChoiceTick(ticker, program, mind, node).tick(fresh);
}

} // namespace sandtable
