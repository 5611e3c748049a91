#include "batch/report/report.h"

#include "batch/report/charts.h"
#include "batch/shell_words.h"
#include "core/json_text.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace sandtable {
namespace {

constexpr std::size_t mostFailuresListed = 50;
/// Listed even past that, so that a common failure cannot hide a rare one.
constexpr std::size_t failuresListedOfEach = 5;
constexpr std::size_t mostOutliersListed = 5;
constexpr std::size_t mostGroupsCharted = 30;

constexpr std::string_view reportHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 Inter, system-ui, sans-serif; color: #1d2330; max-width: 960px;
       margin: 0 auto; padding: 16px 24px 64px; overflow-wrap: anywhere }
h1 { margin-bottom: 4px } h2 { margin-top: 44px; border-bottom: 1px solid #d5d9e0 }
h3 { margin: 24px 0 6px } nav a { margin-right: 16px; display: inline-block } a { color: #2357c5 }
.note, figcaption span { color: #586174 } .marking { text-align: center; font-weight: 600 }
.table { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-size: 14px }
th, td { text-align: left; vertical-align: top; padding: 4px 8px; border-bottom: 1px solid #e6e9ee }
th { overflow-wrap: normal } .n { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(400px, 100%), 1fr)); gap: 16px 32px }
figure { margin: 0; break-inside: avoid } svg { width: 100%; display: block }
svg text { font-size: 12px; fill: #454e61 } rect, .mean { fill: #2f6fe0 } .grid { stroke: #e6e9ee }
.whisker { stroke: #1d2330; stroke-width: 1.5 } .map svg { background: #f5f4ee; border: 1px solid #d5d9e0 }
.road { fill: none; stroke: #d4d1c4; stroke-linejoin: round } .solid { fill: #aaa89e }
.area { fill: none; stroke: #a9ad9a; stroke-dasharray: 5 4 }
circle.blue { fill: #2f6fe0; opacity: .7 } circle.red { fill: none; stroke: #d23b30; stroke-width: 1.8 }
circle.other { fill: #555; opacity: .6 } code { font-size: 13px } summary { cursor: pointer; color: #2357c5 }
</style>
)";

Html remark(const Html& words) {
    return Html::element("p", words, "class=note");
}

Html captioned(const Html& chart, const std::string& title, const std::string& aside) {
    const Html caption =
        Html::element("b", title) + Html::element("span", aside.empty() ? "" : " · " + aside);
    return Html::element("figure", Html::element("figcaption", caption) + chart);
}

std::string percentOf(std::size_t part, std::size_t whole) {
    const std::size_t percent = whole == 0 ? 0 : 100 * part / whole;
    return percent == 0 && part > 0 ? "<1%" : fmt::format("{}%", percent);
}

class StudyReport {
public:
    StudyReport(const Study& study, std::span<const RunResult> results)
        : study_(study), plan_(study.plan), analysis_(study, results) {}

    std::string page() {
        addSection("Measures", measures());
        addSection("Distributions", distributions());
        addSection("Effect of each factor", effects());
        addSection("A against B", pairs());
        addSection("Casualties", casualties());
        addSection("Failing runs", failures());
        addSection("Outlying runs", outliers());
        addSection("Tree coverage", coverage());
        const Html marking =
            study_.marking.empty() ? Html() : Html::element("p", study_.marking, "class=marking");
        const Html body = marking + opening() + Html::element("nav", links_) + sections_ +
                          remark("Weapon and sensor figures are notional. These results test a "
                                 "behavior's logic, and predict no real fight.") +
                          marking;
        return fmt::format("{}{}</head>{}</html>\n", reportHead,
                           Html::element("title", plan_.name).markup(),
                           Html::element("body", body).markup());
    }

private:
    void addSection(const char* title, const Html& content) {
        if (!content.empty()) {
            links_ += Html::element("a", title, fmt::format(R"(href="#s{}")", ++sectionCount_));
            sections_ += Html::element("section", Html::element("h2", title) + content,
                                       fmt::format(R"(id="s{}")", sectionCount_)) +
                         "\n";
        }
    }

    /// Each single expectation would only repeat the failing runs.
    [[nodiscard]] std::vector<std::size_t> chartedMeasures() const {
        std::vector<std::size_t> charted;
        for (std::size_t measure = 0; measure < study_.measures.size(); ++measure) {
            const Measure::Kind kind = study_.measures[measure].kind;
            if (kind != Measure::Kind::OneMet && kind != Measure::Kind::CountMet &&
                !analysis_.valuesOf(measure).empty()) {
                charted.push_back(measure);
            }
        }
        return charted;
    }

    [[nodiscard]] Html opening() const {
        const std::string variant =
            plan_.variant.empty() ? "" : fmt::format(", variant “{}”", plan_.variant);
        return Html::element("h1", plan_.name) + Html::element("p", plan_.description) +
               Html::element("p",
                             Html::element("b", analysis_.tally() + ". ") +
                                 fmt::format("The scene is {}{}. The design is {}: {} points, each "
                                             "on the seeds {} to {}.",
                                             study_.scene.filename().string(), variant,
                                             plan_.design, plan_.points.size(), plan_.firstSeed,
                                             plan_.firstSeed + plan_.seeds - 1));
    }

    [[nodiscard]] Html measures() const {
        std::vector<HtmlRow> rows;
        for (std::size_t measure = 0; measure < study_.measures.size(); ++measure) {
            const Measure& described = study_.measures[measure];
            const std::vector<double> values = analysis_.valuesOf(measure);
            const std::string source =
                (described.kind == Measure::Kind::TimeUntil ? "seconds until " : "") +
                described.test.source;
            HtmlRow& row = rows.emplace_back(
                HtmlRow{Html(described.name) +
                            Html::element("div", Html::element("code", source), "class=note"),
                        std::to_string(values.size()),
                        analysis_.spoken(analysis_.overall(measure), measure)});
            for (const double share : {0.0, 0.5, 1.0}) {
                row.emplace_back(values.empty() || described.isShare()
                                     ? ""
                                     : inFewDigits(quantileOf(values, share)));
            }
        }
        return tableOf(
                   "lrrrrr",
                   {"Measure", "Runs", "Mean or share (95% interval)", "Least", "Median", "Most"},
                   rows) +
               remark(
                   "A run in which a measure has no value, such as a time that never came, is left "
                   "out of that measure. Intervals allow for runs that share a seed.");
    }

    [[nodiscard]] Html distributions() const {
        Html charts;
        for (const std::size_t measure : chartedMeasures()) {
            if (!study_.measures[measure].isShare()) {
                charts += captioned(histogramOf(analysis_, measure), study_.measures[measure].name,
                                    "runs with each value");
            }
        }
        return charts.empty() ? charts : Html::element("div", charts, "class=charts");
    }

    [[nodiscard]] Html effectOn(std::size_t measure, std::size_t factor) const {
        FactorEffect effect = analysis_.effectOf(factor, measure);
        std::string aside = effect.shareExplained ? fmt::format("explains {:.0f}% of the variance",
                                                                100 * *effect.shareExplained)
                                                  : "";
        if (effect.groups.size() > mostGroupsCharted) {
            aside += fmt::format(" (the first {} of {} levels)", mostGroupsCharted,
                                 effect.groups.size());
            effect.groups.resize(mostGroupsCharted);
            effect.estimates.resize(mostGroupsCharted);
        }
        return captioned(chartOfEffect(analysis_, effect, measure), plan_.factors[factor].name,
                         aside);
    }

    [[nodiscard]] Html effects() const {
        Html all;
        for (const std::size_t measure : chartedMeasures()) {
            Html charts;
            for (std::size_t factor = 0; factor < plan_.factors.size(); ++factor) {
                charts += effectOn(measure, factor);
            }
            all += Html::element("h3", study_.measures[measure].name) +
                   Html::element("div", charts, "class=charts");
        }
        return plan_.factors.empty() || all.empty()
                   ? Html()
                   : remark("The mean or share at each level, with its 95% interval, over all the "
                            "other factors and the seeds.") +
                         all;
    }

    [[nodiscard]] Html pairs() const {
        Html all;
        for (std::size_t factor = 0; factor < plan_.factors.size(); ++factor) {
            const std::vector<Level>& levels = plan_.factors[factor].levels;
            std::vector<HtmlRow> rows;
            for (const std::size_t measure : chartedMeasures()) {
                for (const auto& [level, difference, higher, lower] :
                     analysis_.pairedOn(factor, measure)) {
                    const double chance = difference.pValue.value_or(-1);
                    rows.push_back({study_.measures[measure].name, textOfLabel(levels[level].label),
                                    analysis_.spoken(difference, measure, true),
                                    chance < 0       ? ""
                                    : chance < 0.001 ? "<0.001"
                                                     : fmt::format("{:.3f}", chance),
                                    std::to_string(difference.count), std::to_string(higher),
                                    std::to_string(lower)});
                }
            }
            if (!rows.empty()) {
                all += Html::element("h3",
                                     fmt::format("{}, against A = {}", plan_.factors[factor].name,
                                                 textOfLabel(levels.front().label))) +
                       tableOf("llrrrrr",
                               {"Measure", "B", "B less A (95% interval)", "p", "Pairs", "B higher",
                                "B lower"},
                               rows);
            }
        }
        return all.empty()
                   ? all
                   : remark("Each pair of runs has the same seed, and differs in this one factor. "
                            "No p is corrected for the number of comparisons.") +
                         all;
    }

    [[nodiscard]] Html casualties() const {
        std::map<std::string, std::size_t> bySide;
        for (const RunResult& result : analysis_.results()) {
            std::ranges::for_each(result.casualties,
                                  [&](const Casualty& one) { ++bySide[one.side]; });
        }
        if (bySide.empty()) {
            return remark("Nobody fell in any run.");
        }
        std::vector<std::string> counts;
        counts.reserve(bySide.size());
        for (const auto& [side, count] : bySide) {
            counts.push_back(fmt::format("{} {}", count, side));
        }
        return remark(fmt::format(
                   "Where they fell, in all runs together: {}. Dots are blue and rings are "
                   "red; a larger one is more of them. Buildings that move from run to "
                   "run are not drawn.",
                   fmt::join(counts, ", "))) +
               Html::element("div", mapOfCasualties(analysis_), "class=map");
    }

    [[nodiscard]] Html runWithCommand(const RunResult& result) const {
        const SceneChanges changes = study_.sceneChangesOf(result.run);
        std::vector<std::string> words{"sandtable", "run", study_.scene.filename().string(),
                                       "--seed", std::to_string(changes.seed)};
        if (!changes.variant.empty()) {
            words.push_back("--variant=" + changes.variant);
        }
        for (const std::string& setting : changes.settings) {
            words.push_back("--set=" + setting);
        }
        const std::string levels = plan_.levelsOf(result.run);
        const std::string summary =
            fmt::format("{}{}seed {}", levels, levels.empty() ? "" : ", ", changes.seed);
        return Html::element("details", Html::element("summary", summary) +
                                            Html::element("code", shellCommand(words)));
    }

    [[nodiscard]] Html failures() const {
        std::vector<HtmlRow> rows;
        std::map<std::string, std::size_t> listed; // By expectation.
        for (const RunResult& result : analysis_.results()) {
            if (result.status != RunResult::Status::Passed &&
                (++listed[result.expectation] <= failuresListedOfEach ||
                 rows.size() < mostFailuresListed)) {
                const bool ran = result.status == RunResult::Status::Failed;
                rows.push_back({std::to_string(result.run), runWithCommand(result),
                                ran ? formatNumber(result.failedAt) + " s" : "",
                                Html::element("b", ran ? result.expectation : "It could not run") +
                                    Html::element("div", result.cause)});
            }
        }
        const std::size_t count =
            analysis_.results().size() - analysis_.countOf(RunResult::Status::Passed);
        if (count == 0) {
            return remark(study_.sample->expectations.empty()
                              ? "The scene has no expectations to fail."
                              : "None failed.");
        }
        return remark(fmt::format(
                   "{} Unfold a run for the command that repeats it. The option --cause of "
                   "sandtable study finds the factors that it needs to fail.",
                   rows.size() < count ? fmt::format("These are {} of {}, and results.csv has all.",
                                                     rows.size(), count)
                                       : fmt::format("{} in all.", count))) +
               tableOf("rlrl", {"Run", "Levels", "At", "What failed first"}, rows);
    }

    [[nodiscard]] Html outliers() const {
        std::vector<HtmlRow> rows;
        for (const std::size_t measure : chartedMeasures()) {
            const std::string median = inFewDigits(quantileOf(analysis_.valuesOf(measure), 0.5));
            const std::vector<const RunResult*> found = analysis_.outliersOf(measure);
            for (const RunResult* result : found | std::views::take(mostOutliersListed)) {
                rows.push_back({study_.measures[measure].name,
                                inFewDigits(result->measures[measure].value_or(0)), median,
                                std::to_string(result->run), runWithCommand(*result)});
            }
        }
        return remark(fmt::format("Runs more than 1.5 times the middle half's range beyond it: {}",
                                  rows.empty()
                                      ? "none."
                                      : fmt::format("the farthest {} at most, for each measure.",
                                                    mostOutliersListed))) +
               (rows.empty()
                    ? Html()
                    : tableOf("lrrrl", {"Measure", "Value", "Median", "Run", "Levels"}, rows));
    }

    [[nodiscard]] HtmlRow coverageOf(const std::string& name, const Node& root) const {
        const std::vector<const Node*> nodes = nodesOf(root);
        std::vector<std::size_t> counts(nodes.size());
        std::size_t runs = 0;
        for (const RunResult& result : analysis_.results()) {
            if (const auto flags = result.coverage.find(name); flags != result.coverage.end()) {
                ++runs;
                for (std::size_t node = 0; node < std::min(counts.size(), flags->second.size());
                     ++node) {
                    counts[node] += flags->second[node] == '1' ? 1 : 0;
                }
            }
        }
        std::vector<std::string> never;
        std::vector<HtmlRow> each;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            const std::string& title =
                nodes[node]->name.empty() ? nodes[node]->type : nodes[node]->name;
            each.push_back({title, nodes[node]->id, percentOf(counts[node], runs)});
            if (counts[node] == 0) {
                never.push_back(title);
            }
        }
        const Html details = Html::element("summary", Path(name).filename().string()) +
                             tableOf("llr", {"Node", "Id", "Runs"}, each);
        return runs == 0
                   ? HtmlRow()
                   : HtmlRow{Html::element("details", details),
                             fmt::format("{} of {}", nodes.size() - never.size(), nodes.size()),
                             never.size() == nodes.size()
                                 ? "all"
                                 : fmt::format("{}", fmt::join(never, ", "))};
    }

    [[nodiscard]] Html coverage() const {
        std::map<std::string, HtmlRow> byName;
        for (const auto& [file, document] : study_.project.documents()) {
            if (const auto* tree = std::get_if<Tree>(document.get());
                tree != nullptr && tree->root) {
                byName[study_.portableNameOf(file)] =
                    coverageOf(study_.portableNameOf(file), *tree->root);
            }
        }
        std::vector<HtmlRow> rows;
        std::ranges::remove_copy_if(byName | std::views::values, std::back_inserter(rows),
                                    &HtmlRow::empty);
        return rows.empty()
                   ? Html()
                   : remark("The nodes that anyone started, in any run. Unfold a tree for the "
                            "share of its runs that reached each.") +
                         tableOf("lrl", {"Tree", "Started", "Never started"}, rows);
    }

    const Study& study_;
    const StudyPlan& plan_;
    Analysis analysis_;
    Html links_;
    Html sections_;
    int sectionCount_ = 0;
};

} // namespace

std::string reportOn(const Study& study, std::span<const RunResult> results) {
    return StudyReport(study, results).page();
}

} // namespace sandtable
