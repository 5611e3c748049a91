#include "transfer/export/report.h"

#include "core/json_text.h"
#include "model/notes.h"
#include "transfer/export/htn_xml.h"
#include "transfer/export/markdown.h"
#include "transfer/export/node_names.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

using FindingsByTopic = std::map<Finding::Topic, std::vector<const Finding*>>;

/// The part of the report about one HTN file.
class HtnReport {
public:
    HtnReport(const SurveyedHtn& htn, FindingsByTopic findings, const TargetProfile& profile)
        : htn_(htn), profile_(profile), byTopic_(std::move(findings)) {}

    std::string text() {
        using enum Finding::Topic;
        std::string text = basis() + section("What it asks of the target", reliance());
        text += section("Polling", listOf(Polling).textOr("Nothing is polled."));
        for (const auto& [topic, heading] :
             {std::pair(Caveat, "Where the plain form can behave differently"),
              std::pair(UnlikeTarget, "Unlike COMBATXXI"),
              std::pair(SharedKnowledge, "Knowledge that no message carried"),
              std::pair(LeftOut, "Not carried over")}) {
            if (const MarkdownTable table = listOf(topic); !table.empty()) {
                text += section(heading, table.textOr());
            }
        }
        text += section("Replan triggers", triggers());
        return htn_.tree == nullptr ? text
                                    : text + section("What each tree node became", mapping());
    }

private:
    static std::string section(std::string_view heading, std::string_view body) {
        return fmt::format("\n### {}\n\n{}", heading, body);
    }

    /// What the tree's author says that it rests on.
    [[nodiscard]] std::string basis() const {
        std::string text;
        if (const Tree* tree = htn_.tree != nullptr ? htn_.tree->source : nullptr) {
            for (const auto& [heading, words] :
                 {std::pair("The author's assumptions", &tree->assumptions),
                  std::pair("Doctrine", &tree->doctrine)}) {
                text += words->empty() ? "" : section(heading, markdownText(*words) + '\n');
            }
        }
        return text;
    }

    MarkdownTable listOf(Finding::Topic topic) {
        MarkdownTable table({"Node", "Id", "Finding"});
        for (const Finding* finding : byTopic_[topic]) {
            table.addRow({htn_.nameOf(finding->node), finding->node, finding->text});
        }
        return table;
    }

    std::string reliance() {
        std::map<std::string, std::pair<std::string, WordList>> needs;
        for (const Finding* finding : byTopic_[Finding::Topic::Reliance]) {
            auto& [meaning, nodes] = needs[finding->subject];
            meaning = finding->meaning;
            nodes.add(finding->node.empty() ? "its bookkeeping" : htn_.nameOf(finding->node));
        }
        MarkdownTable table({"Assumption", "Meaning", "Needed by"});
        for (const auto& [subject, need] : needs) {
            table.addRow({subject, need.first, need.second.all()});
        }
        return table.textOr("Nothing but a replan when an action finishes.");
    }

    [[nodiscard]] std::string triggers() const {
        MarkdownTable table({"Held node", "Id", "Replans on"});
        for (const SurveyedHtn::Step& step : htn_.steps) {
            if (step.node->type != HtnNodeType::InterruptGoal && !step.node->stacked) {
                continue;
            }
            WordList events;
            for (const std::string& trigger : replanTriggersOf(*step.node)) {
                events.add(profile_.event(trigger));
            }
            if (step.node->action == HtnAction::Wait) {
                events.add("those of the HTNs that it waits for");
            }
            table.addRow({step.name, step.origin, events.all()});
        }
        return table.textOr("None: it ends in its first walk.");
    }

    std::string mapping() {
        std::map<NodeId, std::string> became;
        for (const Finding* finding : byTopic_[Finding::Topic::Mapping]) {
            became[finding->node] = finding->text;
        }
        MarkdownTable table({"Tree node", "Type", "Id", "Became", "Comment"});
        addBranch(*htn_.tree->source->root, became, table);
        for (const Node& loose : htn_.tree->source->loose) {
            addBranch(loose, became, table);
        }
        return table.textOr();
    }

    static void addBranch(const Node& node, const std::map<NodeId, std::string>& became,
                          MarkdownTable& table) {
        table.addRow({node.name, node.type, node.id, became.at(node.id), notesOf(node)});
        for (const Node& child : node.children) {
            addBranch(child, became, table);
        }
    }

    const SurveyedHtn& htn_;
    const TargetProfile& profile_;
    FindingsByTopic byTopic_;
};

