#include "model/htn_format.h"
#include "model/htn_query.h"
#include "model/htn_spelling.h"
#include "model/tree_format.h"

namespace sandtable {
namespace {

Json htnTestToJson(const HtnTest& test) {
    Json::Array operands;
    operands.reserve(test.operands.size());
    for (const HtnTest& operand : test.operands) {
        operands.push_back(htnTestToJson(operand));
    }
    const std::string_view key = toString(test.kind);
    ObjectWriter keys(test.order);
    switch (test.kind) {
    case HtnTest::Kind::True: return true;
    case HtnTest::Kind::False: return false;
    case HtnTest::Kind::Expression: return test.subject;
    case HtnTest::Kind::All:
    case HtnTest::Kind::Any: keys.add(key, std::move(operands)); break;
    case HtnTest::Kind::Not: keys.add(key, std::move(operands.front())); break;
    case HtnTest::Kind::AtLeast:
        keys.add(key, test.count);
        keys.add("of", std::move(operands));
        break;
    case HtnTest::Kind::Idle: keys.add(key, true); break;
    case HtnTest::Kind::Task:
        keys.add(key, test.subject);
        keys.addIfSet("name", test.name);
        keys.addIfSet("comment", test.comment);
        keys.addIfSet("source", test.source);
        keys.addIfSet("args", test.args);
        break;
    default: keys.add(key, test.subject);
    }
    keys.addAll(test.unknown);
    return keys.finish();
}

void addOwnKeys(const HtnNode& node, ObjectWriter& keys) {
    keys.addIfSet("name", node.name);
    keys.addIfSet("comment", node.comment);
    keys.addIfSet("source", node.source);
    keys.addIfSet("do", toString(node.action));
    keys.addIfSet("task", node.task);
    if (const std::string_view key = targetKeyOf(node.action); !key.empty()) {
        keys.addIfSet(key, node.target);
    }
    keys.addIfSet("args", node.args);
    keys.addIfSet("out", node.out);
    const bool succeeds = node.action == HtnAction::Finish && node.test.kind == HtnTest::Kind::True;
    if (takesTest(node) && (!succeeds || keys.fileHad("test"))) {
        keys.add("test", htnTestToJson(node.test));
    }
    keys.addIfSet("result", node.result);
    if (node.stacked) {
        keys.add("stacked", true);
    }
    keys.addIfSet("for", Json::Array(node.awaited.begin(), node.awaited.end()));
    keys.addIfSet("replan_on", Json::Array(node.triggers.begin(), node.triggers.end()));
    keys.addAll(node.unknown);
}

Json htnNodesToJson(const std::vector<HtnNode>& nodes, std::size_t& position);

/// `position` counts the nodes written so far.
Json htnNodeToJson(const HtnNode& node, std::size_t& position) {
    ObjectWriter keys(node.order);
    keys.add("type", toString(node.type));
    const std::string derived = derivedHtnId(position++);
    const bool paddedOnReading = keys.fileHad("type") && node.id.starts_with(derived + '_');
    if (keys.fileHad("id") || (node.id != derived && !paddedOnReading)) {
        keys.add("id", node.id);
    }
    addOwnKeys(node, keys);
    keys.addIfSet("children", htnNodesToJson(node.children, position));
    return keys.finish();
}

Json htnNodesToJson(const std::vector<HtnNode>& nodes, std::size_t& position) {
    Json::Array items;
    items.reserve(nodes.size());
    for (const HtnNode& node : nodes) {
        items.push_back(htnNodeToJson(node, position));
    }
    return items;
}

} // namespace

Json toJson(const Htn& htn) {
    ObjectWriter keys(htn.order);
    keys.header(htnFormat);
    keys.addIfSet("name", htn.name);
    keys.addIfSet("description", htn.description);
    keys.addIfSet("source", htn.source);
    if (htn.pollInterval > 0 || keys.fileHad("poll_interval")) {
        keys.add("poll_interval", htn.pollInterval);
    }
    keys.addIfSet("variables", toJson(htn.variables));
    keys.addIfSet("memory", toJson(htn.memory));
    std::size_t position = 0;
    keys.add("root", htnNodeToJson(htn.root, position));
    keys.addIfSet("nested", htnNodesToJson(htn.nested, position));
    keys.addIfSet("loose", htnNodesToJson(htn.loose, position));
    keys.addIfSet("layout", writeLayout(htn.layout));
    writeMarkup(htn.markup, keys);
    keys.addAll(htn.unknown);
    return keys.finish();
}

Json keysOf(const HtnNode& node) {
    ObjectWriter keys(node.order);
    keys.add("type", toString(node.type));
    addOwnKeys(node, keys);
    return keys.finish();
}

} // namespace sandtable
