#include "tasks/control/control_type.h"
#include "tasks/logic/weighted_draw.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

using NumberList = std::optional<std::vector<double>>;

struct DrawNumber {
    int count = 1;
    NumberList weights;
    NumberList except;
    double number = 0;

    bool think(Actor& self) {
        const Outcome drawn = drawByWeight(
            static_cast<std::size_t>(count), Stored<NumberList>::store(weights),
            except.value_or(std::vector<double>()), [&] { return self.draw(weightedDrawPurpose); });
        if (!drawn) {
            self.blame(drawn.fault());
        }
        if (!drawn || drawn.value().isNone()) {
            return false;
        }
        number = drawn.value().number();
        return true;
    }
};

} // namespace

NodeType declareDrawNumber() {
    return instantAction<DrawNumber>("DrawNumber")
        .help("Draws a whole number at random, as WeightedRandom draws a child. It fails if no "
              "number that is left has any weight.")
        .caption("Draw a number from 1 to {count}")
        .arg(&DrawNumber::count, "count", "The highest number; the lowest is 1.",
             wholeNumbers(1, maxChildren))
        .option(&DrawNumber::weights, "weights",
                "How likely each number is, from 0 to 1,000,000,000; all alike if left out.")
        .option(&DrawNumber::except, "except", "Numbers that it must not draw.")
        .result(&DrawNumber::number, "number", "The one drawn.")
        .drawsAtRandom()
        .mayFail();
}

} // namespace sandtable
