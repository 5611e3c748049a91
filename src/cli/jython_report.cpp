#include "cli/jython_report.h"

#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/verify_report.h"
#include "core/json_text.h"

#include <fmt/format.h>

namespace sandtable::cli {

std::string linesOf(std::span<const JythonRequest> requests,
                    std::span<const JythonReplay> replays) {
    std::string text;
    for (std::size_t i = 0; i < replays.size(); ++i) {
        const JythonRequest& request = requests[i];
        const JythonReplay& replay = replays[i];
        text += fmt::format("{}, seed {}, ", titleOf(*request.setup), request.seed);
        if (const Seconds poll = request.translation.pollInterval; poll > 0) {
            text += fmt::format("poll {} s, ", formatNumber(poll));
        }
        text += "under Jython: ";
        text += replay.divergence
                    ? linesOf(*replay.divergence, *request.setup->scenario,
                              request.followsTrees() ? "tree" : "HTN", "Jython")
                    : fmt::format("identical{} over {} ticks ({} from {})\n",
                                  request.followsTrees() ? "" : " to the HTN's own run",
                                  replay.ticks, counted(replay.deeds, "action"),
                                  counted(replay.files.size(), "XML file"));
    }
    return text;
}

Json jsonOf(std::span<const JythonRequest> requests, std::span<const JythonReplay> replays) {
    Json runs = Json::Array{};
    for (std::size_t i = 0; i < replays.size(); ++i) {
        const JythonRequest& request = requests[i];
        const JythonReplay& replay = replays[i];
        Json run = Json::Object{{"scene", displayPath(request.setup->file)},
                                {"variant", request.setup->changes.variant},
                                {"seed", request.seed},
                                {"poll", request.translation.pollInterval},
                                {"identical", !replay.divergence},
                                {"ticks", replay.ticks},
                                {"actions", replay.deeds},
                                {"files", Json::Array(replay.files.begin(), replay.files.end())}};
        if (replay.divergence) {
            run.set("difference", jsonOf(*replay.divergence));
        }
        runs.push(std::move(run));
    }
    return runs;
}

} // namespace sandtable::cli
