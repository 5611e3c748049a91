#include "transfer/export/report.h"

#include "model/htn_format.h"
#include "transfer/export/htn_usage.h"
#include "transfer/export/htn_xml.h"
#include "transfer/export/node_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

namespace sandtable {
namespace {

/// A user's text on one line, with nothing in it that Markdown would act on.
std::string markdownText(std::string_view text) {
    const std::string printable = printableText(text);
    std::string escaped;
    for (std::size_t at = 0; at < printable.size(); ++at) {
        const char c = printable[at];
        // Emphasis cannot open in the middle of a word, so `go_to_store` stays as it is.
        const bool inWord =
            at > 0 && std::isalnum(static_cast<unsigned char>(printable[at - 1])) != 0;
        if (std::string_view("\\`*[]<>|&#~").find(c) != std::string_view::npos ||
            (c == '_' && !inWord)) {
            escaped += '\\';
        }
        escaped += c == '\n' ? ' ' : c;
    }
    return escaped;
}

class MarkdownTable {
public:
    explicit MarkdownTable(std::initializer_list<std::string> headings) {
        addRow(headings);
        for (std::size_t i = 0; i < headings.size(); ++i) {
            text_ += "|---";
        }
        text_ += "|\n";
        rows_ = 0;
    }

    void addRow(std::initializer_list<std::string> cells) {
        for (const std::string& cell : cells) {
            text_ += "| " + markdownText(cell) + " ";
        }
        text_ += "|\n";
        ++rows_;
    }

    [[nodiscard]] std::string textOr(std::string_view ifEmpty) const {
        return rows_ > 0 ? text_ : fmt::format("{}\n", ifEmpty);
    }

private:
    std::string text_;
    std::size_t rows_ = 0;
};

/// Words in the order they were first added, each once.
class WordList {
public:
    void add(const std::string& word) {
        if (seen_.insert(word).second) {
            text_ += (text_.empty() ? "" : ", ") + word;
        }
    }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::set<std::string> seen_;
    std::string text_;
};

void listTreeNodes(const Node& node, std::vector<const Node*>& nodes) {
    nodes.push_back(&node);
    for (const Node& child : node.children) {
        listTreeNodes(child, nodes);
    }
}

std::vector<const Node*> connectedNodesOf(const Tree* tree) {
    std::vector<const Node*> nodes;
    if (tree != nullptr && tree->root) {
        listTreeNodes(*tree->root, nodes);
    }
    return nodes;
}

std::string spokenKindOf(const HtnNode& node) {
    std::string kind(toString(node.type));
    if (node.action != HtnAction::Plain) {
        kind += fmt::format(" ({})", toString(node.action));
    }
    std::ranges::replace(kind, '_', ' ');
    return kind;
}

/// The part of the report about one HTN file.
class HtnReport {
public:
    HtnReport(const CheckedHtn& htn, const Tree* tree, const Transfer& transfer)
        : tree_(tree), transfer_(transfer) {
        for (const CheckedHtn::Network& network : htn.networks) {
            const NodeNames names(network);
            for (std::size_t i = 0; i < network.steps.size(); ++i) {
                const std::string& name =
                    names.referenceTo(i).empty() ? names.nameOf(i) : names.referenceTo(i);
                const HtnNode& node = *network.nodes[i];
                note(node, network.steps[i],
                     name.empty() ? std::string(toString(node.action)) : name);
            }
        }
    }

    [[nodiscard]] std::string text() const {
        return fmt::format("### What it asks of the target\n\n{}\n### Replan triggers\n\n{}\n"
                           "### Polling\n\n{}{}",
                           assumptions(), triggers_.textOr("None: it ends in its first walk."),
                           polling(), mapping());
    }

private:
    void note(const HtnNode& node, const HtnStep& step, const std::string& name) {
        became_[node.source].add(spokenKindOf(node));
        noteTest(node.test);
        if (step.type == HtnNodeType::InterruptGoal) {
            noteInterruptGoal(node, step, name);
        } else if (step.action == HtnAction::AddGoal) {
            addingGoals_.add(name);
        } else if (step.type == HtnNodeType::Primitive) {
            primitives_.add(name);
        }
        for (const Call* call : callsOf(step)) {
            if (call->type->kind == NodeKind::Condition || call->type->kind == NodeKind::Query) {
                noteEventless(*call);
            }
        }
    }

    void noteTest(const HtnTest& test) {
        if (!test.source.empty()) {
            became_[test.source].add("part of a test");
        }
        for (const HtnTest& operand : test.operands) {
            noteTest(operand);
        }
    }

    void noteInterruptGoal(const HtnNode& node, const HtnStep& step, const std::string& name) {
        WordList events;
        for (const std::string& trigger : replanTriggersOf(node)) {
            events.add(transfer_.profile.event(trigger));
        }
        if (step.action == HtnAction::Wait) {
            events.add("those of the HTNs that it waits for");
        }
        triggers_.addRow({name, node.source, events.text()});
        if (step.triggers.poll) {
            polling_.add(name);
        }
        if (step.action == HtnAction::Again) {
            replanningAtOnce_.add(name);
        }
        const bool works = step.action == HtnAction::Plain || step.action == HtnAction::Wait;
        if (works && (!node.triggers.empty() || step.awaited.size() > 1)) {
            preempted_.add(name);
        }
    }

