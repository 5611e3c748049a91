#include "compile/decisions/decision_writer.h"

#include "compile/data/data_reader.h"
#include "core/identifier.h"
#include "core/json_text.h"
#include "expr/parser.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

std::string nameAsChoice(const Node& child) {
    if (!child.name.empty()) {
        return child.name;
    }
    return child.type == "Option" && !child.children.empty() ? nameAsChoice(child.children.front())
                                                             : child.type;
}

std::string asTerm(const Json& argument) {
    if (!argument.isString()) {
        return asLiteral(argument);
    }
    const std::string text = withoutBraces(argument.string());
    return isVariableName(text) ? text : fmt::format("({})", text);
}

DecisionWriter::DecisionWriter(CallCompiler& calls, const CheckedNode& node,
                               std::vector<Variable>& declarations)
    : calls_(calls),
      node_(node),
      declarations_(declarations),
      title_(node.call.label.node.string()) {
    for (const CheckedNode& child : node.children) {
        decision_.candidates.push_back({nameAsChoice(*child.source)});
    }
}

std::shared_ptr<const Decision> DecisionWriter::write() {
    static const std::map<std::string, void (DecisionWriter::*)()> writers{
        {"UtilitySelector", &DecisionWriter::writeUtility},
        {"FuzzySelector", &DecisionWriter::writeFuzzy},
        {"LearnedSelector", &DecisionWriter::writeLearned},
        {"Versions", &DecisionWriter::writeVersions},
        {"Switch", &DecisionWriter::writeSwitch}};
    const Diagnostics& diagnostics = calls_.linker().diagnostics();
    const std::size_t errors = diagnostics.errorCount();
    (this->*writers.at(node_.source->type))();
    return diagnostics.errorCount() == errors
               ? std::make_shared<const Decision>(std::move(decision_))
               : nullptr;
}

const Json& DecisionWriter::optionArgument(std::size_t child, std::string_view name) const {
    static const Json none;
    const CheckedNode& node = node_.children[child];
    return node.call.type->control == Control::Option ? node.source->args[name] : none;
}

void DecisionWriter::refuseOptionArgument(std::string_view name) {
    for (std::size_t child = 0; child < childCount(); ++child) {
        if (const Json& given = optionArgument(child, name); !given.isNull()) {
            error(*node_.children[child].source, given.at,
                  fmt::format("'{}' has no effect under this {}", name, node_.source->type),
                  "remove it");
        }
    }
}

bool DecisionWriter::haveOwnNames() {
    std::set<std::string> names;
    for (std::size_t child = 0; child < childCount(); ++child) {
        if (const std::string& name = decision_.candidates[child].name;
            !names.insert(name).second) {
            error(*node_.children[child].source, {},
                  fmt::format("two children of this {} go by '{}'", node_.source->type, name),
                  "give each a name of its own");
        }
    }
    return names.size() == childCount();
}

std::optional<std::pair<std::string, Path>> DecisionWriter::dataFile(DataKind kind) {
    Linker& linker = calls_.linker();
    const Location where = CallCompiler::locate(
        {displayPath(calls_.file()), node_.source->at, node_.source->id}, argument("file").at);
    const auto file = resolveData(linker.project(), argument("file").string(), kind, calls_.file(),
                                  where, linker.diagnostics());
    if (!file) {
        return std::nullopt;
    }
    linker.noteDependency(calls_.file(), *file);
    return std::pair(linker.project().find<DataFile>(*file)->text, *file);
}

std::string DecisionWriter::addVariable(const std::string& words, std::string type, Json initial,
                                        std::string help) {
    const std::size_t last = words.rfind(' ');
    const std::string stem = identifierFrom(words.substr(0, last));
    std::string name = calls_.freeName(fmt::format("{}_{}", stem.empty() ? "option" : stem,
                                                   identifierFrom(words.substr(last + 1))));
    calls_.addVariable(declarations_.emplace_back(Variable{.name = name,
                                                           .type = std::move(type),
                                                           .initial = std::move(initial),
                                                           .help = std::move(help)}));
    return name;
}

Decision::Step DecisionWriter::step(Node node) {
    node.id = node_.source->id;
    node.name = title_;
    node.at = node_.source->at;
    Call call = calls_.compile(node).value_or(Call());
    return {std::move(node), std::move(call)};
}

Decision::Step DecisionWriter::assignment(const std::string& variable, Json value) {
    return step(
        {.type = "Set", .args = Json::Object{{"variable", variable}, {"value", std::move(value)}}});
}

