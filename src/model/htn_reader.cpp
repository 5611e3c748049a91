#include "model/htn_format.h"
#include "model/htn_query.h"
#include "model/htn_spelling.h"
#include "model/tree_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <span>

namespace sandtable {
namespace {

bool takesTask(const HtnNode& node) {
    return node.action == HtnAction::Plain &&
           (node.type == HtnNodeType::Primitive || node.type == HtnNodeType::InterruptGoal);
}

bool takesArgs(const HtnNode& node) {
    return takesTask(node) || node.action == HtnAction::Set ||
           node.action == HtnAction::StartTimer || node.action == HtnAction::AddGoal;
}

/// Counts the nodes and terms in `json` into `size`, and gives the one that passes the limit, if
/// any.
const Json* countParts(const Json& json, std::size_t& size) {
    static constexpr std::array<std::string_view, 9> holders{
        "root", "nested", "loose", "children", "test", "all", "any", "of", "not"};
    for (const Json::Member& member : json.members()) {
        if (std::ranges::count(holders, member.key) == 0 || member.value.isNull()) {
            continue;
        }
        for (const Json& part : member.value.isArray() ? std::span(member.value.items())
                                                       : std::span(&member.value, 1)) {
            if (const Json* past = ++size > maxHtnSize ? &part : countParts(part, size)) {
                return past;
            }
        }
    }
    return nullptr;
}

/// Asked before any node is built, since building so many takes far longer than counting them.
bool admitSize(const Json& json, const std::string& file, Diagnostics& diagnostics) {
    std::size_t size = 0;
    const Json* past = countParts(json, size);
    if (past != nullptr) {
        diagnostics.error({file, past->at},
                          fmt::format("an HTN may have at most {} nodes and terms", maxHtnSize));
    }
    return past == nullptr;
}

class HtnReader {
public:
    HtnReader(const std::string& file, Diagnostics& diagnostics)
        : file_(file), diagnostics_(diagnostics) {}

    HtnNode readNode(const Json& json, std::size_t depth) {
        HtnNode node;
        node.at = json.at;
        ObjectReader keys(json, "a node", file_, diagnostics_);
        if (!json.isObject() || !admitDepth(json, depth, maxHtnDepth, "nodes")) {
            return node;
        }
        node.id = keys.text("id");
        keys.setSubject(node.id);
        claimId(node.id, json["id"].at);
        if (!readType(keys, json, node)) {
            return node;
        }
        node.name = keys.text("name");
        node.comment = keys.text("comment");
        node.source = keys.text("source");
        readOperation(keys, json, node);
        if (takesChildren(node)) {
            const Json::Array& children = keys.list("children");
            node.children.reserve(children.size());
            for (const Json& child : children) {
                node.children.push_back(readNode(child, depth + 1));
            }
        }
        node.unknown = keys.unknown();
        node.order = keys.order();
        refuseMisplacedKeys(keys, node);
        return node;
    }

private:
    bool admitDepth(const Json& json, std::size_t depth, std::size_t deepest,
                    std::string_view what) {
        if (depth > deepest) {
            error(json.at, fmt::format("{} may nest at most {} deep", what, deepest));
        }
        return depth <= deepest;
    }

    void claimId(const NodeId& id, TextPosition at) {
        if (id.find('/') != std::string::npos) {
            error(at, fmt::format("the id '{}' may not hold a '/'", id));
        } else if (!id.empty() && !ids_.insert(id).second) {
            error(at, fmt::format("two nodes have the id '{}'", id));
        }
    }

    bool readType(ObjectReader& keys, const Json& json, HtnNode& node) {
        const std::string type = keys.requiredText("type");
        const auto* const named = std::ranges::find(htnTypeNames, type);
        if (named == htnTypeNames.end()) {
            if (!type.empty()) {
                keys.error(json["type"].at, fmt::format("no HTN node type '{}'", type),
                           hintToChoose(type, std::vector<std::string>(htnTypeNames.begin(),
                                                                       htnTypeNames.end())));
            }
            return false;
        }
        node.type = static_cast<HtnNodeType>(named - htnTypeNames.begin());
        const std::string action = takesChildren(node) ? "" : keys.text("do");
        std::vector<std::string> choices;
        for (std::size_t i = 1; i < htnActionForms.size(); ++i) {
            if (htnActionForms[i].type == node.type) {
                choices.emplace_back(htnActionForms[i].name);
                node.action = choices.back() == action ? static_cast<HtnAction>(i) : node.action;
            }
        }
        if (!action.empty() && node.action == HtnAction::Plain) {
            keys.error(json["do"].at,
                       fmt::format("a node of type '{}' cannot do '{}'", type, action),
                       hintToChoose(action, choices));
            return false;
        }
        return true;
    }

