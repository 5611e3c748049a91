#include "batch/study.h"

#include "core/hash.h"
#include "core/json_text.h"
#include "model/project_file.h"
#include "model/references.h"
#include "model/study_path.h"
#include "study/expectations.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sandtable {
namespace {

/// Compiling takes a while, so before a study starts only this many points are tried.
constexpr std::size_t mostPointsTried = 40;

std::string asSetting(const PropertyChange& change) {
    return toString(change.path) + '=' + formatJsonLine(change.value);
}

/// The scene looks for a change's files from its own folder, so one that lies beside the study is
/// given its path from there. `key` holds the value.
void nameFilesForScene(Json& value, std::string_view key, const Study& study) {
    const bool isProfile = key == "profile";
    if (value.isString() && (isProfile || key == "file")) {
        const auto exists = [](const Path& file) {
            std::error_code ignored;
            return std::filesystem::is_regular_file(file, ignored);
        };
        const Path beside = normalPath(study.plan.file.parent_path() / value.string());
        const std::vector<Path> places = study.project.fileCandidates(value.string(), study.scene);
        const auto found = std::ranges::find_if(places, exists);
        // Stored results have a hash of the spelling, so a profile's stays if it will do.
        if (exists(beside) && !(isProfile && found != places.end() && *found == beside)) {
            value = beside.lexically_relative(study.scene.parent_path()).string();
        }
    } else if (value.isArray()) {
        for (Json& item : value.editItems()) {
            nameFilesForScene(item, isProfile ? key : "", study);
        }
    } else if (value.isObject()) {
        for (Json::Member& member : value.editMembers()) {
            nameFilesForScene(member.value, isProfile ? key : member.key, study);
        }
    }
}

void dropOtherVariants(Scene& scene, const std::string& wanted) {
    const Json variant = scene.settings["variants"][wanted];
    scene.settings.erase("variants");
    if (!wanted.empty()) {
        scene.settings.set("variants", Json::Object{{wanted, variant}});
    }
}

/// Of what a run reads, so that moving a node or saving a variant spoils no results.
std::string hashOfWhatRuns(Document document, const std::string& variant) {
    if (const auto* tree = std::get_if<Tree>(&document)) {
        Tree bare{.name = tree->name, .variables = tree->variables, .root = tree->root};
        document = std::move(bare);
    } else if (auto* scene = std::get_if<Scene>(&document)) {
        dropOtherVariants(*scene, variant);
        for (const char* key : {"description", "comment", "seeds", "first_seed", "on_seeds"}) {
            scene->settings.erase(key);
        }
    }
    return formatHash(hashOf(formatDocument(document)));
}

class StudyLoader {
public:
    StudyLoader(StudyPlan plan, std::function<bool()> cancelled, Diagnostics& diagnostics)
        : study_{.plan = std::move(plan)},
          shown_(displayPath(study_.plan.file)),
          cancelled_(std::move(cancelled)),
          diagnostics_(diagnostics),
          errorsBefore_(diagnostics.errorCount()) {}

    std::shared_ptr<const Study> load() {
        for (const auto step : {&StudyLoader::loadScene, &StudyLoader::loadWhatChangesName,
                                &StudyLoader::compileSample, &StudyLoader::compileMeasures,
                                &StudyLoader::tryLevels, &StudyLoader::hashInputs}) {
            (this->*step)();
            if (diagnostics_.errorCount() != errorsBefore_ || cancelled_()) {
                return nullptr;
            }
        }
        return std::make_shared<const Study>(std::move(study_));
    }

private:
    void loadScene() {
        const StudyPlan& plan = study_.plan;
        const std::optional<Path> file = findForPlan(plan.scene.string(), plan.file);
        if (!file) {
            diagnostics_.error({shown_, plan.scene.at},
                               fmt::format("cannot find '{}'", plan.scene.string()),
                               "it is looked for beside the study, then in the project's scenes");
            return;
        }
        const std::optional<std::string> text = readTextFile(*file, diagnostics_);
        auto document =
            text ? parseDocument(*text, displayPath(*file), diagnostics_) : std::nullopt;
        auto* scene = document ? std::get_if<Scene>(&*document) : nullptr;
        if (scene == nullptr) {
            diagnostics_.error({shown_, plan.scene.at},
                               fmt::format("'{}' cannot be read as a scene", plan.scene.string()));
            return;
        }
        keepOnlyVariant(*scene);
        study_.scene = *file;
        study_.project = Project::around(*file);
        study_.project.put(*file, std::move(*scene));
        study_.project.load(*file, diagnostics_);
        study_.marking = markingOfAll(std::array{plan.file, *file}, diagnostics_);
    }

