#include "world/human_factors.h"

#include "core/random.h"
#include "core/scratch.h"
#include "world/command_chain.h"
#include "world/notices.h"
#include "world/stance.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

constexpr Seconds humanPeriod = 0.25;
/// Stress must fall this far below a band before a person leaves it, so that none flickers.
constexpr double copingLag = 0.05;

/// A profile's expressions know no objects and no built-ins.
class EmptyHost final : public Host {
    [[nodiscard]] std::optional<ObjectRef> find(std::string_view /*name*/) const override {
        return {};
    }
    [[nodiscard]] std::string_view nameOf(ObjectId /*object*/) const override { return {}; }
    [[nodiscard]] Vec2 positionOf(ObjectId /*object*/) const override { return {}; }
    [[nodiscard]] Outcome call(std::size_t /*builtin*/,
                               std::span<const Value> /*arguments*/) const override {
        return Value();
    }
};

/// Applies one person's profile to him. What has no value, as after a division by zero, has no
/// effect.
class Physiology {
public:
    Physiology(const Scenario& scenario, World& world, Human& human)
        : scenario_(scenario),
          world_(world),
          human_(human),
          person_(scenario[human.who]),
          profile_(*person_.profile) {}

    /// Every attribute changes by what all were before.
    void pass(Tick ticks) {
        const Scratch<Value> was = inputs();
        for (std::size_t i = 0; i < human_.levels.size(); ++i) {
            const HumanProfile::Attribute& attribute = profile_.attributes[i];
            double change = valueOf(attribute.rate, was, 0) * scenario_.timeAt(ticks);
            for (const HumanProfile::Reaction& reaction : attribute.reactions) {
                change += hasNoticed(reaction.event, ticks) ? valueOf(reaction.change, was, 0) : 0;
            }
            human_.levels[i] = std::clamp(human_.levels[i] + change, 0.0, 1.0);
        }
    }

    /// Works out all that follows from the levels. Returns whether he now copes in another way.
    bool settle() {
        Scratch<Value> now = inputs();
        double stress = 0;
        for (std::size_t i = 0; i < human_.levels.size(); ++i) {
            const HumanProfile::Attribute& attribute = profile_.attributes[i];
            double& level = human_.levels[i];
            level = std::clamp(valueOf(attribute.level, now, level), 0.0, 1.0);
            now[i] = level;
            stress +=
                attribute.role == HumanProfile::Role::Reservoir ? attribute.weight * level : 0;
        }
        now.back() = human_.stress = std::min(stress, 1.0);
        human_.aim = std::clamp(valueOf(profile_.aim, now, human_.aim), 0.0, 2.0);
        takeSpeed(world_, human_, std::clamp(valueOf(profile_.speed, now, human_.speed), 0.1, 2.0));
        const Coping before = std::exchange(human_.coping, copingNow());
        return human_.coping != before;
    }

    void settle(std::vector<Event>& events) {
        if (settle()) {
            const std::string& style = copingNames()[static_cast<std::size_t>(human_.coping)];
            events.push_back({world_.tick,
                              EventKind::CopingChanged,
                              human_.who,
                              {},
                              Json::Object{{"coping", style}, {"stress", human_.stress}}});
        }
    }

    static void takeSpeed(World& world, Human& human, double share) {
        const double change = share / std::exchange(human.speed, share);
        world.body(human.who).walkSpeed *= change;
        world.body(human.who).runSpeed *= change;
    }

private:
    [[nodiscard]] Scratch<Value> inputs() const {
        const Body& body = world_.body(human_.who);
        const auto seen =
            std::ranges::count(world_.awareness(human_.who).contacts, true, &Contact::inSight);
        Scratch<Value> values;
        values.assign(human_.levels.begin(), human_.levels.end());
        values.insert(
            values.end(),
            {body.carrier ? 0.0 : std::min(glm::length(body.velocity) / body.runSpeed, 1.0),
             world_.fighter(human_.who).suppression,
             body.health < person_.health ? 1 - body.health / person_.health : 0.0,
             static_cast<double>(seen), human_.stress});
        return values;
    }

    static double valueOf(const Expression& expression, std::span<const Value> inputs,
                          double otherwise) {
        const Outcome outcome = expression.evaluate(inputs, EmptyHost());
        return outcome && outcome.value().isNumber() ? outcome.value().number() : otherwise;
    }

    static double valueOf(const std::optional<Expression>& expression,
                          std::span<const Value> inputs, double otherwise) {
        return expression ? valueOf(*expression, inputs, otherwise) : otherwise;
    }

