#include "minds/tree/ticker.h"
#include "minds/witness.h"
#include "tasks/logic/weighted_draw.h"

namespace sandtable {
namespace {

/// One of those that have not failed.
std::optional<Ticker::Index> drawChild(Ticker& ticker, const TreeProgram& program, Mind& mind,
                                       Ticker::Index node) {
    const Call& call = program.calls[node];
    const auto weights = mind.evaluate(call, "weights", ticker.variables(node));
    if (!weights) {
        return std::nullopt;
    }
    std::size_t count = 0;
    std::vector<double> failed;
    for (Ticker::Index child = node + 1; child < program.nodes[node].end;
         child = program.nodes[child].end) {
        ++count;
        if (mind.behavior().marks[child] == Status::Failure) {
            failed.push_back(static_cast<double>(count));
        }
    }
    const Outcome number = drawByWeight(count, *weights, failed,
                                        [&] { return mind.drawFor(call, weightedDrawPurpose); });
    if (Witness* const witness = mind.witness()) {
        witness->chose(call, count, *weights, number ? number.value() : Value());
    }
    if (!number) {
        mind.logFault(call, number.fault());
    }
    if (!number || number.value().isNone()) {
        return std::nullopt;
    }
    return program.childAt(node, static_cast<std::int64_t>(number.value().number()) - 1);
}

} // namespace

Status tickWeightedRandom(Ticker& ticker, const TreeProgram& program, Mind& mind,
                          Ticker::Index node) {
    std::optional<Ticker::Index> child;
    for (Ticker::Index each = node + 1; each < program.nodes[node].end;
         each = program.nodes[each].end) {
        if (mind.behavior().marks[each] == Status::Running) {
            child = each;
        }
    }
    const auto draw = [&] { return drawChild(ticker, program, mind, node); };
    for (child = child ? child : draw(); child; child = draw()) {
        if (const Status answer = ticker.tick(*child); answer != Status::Failure) {
            return answer;
        }
    }
    return Status::Failure;
}

} // namespace sandtable
