#include "compile/scenario_builder.h"
#include "core/counted.h"
#include "core/json_text.h"
#include "core/temporary_folder.h"
#include "interop/import.h"
#include "model/new_project.h"
#include "platform/child_process.h"
#include "transfer/export/file_batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <thread>

namespace sandtable {
namespace {

Path helperProgram() {
    return programFolder().parent_path() / "bin" / "sandtable-geo";
}

/// False if it is interrupted.
bool awaitHelper(platform::ChildProcess& helper, const Path& folder,
                 const ProgressReport& progress) {
    double share = 0;
    std::string doing = "Starting";
    while (helper.ending().empty()) {
        std::ifstream stream(folder / surveyProgressFile);
        if (double latest = 0; stream >> latest >> std::ws) {
            share = latest;
            std::getline(stream, doing);
        }
        if (!progress(doing, share)) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

/// Empty if it is within every limit.
std::string limitBrokenBy(const SurveyRequest& request) {
    if (request.files.size() > maxSurveyFiles) {
        return fmt::format("a scene is made from at most {} files", maxSurveyFiles);
    }
    if (const Vec2 size = request.size.value_or(Vec2{GroundPlan::smallestSize});
        std::min(size.x, size.y) < GroundPlan::smallestSize ||
        std::max(size.x, size.y) > GroundPlan::largestSize) {
        return fmt::format("a scene is from {} m to {} m across", GroundPlan::smallestSize,
                           GroundPlan::largestSize);
    }
    const Meters pixel = request.pixelSize.value_or(1);
    if (request.buildingHeight < SurveyRequest::lowestBuilding ||
        request.buildingHeight > SurveyRequest::highestBuilding ||
        pixel < SurveyRequest::finestPixel || pixel > SurveyRequest::coarsestPixel) {
        return fmt::format("buildings are from {} to {} m high, and a pixel from {} to {} m wide",
                           SurveyRequest::lowestBuilding, SurveyRequest::highestBuilding,
                           SurveyRequest::finestPixel, SurveyRequest::coarsestPixel);
    }
    return {};
}

/// Returns whether it has made a scene in the folder.
bool runHelper(SurveyRequest request, const Path& folder, const ProgressReport& progress,
               Diagnostics& diagnostics) {
    const Location first{displayPath(request.files.front())};
    if (const std::string limit = limitBrokenBy(request); !limit.empty()) {
        diagnostics.error(first, limit);
        return false;
    }
    if (std::error_code ignored; !std::filesystem::exists(helperProgram(), ignored)) {
        diagnostics.error(
            first, "importing terrain needs the program sandtable-geo, which is not installed",
            "install the package of that name, or build where GDAL is");
        return false;
    }
    std::ranges::transform(request.files, request.files.begin(), normalPath);
    if (!writeFile(folder / surveyRequestFile, formatJsonLine(toJson(request)), diagnostics)) {
        return false;
    }
    // No setting of the user's can turn a network or a driver on.
    platform::ChildProcess helper({helperProgram(), folder},
                                  {"LC_ALL=C", "HOME=" + folder.string()}, folder / "log");
    if (!awaitHelper(helper, folder, progress) || !progress("Checking", 1)) {
        return false;
    }
    Diagnostics unread;
    const std::optional<Json> report =
        parseJson(readTextFile(folder / surveyReportFile, unread).value_or(""), {}, unread);
    if (!report) {
        diagnostics.error(first,
                          fmt::format("sandtable-geo {} while it read this", helper.ending()),
                          "the file is probably damaged");
        return false;
    }
    const std::size_t errors = diagnostics.errorCount();
    for (const Json& problem : (*report)["problems"].items()) {
        const TextPosition at{static_cast<int>(problem["line"].number()),
                              static_cast<int>(problem["column"].number())};
        diagnostics.add({problem["is_error"].boolean() ? Severity::Error : Severity::Warning,
                         {displayPath(problem["file"].string()), at},
                         problem["message"].string(),
                         problem["hint"].string()});
    }
    return diagnostics.errorCount() == errors;
}

WrittenFiles accountOf(const Scenario& scenario, const Path& target) {
    const Ground& ground = *scenario.ground;
    const Vec2 size = ground.plan().size;
    WrittenFiles imported{
        {target},
        fmt::format("{} m by {} m{}, from {:.1f} m to {:.1f} m high.\n", formatNumber(size.x),
                    formatNumber(size.y),
                    scenario.earth ? " round " + formatLatLon(scenario.earth->center) : "",
                    ground.lowest(), ground.highest())};
    imported.facts = Json::Object{{"size", Json::Array{size.x, size.y}},
                                  {"lowest", ground.lowest()},
                                  {"highest", ground.highest()},
                                  {"credit", scenario.credit}};
    if (scenario.earth) {
        imported.facts.set("center", Json::Array{scenario.earth->center.latitude,
                                                 scenario.earth->center.longitude});
    }
    std::string counts;
    for (const auto& [noun, kind] : {std::pair("building", ObjectKind::Building),
                                     {"road", ObjectKind::Road},
                                     {"wall", ObjectKind::Wall},
                                     {"water", ObjectKind::Area}}) {
        const auto count =
            static_cast<std::size_t>(std::ranges::count(scenario.objects, kind, &Object::kind));
        imported.facts.set(std::string(noun) + 's', count);
        counts += (counts.empty() ? "" : ", ") + counted(count, noun);
    }
    imported.text += scenario.objects.empty() ? "" : counts + ".\n";
    return imported;
}

} // namespace

std::optional<WrittenFiles> importTerrain(const SurveyRequest& request, const Path& target,
                                          bool replaces, const ProgressReport& progress,
                                          Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    const TemporaryFolder folder(diagnostics);
    if (folder.path().empty() || !runHelper(request, folder.path(), progress, diagnostics)) {
        return std::nullopt;
    }
    Diagnostics faults;
    Project project = Project::around(target);
    const std::optional<Path> made = project.load(folder.path() / surveySceneFile, faults);
    const auto scenario = made ? buildScenario(project, *made, {}, faults).scenario : nullptr;
    if (const auto fault = std::ranges::find(faults.all(), Severity::Error, &Diagnostic::severity);
        fault != faults.all().end()) {
        diagnostics.error({displayPath(request.files.front())},
                          "the scene that it gives will not do: " + fault->message,
                          "try a smaller size");
    }
    if (!made || diagnostics.errorCount() > errors) {
        return std::nullopt;
    }
    Scene scene = *project.find<Scene>(*made);
    scene.name = titleOf(target, " ");
    const std::string text = formatDocument(scene);
    if (!replaces && holdsOtherThan(target, text)) {
        diagnostics.error({displayPath(target)}, "another scene of this name is there already",
                          "import to another name, or replace it with --force");
        return std::nullopt;
    }
    return writeFile(target, text, diagnostics) ? std::optional(accountOf(*scenario, target))
                                                : std::nullopt;
}

} // namespace sandtable
