#include "model/study_path.h"

#include "core/json_text.h"
#include "model/project.h"
#include "model/project_file.h"

namespace sandtable {

std::optional<Path> findForPlan(const std::string& reference, const Path& plan) {
    const Path own = normalPath(plan).parent_path();
    const bool isFiledAway = own.filename() == "studies" && !markedRootOf(own);
    const Path root = isFiledAway ? own.parent_path() : projectRootOf(plan);
    const Path library = bundledFolder();
    for (const Path& folder : {own, root, root / "scenes", library, library / "scenes"}) {
        std::error_code ignored;
        if (reference.find('\0') == std::string::npos &&
            std::filesystem::is_regular_file(folder / reference, ignored)) {
            return normalPath(folder / reference);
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
