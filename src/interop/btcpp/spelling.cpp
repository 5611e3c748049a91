#include "interop/btcpp/spelling.h"

#include "core/hash.h"
#include "core/json_text.h"
#include "interop/btcpp/origin.h"
#include "interop/btcpp/standard_nodes.h"
#include "model/tree_query.h"

#include <algorithm>

namespace sandtable::btcpp {
namespace {

KeyFinder keysOf(const Tree* tree) {
    return [tree](const std::string& name) -> std::optional<std::string> {
        const Variable* variable = tree != nullptr ? findVariable(*tree, name) : nullptr;
        if (variable == nullptr || !variable->shared.empty()) {
            return std::nullopt;
        }
        return originOf(*variable).isString() ? originOf(*variable).string() : name;
    };
}

bool succeedsOtherwise(const Node& precondition) {
    return precondition.args["otherwise"].string() == "success";
}

std::string shortHashOf(const std::string& text) {
    constexpr std::size_t digits = 10;
    return formatHash(hashOf(text)).substr(0, digits);
}

} // namespace

std::string Spelling::fingerprint(int format) const {
    Json all = Json::Array{format, tag, lead, hasChildren};
    Attributes sorted = attributes;
    std::ranges::sort(sorted);
    for (const auto& [name, value] : sorted) {
        all.push(Json::Array{name, value});
    }
    return shortHashOf(formatJsonLine(all));
}

std::string Clause::fingerprint() const {
    return shortHashOf(code);
}

Speller::Speller(const Project& project, const Catalog& catalog, const Path& file, int format,
                 std::function<std::string(const Path&)> idOf)
    : project_(project),
      catalog_(catalog),
      file_(file),
      tree_(*project.find<Tree>(file)),
      format_(format),
      idOf_(std::move(idOf)),
      keyOf_(keysOf(&tree_)) {}

Spelling Speller::spell(const Node& node, bool skipSucceeds) const {
    if (const std::optional<std::string_view> element = keptElementOf(node)) {
        Spelling kept{std::string(*element)};
        for (const Json::Member& port : node.args.members()) {
            kept.attributes.emplace_back(
                port.key, port.value.isString() ? port.value.string() : formatJsonLine(port.value));
        }
        return kept;
    }
    const NodeType* type = catalog_.find(node.type);
    if (type == nullptr || type->origin) {
        return ofOwn(node);
    }
    if (node.type == "Subtree") {
        return ofSubtree(node);
    }
    if (node.type == "Forever") {
        return {.tag = "Repeat", .attributes = {{"num_cycles", "-1"}}, .wrapper = "ForceSuccess"};
    }
    for (const auto attempt : {&Speller::ofAssignments, &Speller::ofStandard, &Speller::ofCondition,
                               &Speller::ofPrecondition, &Speller::ofSwitch, &Speller::ofForEach}) {
        if (Attempt spelling = (this->*attempt)(node)) {
            return std::move(*spelling);
        }
    }
    return ofRunOnce(node, skipSucceeds).value_or(ofOwn(node));
}

Speller::Attempt Speller::ofStandard(const Node& node) const {
    using enum StandardPort::Meaning;
    const StandardNode* standard = standardNodeOfType(node.type);
    if (standard == nullptr || (format_ == 3 && standard->olderTag.empty())) {
        return std::nullopt;
    }
    Spelling spelling{std::string(format_ == 3 ? standard->olderTag : standard->tag)};
    for (const StandardPort& port : standard->ports) {
        const Json& given = node.args[port.argument];
        // Format 3 has no default for the number of successes.
        const bool isNeeded = port.meaning != Threshold ||
                              (format_ == 3 && port.argument == std::string_view("successes"));
        if (given.isNull() && !isNeeded) {
            continue;
        }
        const std::optional<std::string> value =
            port.meaning == Milliseconds ? millisecondsOf(given, keyOf_)
                                         : portValueOf(given.isNull() ? Json(-1) : given, keyOf_);
        if (!value) {
            return std::nullopt;
        }
        spelling.attributes.emplace_back(format_ == 3 ? port.olderName : port.name, *value);
    }
    return spelling;
}

Speller::Attempt Speller::ofCondition(const Node& node) const {
    const auto code =
        node.type == "Condition" ? scriptOfTest(node.args["test"], false, keyOf_) : std::nullopt;
    if (code == "true" || code == "false") {
        return Spelling{code == "true" ? "AlwaysSuccess" : "AlwaysFailure"};
    }
    return code && format_ == 4 ? Attempt({"ScriptCondition", {{"code", *code}}}) : std::nullopt;
}

std::optional<std::string> Speller::scriptOf(const Node& node) const {
    if (node.type == "Set") {
        const auto key = scriptOfTest(node.args["variable"], false, keyOf_);
        const auto value = scriptOfValue(node.args["value"], keyOf_);
        return key && value ? std::optional(fmt::format("{} := {}", *key, *value)) : std::nullopt;
    }
    std::string code;
    for (const Node& child : node.children) {
        const auto statement =
            child.type == "Set" && node.type == "Sequence" ? scriptOf(child) : std::nullopt;
        if (!statement) {
            return std::nullopt;
        }
        code += (code.empty() ? "" : "; ") + *statement;
    }
    return code.empty() ? std::nullopt : std::optional(code);
}

Speller::Attempt Speller::ofAssignments(const Node& node) const {
    const bool isOne = node.type == "Set";
    if (const auto code =
            isOne || originOf(node)["tag"].string() == "Script" ? scriptOf(node) : std::nullopt;
        code && format_ == 4) {
        return Spelling{.tag = "Script", .attributes = {{"code", *code}}, .hasChildren = false};
    }
    const auto key = isOne ? keyOf_(node.args["variable"].string()) : std::nullopt;
    if (key && node.args["value"].isNull() && format_ == 4) {
        return Spelling{"UnsetBlackboard", {{"key", *key}}};
    }
    const auto value = portValueOf(node.args["value"], keyOf_);
    return key && value ? Attempt({"SetBlackboard", {{"output_key", *key}, {"value", *value}}})
                        : std::nullopt;
}

Speller::Attempt Speller::ofPrecondition(const Node& node) const {
    const bool succeeds = succeedsOtherwise(node);
    const bool everyTick = node.args["every_tick"].boolean();
    const auto code = node.type == "Precondition" && format_ == 4
                          ? scriptOfTest(node.args["test"], everyTick && succeeds, keyOf_)
                          : std::nullopt;
    if (!code) {
        return std::nullopt;
    }
    if (everyTick) {
        return Spelling{.tag = succeeds ? "ReactiveFallback" : "ReactiveSequence", .lead = *code};
    }
    return Spelling{"Precondition", {{"if", *code}, {"else", succeeds ? "SUCCESS" : "FAILURE"}}};
}

Speller::Attempt Speller::ofRunOnce(const Node& node, bool skipSucceeds) const {
    const std::string& afterward = node.args["afterward"].string();
    if (node.type != "RunOnce" || format_ == 3) {
        return std::nullopt;
    }
    const bool repeats = afterward.empty() || afterward == "same";
    if (!repeats && (afterward == "success") != skipSucceeds) {
        return std::nullopt;
    }
    return Spelling{"RunOnce", {{"then_skip", repeats ? "false" : "true"}}};
}

Speller::Attempt Speller::ofSwitch(const Node& node) const {
    constexpr std::size_t mostCases = 6;
    const Json::Array& cases = node.args["cases"].items();
    const auto value = portValueOf(node.args["value"], keyOf_);
    if (node.type != "Switch" || !value || cases.size() < 2 || cases.size() > mostCases ||
        node.children.size() != cases.size() + 1 || !node.args["every"].isNull()) {
        return std::nullopt;
    }
    Spelling spelling{fmt::format("Switch{}", cases.size()), {{"variable", *value}}};
    for (const Json& each : cases) {
        const auto compared = portValueOf(each, keyOf_);
        if (!compared) {
            return std::nullopt;
        }
        spelling.attributes.emplace_back(fmt::format("case_{}", spelling.attributes.size()),
                                         *compared);
    }
    return spelling;
}

Speller::Attempt Speller::ofForEach(const Node& node) const {
    const Json::Array& items = node.args["items"].items();
    if (node.type != "ForEach" || format_ == 3 || items.empty()) {
        return std::nullopt;
    }
    std::string queue;
    for (const Json& item : items) {
        const auto value = portValueOf(item, keyOf_);
        if (!value || value->find_first_of(";{") != std::string::npos ||
            item.kindName() != items.front().kindName()) {
            return std::nullopt;
        }
        queue += (&item == items.data() ? "" : ";") + *value;
    }
    const char* tag = items.front().isNumber() ? "LoopDouble" : "LoopString";
    return Spelling{items.front().isBool() ? "LoopBool" : tag,
                    {{"queue", queue}, {"value", pointerTo(node.args["variable"])}}};
}

Spelling Speller::ofSubtree(const Node& node) const {
    const std::string& reference = node.args["file"].string();
    const std::optional<Path> file = project_.resolve(reference, file_);
    const Tree* callee = file ? project_.find<Tree>(*file) : nullptr;
    Spelling spelling{"SubTree",
                      {{"ID", file && callee != nullptr ? idOf_(*file) : stemOf(reference)}}};
    const auto remap = [&, keyOf = keysOf(callee)](const std::string& variable,
                                                   const std::string& value) {
        const std::string key = keyOf(variable).value_or(variable);
        const auto earlier =
            std::ranges::find(spelling.attributes, key, &Attributes::value_type::first);
        if (earlier != spelling.attributes.end()) {
            spelling.hasExpressions = spelling.hasExpressions || earlier->second != value;
        } else if (!key.starts_with('@')) {
            spelling.attributes.emplace_back(key, value);
        }
    };
    for (const Json::Member& output : node.args["outputs"].members()) {
        remap(output.key, pointerTo(output.value));
    }
    Json inputs = node.args["inputs"];
    for (const Variable& variable :
         callee != nullptr ? std::span(callee->variables) : std::span<const Variable>()) {
        if (variable.input && inputs.find(variable.name) == nullptr &&
            originOf(variable).isNull()) {
            inputs.set(variable.name, variable.initial);
        }
    }
    for (const auto& [variable, given, at] : inputs.members()) {
        const std::optional<std::string> value = portValueOf(given, keyOf_);
        if (!given.isNull()) {
            spelling.hasExpressions =
                spelling.hasExpressions || (!value && !namesIn(given, false).empty());
            remap(variable,
                  value.value_or(given.isString() ? given.string() : formatJsonLine(given)));
        }
    }
    // In format 3 only this one tells a variable from a literal.
    spelling.tag += format_ == 3 && spelling.attributes.size() > 1 ? "Plus" : "";
    return spelling;
}

Spelling Speller::ofOwn(const Node& node) const {
    const NodeType* type = catalog_.find(node.type);
    Spelling spelling{.tag = tagOf(node.type), .needsModel = true};
    for (const auto& [name, given, at] : node.args.members()) {
        const Parameter* parameter = type != nullptr ? type->findParameter(name) : nullptr;
        const Parameter::Form form =
            parameter != nullptr ? parameter->form : Parameter::Form::Value;
        const bool isExpression = form == Parameter::Form::Expression;
        std::optional<std::string> value = isExpression ? std::nullopt : portValueOf(given, keyOf_);
        if (form == Parameter::Form::Variable) {
            value = pointerTo(given);
        }
        spelling.hasExpressions =
            spelling.hasExpressions || (!value && !namesIn(given, isExpression).empty());
        if (!given.isNull() || form == Parameter::Form::Assigned) {
            spelling.attributes.emplace_back(
                portOf(node.type, name),
                value.value_or(given.isString() ? given.string() : formatJsonLine(given)));
        }
    }
    for (const Json::Member& result : node.out.members()) {
        const std::pair port(portOf(node.type, result.key), pointerTo(result.value));
        const auto taken =
            std::ranges::find(spelling.attributes, port.first, &Attributes::value_type::first);
        if (taken == spelling.attributes.end()) {
            spelling.attributes.push_back(port);
        } else if (*taken != port) {
            spelling.attributes.emplace_back(port.first + "_out", port.second);
        }
    }
    return spelling;
}

std::optional<Clause> Speller::clauseOf(const Node& node, bool skipSucceeds) const {
    const std::string& attribute = originOf(node)["attribute"].string();
    const std::size_t children = node.children.size();
    std::optional<std::string> code;
    if (attribute.empty()) {
        return std::nullopt;
    }
    if (keptElementOf(node) && children == 1) {
        return Clause{attribute, node.args["code"].string()};
    }
    if (node.type == "Precondition" && children == 1) {
        const bool skips = attribute == "_skipIf" || attribute == "_while";
        const bool fits =
            succeedsOtherwise(node) == (skips ? skipSucceeds : attribute == "_successIf") &&
            node.args["every_tick"].boolean() == (attribute == "_while");
        code = fits ? scriptOfTest(node.args["test"], attribute != "_while", keyOf_) : std::nullopt;
    } else if (children == 2 &&
               node.type == (attribute == "_onSuccess" ? "Sequence" : "TryCatch")) {
        code = scriptOf(node.children[1]);
    } else if (children == 3 && attribute == "_post" && node.type == "IfThenElse") {
        const Node& failing = node.children[2];
        const bool fails = failing.type == "ForceFailure" && failing.children.size() == 1;
        code = fails && scriptOf(failing.children[0]) == scriptOf(node.children[1])
                   ? scriptOf(node.children[1])
                   : std::nullopt;
    }
    // A file that names no format is read as format 3, but may have had these all the same.
    const bool isAllowed = format_ == 4 || originOf(tree_)["format"].number() == 3;
    return code && isAllowed ? std::optional(Clause{attribute, *code}) : std::nullopt;
}

std::string Speller::tagOf(const std::string& type) const {
    if (const Json& id = originOf(tree_)["tasks"][type]["id"]; id.isString()) {
        return id.string();
    }
    return isStandardTag(type) ? std::string(ownTypePrefix) + type : type;
}

std::string Speller::portOf(const std::string& type, const std::string& argument) const {
    if (const Json& port = originOf(tree_)["tasks"][type]["ports"][argument]; port.isString()) {
        return port.string();
    }
    return argument == "name" ? "name_" : argument;
}

std::string Speller::pointerTo(const Json& variable) const {
    std::string name = variable.string();
    std::erase_if(name, [](char letter) { return letter == '{' || letter == '}'; });
    return '{' + keyOf_(name).value_or(name) + '}';
}

} // namespace sandtable::btcpp
