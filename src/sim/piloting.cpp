#include "sim/piloting.h"

#include "minds/runtime.h"
#include "sim/pilot_calls.h"
#include "sim/stage.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class Piloting {
public:
    Piloting(const std::string& name, const Setup& setup, World& world, std::vector<Event>& events)
        : name_(name), setup_(setup), world_(world), stage_(setup, world, events) {}

    std::optional<Fault> follow(const Directive& directive) {
        const ObjectId entity = setup_.scenario->find(directive.entity);
        if (!entity || !(*setup_.scenario)[entity].canThink()) {
            return Fault{fmt::format("the scene has no person or vehicle '{}'", directive.entity)};
        }
        Pilot* pilot = findPilot(world_.pilots, entity);
        const bool isOurs = pilot != nullptr && pilot->name.view() == name_;
        if (directive.kind == Directive::Kind::Take && !isOurs) {
            take(entity);
        } else if (directive.kind == Directive::Kind::HandBack && isOurs) {
            handBack(entity);
        } else if (directive.kind >= Directive::Kind::Order) {
            return isOurs ? note(directive, *pilot)
                          : Fault{fmt::format("{} has not been taken over", directive.entity)};
        }
        return std::nullopt;
    }

private:
    void take(ObjectId entity) {
        if (findPilot(world_.pilots, entity) != nullptr) {
            handBack(entity);
        }
        world_.pilots.insert(std::ranges::lower_bound(world_.pilots, entity, {}, &Pilot::who),
                             {entity, name_, world_.tick});
        say(entity, name_ + " took over");
        Agent& agent = world_.agent(entity);
        for (const Order& order : agent.orders) {
            if (!order.leader.entity) {
                stage_.release(entity, order.id);
            }
        }
        for (Behavior& behavior : agent.behaviors) {
            if (behavior.status == Status::Running) {
                startOver(entity, behavior);
            }
        }
    }

    /// Of all its memory, only its inputs stay, so that a tree and its HTN start over alike.
    void startOver(ObjectId entity, Behavior& behavior) {
        const Program& program = (*setup_.programs)[behavior.program];
        const std::vector<Value> before = behavior.variables;
        behavior.event.clear();
        behavior.failures.clear();
        prepare(program, behavior,
                WorldHost(*setup_.catalog, {*setup_.scenario, world_, entity, &behavior}));
        for (std::size_t i = 0; i < program.variables.size(); ++i) {
            if (program.variables[i].input) {
                behavior.variables[i] = before[i];
            }
        }
    }

    void handBack(ObjectId entity) {
        const auto pilot = std::ranges::lower_bound(world_.pilots, entity, {}, &Pilot::who);
        say(entity, pilot->name.string() + " handed back");
        stage_.releaseOrdersOf(entity, pilotsBehavior);
        for (const Order& claim : world_.agent(entity).orders) {
            if (findPilot(world_.pilots, claim.leader.entity) != nullptr) {
                stage_.release(entity, claim.id);
            }
        }
        world_.pilots.erase(pilot);
        world_.agent(entity).nextSignals |= Signal::Intervention;
    }

    std::optional<Fault> note(const Directive& directive, Pilot& pilot) {
        if (directive.kind == Directive::Kind::Order) {
            Pilot::Wish wish{directive.id, directive.task, {}};
            if (!directive.task.empty()) {
                auto call = checkPilotCall(setup_, world_, directive.task, directive.args);
                if (const auto* fault = std::get_if<Fault>(&call)) {
                    return *fault;
                }
                wish.arguments = std::move(std::get<PilotCall>(call).arguments);
            }
            pilot.wishes.push_back(std::move(wish));
        }
        if (!directive.reason.empty()) {
            pilot.reason = directive.reason;
            pilot.reasonAt = world_.tick;
        }
        return std::nullopt;
    }

    void say(ObjectId entity, std::string message) {
        stage_.log(EventKind::Command, entity, {},
                   Json::Object{{"message", std::move(message)}, {"pilot", name_}});
    }

    const std::string& name_;
    const Setup& setup_;
    World& world_;
    Stage stage_;
};

} // namespace

std::optional<Fault> applyDrive(const Drive& drive, const Setup& setup, World& world,
                                std::vector<Event>& events) {
    Piloting piloting(drive.pilot(), setup, world, events);
    for (const Directive& directive : drive.directives()) {
        if (auto fault = piloting.follow(directive)) {
            return fault;
        }
    }
    return std::nullopt;
}

} // namespace sandtable
