#include "expr/literal.h"
#include "expr/parser.h"
#include "interop/btcpp/script_reading.h"
#include "interop/btcpp/standard_nodes.h"
#include "interop/btcpp/tree_reader.h"
#include "model/object_format.h"

#include <algorithm>
#include <cmath>

namespace sandtable::btcpp {
namespace {

bool isYes(const std::optional<std::string>& value, bool usual) {
    return value ? *value == "true" || *value == "True" || *value == "TRUE" || *value == "1"
                 : usual;
}

std::string asComparedTerm(const Json& argument) {
    const auto inner = argument.isString() ? bracedExpression(argument.string()) : std::nullopt;
    return inner ? std::string(*inner) : asLiteral(argument);
}

/// The key of a port that names one, with or without braces.
std::string keyNamedBy(Element& element, const std::string& port) {
    const std::string value = element.need(port);
    return keyIn(value, port).value_or(value);
}

} // namespace

std::optional<TreeReader::Reading> TreeReader::standard(Element& element, bool skipSucceeds) {
    const std::string& id = element.id();
    const StandardNode* plain = standardNodeTagged(id);
    const bool isControl = (plain != nullptr && id != "Sleep") || id == "Precondition" ||
                           id == "RunOnce" || id.starts_with("Switch") || id.starts_with("Loop") ||
                           id.starts_with("BlackboardCheck");
    const bool isUsersLeaf = id != element.node().name() || shelf_.models.contains(id);
    if (!isStandardTag(id) || (isControl && isLeaf(element) && isUsersLeaf)) {
        return std::nullopt;
    }
    if (plain != nullptr) {
        return Reading{tabled(element)};
    }
    if (id.starts_with("SubTree")) {
        return subtree(element, element.need("ID"), skipSucceeds);
    }
    if (id.starts_with("Always") || id == "ScriptCondition") {
        const char* fixed = id == "AlwaysSuccess" ? "True" : "False";
        const std::string test =
            id == "ScriptCondition" ? testFrom(element.need("code"), false, blackboard_) : fixed;
        return Reading{{.type = "Condition", .args = Json::Object{{"test", test}}}};
    }
    if (id == "Script" || id.ends_with("Blackboard")) {
        return Reading{assigning(element)};
    }
    if (id.starts_with("Switch") || id.starts_with("Loop")) {
        return Reading{id.starts_with("Loop") ? looping(element) : choosing(element)};
    }
    if (isControl) {
        return gate(element, skipSucceeds);
    }
    if (id == "ManualSelector") {
        throw Untranslatable("it asks whoever is at a terminal");
    }
    throw Untranslatable(id.find("Update") != std::string::npos
                             ? "a variable does not know when it was written"
                             : "it has no 'ID'");
}

Node TreeReader::tabled(Element& element) {
    using enum StandardPort::Meaning;
    const StandardNode& standard = *standardNodeTagged(element.id());
    Node node{.type = std::string(standard.type)};
    if (isYes(node.type == "TryCatch" ? element.take("catch_on_halt") : std::nullopt, false)) {
        throw Untranslatable("nothing here runs on a halt");
    }
    for (const StandardPort& port : standard.ports) {
        std::optional<std::string> value = element.take(port.olderName);
        if (port.argument == std::string_view("successes") && !value) {
            value = element.take("threshold"); // As the first releases of format 3 had it.
        }
        value = value ? value : element.take(port.name);
        if (!value && port.meaning == Threshold) {
            continue;
        }
        const std::string text(trimmed(value ? *value : element.need(port.name)));
        const std::optional<std::string> key = keyIn(text, port.name);
        const std::optional<double> number = parseNumber(text);
        if (key && port.meaning != Threshold) {
            const Blackboard::Entry& entry = blackboard_.read(*key);
            types_.usedAs(entry.slot, TypeKind::Number);
            node.args.set(port.argument, fmt::format("{{{}{}}}", entry.variable,
                                                     port.meaning == Laps ? "" : " / 1000"));
        } else if (!number || *number != std::floor(*number)) {
            throw Untranslatable(fmt::format("its '{}' is no fixed whole number", port.name));
        } else if (port.meaning != Laps || *number != -1) {
            node.args.set(port.argument, port.meaning == Milliseconds ? *number / 1000 : *number);
        }
    }
    if (node.type == "Timeout" && node.args["seconds"] == Json(0)) {
        return {.type = "Sequence"}; // There, zero means no limit.
    }
    return node;
}

Node TreeReader::assigning(Element& element) {
    if (element.id() == "Script") {
        return assignmentsFrom(element.need("code"), blackboard_);
    }
    if (element.id() == "UnsetBlackboard") {
        return assignmentOf(blackboard_.write(keyNamedBy(element, "key")), {});
    }
    const Blackboard::Entry& entry = blackboard_.write(keyNamedBy(element, "output_key"));
    return assignmentOf(entry, argumentOf(element.take("value").value_or(""), "value", entry.slot));
}

TreeReader::Reading TreeReader::gate(Element& element, bool skipSucceeds) {
    const char* skipped = skipSucceeds ? "success" : "failure";
    if (element.id() == "RunOnce") {
        const bool skips = isYes(element.take("then_skip"), true);
        return {{.type = "RunOnce",
                 .args = skips ? Json(Json::Object{{"afterward", skipped}}) : Json()},
                skips};
    }
    Node node{.type = "Precondition"};
    const bool compares = element.id() != "Precondition";
    if (compares) {
        const Json one =
            argumentOf(element.take("value_A").value_or(""), "value_A", slotOf(element));
        const Json other =
            argumentOf(element.take("value_B").value_or(""), "value_B", slotOf(element));
        node.args.set("test", fmt::format("{} == {}", asComparedTerm(one), asComparedTerm(other)));
        node.args.set("every_tick", true);
    } else {
        node.args.set("test", testFrom(element.need("if"), false, blackboard_));
    }
    const std::string answer = element.take(compares ? "return_on_mismatch" : "else").value_or("");
    if (answer == "SUCCESS" || (answer == "SKIPPED" && skipSucceeds)) {
        node.args.set("otherwise", "success");
    } else if (!answer.empty() && answer != "FAILURE" && answer != "SKIPPED") {
        throw Untranslatable(fmt::format("it would answer {} without running its child", answer));
    }
    return {std::move(node), answer == "SKIPPED"};
}

Node TreeReader::choosing(Element& element) {
    const Json value = argumentOf(element.need("variable"), "variable", slotOf(element));
    Json cases;
    for (char number = '1'; number <= element.id().back(); ++number) {
        const std::string port = std::string("case_") + number;
        cases.push(argumentOf(element.need(port), port, slotOf(element)));
    }
    return {.type = "Switch", .args = Json::Object{{"value", value}, {"cases", std::move(cases)}}};
}

Node TreeReader::looping(Element& element) {
    const std::string queue = element.need("queue");
    if (keyIn(queue, "queue")) {
        throw Untranslatable("it empties a queue that your program fills");
    }
    if (element.take("if_empty").value_or("SUCCESS") != "SUCCESS") {
        throw Untranslatable("it does not succeed when its queue is empty");
    }
    const Blackboard::Entry& entry = blackboard_.write(keyNamedBy(element, "value"));
    const TypeKind kind = element.id() == "LoopBool" ? TypeKind::Bool : TypeKind::Number;
    types_.usedAs(entry.slot, element.id() == "LoopString" ? TypeKind::Text : kind);
    Json items = Json::Array{};
    for (const std::string& item : partsOf(queue, ';')) {
        items.push(types_.argumentFor(entry.slot, item));
    }
    return {.type = "ForEach",
            .args = Json::Object{{"variable", entry.variable}, {"items", std::move(items)}}};
}

TreeReader::Reading TreeReader::subtree(Element& element, const std::string& id,
                                        bool skipSucceeds) {
    SourceTree& callee = *shelf_.treeNamed(id, true);
    const TextPosition at = source_.xml->placeOf(element.node()).position;
    if (callee.xml == nullptr) {
        warn(at, fmt::format("no tree '{}' is defined, so this stays a reference to {}", id,
                             callee.file.filename().string()));
    } else if (callee.maySkip && !skipSucceeds) {
        warn(at, fmt::format("here the tree '{}' succeeds when it is skipped", id),
             "Sandtable has no SKIPPED, so check what this branch does then");
    }
    bool sharesAll = false;
    for (const char* flag : {"_autoremap", "__autoremap", "__shared_blackboard"}) {
        sharesAll = isYes(element.take(flag), false) || sharesAll;
    }
    const bool namesKeys = source_.xml->format() == 3 && element.id() != "SubTreePlus";
    std::map<std::string, std::string> remapped;
    for (const std::string& port : element.ports()) {
        const std::string value = element.take(port).value_or("");
        remapped[callee.blackboard->entry(port).key] =
            namesKeys && !value.empty() && !keyIn(value, port) ? '{' + value + '}' : value;
    }
    Json inputs;
    Json outputs;
    for (std::size_t rank = 0; rank < callee.blackboard->entries().size() && &callee != &source_;
         ++rank) {
        Blackboard::Entry& inner = callee.blackboard->entries()[rank];
        const bool isShared =
            (inner.isRead || inner.isWritten) &&
            (inner.key.starts_with('@') || (sharesAll && !inner.key.starts_with('_')));
        const auto found = remapped.find(inner.key);
        if (found == remapped.end() && !isShared) {
            if (inner.isInput() && !inner.hasDefault()) {
                inputs.set(inner.variable, Json());
            }
            continue;
        }
        const std::string value = found != remapped.end() ? found->second : '{' + inner.key + '}';
        inner.isPassedIn = true;
        if (inner.isInput()) {
            inputs.set(inner.variable, inner.declared
                                           ? ownArgumentOf(value, inner.declared->type == "text")
                                           : argumentOf(value, inner.key, inner.slot));
        }
        if (const auto key = keyIn(value, inner.key);
            key && (inner.declared ? inner.declared->output : inner.isWritten)) {
            inner.isPassedOut = true;
            outputs.set(inner.variable, blackboard_.write(*key).variable);
        }
    }
    if (!outputs.isNull()) {
        warn(at,
             fmt::format("here the tree '{}' gives back what it writes only when it succeeds", id));
    }
    Node node{.type = "Subtree", .args = Json::Object{{"file", callee.file.filename().string()}}};
    setMember(node.args, "inputs", inputs.isNull() ? std::nullopt : std::optional(inputs));
    setMember(node.args, "outputs", outputs.isNull() ? std::nullopt : std::optional(outputs));
    return {std::move(node), callee.maySkip};
}

Json TreeReader::argumentOf(const std::string& value, const std::string& port,
                            TypeGuesser::Slot slot) {
    if (const std::optional<std::string> key = keyIn(value, port)) {
        const Blackboard::Entry& entry = blackboard_.read(*key);
        types_.join(slot, entry.slot);
        return '{' + entry.variable + '}';
    }
    types_.given(slot, value);
    return types_.argumentFor(slot, value);
}

TypeGuesser::Slot TreeReader::slotOf(const Element& element) {
    const auto [entry, isNew] = source_.slots.try_emplace(element.node());
    return isNew ? entry->second = types_.add() : entry->second;
}

} // namespace sandtable::btcpp
