#include "model/study_path.h"

#include "core/json_text.h"
#include "model/project.h"
#include "model/project_file.h"

namespace sandtable {

std::vector<Path> candidatesForPlan(std::string_view reference, const Path& plan,
                                    const Path& library) {
    if (reference.find('\0') != std::string_view::npos) {
        return {};
    }
    const Path own = normalPath(plan).parent_path();
    const bool isFiledAway = own.filename() == "studies" && !markedRootOf(own);
    std::vector<Path> candidates{own / reference};
    for (const Path& folder : {isFiledAway ? own.parent_path() : projectRootOf(plan), library}) {
        if (!folder.empty()) {
            candidates.push_back(folder / reference);
            candidates.push_back(folder / "scenes" / reference);
        }
    }
    return candidates;
}

std::optional<Path> findForPlan(const std::string& reference, const Path& plan) {
    for (const Path& file : candidatesForPlan(reference, plan, bundledFolder())) {
        if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
            return normalPath(file);
        }
    }
    return std::nullopt;
}

std::optional<Path> designFileOf(std::string_view text, const Path& study) {
    Diagnostics leftToItsReader;
    const Json json = parseJson(text, {}, leftToItsReader).value_or(Json());
    return findForPlan(json["design"]["csv"].string(), study);
}

} // namespace sandtable
