#include "debug/why/outline.h"

#include "compile/tree_program.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::string plainCaption(const NodeType& type, const Json& args) {
    std::string caption = captionOf(type, args);
    if (caption.ends_with('?')) {
        caption.pop_back();
    }
    return caption;
}

/// Finds the nodes that a program was compiled from.
template <class Kind, class SourceNode>
class SourceNodes {
public:
    explicit SourceNodes(const Project& project) : project_(project) {}

    const SourceNode& find(const ProgramNode& compiled) {
        const Path& file = compiled.scope->file;
        const auto [place, isNew] = files_.try_emplace(file);
        if (isNew) {
            for (const SourceNode* node : nodesOf(*project_.find<Kind>(file))) {
                place->second.emplace(node->id, node);
            }
        }
        return *place->second.at(compiled.id);
    }

private:
    const Project& project_;
    std::map<Path, std::unordered_map<std::string_view, const SourceNode*>> files_;
};

void listTestTerms(const HtnCheck& check, const HtnTest& test, const TaskCaption& taskCaption,
                   std::vector<OutlineNode::TestTerm>& terms) {
    if (check.operands.empty()) {
        terms.push_back({&check, captionOf(test, taskCaption)});
    }
    for (std::size_t i = 0; i < check.operands.size(); ++i) {
        listTestTerms(check.operands[i], test.operands[i], taskCaption, terms);
    }
}

bool asksOrAwaitsNews(const NodeType& type) {
    return type.onlyAsks() || type.kind == NodeKind::Watch || type.control == Control::Choice ||
           type.control == Control::Transition || type.control == Control::Precondition ||
           (type.kind == NodeKind::Instant && type.mayFail) || newsParameterOf(type) != nullptr;
}

std::vector<OutlineNode> outlineNodesOf(const Program& program, const TreeProgram& tree,
                                        const Setup& setup) {
    std::vector<OutlineNode> nodes;
    SourceNodes<Tree, Node> sources(setup.project);
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
        const Call& call = tree.calls[i];
        const std::string address = call.label.address.string();
        const Node& source = sources.find(program.nodes[i]);
        nodes.push_back({.key = address,
                         .address = address,
                         .name = source.name,
                         .caption = plainCaption(*call.type, source.args),
                         .call = &call,
                         .counters = tree.nodes[i].counters,
                         .decides = asksOrAwaitsNews(*call.type)});
    }
    for (std::size_t i = nodes.size() - 1; i > 0; --i) {
        nodes[i].parent = tree.nodes[i].parent;
        nodes[tree.nodes[i].parent].decides |= nodes[i].decides;
    }
    return nodes;
}

std::vector<OutlineNode> outlineNodesOf(const Program& program, const HtnProgram& htn,
                                        const Setup& setup) {
    SourceNodes<Htn, HtnNode> sources(setup.project);
    const TaskCaption taskCaption = [&setup](const std::string& type, const Json& args) {
        return plainCaption(*setup.catalog->find(type), args);
    };
    const bool isTranslated = originalOf(setup, htn.scopes.front().file) != nullptr;
    std::vector<OutlineNode> nodes(htn.stepCount);
    for (const HtnNetwork& network : htn.networks) {
        const HtnScope& scope = htn.scopes[network.scope];
        for (std::size_t i = 0; i < network.steps.size(); ++i) {
            const HtnStep& step = network.steps[i];
            const HtnNode& source = sources.find(program.nodes[network.firstStep + i]);
            OutlineNode& node = nodes[network.firstStep + i];
            node.key = scope.prefix + step.id;
            node.address = isTranslated ? step.label.address.string() : node.key;
            node.name = source.name;
            node.caption =
                step.type == HtnNodeType::Compound ? "compound" : captionOf(source, taskCaption);
            node.call = step.calls.empty() ? nullptr : step.calls.data();
            node.step = &step;
            if (step.hasTest()) {
                listTestTerms(step.test, source.test, taskCaption, node.terms);
            }
            for (std::size_t child = i + 1; child < step.end; child = network.steps[child].end) {
                nodes[network.firstStep + child].parent = network.firstStep + i;
            }
        }
        for (const std::size_t caller : network.addGoals) {
            nodes[htn.networks[network.steps[caller].target].firstStep].parent =
                network.firstStep + caller;
        }
    }
    return nodes;
}

} // namespace

std::string OutlineNode::title() const {
    return fmt::format("“{}”", name.empty() ? caption : name);
}

std::string OutlineNode::fullTitle() const {
    std::string_view bare = name;
    bare.remove_suffix(bare.ends_with('?') ? 1 : 0);
    return bare.empty() || bare == caption ? caption : fmt::format("{} ({})", bare, caption);
}

Outline::Outline(const Setup& setup, ProgramId id) : programs_(setup.programs), id_(id) {
    std::visit([&](const auto& body) { nodes_ = outlineNodesOf(program(), *body, setup); },
               program().body);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        byKey_.emplace(nodes_[i].key, i);
        if (const auto parent = nodes_[i].parent) {
            nodes_[*parent].children.push_back(i);
        }
    }
}

std::optional<std::size_t> Outline::withKey(const std::string& key) const {
    const auto found = byKey_.find(key);
    return found != byKey_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::size_t> Outline::withAddress(std::string_view address) const {
    const auto fitOf = [address](const OutlineNode& node) {
        if (node.address == address) {
            return node.call != nullptr && node.call->type->kind == NodeKind::Lasting ? 3 : 2;
        }
        const auto asksIt = [address](const OutlineNode::TestTerm& term) {
            return term.check->call && term.check->call->label.address.view() == address;
        };
        return std::ranges::any_of(node.terms, asksIt) ? 1 : 0;
    };
    const auto best = std::ranges::max_element(nodes_, {}, fitOf);
    return fitOf(*best) > 0 ? std::optional<std::size_t>(best - nodes_.begin()) : std::nullopt;
}

std::vector<std::size_t> Outline::pathTo(std::size_t node) const {
    std::vector<std::size_t> path;
    for (std::optional<std::size_t> each = node; each; each = nodes_[*each].parent) {
        path.push_back(*each);
    }
    std::ranges::reverse(path);
    return path;
}

const Parameter* newsParameterOf(const NodeType& type) {
    const auto event = std::ranges::find(type.parameters, Referent::Event, &Parameter::names);
    if (event != type.parameters.end()) {
        return &*event;
    }
    return type.readsMessages() ? type.findParameter("message") : nullptr;
}

} // namespace sandtable
