#include "batch/plan/study_plan.h"

#include "compile/scene_script.h"
#include "model/file_header.h"
#include "model/project_file.h"
#include "model/study_path.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

class StudyPlanReader {
public:
    StudyPlanReader(const Json& json, const Path& file, Diagnostics& diagnostics)
        : json_(json),
          shown_(displayPath(file)),
          diagnostics_(diagnostics),
          errorsBefore_(diagnostics.errorCount()),
          reader_(json, "a study", shown_, diagnostics),
          plan_{.file = normalPath(file)} {}

    std::optional<StudyPlan> read() {
        static const std::vector<std::string> keys{
            "format",     "version", "name",   "description", "scene",    "variant", "set",
            "first_seed", "seeds",   "design", "factors",     "measures", "$schema"};
        Json header = json_;
        if (json_.isObject() && json_.find("version") == nullptr) {
            header.set("version", formatVersion);
        }
        if (ObjectReader headed(header, "a study", shown_, diagnostics_);
            hasFailed() || !hasHeader(headed, header, studyFormat)) {
            return std::nullopt;
        }
        checkKeys(json_, "a study", keys, {shown_, json_.at}, diagnostics_);
        readSettings();
        readFactors();
        readMeasures();
        if (!hasFailed()) {
            readDesign();
            warnOfOverriddenFactors();
        }
        return hasFailed() ? std::nullopt : std::optional(std::move(plan_));
    }

private:
    [[nodiscard]] bool hasFailed() const { return diagnostics_.errorCount() != errorsBefore_; }

    void readSettings() {
        const std::string name = reader_.text("name");
        plan_.name = name.empty() ? stemOfStudy(plan_.file) : name;
        plan_.description = reader_.text("description");
        reader_.requiredText("scene");
        plan_.scene = json_["scene"];
        plan_.variant = reader_.text("variant");
        plan_.changes = readChanges(reader_.object("set"), shown_, diagnostics_);
        plan_.seeds = readCount(json_, "seeds", 1, maxStudyRuns, shown_, diagnostics_).value_or(1);
        plan_.firstSeed =
            readCount(json_, "first_seed", 1, maxFirstSeed - maxStudyRuns, shown_, diagnostics_)
                .value_or(1);
    }

    const Json::Array& listOfAtMost(const char* key, std::size_t most) {
        static const Json::Array none;
        const Json::Array& entries = reader_.list(key);
        if (entries.size() > most) {
            reader_.error(json_[key].at, fmt::format("a study may have at most {} {}", most, key));
            return none;
        }
        return entries;
    }

    void claimColumn(const std::string& name, const Json& entry) {
        const bool isTheResults =
            name.starts_with(oneMetPrefix) || name == countMetName || name == allMetName;
        if (!name.empty() && (isTheResults || !columns_.insert(name).second)) {
            reader_.error(entry["name"].at,
                          fmt::format("the results already have a column '{}'", name),
                          "give this another name");
        }
    }

    void readFactors() {
        std::map<std::string, std::string> setters;
        for (const Json& entry : listOfAtMost("factors", maxFactors)) {
            std::optional<Factor> factor = readFactor(entry, shown_, diagnostics_);
            if (!factor) {
                continue;
            }
            claimColumn(factor->name, entry);
            if (const auto& path = factor->path;
                path && !setters.emplace(toString(*path), factor->name).second) {
                reader_.error(entry.at, fmt::format("'{}' sets {} too", setters[toString(*path)],
                                                    toString(*path)));
            }
            plan_.factors.push_back(std::move(*factor));
        }
    }

    void warnOfOverriddenFactors() {
        for (auto factor = plan_.factors.begin(); factor != plan_.factors.end(); ++factor) {
            const PropertyPath path = factor->path.value_or(PropertyPath());
            const auto covers = [&](const PropertyChange& change) {
                return change.path.object == path.object &&
                       std::ranges::mismatch(change.path.steps, path.steps).in1 ==
                           change.path.steps.end();
            };
            const auto later =
                std::find_if(factor + 1, plan_.factors.end(), [&](const Factor& other) {
                    return !other.levels.empty() &&
                           std::ranges::all_of(other.levels, [&](const Level& level) {
                               return std::ranges::any_of(level.changes, covers);
                           });
                });
            if (later != plan_.factors.end()) {
                diagnostics_.warning(
                    factor->where,
                    fmt::format("'{}' has no effect, since '{}' then sets the same", factor->name,
                                later->name),
                    "later factors are set later, so put it last");
            }
        }
    }

