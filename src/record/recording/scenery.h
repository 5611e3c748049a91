#pragma once

#include "record/recording/fault.h"
#include "world/scenario.h"

/// What views need of a Scenario, so that stored results play with no documents.
namespace sandtable {

std::string packScenery(const Scenario& scenario);

/// Whether it has what only format 2 can hold: a place on earth, heights, outlines, water or DIS.
bool isSurveyed(const Scenario& scenario);

/// Throws a RecordingFault if it is damaged.
std::shared_ptr<const Scenario> unpackScenery(std::string_view bytes);

/// Throws if following `link` from object to object ever leads in a circle.
template <class Item>
void expectNoCircle(const std::vector<Item>& objects, ObjectId Item::* link) {
    std::vector<std::size_t> reachedFrom(objects.size(), objects.size());
    for (std::size_t start = 0; start < objects.size(); ++start) {
        ObjectId at(start);
        for (; at && reachedFrom[at.index()] == objects.size(); at = objects[at.index()].*link) {
            reachedFrom[at.index()] = start;
        }
        if (at && reachedFrom[at.index()] == start) {
            throw RecordingFault::damaged("an object belongs to itself");
        }
    }
}

} // namespace sandtable
