#include "world/perception/sight_verdict.h"

#include "world/command_chain.h"
#include "world/perception/crowds.h"
#include "world/perception/eyesight.h"
#include "world/places.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

void blameObstruction(SightVerdict& verdict, const Scenario& scenario, ObjectId observer,
                      ObjectId target, const Obstruction& obstruction) {
    verdict.endsAt = obstruction.at;
    verdict.hindrance = obstruction.by ? scenario[obstruction.by].name : "the ground";
    verdict.reason = fmt::format(
        "{} hides {}, {} from {}", verdict.hindrance, scenario[target].name,
        spokenDistance(glm::length(Vec2(obstruction.at - verdict.eye))), scenario[observer].name);
}

/// Puts one enemy to the tests of a look, in their order.
class SightInquiry {
public:
    SightInquiry(const Scenario& scenario, const World& world, ObjectId observer, ObjectId enemy)
        : scenario_(scenario),
          world_(world),
          observer_(observer),
          enemy_(enemy),
          own_(scenario[observer].name),
          other_(scenario[enemy].name),
          sensor_(scenario[observer].sensor),
          awareness_(world.awareness(observer)),
          sight_(scenario, world, observer, arcOfRegard(scenario, world, observer)),
          verdict_{.eye = sight_.eyes(), .target = eyesOf(scenario, world, enemy)},
          distance_(glm::distance(Vec2(sight_.eyes()), world.body(enemy).position)) {}

    SightVerdict verdict() {
        const Contact* contact = awareness_.findContact(enemy_);
        verdict_.seen = contact != nullptr && contact->inSight;
        if (findHindrance()) {
            verdict_.reason.insert(0, verdict_.seen ? "at the last look; but now " : "");
        } else if (verdict_.seen) {
            verdict_.reason =
                fmt::format("{} is in sight at {}", other_, spokenDistance(distance_));
        } else {
            explainDelay();
        }
        return verdict_;
    }

private:
    bool blame(std::string hindrance, std::string reason) {
        verdict_.hindrance = std::move(hindrance);
        verdict_.reason = std::move(reason);
        return true;
    }

    bool findHindrance() {
        for (const ObjectId party : {observer_, enemy_}) {
            if (!isPresent(world_, party)) {
                return blame("out of action", whyAbsent(scenario_, world_, party));
            }
        }
        if (sensor_.range == 0) {
            return blame("no sensor", own_ + " has a sensor range of 0");
        }
        if (const ObjectId vehicle = world_.body(enemy_).carrier) {
            return blame("mounted",
                         fmt::format("{} is inside {}", other_, scenario_[vehicle].name));
        }
        const Eyesight::Placing placing = placingOf(enemy_);
        if (placing == Eyesight::Placing::TooFar) {
            return blameRange();
        }
        if (placing == Eyesight::Placing::Aside) {
            const Degrees aside =
                turnBetween(awareness_.look, headingOf(Vec2(verdict_.target - verdict_.eye)));
            return blame("out of view",
                         fmt::format("{} is {:.0f}° to the {} of where {} looks, and the field of "
                                     "view reaches {:g}° to each side",
                                     other_, std::abs(aside), aside < 0 ? "left" : "right", own_,
                                     sensor_.fieldOfView / 2));
        }
        if (const auto obstruction = sight_.obstructionTo(enemy_)) {
            blameObstruction(verdict_, scenario_, observer_, enemy_, *obstruction);
            return true;
        }
        return sight_.smokeHides(enemy_) && blame("smoke", "smoke hides " + other_);
    }

    bool blameRange() {
        const Meters range = std::min(sight_.rangeFor(enemy_), sensor_.range);
        const Visibility& visibility = scenario_.visibility;
        const auto stance = static_cast<std::size_t>(world_.body(enemy_).stance);
        std::string why;
        if (range < sensor_.range) {
            why += visibility.fog > 0 && visibility.fog < sensor_.range ? ", in this fog" : "";
            why += visibility.light < 1 && !sensor_.nightVision ? ", in this light" : "";
            why += visibility.stanceShares.at(stance) < 1
                       ? fmt::format(", because {} is {}", other_, stanceNames()[stance])
                       : "";
            why += isInCrowd(world_, enemy_) ? ", in a crowd of civilians" : "";
        }
        verdict_.endsAt = verdict_.eye + (verdict_.target - verdict_.eye) * (range / distance_);
        return blame("out of range", fmt::format("{} is {} away, and {} sees only {}{}", other_,
                                                 spokenDistance(distance_, range), own_,
                                                 spokenDistance(range), why));
    }