    [[nodiscard]] bool hasNoticed(const Text& event, Tick within) const {
        const Notice* notice = lastNotice(world_, human_.who, event.view());
        return notice != nullptr && notice->at > world_.tick - within;
    }

    [[nodiscard]] Coping copingNow() const {
        std::size_t reached = 0;
        for (std::size_t band = 1; band < profile_.coping.size(); ++band) {
            const double lag = band <= static_cast<std::size_t>(human_.coping) ? copingLag : 0;
            reached = human_.stress >= profile_.coping.at(band).from - lag ? band : reached;
        }
        return static_cast<Coping>(reached);
    }

    const Scenario& scenario_;
    World& world_;
    Human& human_;
    const Object& person_;
    const HumanProfile& profile_;
};

double startOf(const Object& person, const HumanProfile::Attribute& attribute, Seed seed) {
    if (const auto own = person.attributes.find(attribute.name.string());
        own != person.attributes.end()) {
        return own->second;
    }
    const double draw = RandomStream(seed, person.name, attribute.name.view()).uniform(0);
    return std::clamp(attribute.start + attribute.spread * (2 * draw - 1), 0.0, 1.0);
}

} // namespace

void takeProfiles(const Scenario& scenario, World& world, const Scenario* before) {
    std::vector<Human> earlier = std::exchange(world.humans, {});
    for (Human& human : earlier) {
        Physiology::takeSpeed(world, human, 1);
    }
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const Object& person = scenario.objects[index];
        if (!person.profile) {
            continue;
        }
        const Human* old = findHuman(earlier, ObjectId(index));
        Human& human = world.humans.emplace_back(
            Human{.who = ObjectId(index), .coping = old != nullptr ? old->coping : Coping()});
        for (const HumanProfile::Attribute& attribute : person.profile->attributes) {
            double level = startOf(person, attribute, world.seed);
            const Object* was = old != nullptr ? &before->objects[index] : nullptr;
            const auto place =
                was != nullptr ? was->profile->find(attribute.name.view()) : std::nullopt;
            if (place && startOf(*was, was->profile->attributes[*place], world.seed) == level) {
                level = old->levels[*place];
            }
            human.levels.push_back(level);
        }
        Physiology(scenario, world, human).settle();
    }
}

void advanceHumans(const Scenario& scenario, World& world, std::vector<Event>& events) {
    const Tick period = std::max<Tick>(1, scenario.ticksIn(humanPeriod));
    if (world.tick % period != 0) {
        return;
    }
    for (Human& human : world.humans) {
        if (isPresent(world, human.who)) {
            Physiology physiology(scenario, world, human);
            physiology.pass(period);
            physiology.settle(events);
        }
    }
}

Outcome attributeOf(const Scenario& scenario, const World& world, ObjectId who,
                    std::string_view name) {
    const Human* human = who ? findHuman(world.humans, who) : nullptr;
    if (human == nullptr) {
        return Fault{fmt::format("{} has no profile, and so no '{}'",
                                 who ? scenario[who].name : "nobody", name)};
    }
    const HumanProfile& profile = *scenario[who].profile;
    if (const std::optional<std::size_t> place = profile.find(name)) {
        return Value(human->levels[*place]);
    }
    return Fault{fmt::format("the profile {} has no attribute '{}'", profile.name, name)};
}

std::optional<Fault> objectionToSetting(const Scenario& scenario, const World& world, ObjectId who,
                                        std::string_view name) {
    if (const Outcome level = attributeOf(scenario, world, who, name); !level) {
        return level.fault();
    }
    const HumanProfile& profile = *scenario[who].profile;
    if (profile.attributes[*profile.find(name)].level) {
        return Fault{fmt::format("'{}' follows from others, and cannot be set", name)};
    }
    return std::nullopt;
}

void setAttribute(const Scenario& scenario, World& world, ObjectId who, std::string_view name,
                  double level, std::vector<Event>& events) {
    Human& human = *std::ranges::find(world.humans, who, &Human::who);
    human.levels[*scenario[who].profile->find(name)] = std::clamp(level, 0.0, 1.0);
    Physiology(scenario, world, human).settle(events);
}

void surrender(const Scenario& scenario, World& world, ObjectId who, std::vector<Event>& events) {
    Fighter& fighter = world.fighter(who);
    if (std::exchange(fighter.surrendered, true)) {
        return;
    }
    fighter.arms.clear();
    fighter.aim.reset();
    takeStance(scenario, world, who, Stance::Crouching);
    world.agent(who).nextSignals |= Signal::StatusChanged;
    events.push_back({world.tick, EventKind::Surrendered, who, {}, {}});
}

} // namespace sandtable
