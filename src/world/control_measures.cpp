#include "world/control_measures.h"

#include "world/command_chain.h"
#include "world/notices.h"
#include "world/places.h"

#include <glm/common.hpp>

#include <algorithm>

namespace sandtable {
namespace {

bool isControlMeasure(const Object& object) {
    return object.kind == ObjectKind::Area || object.kind == ObjectKind::PhaseLine;
}

/// An entity that has moved, come into action or gone out of it.
struct Displacement {
    ObjectId entity;
    std::optional<Vec2> from;
    std::optional<Vec2> to;
};

/// A measure's points, and the upright box around them that spares most of the exact tests.
struct MeasureShape {
    explicit MeasureShape(std::vector<Vec2> line)
        : points(std::move(line)), least(points.front()), most(points.front()) {
        for (const Vec2 point : points) {
            least = glm::min(least, point);
            most = glm::max(most, point);
        }
    }

    [[nodiscard]] bool isClearOf(Vec2 one, Vec2 other) const {
        return (one.x < least.x && other.x < least.x) || (one.x > most.x && other.x > most.x) ||
               (one.y < least.y && other.y < least.y) || (one.y > most.y && other.y > most.y);
    }

    [[nodiscard]] bool contains(Vec2 point) const {
        return !isClearOf(point, point) && polygonContains(points, point);
    }

    /// A point on a line counts as left of it, so a step through a corner crosses just once.
    [[nodiscard]] bool isCrossedBy(Vec2 from, Vec2 to) const {
        const auto separates = [](Vec2 start, Vec2 end, Vec2 one, Vec2 other) {
            const Vec2 right = rightOf(end - start);
            return (glm::dot(one - start, right) > 0) != (glm::dot(other - start, right) > 0);
        };
        bool crossed = false;
        for (std::size_t i = 1; i < points.size() && !isClearOf(from, to); ++i) {
            crossed ^= separates(points[i - 1], points[i], from, to) &&
                       separates(from, to, points[i - 1], points[i]);
        }
        return crossed;
    }

    std::vector<Vec2> points;
    Vec2 least;
    Vec2 most;
};

class MeasureWatch {
public:
    /// With no `events`, nobody is told of anything.
    MeasureWatch(const Scenario& scenario, World& world, std::vector<Event>* events)
        : scenario_(scenario), world_(world), events_(events) {}

    void watch() {
        // The measures themselves change only by the user's or the director's hand.
        const Signals recent = world_.agents.front().signals | world_.agents.front().nextSignals;
        const std::vector<Displacement> moves =
            replot(recent.overlaps(Signals(Signal::Intervention) | Signal::ObjectSwitched));
        for (std::size_t index = 0; !moves.empty() && index < scenario_.objects.size(); ++index) {
            const ObjectId measure(index);
            if (scenario_[measure].kind == ObjectKind::Area) {
                watchArea(measure, moves);
            } else if (isControlMeasure(scenario_[measure]) && world_.body(measure).active) {
                watchLine(measure, moves);
            }
        }
    }

private:
    std::vector<Displacement> replot(bool everyone) {
        std::vector<Displacement> moves;
        for (std::size_t index = 0; index < scenario_.objects.size(); ++index) {
            if (!scenario_.objects[index].canThink()) {
                continue;
            }
            const ObjectId entity(index);
            std::optional<Vec2>& plot = world_.command.plots[index];
            const std::optional<Vec2> now = isPresent(world_, entity)
                                                ? std::optional(world_.body(entity).position)
                                                : std::nullopt;
            if (everyone || now != plot) {
                moves.push_back({entity, plot, now});
                plot = now;
            }
        }
        return moves;
    }

    void watchLine(ObjectId line, std::span<const Displacement> moves) {
        const MeasureShape shape(pointsOf(scenario_, world_, line));
        for (const Displacement& move : moves) {
            if (move.from && move.to && shape.isCrossedBy(*move.from, *move.to)) {
                mark({line, move.entity}, true);
                tell(EventKind::LineCrossed, Happening::LineCrossed, move.entity, "line", line);
            }
        }
    }

