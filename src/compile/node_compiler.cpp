#include "compile/call_compiler.h"
#include "core/hash.h"
#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

using Form = Parameter::Form;

/// Whether what a task or subtree hands back fits a variable without any chance of failing.
bool fitsVariable(Type given, Type variable) {
    const bool isObject = given.kind >= TypeKind::Entity && given.kind <= TypeKind::Area;
    const bool isPlace = isObject || given.kind == TypeKind::Position;
    return given == variable || variable == Type{} ||
           (given.list == variable.list && isPlace && variable.kind == TypeKind::Place);
}

/// Compiles the arguments and results of one node.
class NodeCompiler {
public:
    NodeCompiler(CallCompiler& file, const Node& node, TaskId task, Location where)
        : file_(file), node_(node), type_(file.linker().catalog()[task]), where_(std::move(where)) {
        call_.task = task;
        call_.type = &type_;
        call_.label = {node.type, node.name.empty() ? node.type : node.name, node.id, {}};
        call_.fingerprint = hashOf(node.type + formatJsonLine(node.args) + formatJsonLine(node.out),
                                   type_.origin ? type_.origin->version : 0);
    }

    Call compile() && {
        for (const Json::Member& given : node_.args.members()) {
            if (type_.findParameter(given.key) == nullptr) {
                error(
                    given.at, fmt::format("{} has no argument '{}'", type_.type, given.key),
                    hintFrom(given.key, namesAmong(type_.parameters, &Parameter::name), "it has"));
            }
        }
        for (const Parameter& parameter : type_.parameters) {
            call_.arguments.push_back(compileArgument(parameter));
        }
        if (!callee_.empty()) {
            file_.requireInputs(callee_, inputs_, where_);
        }
        for (const Json::Member& binding : node_.out.members()) {
            bindResult(binding);
        }
        return std::move(call_);
    }

private:
    Argument compileArgument(const Parameter& parameter) {
        Argument argument;
        const Json* given = node_.args.find(parameter.name);
        if (!parameter.insteadOf.empty() &&
            node_.args[parameter.name].isNull() == node_.args[parameter.insteadOf].isNull()) {
            error({}, fmt::format("{} needs the argument '{}' or '{}', and not both", type_.type,
                                  parameter.insteadOf, parameter.name));
        }
        if (given == nullptr || (given->isNull() && parameter.form != Form::Assigned)) {
            if (parameter.required) {
                error({}, fmt::format("{} needs the argument '{}'", type_.type, parameter.name),
                      parameter.help);
            } else if (!parameter.initial.isNull()) {
                argument.value = compileValue(parameter, parameter.initial, parameter.type);
            }
            return argument;
        }
        argument.given = true;
        switch (parameter.form) {
        case Form::Value:
        case Form::Constant:
        case Form::Expression:
            argument.value = compileValue(parameter, *given, parameter.type);
            break;
        case Form::Assigned: argument.value = compileAssigned(parameter, *given); break;
        case Form::UnitVariable: argument.value = nameUnitVariable(*given); break;
        case Form::Variable: bind(parameter.name, *given, std::nullopt); break;
        case Form::File: resolveFile(*given, argument); break;
        case Form::Fields:
        case Form::Inputs:
        case Form::InputLists:
        case Form::Outputs: compileEntries(parameter, *given, argument); break;
        }
        return argument;
    }

    Expression compileAssigned(const Parameter& parameter, const Json& given) {
        if (!parameter.type.list) {
            return compileValue(parameter, given, written_);
        }
        if (written_.list || written_.kind == TypeKind::Group) {
            error(given.at,
                  fmt::format("an item cannot go in a variable of type {}", toString(written_)),
                  "give the variable the type of one item, or any");
            return {};
        }
        return compileValue(parameter, given, {written_.kind, true});
    }

    Expression nameUnitVariable(const Json& name) {
        const auto index = file_.findVariable(name, where_);
        if (!index) {
            return {};
        }
        const DeclaredVariable& variable = file_.variables()[*index];
        written_ = variable.type;
        if (variable.shared.empty()) {
            error(name.at, fmt::format("the variable '{}' is not shared", variable.name),
                  R"(declare it with "shared": true, or use Set)");
            return {};
        }
        return compileValue({}, variable.shared + '.' + variable.name, {TypeKind::Text});
    }

    Expression compileValue(const Parameter& parameter, const Json& given, Type type) {
        const auto braces = parameter.form == Form::Expression ? Expression::Braces::Optional
                                                               : Expression::Braces::Required;
        Json located = given;
        located.at = CallCompiler::locate(where_, given.at).position;
        const auto expression = file_.compile(located, type, braces, node_.id);
        if (!expression) {
            return {};
        }
        if (const Value* constant = expression->constant()) {
            if (const auto fault = parameter.refuse(*constant)) {
                error(given.at, fault->reason, didYouMean(given.string(), parameter.choices));
            } else if (parameter.names != Referent::Nothing && constant->isText()) {
                file_.linker().noteSceneName({parameter.names, constant->text().string(),
                                              CallCompiler::locate(where_, given.at)});
            }
        } else if (parameter.form == Form::Constant) {
            error(given.at, fmt::format("'{}' must be a plain value", parameter.name),
                  "it is fixed when the tree loads, so it cannot use variables");
        } else if (parameter.names == Referent::RaisedEvent) {
            file_.linker().noteSceneName({parameter.names, "", where_});
        }
        return *expression;
    }

