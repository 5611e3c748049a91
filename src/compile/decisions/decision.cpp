#include "compile/decisions/decision.h"

namespace sandtable {

std::vector<const Call*> Decision::calls() const {
    std::vector<const Call*> all;
    for (const std::vector<Step>* list : {&opening, &steps, &rulingOut}) {
        for (const Step& step : *list) {
            all.push_back(&step.call);
        }
    }
    return all;
}

Decision Decision::within(const Text& behavior, std::string_view prefix) const {
    Decision copy = *this;
    for (std::vector<Step>* list : {&copy.opening, &copy.steps, &copy.rulingOut}) {
        for (Step& step : *list) {
            step.call = step.call.within(behavior, prefix);
        }
    }
    return copy;
}

} // namespace sandtable