    void noteEventless(const Call& call) {
        WordList reasons;
        if (call.type->polled) {
            reasons.add(call.type->type);
        }
        for (const Expression* expression : expressionsOf(call)) {
            for (const std::size_t index : expression->uses().builtins) {
                if (const Builtin& builtin = transfer_.catalog.builtins()[index]; builtin.polled) {
                    reasons.add(builtin.signature.name);
                }
            }
            if (expression->uses().positions) {
                reasons.add("position");
            }
        }
        const std::string name = call.label.node.string();
        if (!reasons.text().empty() && listed_.insert(name + call.label.address.string()).second) {
            eventless_.addRow({name, call.label.address.string(), reasons.text()});
        }
    }

    [[nodiscard]] std::string assumptions() const {
        MarkdownTable table({"Assumption", "Meaning", "Needed by"});
        const auto add = [&](const char* name, const char* meaning, const WordList& nodes) {
            if (!nodes.text().empty()) {
                table.addRow({name, meaning, nodes.text()});
            }
        };
        add("Pre-emption", "A replan can cancel an interrupt goal that has not finished",
            preempted_);
        add("Same-tick replanning", "An HTN can be walked again with no time passing",
            replanningAtOnce_);
        add("Immediate addGoal", "An added HTN is walked before its caller goes on", addingGoals_);
        add("Immediate primitives", "A primitive acts before the walk goes on", primitives_);
        return table.textOr("Nothing but a replan when an action finishes.");
    }

    [[nodiscard]] std::string polling() const {
        if (polling_.text().empty()) {
            return "Nothing is polled.\n";
        }
        return fmt::format("The HTN is walked on every tick while it holds: {}. An event in the "
                           "target for what these read would spare that.\n\n{}",
                           markdownText(polling_.text()),
                           eventless_.textOr("The cause is in an action's arguments, or in an HTN "
                                             "that this one adds."));
    }

    [[nodiscard]] std::string mapping() const {
        if (tree_ == nullptr) {
            return {};
        }
        MarkdownTable table({"Tree node", "Type", "Id", "Became", "Comment"});
        for (const Node* node : connectedNodesOf(tree_)) {
            const auto found = became_.find(node->id);
            const std::string_view otherwise =
                node->children.empty() ? "nothing: no walk reaches it, or its answer is not used"
                                       : "the order and the tests of the nodes around it";
            table.addRow({node->name, node->type, node->id,
                          found == became_.end() ? std::string(otherwise) : found->second.text(),
                          node->comment});
        }
        const std::string loose =
            tree_->loose.empty()
                ? ""
                : fmt::format("\nBranches that are not connected, and so were not exported: {}.\n",
                              tree_->loose.size());
        return "\n### What each tree node became\n\n" + table.textOr("") + loose;
    }

    const Tree* tree_;
    const Transfer& transfer_;
    std::map<NodeId, WordList> became_;
    MarkdownTable triggers_{{"Interrupt goal", "Tree node's id", "Replans on"}};
    MarkdownTable eventless_{{"Condition or query", "Tree node's id", "Reads, with no event"}};
    std::set<std::string> listed_;
    WordList polling_;
    WordList preempted_;
    WordList replanningAtOnce_;
    WordList addingGoals_;
    WordList primitives_;
};

std::string sizesOf(const Transfer& transfer) {
    MarkdownTable table({"HTN", "File", "Tree nodes", "HTN nodes", "Nested HTNs", "Variables"});
    for (std::size_t i = 0; i < transfer.htns.size(); ++i) {
        const CheckedHtn& htn = transfer.htns[i];
        const Tree* tree = transfer.trees[i];
        table.addRow({networkNamesOf(htn).front(), xmlFileNameOf(htn.file),
                      tree == nullptr ? "no tree" : std::to_string(connectedNodesOf(tree).size()),
                      std::to_string(nodesOf(*htn.source).size()),
                      std::to_string(htn.source->nested.size()),
                      std::to_string(htn.variables.size())});
    }
    return table.textOr("");
}

std::string adapterStatusOf(const Transfer& transfer) {
    const std::vector<std::string> unwritten =
        unwrittenFunctions(transfer.adapter, transfer.functions);
    MarkdownTable table({"Function", "For", "State"});
    for (const AdapterFunction& function : transfer.functions) {
        const bool written = std::ranges::find(unwritten, function.name) == unwritten.end();
        table.addRow({function.name, function.purpose, written ? "written" : "to write"});
    }
    return fmt::format("Still to write in {}: {} of {}.\n\n{}", adapterFileName, unwritten.size(),
                       transfer.functions.size(), table.textOr(""));
}

} // namespace

std::string formatReport(const Transfer& transfer) {
    std::string report = fmt::format(
        "# Transfer report: {}\n\n"
        "Target profile: {}. XML as the container and Jython 2.7 as the dialect are Sandtable's "
        "assumptions. Its exports have not been loaded into COMBATXXI itself.\n\n"
        "{}\n## Adapter functions\n\n{}",
        markdownText(networkNamesOf(transfer.htns.front()).front()),
        markdownText(transfer.profile.name()), sizesOf(transfer), adapterStatusOf(transfer));
    for (std::size_t i = 0; i < transfer.htns.size(); ++i) {
        const CheckedHtn& htn = transfer.htns[i];
        report += fmt::format("\n## {}\n\n{}", markdownText(networkNamesOf(htn).front()),
                              HtnReport(htn, transfer.trees[i], transfer).text());
    }
    return report;
}

} // namespace sandtable
