#include "core/json_text.h"
#include "geo/elevation.h"
#include "model/document.h"
#include "platform/this_process.h"

#include <fmt/format.h>

#include <chrono>
#include <fstream>

namespace sandtable::geo {
namespace {

/// A damaged file may ask for any amount.
constexpr std::size_t mostMemoryBytes = std::size_t{3} << 30U;

Json reportOf(const Diagnostics& diagnostics) {
    Json problems = Json::Array{};
    for (const Diagnostic& problem : diagnostics.all()) {
        problems.push(Json::Object{{"is_error", problem.severity == Severity::Error},
                                   {"file", problem.where.file},
                                   {"line", problem.where.position.line},
                                   {"column", problem.where.position.column},
                                   {"message", problem.message},
                                   {"hint", problem.hint.text}});
    }
    return Json::Object{{"problems", std::move(problems)}};
}

bool serve(const Path& folder) {
    Diagnostics diagnostics;
    const std::optional<Json> json = parseJson(
        readTextFile(folder / surveyRequestFile, diagnostics).value_or(""), {}, diagnostics);
    const SurveyRequest request = surveyRequestFrom(json.value_or(Json()));
    if (request.files.empty()) {
        return false;
    }
    const auto report = [&folder, due = std::chrono::steady_clock::now()](std::string_view doing,
                                                                          double share) mutable {
        if (const auto now = std::chrono::steady_clock::now(); now >= due) {
            due = now + std::chrono::milliseconds(50);
            std::ofstream(folder / surveyProgressFile) << fmt::format("{} {}\n", share, doing);
        }
    };
    try {
        writeFile(folder / surveySceneFile, formatDocument(sceneOf({request, diagnostics, report})),
                  diagnostics);
    } catch (const SurveyFault& fault) {
        diagnostics.add(fault.problem);
    } catch (const std::exception& fault) {
        diagnostics.error({request.files.front().string()},
                          fmt::format("it cannot be read: {}", fault.what()));
    }
    return writeFile(folder / surveyReportFile, formatJsonLine(reportOf(diagnostics)), diagnostics);
}

} // namespace
} // namespace sandtable::geo

int main(int count, char** words) {
    using namespace sandtable::geo;
    sandtable::platform::limitMemoryGrowth(mostMemoryBytes);
    confineGdal();
    if (count != 2 || !serve(words[1])) {
        std::fputs("sandtable-geo reads terrain for 'sandtable import', which starts it.\n",
                   stderr);
        return 2;
    }
    return 0;
}
