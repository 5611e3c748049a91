#include "interop/dis/overlay.h"

#include "interop/dis/emitter.h"

namespace sandtable::dis {

std::vector<Ghost> ghostsOfRun(const Frame& other, const Frame& shown) {
    const Scenario& theirs = *other.scenario;
    const Scenario& ours = *shown.scenario;
    std::map<std::string, ObjectId> byMarking;
    const std::vector<std::string> markings = markingsOf(ours);
    for (std::size_t index = 0; index < markings.size(); ++index) {
        byMarking.emplace(markings[index], ObjectId(index));
    }
    // A scene that lies nowhere goes out as DIS at 0 N 0 E, so a run from near there is its own.
    std::optional<Georeference> here = ours.earth;
    if (!here && theirs.earth &&
        glm::length(Georeference().toScene(theirs.earth->center)) < GroundPlan::largestSize) {
        here = Georeference();
    }
    std::vector<Ghost> ghosts;
    for (std::size_t index = 0; index < other.objects.size(); ++index) {
        const Object& object = theirs.objects[index];
        const ObjectFrame& there = other.objects[index];
        if (!object.canThink() || !there.active || there.carrier) {
            continue;
        }
        Vec2 point(there.position);
        const Meters above = object.kind == ObjectKind::Aircraft
                                 ? std::max(0.0, there.position.z - theirs.ground->heightAt(point))
                                 : 0;
        if (theirs.earth && here) {
            point = here->toScene(theirs.earth->toEarth(point));
        }
        const auto marked = byMarking.find(object.name);
        ObjectId self = marked != byMarking.end() ? marked->second : ours.find(object.name);
        self = self && ours[self].canThink() ? self : ObjectId();
        const std::string gap =
            self ? fmt::format(", {:.0f} m",
                               glm::distance(point, Vec2(shown.objects[self.index()].position)))
                 : "";
        ghosts.push_back({self, ours.ground->surfaceAt(point) + Vec3{0, 0, above}, there.heading,
                          there.health <= 0, object.name + gap, object.side, object.size,
                          object.kind == ObjectKind::Person});
    }
    return ghosts;
}

} // namespace sandtable::dis