    void readOperation(ObjectReader& keys, const Json& json, HtnNode& node) {
        if (takesTask(node)) {
            node.task = keys.requiredText("task");
            node.out = keys.object("out");
        }
        if (const std::string_view key = targetKeyOf(node.action); !key.empty()) {
            node.target = keys.text(key);
        }
        if (takesArgs(node)) {
            node.args = keys.object("args");
        }
        if (takesTest(node)) {
            if (const Json& test = keys.any("test"); !test.isNull()) {
                node.test = readTest(test, 1);
            } else if (node.action != HtnAction::Finish) {
                keys.error(json.at, "this node needs a \"test\"");
            }
        }
        if (node.type == HtnNodeType::Primitive && (takesArgs(node) || takesTest(node))) {
            node.result = keys.text("result");
        }
        if (namesNestedHtns(node.action)) {
            node.awaited = readNames(keys, "for");
        }
        if (node.type == HtnNodeType::Primitive &&
            (takesTask(node) || node.action == HtnAction::AddGoal)) {
            node.stacked = keys.flag("stacked");
        }
        if (node.type == HtnNodeType::InterruptGoal || node.stacked) {
            node.triggers = readNames(keys, "replan_on");
        }
    }

    static std::vector<std::string> readNames(ObjectReader& keys, std::string_view key) {
        std::vector<std::string> names;
        for (const Json& item : keys.list(key)) {
            if (item.isString()) {
                names.push_back(item.string());
            } else {
                keys.error(item.at,
                           fmt::format("\"{}\" lists names, but this is {}", key, item.kindName()));
            }
        }
        return names;
    }

    /// Keeping a key that means something on another kind of node would hide a mistake.
    static void refuseMisplacedKeys(ObjectReader& keys, const HtnNode& node) {
        static constexpr std::array<std::string_view, 13> meaningful{
            "do",   "task", "args", "out",     "test",      "result",  "timer",
            "from", "htn",  "for",  "stacked", "replan_on", "children"};
        const std::string_view kind =
            node.action == HtnAction::Plain ? toString(node.type) : toString(node.action);
        for (const Json::Member& member : node.unknown.members()) {
            if (std::ranges::find(meaningful, member.key) != meaningful.end()) {
                keys.error(member.at, fmt::format("'{}' takes no \"{}\"", kind, member.key));
            }
        }
    }

    HtnTest readTest(const Json& json, std::size_t depth) {
        HtnTest test;
        test.at = json.at;
        if (!admitDepth(json, depth, maxHtnTestDepth, "tests")) {
            return test;
        }
        if (json.isBool()) {
            test.kind = json.boolean() ? HtnTest::Kind::True : HtnTest::Kind::False;
        } else if (json.isString()) {
            test.kind = HtnTest::Kind::Expression;
            test.subject = json.string();
        } else if (const std::optional<HtnTest::Kind> kind = kindOf(json)) {
            test.kind = *kind;
            ObjectReader keys(json, "a test", file_, diagnostics_);
            readTerms(keys, json, depth, test);
            test.unknown = keys.unknown();
            test.order = keys.order();
        }
        return test;
    }

    std::optional<HtnTest::Kind> kindOf(const Json& test) {
        std::vector<std::string> choices;
        std::vector<HtnTest::Kind> found;
        for (std::size_t i = 0; i < htnTestKeys.size(); ++i) {
            if (!htnTestKeys[i].empty()) {
                choices.emplace_back(htnTestKeys[i]);
                if (!test[htnTestKeys[i]].isNull()) {
                    found.push_back(static_cast<HtnTest::Kind>(i));
                }
            }
        }
        if (found.size() == 1) {
            return found.front();
        }
        if (found.empty()) {
            error(test.at, "a test is true, false, an expression, or an object that asks one thing",
                  hintToChoose(test.members().empty() ? "" : test.members().front().key, choices));
        } else {
            error(test.at,
                  fmt::format(R"(this test asks both "{}" and "{}")", toString(found[0]),
                              toString(found[1])),
                  R"(list them under "all" or "any")");
        }
        return std::nullopt;
    }

