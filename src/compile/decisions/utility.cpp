#include "compile/decisions/decision_writer.h"
#include "expr/parser.h"

#include <fmt/format.h>

namespace sandtable {

/// A score is the sum of the emotions that an option promises: each is how far it serves something,
/// times how much that matters to the person.
void DecisionWriter::writeUtility() {
    fallBack();
    std::string room = addVariable(title_ + " room", "number", 0,
                                   fmt::format("How many options “{}” may weigh.", title_));
    assign(room, argument("weigh").isNull() ? "self.options_weighed" : asTerm(argument("weigh")));
    decision_.findings.push_back({"coping", compile("self.coping")});
    decision_.findings.push_back({"its limit on options", compile(room)});

    for (std::size_t child = 0; child < childCount(); ++child) {
        const Node& source = *node_.children[child].source;
        std::vector<Decision::Part>& parts = decision_.candidates[child].parts;
        std::vector<std::string> terms;
        if (const Json& own = optionArgument(child, "score"); !own.isNull()) {
            parts.push_back({"its own score", compile(terms.emplace_back(asTerm(own)))});
        }
        for (const Json::Member& served : optionArgument(child, "serves").members()) {
            if (!isVariableName(served.key)) {
                error(source, served.at,
                      fmt::format("'{}' cannot be the name of a goal, a standard or a preference",
                                  served.key));
                return;
            }
            if (!served.value.isNumber() && !bracedExpression(served.value.string())) {
                error(source, served.value.at,
                      fmt::format("'{}' must be a number, or an {{expression}}", served.key));
                return;
            }
            calls_.linker().noteSceneName(
                {Referent::Attribute, served.key,
                 CallCompiler::locate({displayPath(calls_.file()), source.at, source.id},
                                      served.at)});
            parts.push_back({served.key, compile(asTerm(served.value)), true});
            terms.push_back(
                fmt::format("attribute({}) * {}", asLiteral(served.key), asTerm(served.value)));
        }
        const std::string value = terms.empty() ? "0" : fmt::format("{}", fmt::join(terms, " + "));
        const std::string name =
            score(child, value,
                  child == 0 ? isOpen(child) : fmt::format("{} > 0 and {}", room, isOpen(child)));
        room += fmt::format(" - (0 if {} is None else 1)", name);
    }
    pickHighest();
}

} // namespace sandtable
