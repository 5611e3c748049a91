#include "compile/cue_list.h"

#include "compile/cue.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

void appendCues(const PlacedValue& list, std::vector<PlacedValue>& cues, Diagnostics& diagnostics) {
    if (!list.value.isNull() && !list.value.isArray()) {
        diagnostics.error(
            list.placeOf(list.value),
            fmt::format("'director' must be a list of cues, not {}", list.value.kindName()));
    }
    for (const Json& cue : list.value.items()) {
        cues.push_back({cue, list.placeOf(cue)});
    }
}

/// The path names a cue, or gives its number. A whole cue under a new name is added.
void changeCues(std::vector<PlacedValue>& cues, const PlacedChange& change,
                Diagnostics& diagnostics) {
    const std::vector<std::string>& steps = change.path.steps;
    if (steps.size() == 1) {
        cues.clear();
        appendCues({change.value, change.where}, cues, diagnostics);
        return;
    }
    std::vector<std::string> names(cues.size());
    std::ranges::transform(cues, names.begin(),
                           [](const PlacedValue& cue) { return cue.value["name"].string(); });
    auto index = static_cast<std::size_t>(std::ranges::find(names, steps[1]) - names.begin());
    for (std::size_t number = 0; index == cues.size() && number < cues.size(); ++number) {
        index = steps[1] == std::to_string(number) ? number : index;
    }
    if (index == cues.size() && steps.size() > 2) {
        diagnostics.error(change.where, fmt::format("the director has no cue '{}'", steps[1]),
                          didYouMean(steps[1], names));
        return;
    }
    if (index == cues.size()) {
        cues.push_back({{}, change.where});
        names.push_back(steps[1]);
    }
    Json& cue = cues[index].value;
    if (cues[index].change(change, 2, diagnostics) && cue.isObject() && cue["name"].isNull()) {
        cue.set("name", names[index]);
    }
}

} // namespace

std::vector<PlacedValue> gatherCues(const Scene& scene, const std::string& file,
                                    const SceneChanges& changes, Diagnostics& diagnostics) {
    std::vector<PlacedValue> cues;
    appendCues({scene.settings["director"], {file}}, cues, diagnostics);
    if (!changes.variant.empty()) {
        appendCues({scene.settings["variants"][changes.variant]["director"], {file}}, cues,
                   diagnostics);
    }
    // An object or a variable of such a name comes first.
    if (findObject(scene, "scene") == nullptr &&
        scene.settings["variables"].find("director") == nullptr) {
        Diagnostics reportedWithTheObjects;
        for (const PlacedChange& change :
             gatherChanges(scene, file, changes, reportedWithTheObjects)) {
            if (change.path.object == "scene" && change.path.steps.front() == "director") {
                changeCues(cues, change, diagnostics);
            }
        }
    }
    if (cues.size() > maxCues) {
        diagnostics.error(
            cues[maxCues].where,
            fmt::format("the director has {} cues; the limit is {}", cues.size(), maxCues));
        cues.clear();
    }
    return cues;
}

} // namespace sandtable
