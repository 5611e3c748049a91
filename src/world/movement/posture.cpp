#include "world/movement/posture.h"

#include "world/stance.h"

namespace sandtable {
namespace {

constexpr Meters longestCrawl = 10;
/// A move as short as this changes nobody's stance.
constexpr Meters shuffle = 0.5;
constexpr Meters coverReach = 1.5;

bool isBoundFor(const Journey& journey, Vec2 spot) {
    const Value& place = journey.destination.place;
    return journey.inProgress() &&
           (glm::distance(journey.goal, spot) <= coverReach ||
            (!place.isObject() && glm::distance(place.position(), spot) <= coverReach));
}

} // namespace

double paceIn(Stance stance) {
    constexpr std::array<double, 4> shares{1, 0.6, 0.3, 0.3};
    return shares.at(static_cast<std::size_t>(stance));
}

void adjustPosture(const Traffic& traffic, const Figure& person) {
    Body& body = traffic.world.body(person.id);
    const Journey& journey = traffic.world.journey(person.id);
    if (body.cover && glm::distance(body.position, body.cover->position) > coverReach &&
        !isBoundFor(journey, body.cover->position)) {
        body.cover.reset();
        traffic.world.agent(person.id).nextSignals |= Signal::StatusChanged;
    }
    if (body.stance == Stance::Standing || journey.stage != TravelStage::UnderWay) {
        return;
    }
    const Meters toGo = journey.remainingFrom(body.position);
    if (toGo <= shuffle && !journey.drift) {
        return;
    }
    if (journey.pace == Pace::Run || journey.guide || toGo > longestCrawl) {
        takeStance(traffic.scenario, traffic.world, person.id, Stance::Standing);
    } else if (body.stance == Stance::Hidden) {
        takeStance(traffic.scenario, traffic.world, person.id, Stance::Prone);
    }
}

} // namespace sandtable
