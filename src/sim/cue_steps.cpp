#include "sim/cue_steps.h"

#include "expr/convert.h"
#include "sim/intervention.h"
#include "sim/stage.h"
#include "world/command_chain.h"
#include "world/event_phrases.h"
#include "world/movement.h"
#include "world/notices.h"
#include "world/radio.h"
#include "world/reserves.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// How long a message from the director waits unread.
constexpr Seconds cueMessageLasts = 300;

/// One step's turn. Each function returns what it did, in words.
class CueTurn {
public:
    CueTurn(const CueStep& step, Revisions& revisions, World& world, std::vector<Event>& events)
        : step_(step),
          revisions_(revisions),
          setup_(revisions.at(world.revision)),
          scenario_(*setup_.scenario),
          world_(world),
          events_(events),
          host_(*setup_.catalog, {scenario_, world}),
          stage_(setup_, world, events) {}

    std::string perform() {
        who_ = valueOf(step_.who, host_);
        place_ = valueOf(step_.place, host_);
        other_ = valueOf(step_.other, host_);
        if (step_.kind != CueStep::Kind::Set && step_.kind != CueStep::Kind::Command &&
            objectsIn(who_).empty()) {
            fail(fmt::format("'{}' is nobody", step_.who.source()));
        }
        if (step_.kind == CueStep::Kind::Spawn && !place_.isNone() &&
            !scenario_.ground->contains(place_.position())) {
            fail("its place is off the terrain");
        }
        const std::string account = fault_ ? "skipped a step" : act();
        stage_.passOnCommand();
        return fault_ ? fmt::format("{} (failed: {})", account, *fault_) : account;
    }

    [[nodiscard]] bool failed() const { return fault_.has_value(); }

private:
    std::string act() {
        switch (step_.kind) {
        case CueStep::Kind::Spawn: return spawn();
        case CueStep::Kind::Remove: return remove();
        case CueStep::Kind::Kill: return kill();
        case CueStep::Kind::Order: return order();
        case CueStep::Kind::Stop: return stop();
        case CueStep::Kind::Set: return set();
        case CueStep::Kind::Send: return send();
        case CueStep::Kind::Raise: return raise();
        case CueStep::Kind::Command: return replay();
        }
        return {};
    }

    void fail(std::string reason) {
        if (!fault_) {
            fault_ = std::move(reason);
        }
    }

    Value valueOf(const Expression& expression, const Host& host) {
        const Outcome value = expression.evaluate({}, host);
        if (!value) {
            fail(value.fault().reason);
            return {};
        }
        return value.value();
    }

    /// Nothing if one of them has no value.
    std::optional<std::vector<Field>> namedValues(const Host& host) {
        std::vector<Field> fields;
        for (const Argument::Entry& entry : step_.values) {
            const Outcome value = entry.value.evaluate({}, host);
            if (!value) {
                fail(fmt::format("'{}' has no value: {}", entry.name.view(), value.fault().reason));
                return std::nullopt;
            }
            fields.push_back({entry.name, value.value()});
        }
        return fields;
    }

    [[nodiscard]] std::string whom() const {
        std::vector<std::string_view> names;
        std::ranges::transform(objectsIn(who_), std::back_inserter(names),
                               [this](ObjectId id) { return host_.nameOf(id); });
        return fmt::format("{}", fmt::join(names, ", "));
    }

    /// The first object that it names goes to the place, and the rest keep their places around it.
    std::string spawn() {
        const Vec2 origin = positionOf(scenario_, world_, objectsIn(who_).front());
        const std::vector<ObjectId> arrivals = switchGroup(scenario_, world_, who_, true);
        if (arrivals.empty()) {
            fail("it was switched on already");
        }
        for (const ObjectId arrival : arrivals) {
            const Body& body = world_.body(arrival);
            if (!place_.isNone() && !std::ranges::binary_search(arrivals, body.carrier)) {
                relocate(scenario_, world_, arrival, body.position + place_.position() - origin);
            }
        }
        return "spawned " + whom();
    }

    std::string remove() {
        switchGroup(scenario_, world_, who_, false);
        return "removed " + whom();
    }

    /// They fall with the rest of this tick's dead.
    std::string kill() {
        bool anyone = false;
        for (const ObjectId victim : everyoneIn(world_, who_)) {
            if (scenario_[victim].canThink() && isPresent(world_, victim)) {
                world_.body(victim).health = 0;
                anyone = true;
            }
        }
        if (!anyone) {
            fail("nobody that it names is in action");
        }
        world_.signalAll(Signal::UnitChanged);
        return "killed " + whom();
    }

    /// A reserve can be given its orders before it comes on.
    [[nodiscard]] ObjectId runnerOfUnit(ObjectId unit) const {
        const ObjectId commander = commanderOf(scenario_, world_, unit);
        const ObjectId named = scenario_[unit].commander;
        return !commander && named && !world_.body(named).active ? named : commander;
    }

