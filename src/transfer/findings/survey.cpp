#include "transfer/findings/survey.h"

#include "model/htn_format.h"
#include "model/tree_query.h"
#include "transfer/export/htn_usage.h"
#include "transfer/export/node_names.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

void findReliance(const SurveyedHtn& htn, std::vector<Finding>& findings) {
    for (const SurveyedHtn::Step& each : htn.steps) {
        const HtnStep& step = *each.step;
        const auto add = [&](const char* subject, const char* text) {
            findings.push_back(Finding::reliance(htn.file.source, each.origin, subject, text));
        };
        const bool works =
            step.stacked || (step.type == HtnNodeType::InterruptGoal &&
                             (step.action == HtnAction::Plain || step.action == HtnAction::Wait));
        if (step.action == HtnAction::Stop || step.action == HtnAction::Drop ||
            (works && (!each.node->triggers.empty() || step.awaited.size() > 1))) {
            add("Pre-emption", "a replan can cancel an interrupt goal that has not finished.");
        }
        if (step.action == HtnAction::Suspend) {
            add("Suspension", "an added HTN can be set aside, and taken up where it stood.");
        }
        if (step.stacked) {
            add("Stacked primitives", "a primitive can take time, and the plan goes on after it.");
        }
        if (step.action == HtnAction::Again) {
            add("Same-tick replanning", "an HTN can be walked again with no time passing.");
        } else if (step.action == HtnAction::AddGoal) {
            add("Immediate addGoal", "an added HTN is walked before its caller goes on.");
        } else if (step.type == HtnNodeType::Primitive && !step.stacked) {
            add("Immediate primitives", "a primitive acts before the walk goes on.");
        }
    }
}

void findAdapterWork(const Survey& survey, std::vector<Finding>& findings) {
    const AdapterReview& adapter = survey.adapter;
    const auto add = [&](const SurveyedHtn& htn, const NodeId& node, const std::string& function) {
        if (adapter.unwritten.contains(function)) {
            findings.push_back(
                htn.finding(Finding::Topic::Unwritten, node,
                            fmt::format("The adapter's {} is still a stub.", function), function));
        }
        for (const AdapterReview::Misfit& misfit : adapter.misfits) {
            if (misfit.function == function) {
                findings.push_back(htn.finding(
                    Finding::Topic::Misfit, node,
                    fmt::format("At line {} of the adapter, {}.", misfit.line, misfit.problem),
                    function));
            }
        }
    };
    std::set<std::string> unplaced = adapter.unwritten;
    for (const AdapterReview::Misfit& misfit : adapter.misfits) {
        unplaced.insert(misfit.function);
    }
    for (const SurveyedHtn& htn : survey.htns) {
        for (const auto& [origin, call] : htn.uses) {
            for (const std::string& function : adapterNamesFor(*call, survey.catalog)) {
                add(htn, origin, function);
                unplaced.erase(function);
            }
        }
    }
    for (const std::string& function : unplaced) {
        add(survey.htns.front(), {}, function);
    }
}

} // namespace

SurveyedHtn::SurveyedHtn(const Translation::File& file, const CheckedHtn& htn,
                         const CheckedTree* tree)
    : file(file), htn(htn), tree(tree) {
    if (tree != nullptr) {
        listTreeNodes(tree->root, 0);
        for (const Node* node : nodesOf(*tree->source)) { // For those that do not run.
            names_.emplace(node->id, node->name.empty() ? node->type : node->name);
        }
    }
    for (std::size_t n = 0; n < htn.networks.size(); ++n) {
        const CheckedHtn::Network& network = htn.networks[n];
        const NodeNames names(network);
        for (std::size_t i = 0; i < network.steps.size(); ++i) {
            const HtnNode& node = *network.nodes[i];
            std::string name =
                names.referenceTo(i).empty() ? names.nameOf(i) : names.referenceTo(i);
            if (name.empty()) {
                name =
                    node.action == HtnAction::Plain ? toString(node.type) : toString(node.action);
            }
            const NodeId& origin = tree != nullptr ? node.source : node.id;
            if (tree == nullptr) {
                names_[origin] = name;
                for (const Call* call : callsOf(network.steps[i])) {
                    uses.push_back({origin, call});
                }
            }
            steps.push_back({origin, std::move(name), &node, &network.steps[i], n});
        }
    }
}

void SurveyedHtn::listTreeNodes(const CheckedNode& node, std::size_t parent) {
    const std::size_t index = treeNodes.size();
    treeNodes.push_back({&node, parent});
    uses.push_back({node.source->id, &node.call});
    names_[node.source->id] = node.source->name.empty() ? node.source->type : node.source->name;
    for (const CheckedNode& child : node.children) {
        listTreeNodes(child, index);
    }
    treeNodes[index].end = treeNodes.size();
}

std::string SurveyedHtn::nameOf(const NodeId& origin) const {
    const auto found = names_.find(origin);
    return found != names_.end() ? found->second : origin;
}

const SurveyedHtn* Survey::calledBy(const Call& call) const {
    for (const Argument& argument : call.arguments) {
        if (argument.file.empty()) {
            continue;
        }
        const auto found = std::ranges::find_if(htns, [&](const SurveyedHtn& each) {
            return each.htn.file == argument.file || each.file.source == argument.file;
        });
        return found == htns.end() ? nullptr : &*found;
    }
    return nullptr;
}

std::vector<Finding> findingsOf(const Survey& survey) {
    std::vector<Finding> findings;
    for (const SurveyedHtn& htn : survey.htns) {
        for (const Caveat& caveat : htn.file.caveats) {
            findings.push_back(htn.finding(Finding::Topic::Caveat, caveat.node, caveat.text));
        }
        findMapping(htn, survey.catalog, findings);
        findPolling(htn, survey, findings);
        findReliance(htn, findings);
    }
    findSharing(survey, findings);
    findPursuit(survey, findings);
    findAdapterWork(survey, findings);

    // One node of a tree can stand in several places of its HTN.
    std::set<std::tuple<std::string, NodeId, std::string>> seen;
    std::vector<Finding> distinct;
    for (Finding& finding : findings) {
        if (seen.emplace(finding.file.string(), finding.node, finding.text).second) {
            distinct.push_back(std::move(finding));
        }
    }
    std::ranges::stable_sort(distinct, {}, &Finding::topic);
    return distinct;
}

void WordList::add(const std::string& word) {
    if (seen_.insert(word).second) {
        words_.push_back(word);
    }
}

std::string WordList::all() const {
    return fmt::format("{}", fmt::join(words_, ", "));
}

std::string WordList::brief(std::string_view joint) const {
    constexpr std::size_t most = 4;
    if (words_.size() < 2) {
        return all();
    }
    const std::size_t listed = std::min(words_.size(), most) - 1;
    return fmt::format("{} {} {}", fmt::join(std::span(words_).first(listed), ", "), joint,
                       words_.size() > most ? fmt::format("{} more", words_.size() - listed)
                                            : words_.back());
}

} // namespace sandtable
