#include "compile/message_check.h"

#include "compile/checked_tree.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Empty if it is computed.
std::string messageNameIn(const Call& call) {
    const Value* name = call.argument("message").value.constant();
    return name != nullptr && name->isText() ? name->text().string() : "";
}

/// The messages that a scene can send, and the trees that might look for them.
struct MessageTraffic {
    explicit MessageTraffic(const Setup& setup) {
        for (const Program& program : setup.programs->all) {
            std::ranges::for_each(program.calls, [this](const Call* call) { addSender(*call); });
            for (const ProgramScope* scope : program.scopes) {
                if (setup.project.find<Tree>(scope->file) != nullptr) {
                    trees.insert(scope->file);
                }
            }
        }
        for (const Cue& cue : setup.cues) {
            for (const CueStep& step : cue.steps) {
                if (step.kind == CueStep::Kind::Send) {
                    sent.push_back(step.name.string());
                }
            }
        }
    }

    void addSender(const Call& call) {
        if (call.type->type == "SendMessage") {
            sent.push_back(messageNameIn(call));
        } else if (call.type->type == "ReportContacts") {
            sent.emplace_back("contact_report");
        }
    }

    std::vector<std::string> sent;
    std::set<Path> trees;
};

void checkListeners(const CheckedNode& node, const Path& file, std::span<const std::string> sent,
                    Diagnostics& diagnostics) {
    for (const CheckedNode& child : node.children) {
        checkListeners(child, file, sent, diagnostics);
    }
    if (const NodeType& type = *node.call.type;
        type.origin || !type.readsMessages() || type.findParameter("message") == nullptr) {
        return;
    }
    const std::string name = messageNameIn(node.call);
    if (name.empty() || std::ranges::count(sent, name) > 0) {
        return;
    }
    if (Hint hint = didYouMean(name, sent); !hint.empty()) {
        diagnostics.warning({displayPath(file), node.source->at, node.source->id},
                            fmt::format("nothing in the scene sends the message '{}'", name),
                            std::move(hint));
    }
}

} // namespace

void checkMessageNames(Linker& linker, const Setup& setup) {
    const MessageTraffic traffic(setup);
    if (std::ranges::any_of(traffic.sent, [](const std::string& name) { return name.empty(); })) {
        return;
    }
    for (const Path& file : traffic.trees) {
        if (const CheckedTree* tree = linker.checkTree(file)) {
            checkListeners(tree->root, file, traffic.sent, linker.diagnostics());
        }
    }
}

} // namespace sandtable
