#pragma once

#include "batch/plan/design.h"
#include "model/study_path.h"

namespace sandtable {

inline constexpr std::size_t maxStudyRuns = 200'000;
inline constexpr std::size_t maxMeasures = 64;

// The measures that a scene's expectations add. No factor or other measure may have their names.
inline constexpr std::string_view allMetName = "all expectations met";
inline constexpr std::string_view countMetName = "expectations met";
inline constexpr std::string_view oneMetPrefix = "met: ";

/// A measure as the file gives it.
struct MeasureEntry {
    std::string name;
    Json source;
    bool isTime = false; ///< Whether it is the time at which `source` first holds.
};

/// A `*.study.json` file, with its design worked out. It knows nothing of the scene but its name.
///
/// Runs are numbered from 1, through every point on the first seed, then on the next. So more seeds
/// only add runs, and a study that is stopped has tried all points about as often.
struct StudyPlan {
    Path file;
    std::string name;
    std::string description;
    Json scene; ///< The reference to it.
    std::string variant;
    std::vector<PropertyChange> changes; ///< For every run.
    Seed firstSeed = 1;
    std::size_t seeds = 1;
    std::string design; ///< In words.
    std::vector<Factor> factors;
    std::vector<DesignPoint> points;
    std::vector<MeasureEntry> measures;

    [[nodiscard]] std::size_t runCount() const { return points.size() * seeds; }
    [[nodiscard]] std::size_t pointOf(std::size_t run) const { return (run - 1) % points.size(); }
    [[nodiscard]] Seed seedOf(std::size_t run) const {
        return firstSeed + (run - 1) / points.size();
    }
    [[nodiscard]] const Level& levelOf(std::size_t run, std::size_t factor) const {
        return factors[factor].levels[points[pointOf(run)][factor]];
    }
    /// "tactic = wedge, town = 3": of all factors, or `only` of those.
    [[nodiscard]] std::string levelsOf(std::size_t run,
                                       std::optional<std::span<const std::size_t>> only = {}) const;
};

/// `json` is the content of `file`. Nothing if it has errors.
std::optional<StudyPlan> readStudyPlan(const Json& json, const Path& file,
                                       Diagnostics& diagnostics);

} // namespace sandtable