    std::string order() {
        const std::vector<ObjectId> recipients =
            step_.toEveryone ? entitiesOf(scenario_, world_, who_) : objectsIn(who_);
        if (recipients.empty()) {
            fail("nobody that it names is in action");
        }
        for (const ObjectId recipient : recipients) {
            const bool isUnit = scenario_[recipient].kind == ObjectKind::Unit;
            const Behavior asUnit{.unit = isUnit ? recipient : ObjectId()};
            const ObjectId self = isUnit ? runnerOfUnit(recipient) : recipient;
            if (!self || world_.body(self).health <= 0) {
                fail(scenario_[recipient].name + " is out of action");
            } else if (auto inputs = namedValues(
                           WorldHost(*setup_.catalog, {scenario_, world_, self, &asUnit}))) {
                if (const auto fault = stage_.give(
                        {}, {recipient, step_.program, std::move(*inputs), step_.priority})) {
                    fail(fault->reason);
                }
            }
        }
        return gavePhrase((*setup_.programs)[step_.program].name.view()) + whom();
    }

    std::string stop() {
        for (const ObjectId entity : everyoneIn(world_, who_)) {
            stage_.stop(entity, step_.name, "told to by the director");
        }
        return fmt::format("stopped {} on {}", step_.name.view(), whom());
    }

    std::string set() {
        std::vector<std::string> accounts;
        for (const CueStep::Change& change : step_.changes) {
            const Outcome value = change.value.evaluate({}, host_);
            if (!value) {
                fail(value.fault().reason);
                continue;
            }
            const Json literal = toJson(value.value(), host_);
            const Command command = change.object.empty()
                                        ? Command(SetSceneVariable{change.property, literal})
                                        : SetProperty{change.object, change.property, literal};
            Diagnostics refusal;
            std::vector<Event> asIfByTheUser;
            if (!intervene(command, revisions_, world_, asIfByTheUser, refusal)) {
                fail(refusal.all().front().message);
            }
            accounts.push_back(describe(command));
        }
        return accounts.empty() ? "set nothing" : fmt::format("{}", fmt::join(accounts, ", "));
    }

    std::string replay() {
        const std::optional<Command> command = commandFromJson(step_.command);
        if (!command || !isReplayable(*command)) {
            fail("a cue cannot give that command");
            return "skipped a command";
        }
        Diagnostics refusal;
        if (!intervene(*command, revisions_, world_, events_, refusal)) {
            fail(refusal.all().front().message);
        }
        return describe(*command);
    }

    std::vector<ObjectId> audience() {
        std::vector<ObjectId> listeners = listenersOf(scenario_, world_, who_);
        std::erase_if(listeners, [this](ObjectId id) { return !scenario_[id].canThink(); });
        if (listeners.empty()) {
            fail("nobody that it names is in action");
        }
        return listeners;
    }

    std::string send() {
        if (const auto data = namedValues(host_)) {
            const Message message{.name = step_.name,
                                  .sender = other_.isObject() ? other_.object().id : ObjectId(),
                                  .data = *data,
                                  .expiresAt = world_.tick + scenario_.ticksIn(cueMessageLasts),
                                  .audience = who_};
            for (const ObjectId listener : audience()) {
                putInInbox(world_, listener, message);
            }
        }
        return sentPhrase(step_.name.view()) + whom();
    }

    std::string raise() {
        const ObjectId subject = other_.isObject() ? other_.object().id : ObjectId();
        const Value& site = place_.isNone() ? other_ : place_;
        Json names = Json::Array{};
        for (const ObjectId entity : audience()) {
            notifyBeforeSensing(world_, entity, step_.name, subject,
                                site.isNone() ? world_.body(entity).position
                                              : positionOf(scenario_, world_, site));
            names.push(scenario_[entity].name);
        }
        events_.push_back({world_.tick,
                           EventKind::Raised,
                           {},
                           {},
                           Json::Object{{"name", step_.name.view()}, {"to", std::move(names)}}});
        return raisedPhrase(step_.name.view()) + whom();
    }

    const CueStep& step_;
    Revisions& revisions_;
    const Setup& setup_;
    const Scenario& scenario_;
    World& world_;
    std::vector<Event>& events_;
    WorldHost host_;
    Stage stage_;
    Value who_;
    Value place_;
    Value other_;
    std::optional<std::string> fault_; ///< The first.
};

} // namespace

void performCue(const Cue& cue, Revisions& revisions, World& world, std::vector<Event>& events) {
    const std::size_t own = events.size(); // It is logged before its consequences.
    events.push_back({.tick = world.tick, .kind = EventKind::Cue});
    std::vector<std::string> accounts;
    accounts.reserve(cue.steps.size());
    bool failed = false;
    for (const CueStep& step : cue.steps) {
        CueTurn turn(step, revisions, world, events);
        accounts.push_back(turn.perform());
        failed = failed || turn.failed();
    }
    events[own].details = Json::Object{
        {"name", cue.name.view()},
        {"result", failed ? "failure" : "success"},
        {"message", accounts.empty() ? "came" : fmt::format("{}", fmt::join(accounts, "; "))}};
}

} // namespace sandtable