std::string describeForm(const TranslationOptions& options, const Survey& survey) {
    const auto own = std::ranges::count_if(
        survey.htns, [](const SurveyedHtn& htn) { return htn.tree == nullptr; });
    if (own == std::ssize(survey.htns)) {
        return "No tree was translated: each HTN is as it was written.";
    }
    std::string text = options.form == HtnForm::Plain
                           ? "This is the plain form, which can behave otherwise than its trees."
                           : "This is the exact form.";
    if (options.pollInterval > 0) {
        text += fmt::format(" It polls every {} s.", formatNumber(options.pollInterval));
    }
    return own > 0 ? text + " An HTN that has no tree is as it was written." : text;
}

std::string sizesOf(const Survey& survey, std::span<const Finding> findings) {
    std::map<Path, std::set<std::string>> relied;
    for (const Finding& finding : findings) {
        if (finding.topic == Finding::Topic::Reliance) {
            relied[finding.file].insert(finding.subject);
        }
    }
    MarkdownTable table(
        {"HTN", "File", "Tree nodes", "HTN nodes", "Nested HTNs", "Variables", "Relies on"});
    for (const SurveyedHtn& each : survey.htns) {
        const CheckedHtn& htn = each.htn;
        table.addRow({exportedNameOf(htn), xmlFileNameOf(htn.file),
                      each.tree == nullptr ? "no tree" : std::to_string(each.treeNodes.size()),
                      std::to_string(each.steps.size()), std::to_string(htn.source->nested.size()),
                      std::to_string(htn.variables.size()),
                      fmt::format("{}", fmt::join(relied[each.file.source], ", "))});
    }
    return table.textOr();
}

std::string scenePartOf(const Export& prepared) {
    if (prepared.assignments.empty()) {
        return {};
    }
    MarkdownTable table({"Entity", "Runs on", "When", "HTN", "File", "Priority", "Arguments"});
    for (const Assignment& row : prepared.assignments) {
        table.addRow(
            {row.to, row.runsOn, row.when, row.htn, row.file,
             row.priority.isString() ? row.priority.string() : formatJsonLine(row.priority),
             row.arguments.members().empty() ? "" : formatJsonLine(row.arguments)});
    }
    std::string text =
        fmt::format("\n## Who gets which HTN\n\n{}\n## The rest of the scene\n\n", table.textOr());
    for (const Finding& finding : prepared.findings) {
        if (finding.file == prepared.source) {
            text +=
                fmt::format("- **{}.** {}\n", titleOf(finding.topic), markdownText(finding.text));
        }
    }
    return text;
}

std::string adapterPartOf(std::span<const AdapterFunction> functions, const AdapterReview& review) {
    MarkdownTable table({"Function", "For", "State"});
    for (const AdapterFunction& function : functions) {
        const bool fits = std::ranges::count(review.misfits, function.name,
                                             &AdapterReview::Misfit::function) == 0;
        table.addRow(
            {function.name, function.purpose,
             fmt::format("{}{}", review.unwritten.contains(function.name) ? "to write" : "written",
                         fits ? "" : ", but does not fit")});
    }
    std::string text =
        fmt::format("\n## Adapter functions\n\nStill to write in {}: {} of {}.\n\n{}",
                    adapterFileName, review.unwritten.size(), functions.size(), table.textOr());
    MarkdownTable misfits({"Line", "No longer fits", "Remedy"});
    for (const AdapterReview::Misfit& misfit : review.misfits) {
        misfits.addRow({std::to_string(misfit.line), misfit.problem, misfit.hint});
    }
    text += misfits.empty() ? "" : '\n' + misfits.textOr();
    if (!review.unused.empty()) {
        text += fmt::format("\nIn the adapter, but not called by this export: {}.\n",
                            markdownText(fmt::format("{}", fmt::join(review.unused, ", "))));
    }
    return text;
}

} // namespace

std::string formatReport(const std::string& title, const Export& prepared, const Survey& survey,
                         const TargetProfile& profile) {
    std::string report = fmt::format(
        "# Transfer report: {}\n\n"
        "{} Target profile: {}. XML as the container and Jython 2.7 as the dialect are Sandtable's "
        "assumptions. Its exports have not been loaded into COMBATXXI itself.\n\n{}{}{}",
        markdownText(title), describeForm(prepared.record.options, survey),
        markdownText(profile.name()), sizesOf(survey, prepared.findings), scenePartOf(prepared),
        adapterPartOf(prepared.adapterFunctions, survey.adapter));
    std::map<Path, FindingsByTopic> byFile;
    for (const Finding& finding : prepared.findings) {
        byFile[finding.file][finding.topic].push_back(&finding);
    }
    for (const SurveyedHtn& htn : survey.htns) {
        report += fmt::format("\n## {}\n{}", markdownText(exportedNameOf(htn.htn)),
                              HtnReport(htn, byFile[htn.file.source], profile).text());
    }
    return report;
}

} // namespace sandtable