    void keepOnlyVariant(Scene& scene) {
        const std::string& wanted = study_.plan.variant;
        const Json variant = scene.settings["variants"][wanted];
        if (!wanted.empty() && variant.isNull()) {
            diagnostics_.error({shown_, study_.plan.scene.at},
                               fmt::format("the scene has no variant '{}'", wanted),
                               didYouMean(wanted, variantsOf(scene)));
        }
        dropOtherVariants(scene, wanted);
    }

    void loadWhatChangesName() {
        const auto load = [this](std::vector<PropertyChange>& changes) {
            for (PropertyChange& change : changes) {
                nameFilesForScene(change.value, change.path.steps.back(), study_);
                if (!change.value.isNumber()) {
                    study_.project.loadSetting(asSetting(change), study_.scene, diagnostics_);
                }
            }
        };
        load(study_.plan.changes);
        for (Factor& factor : study_.plan.factors) {
            std::ranges::for_each(factor.levels, load, &Level::changes);
        }
    }

    /// What is blamed on a `--set` is moved to the place in the study that gave it.
    std::shared_ptr<const Setup> compile(std::size_t run, Diagnostics& problems) const {
        Diagnostics found;
        auto setup = compileScene(study_.project, study_.scene, standardCatalog(), found,
                                  study_.sceneChangesOf(run));
        for (Diagnostic problem : found.all()) {
            for (const PropertyChange& change : study_.changesOf(run)) {
                if (problem.where.file == "--set " + asSetting(change)) {
                    const Factor* factor = factorBehind(change, run);
                    problem.where =
                        factor != nullptr ? factor->where : Location{shown_, change.value.at};
                    if (factor != nullptr && factor->range &&
                        problem.missing.kind == Missing::Kind::WholeNumber) {
                        problem.hint =
                            R"(a factor's range gives whole numbers if it has "whole": true)";
                    }
                }
            }
            problems.add(std::move(problem));
        }
        return setup;
    }

    /// Null for a change that the study makes to every run.
    [[nodiscard]] const Factor* factorBehind(const PropertyChange& change, std::size_t run) const {
        const StudyPlan& plan = study_.plan;
        for (std::size_t factor = 0; factor < plan.factors.size(); ++factor) {
            if (std::ranges::count(plan.levelOf(run, factor).changes, change.path,
                                   &PropertyChange::path) > 0) {
                return &plan.factors[factor];
            }
        }
        return nullptr;
    }

    void compileSample() {
        Diagnostics ofFirst;
        const std::size_t tries = std::min(study_.plan.points.size(), mostPointsTried);
        for (std::size_t each = 0; each < tries && !cancelled_(); ++each) {
            Diagnostics problems;
            study_.sample = compile(1 + each * study_.plan.points.size() / tries, problems);
            if (each == 0 || study_.sample) {
                ofFirst = problems;
            }
            if (study_.sample) {
                break;
            }
        }
        diagnostics_.add(ofFirst);
    }

    [[nodiscard]] bool variesTrees() const {
        const auto setsTree = [](const PropertyChange& change) {
            return !referencesIn(change).files.empty();
        };
        return std::ranges::any_of(study_.plan.factors, [&](const Factor& factor) {
            return std::ranges::any_of(factor.levels, [&](const Level& level) {
                return std::ranges::any_of(level.changes, setsTree);
            });
        });
    }

    void compileMeasures() {
        using enum Measure::Kind;
        for (const MeasureEntry& entry : study_.plan.measures) {
            const Type wanted{entry.isTime ? TypeKind::Bool : TypeKind::Any};
            Diagnostics problems;
            const auto test =
                compileSceneValue(*study_.sample, entry.source, wanted, study_.plan.file, problems);
            if (!test || !variesTrees()) { // Or the node that it warns of may be another level's.
                diagnostics_.add(problems);
            }
            if (!test) {
                continue;
            }
            const Type type = test->expression.type();
            if (type != Type{TypeKind::Number} && type != Type{TypeKind::Bool} &&
                type != Type{TypeKind::Any}) {
                diagnostics_.error({shown_, entry.source.at},
                                   fmt::format("a measure must be a number or a bool, and '{}' is "
                                               "of the type {}",
                                               entry.name, toString(type)));
            }
            study_.measures.push_back({entry.name, entry.isTime ? TimeUntil : AtEnd, *test});
        }
        const std::vector<Expectation>& expectations = study_.sample->expectations;
        if (!expectations.empty()) {
            study_.measures.push_back({std::string(allMetName), AllMet});
            study_.measures.push_back({std::string(countMetName), CountMet});
        }
        for (std::size_t each = 0; expectations.size() > 1 && each < expectations.size(); ++each) {
            const std::string& name = expectations[each].name;
            const bool isShared = std::ranges::count(expectations, name, &Expectation::name) > 1;
            const std::string rank = isShared ? fmt::format(" ({})", each + 1) : "";
            study_.measures.push_back(
                {fmt::format("{}{}{}", oneMetPrefix, name, rank), OneMet, {}, each});
        }
        if (study_.measures.empty() && study_.plan.measures.empty()) {
            diagnostics_.error({shown_, {1, 1}}, "there is nothing to measure",
                               "give the study 'measures', or its scene expectations");
        }
    }

