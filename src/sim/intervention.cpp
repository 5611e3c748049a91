#include "sim/intervention.h"

#include "compile/figures.h"
#include "compile/object_properties.h"
#include "expr/convert.h"
#include "minds/forcing.h"
#include "minds/places.h"
#include "minds/runtime.h"
#include "sim/piloting.h"
#include "sim/stage.h"
#include "world/command_chain.h"
#include "world/human_factors.h"
#include "world/movement.h"
#include "world/reserves.h"
#include "world/unit_variables.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

class Intervention {
public:
    Intervention(Revisions& revisions, World& world, std::vector<Event>& events,
                 Diagnostics& diagnostics)
        : revisions_(revisions),
          setup_(revisions.at(world.revision)),
          scenario_(*setup_.scenario),
          world_(world),
          host_(*setup_.catalog, {scenario_, world}),
          events_(events),
          diagnostics_(diagnostics) {}

    /// The object that the command was about, if any.
    [[nodiscard]] ObjectId subject() const { return subject_; }

    bool operator()(const SetProperty& command) {
        if (!isLiveProperty(command.property) && isFigure(command.property)) {
            subject_ = scenario_.find(command.object);
            return adopt(revisions_.revise(world_.revision, command, diagnostics_));
        }
        if (!findSubject(command.object)) {
            return false;
        }
        const ObjectKind kind = scenario_[subject_].kind;
        const ObjectProperty* property = findProperty(objectProperties(), command.property);
        const bool movesUnit = kind == ObjectKind::Unit && command.property == "position";
        if (!isLiveProperty(command.property) || !(movesUnit || property->appliesTo(kind))) {
            return refuse(fmt::format("'{}' of {} cannot change during a run", command.property,
                                      command.object));
        }
        if (!checkProperty(*property, command.value, {}, diagnostics_)) {
            return false;
        }
        if (command.property == "position") {
            return move({command.value.items()[0].number(), command.value.items()[1].number()});
        }
        setField(command.property, command.value);
        return true;
    }

    bool operator()(const SetVariable& command) {
        Behavior* behavior = findBehavior(command.entity, command.behavior);
        if (behavior == nullptr) {
            return false;
        }
        const WorldHost own(*setup_.catalog, {scenario_, world_, subject_, behavior});
        const BehaviorView view = inspect((*setup_.programs)[behavior->program], *behavior, own);
        for (const CallView& call : view.calls) {
            const auto found =
                std::ranges::find(call.variables, command.variable, &VariableView::name);
            if (call.prefix == command.prefix && found != call.variables.end()) {
                if (!found->shared.empty()) {
                    return share(sharedBy(own.view(), found->shared), *found, command.value);
                }
                const auto index = static_cast<std::size_t>(found - call.variables.begin());
                return assign(behavior->variables[call.firstVariable + index], command.value,
                              found->type);
            }
        }
        return refuse(fmt::format("{} has no variable '{}'", command.behavior, command.variable));
    }

    bool operator()(const SetSceneVariable& command) {
        for (Field& variable : world_.sceneVariables) {
            if (variable.name.view() == command.variable) {
                return assign(variable.value, command.value, {});
            }
        }
        return refuse(fmt::format("the scene has no variable '{}'", command.variable));
    }

    bool operator()(const SetAttributes& command) {
        if (!findSubject(command.entity)) {
            return false;
        }
        for (const auto& [name, level] : command.levels) {
            if (const auto fault = objectionToSetting(scenario_, world_, subject_, name)) {
                return refuse(fault->reason);
            }
            if (level < 0 || level > 1) {
                return refuse(fmt::format("'{}' must be from 0 to 1, not {}", name, level));
            }
        }
        for (const auto& [name, level] : command.levels) {
            setAttribute(scenario_, world_, subject_, name, level, events_);
        }
        return true;
    }