    void readMeasures() {
        static const std::vector<std::string> keys{"name", "value", "time_until", "comment"};
        for (const Json& entry : listOfAtMost("measures", maxMeasures)) {
            if (!checkKeys(entry, "a measure", keys, {shown_, entry.at}, diagnostics_)) {
                continue;
            }
            ObjectReader reader(entry, "a measure", shown_, diagnostics_);
            const bool isTime = entry.find("time_until") != nullptr;
            const char* key = isTime ? "time_until" : "value";
            plan_.measures.push_back({reader.requiredText("name"), entry[key], isTime});
            claimColumn(plan_.measures.back().name, entry);
            if (isTime == (entry.find("value") != nullptr)) {
                reader.error(entry.at, "a measure needs one of 'value' and 'time_until'");
            } else {
                reader.requiredText(key);
            }
        }
    }

    void readDesign() {
        const Json& design = json_["design"];
        const std::size_t most = maxStudyRuns / plan_.seeds;
        if (design.find("csv") != nullptr) {
            readSpreadsheetDesign(design, most);
        } else if (!design["latin_hypercube"].isNull()) {
            readHypercube(design, most);
        } else if (!design.isNull() && design.string() != "factorial") {
            reader_.error(design.at, "this is none of the designs",
                          R"(they are "factorial", {"latin_hypercube": POINTS} and {"csv": FILE})");
        } else if (requireLevels()) {
            plan_.design = "a full factorial";
            plan_.points = fullFactorial(plan_.factors, most);
            if (plan_.points.empty()) {
                reader_.error(json_["factors"].at,
                              fmt::format("every combination on every seed makes more than {} runs",
                                          maxStudyRuns),
                              R"(try {"latin_hypercube": 100} as the 'design')");
            }
        }
    }

    bool requireLevels() {
        for (const Factor& factor : plan_.factors) {
            if (factor.levels.empty() && !factor.range) {
                diagnostics_.error(factor.where, fmt::format("the factor '{}' needs 'levels' or a "
                                                             "'range'",
                                                             factor.name));
            }
        }
        return !hasFailed();
    }

    void readHypercube(const Json& design, std::size_t most) {
        static const std::vector<std::string> keys{"latin_hypercube", "seed"};
        checkKeys(design, "a design", keys, {shown_, design.at}, diagnostics_);
        const auto count = readCount(design, "latin_hypercube", 1, most, shown_, diagnostics_);
        const auto seed = readCount(design, "seed", 0, maxFirstSeed, shown_, diagnostics_);
        if (requireLevels()) {
            plan_.design = "a Latin hypercube";
            plan_.points = latinHypercube(plan_.factors, count.value_or(1), seed.value_or(1));
        }
    }

    void readSpreadsheetDesign(const Json& design, std::size_t most) {
        static const std::vector<std::string> keys{"csv"};
        checkKeys(design, "a design", keys, {shown_, design.at}, diagnostics_);
        const std::string name =
            ObjectReader(design, "a design", shown_, diagnostics_).requiredText("csv");
        const std::optional<Path> file = findForPlan(name, plan_.file);
        if (hasFailed()) {
            return;
        }
        if (!file) {
            reader_.error(design["csv"].at, fmt::format("cannot find '{}'", name),
                          "put it beside the study");
        } else if (plan_.factors.empty()) {
            reader_.error(design.at, "the columns of a CSV file are factors, and there are none");
        } else {
            plan_.design = "the rows of " + file->filename().string();
            plan_.points = pointsInSpreadsheet(plan_.factors, *file, most, diagnostics_);
        }
    }

    const Json& json_;
    std::string shown_;
    Diagnostics& diagnostics_;
    std::size_t errorsBefore_;
    ObjectReader reader_;
    StudyPlan plan_;
    std::set<std::string> columns_{"run",       "point", "seed",     "status",     "expectation",
                                   "failed_at", "cause", "end_time", "state_hash", "marking"};
};

} // namespace

std::string StudyPlan::levelsOf(std::size_t run,
                                std::optional<std::span<const std::size_t>> only) const {
    std::vector<std::string> parts;
    for (std::size_t factor = 0; factor < factors.size(); ++factor) {
        if (!only || std::ranges::count(*only, factor) > 0) {
            parts.push_back(fmt::format("{} = {}", factors[factor].name,
                                        textOfLabel(levelOf(run, factor).label)));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::optional<StudyPlan> readStudyPlan(const Json& json, const Path& file,
                                       Diagnostics& diagnostics) {
    return StudyPlanReader(json, file, diagnostics).read();
}

} // namespace sandtable