    /// Nothing hides him, and yet he has not been seen.
    void explainDelay() {
        const auto glimpse = std::ranges::find(awareness_.glimpses, enemy_, &Glimpse::who);
        if (glimpse != awareness_.glimpses.end()) {
            blame("acquiring",
                  fmt::format("{} is still acquiring {}, and has watched for {:g} s of {:g} s",
                              own_, other_, glimpse->watched, sensor_.detectionDelay));
        } else if (const int count = enemiesInView(); count > sensor_.mostCandidates) {
            blame("too many",
                  fmt::format("{} is one of {} enemies in view, and {} attends to only {}", other_,
                              count, own_, sensor_.mostCandidates));
        } else {
            blame("not yet", fmt::format("{} is in view now, but {} looks only every {:g} s",
                                         other_, own_, sensor_.period));
        }
    }

    [[nodiscard]] Eyesight::Placing placingOf(ObjectId enemy) const {
        return sight_.placingOf(quarryOf(scenario_, world_, enemy));
    }

    [[nodiscard]] int enemiesInView() const {
        int count = 0;
        for (std::size_t i = 0; i < scenario_.objects.size(); ++i) {
            const ObjectId each(i);
            if (scenario_[each].side == scenario_[enemy_].side && scenario_[each].canThink() &&
                canBeSeen(world_, each) && placingOf(each) >= Eyesight::Placing::InView) {
                ++count;
            }
        }
        return count;
    }

    const Scenario& scenario_;
    const World& world_;
    ObjectId observer_;
    ObjectId enemy_;
    const std::string& own_;
    const std::string& other_;
    const Sensor& sensor_;
    const Awareness& awareness_;
    Eyesight sight_;
    SightVerdict verdict_;
    Meters distance_;
};

} // namespace

SightVerdict judgeSight(const Scenario& scenario, const World& world, ObjectId observer,
                        ObjectId target) {
    return scenario.areEnemies(observer, target) && scenario[target].canThink()
               ? SightInquiry(scenario, world, observer, target).verdict()
               : judgeSightLine(scenario, world, observer, target);
}

SightVerdict judgeSightLine(const Scenario& scenario, const World& world, ObjectId observer,
                            ObjectId target) {
    const std::string& name = scenario[target].name;
    const Body& body = world.body(target);
    SightVerdict verdict{.eye = eyesOf(scenario, world, observer)};
    verdict.target = nearestTopOf(scenario, world, target, Vec2(verdict.eye));
    if (!body.active) {
        verdict.hindrance = "switched off";
        verdict.reason = whyAbsent(scenario, world, target);
    } else if (scenario[target].kind == ObjectKind::Item && body.carrier) {
        verdict.hindrance = "carried";
        verdict.reason = fmt::format("{} carries {}", scenario[body.carrier].name, name);
    } else if (const auto obstruction = obstructionBetween(
                   scenario, world, verdict.eye, verdict.target, Passing::Sight, target)) {
        blameObstruction(verdict, scenario, observer, target, *obstruction);
    } else {
        verdict.seen = true;
        verdict.reason =
            fmt::format("nothing hides {}, {} away", name,
                        spokenDistance(glm::length(Vec2(verdict.target - verdict.eye))));
    }
    return verdict;
}

std::string spokenDistance(Meters distance, Meters limit) {
    constexpr double finest = 1e6;
    double scale = distance < 100 ? 10 : 1;
    const auto rounded = [&scale](Meters length) { return std::round(length * scale) / scale; };
    while (limit > 0 && distance != limit && rounded(distance) == rounded(limit) &&
           scale < finest) {
        scale *= 10;
    }
    return fmt::format("{} m", rounded(distance));
}

std::string whyAbsent(const Scenario& scenario, const World& world, ObjectId object) {
    if (isPresent(world, object)) {
        return {};
    }
    return scenario[object].name + (world.body(object).active ? " is dead" : " is switched off");
}

} // namespace sandtable