    /// Warns of the points that bring in a level, and cannot run.
    void tryLevels() {
        const StudyPlan& plan = study_.plan;
        std::set<std::pair<std::size_t, std::size_t>> seen;
        std::size_t tried = 0;
        for (std::size_t point = 0;
             point < plan.points.size() && tried < mostPointsTried && !cancelled_(); ++point) {
            const std::size_t before = seen.size();
            for (std::size_t factor = 0; factor < plan.factors.size(); ++factor) {
                seen.emplace(factor, plan.points[point][factor]);
            }
            tried += seen.size() > before ? 1 : 0;
            if (Diagnostics problems; seen.size() > before && !compile(point + 1, problems)) {
                const auto error =
                    std::ranges::find(problems.all(), Severity::Error, &Diagnostic::severity);
                diagnostics_.warning(error->where, "some runs cannot start: " + error->message,
                                     error->hint);
            }
        }
    }

    void hashInputs() {
        const StudyPlan& plan = study_.plan;
        for (const auto& [path, document] : study_.project.documents()) {
            if (document) {
                study_.inputs[study_.portableNameOf(path)] =
                    hashOfWhatRuns(*document, plan.variant);
            }
        }
        std::uint64_t points = hashOf(plan.variant, plan.firstSeed);
        for (std::size_t run = 1; run <= plan.points.size(); ++run) {
            for (std::size_t factor = 0; factor < plan.factors.size(); ++factor) {
                points = hashOf(textOfLabel(plan.levelOf(run, factor).label),
                                hashOf(plan.factors[factor].name, points));
            }
            points = hashOf(
                fmt::format("{}\n", fmt::join(study_.sceneChangesOf(run).settings, "\n")), points);
        }
        std::uint64_t measures = 0;
        for (const MeasureEntry& measure : plan.measures) {
            measures =
                hashOf(formatJsonLine(Json::Array{measure.name, measure.source, measure.isTime}),
                       measures);
        }
        study_.inputs["the factors, design or first seed"] = formatHash(points);
        study_.inputs["the measures"] = formatHash(measures);
    }

    Study study_;
    std::string shown_;
    std::function<bool()> cancelled_;
    Diagnostics& diagnostics_;
    std::size_t errorsBefore_;
};

} // namespace

bool Measure::isShare() const {
    return kind == Kind::AllMet || kind == Kind::OneMet ||
           (kind == Kind::AtEnd && test.expression.type() == Type{TypeKind::Bool});
}

std::vector<PropertyChange>
Study::changesOf(std::size_t run, std::optional<std::span<const std::size_t>> only) const {
    std::vector<PropertyChange> all = plan.changes;
    for (std::size_t factor = 0; factor < plan.factors.size(); ++factor) {
        if (!only || std::ranges::count(*only, factor) > 0) {
            std::ranges::copy(plan.levelOf(run, factor).changes, std::back_inserter(all));
        }
    }
    return all;
}

SceneChanges Study::sceneChangesOf(std::size_t run,
                                   std::optional<std::span<const std::size_t>> only) const {
    SceneChanges changes{.variant = plan.variant, .seed = plan.seedOf(run)};
    std::ranges::transform(changesOf(run, only), std::back_inserter(changes.settings), asSetting);
    return changes;
}

std::optional<Path> Study::firstChangeIn(const Project& other) const {
    for (const auto& [file, document] : other.documents()) {
        const auto input = inputs.find(portableNameOf(file));
        if (document && input != inputs.end() &&
            input->second != hashOfWhatRuns(*document, plan.variant)) {
            return file;
        }
    }
    return std::nullopt;
}

std::string Study::portableNameOf(const Path& file) const {
    const bool isOwn = project.root() != project.library() && liesUnder(file, project.root());
    return (isOwn || !liesUnder(file, project.library())
                ? file.lexically_relative(project.root())
                : "library" / file.lexically_relative(project.library()))
        .string();
}

std::shared_ptr<const Study> loadStudy(const Path& file, Diagnostics& diagnostics) {
    const std::optional<std::string> text = readTextFile(file, diagnostics);
    const auto json = text ? parseJson(*text, displayPath(file), diagnostics) : std::nullopt;
    return json ? loadStudy(*json, file, [] { return false; }, diagnostics) : nullptr;
}

std::shared_ptr<const Study> loadStudy(const Json& json, const Path& file,
                                       const std::function<bool()>& cancelled,
                                       Diagnostics& diagnostics) {
    std::optional<StudyPlan> plan = readStudyPlan(json, file, diagnostics);
    return plan ? StudyLoader(std::move(*plan), cancelled, diagnostics).load() : nullptr;
}

} // namespace sandtable
