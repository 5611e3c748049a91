#include "batch/results/results_file.h"

#include "model/tree_query.h"
#include "record/recording/fault.h"
#include "record/recording/result_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace sandtable {
namespace {

/// SQLite's `application_id`, "Stdy", and its `user_version`.
constexpr int resultsMark = 0x53746479;
constexpr int resultsVersion = 1;
/// The row of `inputs` that holds a version number, and no hash.
constexpr const char* releaseInput = "the release of Sandtable";

// Each table is kept in the order of its key, so the order in which runs end leaves no trace.
constexpr std::array resultsTables{
    "study (name TEXT PRIMARY KEY, scene TEXT, variant TEXT, marking TEXT)",
    "inputs (name TEXT PRIMARY KEY, hash TEXT)",
    "factors (point INTEGER, factor TEXT, value, PRIMARY KEY (point, factor))",
    "nodes (tree TEXT, rank INTEGER, id TEXT, type TEXT, name TEXT, PRIMARY KEY (tree, rank))",
    "runs (run INTEGER PRIMARY KEY, point INTEGER, seed INTEGER, status TEXT, expectation TEXT, "
    "cause TEXT, subject TEXT, failed_tick INTEGER, failed_at REAL, end_time REAL, state_hash "
    "TEXT)",
    "measures (run INTEGER, measure TEXT, value REAL, PRIMARY KEY (run, measure))",
    "casualties (run INTEGER, rank INTEGER, entity TEXT, side TEXT, time REAL, x REAL, y REAL, "
    "PRIMARY KEY (run, rank))",
    "coverage (run INTEGER, tree TEXT, started TEXT, PRIMARY KEY (run, tree))"};

void expectOfResults(bool sound) {
    if (!sound) {
        throw RecordingFault("the results are damaged, or have been edited");
    }
}

double finiteIn(const ResultRow& row, int column) {
    constexpr double largest = 1e100;
    expectOfResults(std::abs(row.real(column)) <= largest);
    return row.real(column);
}

RunResult runFrom(const ResultRow& row) {
    const auto* status = std::ranges::find(runStatusNames, row.bytes(1));
    expectOfResults(status != runStatusNames.end());
    return {.run = static_cast<std::size_t>(row.integer(0)),
            .status = static_cast<RunResult::Status>(status - runStatusNames.begin()),
            .expectation = row.text(2),
            .cause = row.text(3),
            .subject = row.text(4),
            .failedTick = row.integer(5),
            .failedAt = finiteIn(row, 6),
            .endTime = finiteIn(row, 7),
            .stateHash = row.text(8)};
}

} // namespace

ResultsFile::ResultsFile(const Path& path, const Study& study)
    : study_(study),
      database_(path, Database::Mode::Study),
      hasTables_(database_.numberFrom("SELECT count(*) FROM sqlite_schema") > 0) {
    if (hasTables_ && database_.numberFrom("PRAGMA application_id") != resultsMark) {
        throw RecordingFault("this is an SQLite database, but not the results of a study");
    }
    if (database_.numberFrom("PRAGMA user_version") > resultsVersion) {
        throw RecordingFault("these results are of a later format", "use a newer Sandtable");
    }
    if (hasTables_) {
        database_.run({"SELECT hash FROM inputs WHERE name = ?", {std::string(releaseInput)}},
                      [this](const ResultRow& row) { release_ = row.text(0); });
    }
}

std::vector<std::string> ResultsFile::changedInputs() {
    if (!hasTables_) {
        return {};
    }
    std::map<std::string, std::string> stored;
    database_.run({"SELECT name, hash FROM inputs"},
                  [&](const ResultRow& row) { stored[row.text(0)] = row.text(1); });
    stored.erase(releaseInput);
    std::vector<std::pair<std::string, std::string>> differing;
    std::ranges::set_symmetric_difference(stored, study_.inputs, std::back_inserter(differing));
    std::vector<std::string> names;
    std::ranges::unique_copy(differing | std::views::keys, std::back_inserter(names));
    return names;
}

std::set<std::size_t> ResultsFile::runs() {
    std::set<std::size_t> numbers;
    if (hasTables_) {
        database_.run(
            {"SELECT run FROM runs WHERE run BETWEEN 1 AND ?", {sqlNumber(study_.plan.runCount())}},
            [&](const ResultRow& row) {
                numbers.insert(static_cast<std::size_t>(row.integer(0)));
            });
    }
    return numbers;
}