    void resolveFile(const Json& given, Argument& argument) {
        if (!given.isString()) {
            error(given.at, fmt::format("expected a file's name, not {}", given.kindName()));
            return;
        }
        Linker& linker = file_.linker();
        const auto file = linker.resolveBehavior(given.string(), file_.file(),
                                                 CallCompiler::locate(where_, given.at));
        if (file) {
            callee_ = argument.file = *file;
            if (type_.control != Control::Subtree) {
                argument.program = linker.require(*file);
            }
        }
    }

    void compileEntries(const Parameter& parameter, const Json& given, Argument& argument) {
        if (!given.isObject()) {
            error(given.at,
                  fmt::format("'{}' must be an object, not {}", parameter.name, given.kindName()),
                  R"(write {"name": value})");
        } else if (parameter.form == Form::Fields) {
            for (const Json::Member& field : given.members()) {
                if (field.key == "sender") {
                    error(field.at, "every message has a 'sender' already", "use another name");
                }
                argument.entries.push_back(
                    {field.key, compileValue({.required = false}, field.value, {})});
            }
        } else if (callee_.empty()) {
            return; // The missing file has been reported, and nothing can be checked without it.
        } else if (parameter.form == Form::Outputs) {
            std::ranges::for_each(given.members(), [this](const auto& each) { bindOutput(each); });
        } else {
            argument.entries =
                file_.compileInputs(given, callee_, where_, parameter.form == Form::InputLists);
            inputs_.insert(inputs_.end(), argument.entries.begin(), argument.entries.end());
        }
    }

    void bindOutput(const Json::Member& output) {
        const std::span<const Variable> declared = variablesOf(file_.linker().project(), callee_);
        const auto found = std::ranges::find(declared, output.key, &Variable::name);
        if (found == declared.end() || !found->output) {
            error(output.at,
                  fmt::format("{} has no output '{}'", callee_.filename().string(), output.key),
                  found == declared.end()
                      ? hintFrom(output.key, namesAmong(declared, &Variable::name), "it has")
                      : "that variable is not marked as an output");
        } else if (bind(output.key, output.value, parseType(found->type))) {
            call_.bindings.back().output = static_cast<std::size_t>(found - declared.begin());
        }
    }

    void bindResult(const Json::Member& binding) {
        const auto found = std::ranges::find(type_.results, binding.key, &ResultSpec::name);
        if (found != type_.results.end()) {
            bind(binding.key, binding.value, found->type);
        } else if (type_.openResults) {
            bind(binding.key, binding.value, std::nullopt);
        } else {
            error(binding.at, fmt::format("{} has no result '{}'", type_.type, binding.key),
                  hintFrom(binding.key, namesAmong(type_.results, &ResultSpec::name), "it has"));
        }
    }

    bool bind(const std::string& result, const Json& name, std::optional<Type> type) {
        const auto index = file_.findVariable(name, where_);
        if (!index) {
            return false;
        }
        const DeclaredVariable& variable = file_.variables()[*index];
        written_ = variable.type;
        if (!variable.shared.empty()) {
            error(name.at, fmt::format("the variable '{}' is shared", variable.name),
                  "only SetUnitVariable can write it");
        } else if (type && !fitsVariable(*type, variable.type)) {
            error(name.at,
                  fmt::format("'{}' has type {}, but the variable '{}' has type {}", result,
                              toString(*type), variable.name, toString(variable.type)));
        }
        call_.bindings.push_back({result, *index, variable.type});
        return true;
    }

    void error(TextPosition at, std::string message, Hint hint = {}) {
        file_.linker().diagnostics().error(CallCompiler::locate(where_, at), std::move(message),
                                           std::move(hint));
    }

    CallCompiler& file_;
    const Node& node_;
    const NodeType& type_;
    Location where_;
    Call call_;
    Path callee_;
    Type written_; ///< Of the variable named last.
    std::vector<Argument::Entry> inputs_;
};

} // namespace

std::optional<Call> CallCompiler::compile(const Node& node) {
    Diagnostics& diagnostics = linker_.diagnostics();
    const Location where{shownFile_, node.at, node.id};
    const TaskId task = linker_.catalog().idOf(node.type);
    if (const Diagnostics* problems = linker_.catalog().problemsOf(node.type)) {
        diagnostics.add(*problems);
        diagnostics.error(where, fmt::format("cannot use {}, whose file has errors", node.type));
        return std::nullopt;
    }
    if (const std::optional<std::string_view> element = keptElementOf(node)) {
        diagnostics.error(
            where,
            fmt::format("{} is kept from a BehaviorTree.CPP file, and cannot run here", *element),
            "replace it, or disable it; until then it is exported as it came");
        return std::nullopt;
    }
    if (!task) {
        const Hint hint =
            didYouMean(node.type, namesAmong(linker_.catalog().types(), &NodeType::type));
        diagnostics.error(where, fmt::format("unknown node type '{}'", node.type),
                          hint.orElse("'sandtable nodes' lists the types; a task in C++ needs "
                                      "its plugin, which --plugin FILE loads"));
        return std::nullopt;
    }
    if (const NodeType& type = linker_.catalog()[task];
        type.isFromProject() && linker_.project().find(type.origin->file) != nullptr) {
        linker_.noteDependency(file_, type.origin->file);
    }
    const std::size_t errors = diagnostics.errorCount();
    Call call = NodeCompiler(*this, node, task, where).compile();
    return diagnostics.errorCount() == errors ? std::optional(std::move(call)) : std::nullopt;
}

} // namespace sandtable
