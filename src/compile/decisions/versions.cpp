#include "compile/decisions/decision_writer.h"

#include <fmt/format.h>

namespace sandtable {

void DecisionWriter::writeVersions() {
    refuseOptionArgument("score");
    refuseOptionArgument("serves");
    std::string first;
    for (std::size_t child = 0; child < childCount(); ++child) {
        const Json& when = optionArgument(child, "when");
        if (when.isNull() && child + 1 < childCount()) {
            const Node& next = *node_.children[child + 1].source;
            calls_.linker().diagnostics().warning(
                {displayPath(calls_.file()), next.at, next.id},
                fmt::format("this version can never run: '{}', before it, fits everyone",
                            decision_.candidates[child].name),
                "put that under an Option with a test, or last");
        }
        const std::string test = when.isNull() ? "True" : asTerm(when);
        first += fmt::format("{} if {} else ", child + 1, test);
        decision_.candidates[child].isOpen = compile(test);
    }
    assign(pickByNumber(), first + '0');
}

} // namespace sandtable