void DecisionWriter::assign(const std::string& variable, const std::string& expression) {
    decision_.steps.push_back(assignment(variable, '{' + expression + '}'));
}

Expression DecisionWriter::compile(const std::string& expression) {
    Json text = expression;
    text.at = node_.source->at;
    return calls_.compile(text, {}, Expression::Braces::Optional, node_.source->id)
        .value_or(Expression());
}

void DecisionWriter::pick(std::size_t child, std::string test, std::string note) {
    Expression code = compile(test);
    decision_.cases.push_back({child, std::move(test), std::move(code), std::move(note)});
}

std::map<std::string, std::string> DecisionWriter::observe(const std::string& type) {
    std::map<std::string, std::string> variables;
    for (const Json::Member& observed : argument("observes").members()) {
        const std::string name =
            addVariable(observed.key + " observed", type, {},
                        fmt::format("The '{}' that “{}” last observed.", observed.key, title_));
        decision_.steps.push_back(assignment(name, observed.value));

        decision_.findings.push_back({observed.key, compile(name)});
        variables[observed.key] = name;
    }
    return variables;
}

std::string DecisionWriter::fallBack() {
    failed_ = addVariable(title_ + " failed", "list[number]", Json::Array{},
                          fmt::format("The children of “{}” that have failed.", title_));
    decision_.opening.push_back(assignment(failed_, Json::Array{}));
    for (std::size_t child = 0; child < childCount(); ++child) {
        decision_.rulingOut.push_back(
            assignment(failed_, fmt::format("{{{} + [{}]}}", failed_, child + 1)));
    }
    return failed_;
}

std::string DecisionWriter::isOpen(std::size_t child) {
    std::string test = fmt::format("{} not in {}", child + 1, failed_);
    if (const Json& when = optionArgument(child, "when"); !when.isNull()) {
        test += " and " + asTerm(when);
    }
    decision_.candidates[child].isOpen = compile(test);
    return test;
}

std::string DecisionWriter::score(std::size_t child, const std::string& value,
                                  const std::string& condition) {
    Decision::Candidate& candidate = decision_.candidates[child];
    const std::string name = addVariable(
        candidate.name + " score", "number", {},
        fmt::format("What “{}” was worth; None if it was not weighed.", candidate.name));
    assign(name, fmt::format("{} if {} else None", value, condition));
    candidate.score = calls_.placeOf(name);
    return scores_.emplace_back(name);
}

std::string DecisionWriter::pickHighest() {
    constexpr std::string_view lowest = "-1e300";
    const auto constant = [this](std::string_view name) {
        return node_.call.argument(name).value.constant()->number();
    };
    decision_.period = constant("every");
    const std::string choice = pickByNumber();
    decision_.opening.push_back(assignment(choice, 0));

    std::vector<std::string> terms;
    std::string winner;
    const std::string standings = addVariable(
        title_ + " standings", "list[number]", Json::Array{},
        fmt::format("The scores under “{}”, with its margin added to that of the running child.",
                    title_));
    for (std::size_t child = 0; child < childCount(); ++child) {
        const std::string lead =
            constant("margin") == 0
                ? ""
                : fmt::format(" + ({} if {} == {} else 0)", formatNumber(constant("margin")),
                              choice, child + 1);
        terms.push_back(
            fmt::format("{0} if {1} is None else {1}{2}", lowest, scores_[child], lead));
        winner += child + 1 < childCount() ? fmt::format("{0} if {1}[{2}] == max({1}) else ",
                                                         child + 1, standings, child)
                                           : std::to_string(child + 1);
    }
    assign(standings, fmt::format("[{}]", fmt::join(terms, ", ")));
    assign(choice, fmt::format("0 if max({}) == {} else {}", standings, lowest, winner));
    return choice;
}

std::string DecisionWriter::pickByNumber() {
    std::string choice =
        addVariable(title_ + " choice", "number", 0,
                    fmt::format("The child that “{}” chose last, from 1.", title_));
    for (std::size_t child = 0; child < childCount(); ++child) {
        pick(child, fmt::format("{} == {}", choice, child + 1));
    }
    return choice;
}

void DecisionWriter::error(const Node& node, TextPosition at, std::string message, Hint hint) {
    calls_.linker().diagnostics().error(
        CallCompiler::locate({displayPath(calls_.file()), node.at, node.id}, at),
        std::move(message), std::move(hint));
}

} // namespace sandtable