    bool operator()(const ForceNode& command) {
        Behavior* behavior = findBehavior(command.entity, command.behavior);
        if (behavior == nullptr) {
            return false;
        }
        if (behavior->status != Status::Running) {
            return refuse(fmt::format("{} has ended", command.behavior));
        }
        const Program& program = (*setup_.programs)[behavior->program];
        const std::optional<std::size_t> mark = findNode(program, command.prefix, command.node);
        if (!mark) {
            return refuse(fmt::format("{} runs no node '{}'", command.behavior, command.node));
        }
        if (!program.nodes[*mark].hasResult) {
            return refuse("that goal has neither a test nor a task, and so no result");
        }
        Status result = Status::Idle;
        if (command.succeeds) {
            result = *command.succeeds ? Status::Success : Status::Failure;
        } else if (behavior->forcingOf(*mark) == nullptr) {
            return refuse("it is not forced");
        }
        force(*behavior, {static_cast<std::uint32_t>(*mark), result, command.once});
        return true;
    }

    bool operator()(const Drive& command) {
        const std::optional<Fault> fault = applyDrive(command, setup_, world_, events_);
        return !fault || refuse(fault->reason);
    }

    bool operator()(const ReviseFiles& command) {
        return adopt(revisions_.revise(world_.revision, command, diagnostics_));
    }

private:
    /// False for null, which is a revision that had errors.
    bool adopt(const Setup* revised) {
        if (revised == nullptr) {
            return false;
        }
        world_.revision = revised->programs->revision;
        adoptSpeeds(*revised->scenario);
        if (revised->scenario.get() != &scenario_) {
            takeProfiles(*revised->scenario, world_, &scenario_);
        }
        std::vector<OrderRef> unwanted = dropPilotsOwnTasks();
        for (std::size_t index = 0; index < world_.agents.size(); ++index) {
            Agent& agent = world_.agents[index];
            for (Behavior& behavior : agent.behaviors) {
                const Program& before = (*setup_.programs)[behavior.program];
                const Program& after = (*revised->programs)[behavior.program];
                if (before.content == after.content) {
                    continue;
                }
                const WorldHost host(*setup_.catalog,
                                     {scenario_, world_, ObjectId(index), &behavior});
                for (const OrderId order : carryOver(before, after, behavior, agent, host)) {
                    unwanted.push_back({ObjectId(index), order});
                }
            }
        }
        // An order is wound up by the code that it began with.
        Setup outgoing = *revised;
        outgoing.catalog = setup_.catalog;
        Stage stage(outgoing, world_, events_);
        for (const OrderRef& order : unwanted) {
            stage.release(order.entity, order.order);
        }
        stage.sweep();
        for (Agent& agent : world_.agents) {
            for (Order& order : agent.orders) {
                order.task = revised->catalog->idOf(order.label.task.view());
            }
        }
        return true;
    }

    /// The user's own tasks may have changed, and no node is there to start them over.
    std::vector<OrderRef> dropPilotsOwnTasks() {
        const auto isOwn = [this](const Text& task) {
            const NodeType* type = setup_.catalog->find(task.view());
            return type != nullptr && type->isFromProject();
        };
        std::vector<OrderRef> orders;
        for (Pilot& pilot : world_.pilots) {
            std::erase_if(pilot.wishes, [&](const Pilot::Wish& wish) { return isOwn(wish.task); });
            for (const Order& order : world_.agent(pilot.who).orders) {
                if (isPilots(order) && isOwn(order.label.task)) {
                    orders.push_back({pilot.who, order.id});
                }
            }
        }
        return orders;
    }

    /// Speeds are the only figures that bodies keep a copy of.
    void adoptSpeeds(const Scenario& revised) {
        for (std::size_t index = 0; index < revised.objects.size(); ++index) {
            const Object& before = scenario_.objects[index];
            const Object& after = revised.objects[index];
            Body& body = world_.bodies[index];
            const Human* human = findHuman(world_.humans, ObjectId(index));
            const bool isWounded = world_.fighter(ObjectId(index)).wounded;
            const double share =
                (human != nullptr ? human->speed : 1) * (isWounded ? after.woundedPace : 1);
            body.walkSpeed =
                before.walkSpeed == after.walkSpeed ? body.walkSpeed : after.walkSpeed * share;
            body.runSpeed =
                before.runSpeed == after.runSpeed ? body.runSpeed : after.runSpeed * share;
        }
    }

