#include "compile/decisions/decision_writer.h"
#include "expr/literal.h"
#include "expr/parser.h"

namespace sandtable {
namespace {

/// An argument of any type as a term. Nothing for a list, or for text with values in it.
std::optional<std::string> comparedTerm(const Json& argument) {
    if (argument.isString() && !bracedExpression(argument.string())) {
        const Term text = parseText(argument.string());
        return text.op == Op::Literal && text.known
                   ? std::optional(asLiteral(text.known->text().view()))
                   : std::nullopt;
    }
    return argument.isArray() ? std::nullopt : std::optional(asTerm(argument));
}

} // namespace

void DecisionWriter::writeSwitch() {
    for (const char* name : {"when", "score", "serves"}) {
        refuseOptionArgument(name);
    }
    const Json::Array& cases = argument("cases").items();
    if (!argument("cases").isArray() || cases.size() > childCount() ||
        cases.size() + 1 < childCount()) {
        error(*node_.source, argument("cases").at,
              fmt::format("{} listed cases do not suit {} children", cases.size(), childCount()),
              "list one for each child, or for all but the last");
        return;
    }
    const auto termOf = [this](const Json& given) {
        const std::optional<std::string> term = comparedTerm(given);
        if (!term) {
            error(*node_.source, given.at, "a Switch compares plain values, or {expressions}");
        }
        return term.value_or("None");
    };
    const std::string value = termOf(argument("value"));
    std::string first;
    for (std::size_t child = 0; child < cases.size(); ++child) {
        const std::string test = fmt::format("{} == {}", value, termOf(cases[child]));
        first += fmt::format("{} if {} else ", child + 1, test);
        decision_.candidates[child].isOpen = compile(test);
    }
    decision_.period = node_.call.argument("every").value.constant()->number();
    assign(pickByNumber(), first + std::to_string(cases.size() < childCount() ? childCount() : 0));
}

} // namespace sandtable