    /// Whoever dies or is switched off is no longer in the area, but has not left it.
    void watchArea(ObjectId area, std::span<const Displacement> moves) {
        const MeasureShape shape(pointsOf(scenario_, world_, area));
        const bool active = world_.body(area).active;
        const bool isEmpty = presencesIn(area).empty();
        bool changed = false;
        for (const Displacement& move : moves) {
            const bool counts = active && move.to;
            const bool inside = counts && shape.contains(*move.to);
            if ((!inside && isEmpty) || !mark({area, move.entity}, inside)) {
                continue;
            }
            changed = true;
            if (inside) {
                tell(EventKind::AreaEntered, Happening::AreaEntered, move.entity, "area", area);
            } else if (counts) {
                tell(EventKind::AreaLeft, Happening::AreaLeft, move.entity, "area", area);
            }
        }
        if (changed && scenario_[area].objective) {
            reviewObjective(area);
        }
    }

    void reviewObjective(ObjectId objective) {
        ObjectId taker;
        for (const Presence& presence : presencesIn(objective)) {
            const Object& object = scenario_[presence.entity];
            if (object.kind == ObjectKind::Aircraft || !isBelligerent(object.side)) {
                continue;
            }
            if (taker && scenario_.areEnemies(taker, presence.entity)) {
                return;
            }
            taker = taker ? taker : presence.entity;
        }
        if (taker && scenario_[taker].side != holderOf(world_, objective)) {
            award(objective, taker);
        }
    }

    void award(ObjectId objective, ObjectId taker) {
        const Side side = scenario_[taker].side;
        std::ranges::find(world_.command.holdings, objective, &Holding::objective)->side = side;
        if (events_ == nullptr) {
            return;
        }
        events_->push_back({world_.tick,
                            EventKind::ObjectiveTaken,
                            taker,
                            {},
                            Json::Object{{"area", scenario_[objective].name},
                                         {"side", sideNames()[static_cast<std::size_t>(side)]}}});
        for (std::size_t index = 0; index < scenario_.objects.size(); ++index) {
            if (world_.command.plots[index] && scenario_.objects[index].side == side) {
                notify(world_, ObjectId(index), Happening::ObjectiveTaken, objective,
                       world_.body(taker).position);
            }
        }
    }

    [[nodiscard]] std::span<const Presence> presencesIn(ObjectId measure) const {
        return std::ranges::equal_range(world_.command.presences, measure, {}, &Presence::measure);
    }

    /// Returns whether that is news.
    bool mark(Presence presence, bool holds) {
        std::vector<Presence>& presences = world_.command.presences;
        const auto place = std::ranges::lower_bound(presences, presence);
        const bool held = place != presences.end() && *place == presence;
        if (holds && !held) {
            presences.insert(place, presence);
        } else if (held && !holds) {
            presences.erase(place);
        }
        return holds != held;
    }

    void tell(EventKind kind, Happening what, ObjectId entity, const char* key, ObjectId measure) {
        if (events_ != nullptr) {
            events_->push_back(
                {world_.tick, kind, entity, {}, Json::Object{{key, scenario_[measure].name}}});
            notify(world_, entity, what, measure, world_.body(entity).position);
        }
    }

    const Scenario& scenario_;
    World& world_;
    std::vector<Event>* events_;
};

} // namespace

void plotOpeningPositions(const Scenario& scenario, World& world) {
    if (std::ranges::none_of(scenario.objects, isControlMeasure)) {
        return;
    }
    world.command.plots.resize(scenario.objects.size());
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        if (scenario.objects[index].objective) {
            world.command.holdings.push_back({ObjectId(index)});
        }
    }
    MeasureWatch(scenario, world, nullptr).watch();
}

void watchControlMeasures(const Scenario& scenario, World& world, std::vector<Event>& events) {
    if (!world.command.plots.empty()) {
        MeasureWatch(scenario, world, &events).watch();
    }
}

bool hasCrossed(const World& world, ObjectId entity, ObjectId line) {
    return std::ranges::binary_search(world.command.presences, Presence{line, entity});
}

Side holderOf(const World& world, ObjectId objective) {
    const auto found = std::ranges::find(world.command.holdings, objective, &Holding::objective);
    return found != world.command.holdings.end() ? found->side : Side::Neutral;
}

} // namespace sandtable