    Behavior* findBehavior(const std::string& entity, const std::string& name) {
        if (!findSubject(entity)) {
            return nullptr;
        }
        Behavior* behavior = world_.agent(subject_).findBehavior(name);
        if (behavior == nullptr) {
            refuse(fmt::format("{} has no behavior '{}'", entity, name));
        }
        return behavior;
    }

    bool refuse(std::string reason) {
        diagnostics_.error({}, std::move(reason));
        return false;
    }

    bool findSubject(const std::string& name) {
        subject_ = scenario_.find(name);
        return subject_ || refuse(fmt::format("the scene has no object '{}'", name));
    }

    bool assign(Value& variable, const Json& literal, Type type) {
        const Outcome value = fromJson(literal, type, host_);
        if (!value) {
            return refuse(value.fault().reason);
        }
        variable = value.value();
        return true;
    }

    bool share(ObjectId holder, const VariableView& variable, const Json& literal) {
        Value value;
        if (!assign(value, literal, variable.type)) {
            return false;
        }
        writeUnitVariable(world_, holder, variable.name, value, {});
        return true;
    }

    /// A unit's vehicles, and those of its people who do not ride in them.
    [[nodiscard]] std::vector<ObjectId> partsOf(ObjectId unit) const {
        std::vector<ObjectId> parts = everyoneIn(world_, scenario_.refTo(unit));
        std::erase_if(parts, [&](ObjectId part) {
            const ObjectId carrier = world_.body(part).carrier;
            return !scenario_[part].canThink() || !isPresent(world_, part) ||
                   (isPresent(world_, carrier) && belongsTo(world_, carrier, unit));
        });
        return parts;
    }

    /// A unit moves as a whole, keeping its shape.
    bool move(Vec2 target) {
        const Vec2 shift = target - positionOf(scenario_, world_, subject_);
        const bool isUnit = scenario_[subject_].kind == ObjectKind::Unit;
        std::vector<std::pair<ObjectId, Vec2>> moves;
        for (const ObjectId each : isUnit ? partsOf(subject_) : std::vector{subject_}) {
            moves.emplace_back(each, isUnit ? world_.body(each).position + shift : target);
            if (!scenario_.ground->contains(moves.back().second)) {
                return refuse(scenario_[each].name + " would be off the terrain");
            }
        }
        for (const auto& [object, position] : moves) {
            relocate(scenario_, world_, object, position);
        }
        return true;
    }

    void setField(std::string_view property, const Json& value) {
        Body& body = world_.body(subject_);
        if (property == "active") {
            if (scenario_[subject_].kind == ObjectKind::Unit) {
                switchGroup(scenario_, world_, scenario_.refTo(subject_), value.boolean());
            } else {
                switchObject(scenario_, world_, subject_, value.boolean());
            }
        } else if (property == "health") {
            body.health = value.number();
            world_.signalAll(Signal::UnitChanged);
        } else if (property == "heading") {
            body.heading = normalizedHeading(value.number());
        } else {
            (property == "walk_speed" ? body.walkSpeed : body.runSpeed) = value.number();
        }
    }

    Revisions& revisions_;
    const Setup& setup_;
    const Scenario& scenario_;
    World& world_;
    WorldHost host_;
    std::vector<Event>& events_;
    Diagnostics& diagnostics_;
    ObjectId subject_;
};

} // namespace

bool intervene(const Command& command, Revisions& revisions, World& world,
               std::vector<Event>& events, Diagnostics& diagnostics) {
    std::vector<Event> consequences;
    Intervention intervention(revisions, world, consequences, diagnostics);
    if (!std::visit(intervention, command)) {
        return false;
    }
    // A pilot changes the world only by its orders, which are logged as anyone's are.
    if (!std::holds_alternative<Drive>(command)) {
        world.signalAll(Signal::Intervention);
        events.push_back({world.tick,
                          EventKind::Command,
                          intervention.subject(),
                          {},
                          Json::Object{{"message", describe(command)}}});
    }
    events.insert(events.end(), consequences.begin(), consequences.end());
    return true;
}

} // namespace sandtable