    void readTerms(ObjectReader& keys, const Json& json, std::size_t depth, HtnTest& test) {
        const std::string_view key = toString(test.kind);
        const auto readOperands = [&](std::string_view listKey) {
            for (const Json& operand : keys.list(listKey)) {
                test.operands.push_back(readTest(operand, depth + 1));
            }
            if (test.operands.empty()) {
                keys.error(json.at, fmt::format("\"{}\" must list at least one test", listKey));
            }
        };
        switch (test.kind) {
        case HtnTest::Kind::All:
        case HtnTest::Kind::Any: readOperands(key); break;
        case HtnTest::Kind::Not: test.operands.push_back(readTest(keys.any(key), depth + 1)); break;
        case HtnTest::Kind::AtLeast:
            readOperands("of");
            test.count = readCount(keys.any(key), test.operands.size());
            break;
        case HtnTest::Kind::Idle:
            if (!keys.any(key).boolean()) {
                keys.error(json[key].at, "\"idle\" must be true", "put it under \"not\"");
            }
            break;
        case HtnTest::Kind::Task:
            test.subject = keys.requiredText(key);
            test.args = keys.object("args");
            test.name = keys.text("name");
            test.comment = keys.text("comment");
            test.source = keys.text("source");
            break;
        default: test.subject = keys.requiredText(key);
        }
    }

    int readCount(const Json& count, std::size_t most) {
        const double number = count.number();
        if (number < 1 || number > static_cast<double>(most) || number != std::floor(number)) {
            error(count.at, fmt::format("\"at_least\" must be a whole number from 1 to {}", most));
            return 0;
        }
        return static_cast<int>(number);
    }

    void error(TextPosition at, std::string message, Hint hint = {}) {
        diagnostics_.error({file_, at, {}}, std::move(message), std::move(hint));
    }

    const std::string& file_;
    Diagnostics& diagnostics_;
    std::set<NodeId> ids_;
};

} // namespace

std::optional<Htn> readHtn(const Json& json, const std::string& file, Diagnostics& diagnostics) {
    if (!admitSize(json, file, diagnostics)) {
        return std::nullopt;
    }
    const std::size_t errors = diagnostics.errorCount();
    ObjectReader keys(json, "an HTN", file, diagnostics);
    HtnReader reader(file, diagnostics);
    keys.header();
    Htn htn;
    htn.name = keys.text("name");
    htn.description = keys.text("description");
    htn.source = keys.text("source");
    if (const Json& interval = keys.any("poll_interval"); !interval.isNull()) {
        htn.pollInterval = interval.number();
        if (!interval.isNumber() || !isPollInterval(htn.pollInterval)) {
            keys.error(interval.at, pollIntervalRule());
        }
    }
    htn.variables = readVariables(keys.object("variables"), file, diagnostics);
    htn.memory = readVariables(keys.object("memory"), file, diagnostics);
    if (const Json& root = keys.any("root"); root.isNull()) {
        keys.error(json.at, "an HTN needs a \"root\"");
    } else {
        htn.root = reader.readNode(root, 1);
    }
    for (const Json& nested : keys.list("nested")) {
        htn.nested.push_back(reader.readNode(nested, 1));
    }
    for (const Json& branch : keys.list("loose")) {
        htn.loose.push_back(reader.readNode(branch, 1));
    }
    htn.layout = readLayout(keys);
    htn.markup = readMarkup(keys, file, diagnostics);
    htn.unknown = keys.unknown();
    htn.order = keys.order();
    if (diagnostics.errorCount() > errors) {
        return std::nullopt;
    }
    deriveIds(htn);
    return htn;
}

std::optional<HtnNode> readHtnNode(const Json& json, const std::string& file,
                                   Diagnostics& diagnostics) {
    if (!admitSize(json, file, diagnostics)) {
        return std::nullopt;
    }
    const std::size_t errors = diagnostics.errorCount();
    HtnNode node = HtnReader(file, diagnostics).readNode(json, 1);
    return diagnostics.errorCount() > errors ? std::nullopt : std::optional(std::move(node));
}

} // namespace sandtable