std::vector<RunResult> ResultsFile::read() {
    std::vector<RunResult> results;
    if (!hasTables_) {
        return results;
    }
    const auto select = [&](std::string_view columns, std::string_view order, const auto& take) {
        database_.run(
            {fmt::format("SELECT run, {} WHERE run BETWEEN 1 AND ? ORDER BY {}", columns, order),
             {sqlNumber(study_.plan.runCount())}},
            take);
    };
    const auto resultFor = [&](const ResultRow& row) -> RunResult& {
        const auto run = static_cast<std::size_t>(row.integer(0));
        const auto found = std::ranges::lower_bound(results, run, {}, &RunResult::run);
        expectOfResults(found != results.end() && found->run == run);
        return *found;
    };
    database_.run({"BEGIN"});
    select("status, expectation, cause, subject, failed_tick, failed_at, end_time, state_hash FROM "
           "runs",
           "run", [&](const ResultRow& row) {
               results.emplace_back(runFrom(row)).measures.resize(study_.measures.size());
           });
    select("measure, value FROM measures", "run", [&](const ResultRow& row) {
        const auto measure = std::ranges::find(study_.measures, row.bytes(1), &Measure::name);
        expectOfResults(measure != study_.measures.end());
        if (!row.isNull(2)) {
            resultFor(row).measures[static_cast<std::size_t>(measure - study_.measures.begin())] =
                finiteIn(row, 2);
        }
    });
    select("entity, side, time, x, y FROM casualties", "run, rank", [&](const ResultRow& row) {
        resultFor(row).casualties.push_back(
            {row.text(1), row.text(2), finiteIn(row, 3), {finiteIn(row, 4), finiteIn(row, 5)}});
    });
    select("tree, started FROM coverage", "run",
           [&](const ResultRow& row) { resultFor(row).coverage[row.text(1)] = row.text(2); });
    database_.run({"COMMIT"});
    return results;
}

void ResultsFile::add(std::span<const RunResult> results, const std::string& release) {
    if (results.empty()) {
        return;
    }

    database_.run({"BEGIN IMMEDIATE"});
    if (!hasTables_) {
        describeStudy(release);
    }
    for (const RunResult& result : results) {
        addRun(result);
    }
    database_.run({"COMMIT"});
    hasTables_ = true;
    release_ = release;
}

void ResultsFile::describeStudy(const std::string& release) {
    const StudyPlan& plan = study_.plan;
    database_.run({fmt::format("PRAGMA application_id = {}", resultsMark)});
    database_.run({fmt::format("PRAGMA user_version = {}", resultsVersion)});
    for (const char* table : resultsTables) {
        database_.run({fmt::format("CREATE TABLE {} WITHOUT ROWID", table)});
    }
    database_.run({"INSERT INTO study VALUES (?, ?, ?, ?)",
                   {plan.name, study_.portableNameOf(study_.scene), textOrNull(plan.variant),
                    textOrNull(study_.marking)}});
    database_.run({"INSERT INTO inputs VALUES (?, ?)", {std::string(releaseInput), release}});
    for (const auto& [name, hash] : study_.inputs) {
        database_.run({"INSERT INTO inputs VALUES (?, ?)", {name, hash}});
    }
    for (std::size_t point = 1; point <= plan.points.size(); ++point) {
        for (std::size_t factor = 0; factor < plan.factors.size(); ++factor) {
            const Json& label = plan.levelOf(point, factor).label;
            database_.run(
                {"INSERT INTO factors VALUES (?, ?, ?)",
                 {sqlNumber(point), plan.factors[factor].name,
                  label.isNumber() ? SqlValue(label.number()) : SqlValue(label.string())}});
        }
    }
    for (const auto& [file, document] : study_.project.documents()) {
        const auto* tree = std::get_if<Tree>(document.get());
        std::size_t rank = 0;
        for (const Node* node :
             tree != nullptr && tree->root ? nodesOf(*tree->root) : std::vector<const Node*>()) {
            database_.run({"INSERT INTO nodes VALUES (?, ?, ?, ?, ?)",
                           {study_.portableNameOf(file), sqlNumber(++rank), node->id, node->type,
                            textOrNull(node->name)}});
        }
    }
}

void ResultsFile::addRun(const RunResult& result) {
    const SqlValue run = sqlNumber(result.run);
    const bool failed = result.status == RunResult::Status::Failed;
    const bool ran = result.status != RunResult::Status::Error;
    database_.run({"INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                   {run, sqlNumber(study_.plan.pointOf(result.run) + 1),
                    sqlNumber(study_.plan.seedOf(result.run)), std::string(nameOf(result.status)),
                    textOrNull(result.expectation), textOrNull(result.cause),
                    textOrNull(result.subject), failed ? SqlValue(result.failedTick) : SqlValue(),
                    failed ? SqlValue(result.failedAt) : SqlValue(),
                    ran ? SqlValue(result.endTime) : SqlValue(), textOrNull(result.stateHash)}});
    for (std::size_t measure = 0; measure < result.measures.size(); ++measure) {
        const std::optional<double> value = result.measures[measure];
        database_.run(
            {"INSERT INTO measures VALUES (?, ?, ?)",
             {run, study_.measures[measure].name, value ? SqlValue(*value) : SqlValue()}});
    }
    std::size_t rank = 0;
    for (const auto& [entity, side, time, position] : result.casualties) {
        database_.run({"INSERT INTO casualties VALUES (?, ?, ?, ?, ?, ?, ?)",
                       {run, sqlNumber(++rank), entity, side, time, position.x, position.y}});
    }
    for (const auto& [tree, started] : result.coverage) {
        database_.run({"INSERT INTO coverage VALUES (?, ?, ?)", {run, tree, started}});
    }
}

} // namespace sandtable
