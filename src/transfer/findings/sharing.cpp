#include "transfer/export/htn_usage.h"
#include "transfer/findings/survey.h"

#include <fmt/format.h>

#include <algorithm>

// What entities learn from each other through unit variables, which no radio carries.

namespace sandtable {
namespace {

/// The unit variable that the call writes, if any.
std::optional<std::string> unitVariableWrittenBy(const Call& call) {
    const Parameter* parameter = call.type->findParameter(Parameter::Form::UnitVariable);
    const Value* name =
        parameter == nullptr ? nullptr : call.argument(parameter->name).value.constant();
    if (name == nullptr) {
        return std::nullopt;
    }
    const std::string_view levelAndName = name->text().view();
    return std::string(levelAndName.substr(levelAndName.find('.') + 1));
}

/// An empty name is one that is known only in a run.
void addUnitVariablesReadBy(const Expression& expression, const Catalog& catalog,
                            std::set<std::string>& names) {
    const ExpressionUses& uses = expression.uses();
    if (std::ranges::none_of(uses.builtins, [&](std::size_t builtin) {
            return catalog.builtins()[builtin].signals.overlaps(Signal::UnitVariableChanged);
        })) {
        return;
    }
    bool named = false;
    for (const auto& [parameter, text] : uses.texts) {
        if (parameter == "variable") {
            names.insert(text);
            named = true;
        }
    }
    if (!named) {
        names.emplace();
    }
}

Finding readingOf(const SurveyedHtn& htn, const NodeId& node, const std::string& variable,
                  const WordList& writers) {
    return htn.finding(
        Finding::Topic::SharedKnowledge, node,
        fmt::format("It reads {}, which {} writes. No message carries that, so it arrives with no "
                    "radio, range or delay.",
                    variable.empty() ? "a unit variable" : "unit." + variable,
                    writers.empty() ? "no node of this export" : writers.brief()),
        variable);
}

} // namespace

void findSharing(const Survey& survey, std::vector<Finding>& findings) {
    std::map<std::string, WordList> writers;
    for (const SurveyedHtn& htn : survey.htns) {
        for (const auto& [origin, call] : htn.uses) {
            if (const auto variable = unitVariableWrittenBy(*call)) {
                const std::string name = '\'' + htn.nameOf(origin) + '\'';
                writers[*variable].add(name);
                writers[""].add(name);
                findings.push_back(htn.finding(
                    Finding::Topic::SharedKnowledge, origin,
                    fmt::format("It writes unit.{}, which all who share it know on the next tick "
                                "with no message sent. To model the radio, send one instead.",
                                *variable),
                    *variable));
            }
        }
    }
    for (const SurveyedHtn& htn : survey.htns) {
        std::set<std::string> defaults;
        for (const DeclaredVariable& variable : htn.variables()) {
            addUnitVariablesReadBy(variable.initial, survey.catalog, defaults);
        }
        for (const std::string& variable : defaults) {
            findings.push_back(readingOf(htn, {}, variable, writers[variable]));
        }
        for (const auto& [origin, call] : htn.uses) {
            std::set<std::string> read;
            for (const Expression* expression : expressionsOf(*call)) {
                addUnitVariablesReadBy(*expression, survey.catalog, read);
            }
            for (const std::string& variable : read) {
                findings.push_back(readingOf(htn, origin, variable, writers[variable]));
            }
        }
    }
}

} // namespace sandtable
