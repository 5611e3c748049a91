#include "world/perception.h"

#include "core/prefetch.h"
#include "core/thread_pool.h"
#include "world/command_chain.h"
#include "world/perception/crowds.h"
#include "world/perception/observer.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

namespace sandtable {
namespace {

Tick phaseOf(const Scenario& scenario, const World& world, ObjectId entity) {
    constexpr std::uint64_t phases = 1'000'000;
    return static_cast<Tick>(RandomStream(world.seed, scenario[entity].name, "sensing").bits(0) %
                             phases);
}

void forgetTheStalest(std::vector<Contact>& contacts) {
    while (
        contacts.size() > maxRemembered &&
        std::cmp_greater(std::ranges::count(contacts, false, &Contact::inSight), maxRemembered)) {
        contacts.erase(std::ranges::min_element(contacts, {}, [](const Contact& each) {
            return std::pair(each.inSight, each.knownAt);
        }));
    }
}

/// Drops those who fell, gave up or vanished before its eyes, and those of whom it has long had no
/// news.
void forgetContacts(const Observer& observer, Tick memory) {
    const World& world = observer.world;
    const Tick oldest = world.tick - memory;
    const auto forgotten =
        std::erase_if(observer.awareness().contacts, [&](const Contact& contact) {
            return contact.inSight
                       ? !isPresent(world, contact.who) || world.fighter(contact.who).surrendered
                       : contact.knownAt < oldest;
        });
    if (forgotten > 0) {
        observer.signalContacts();
    }
}

} // namespace

struct Perception::Caches {
    static constexpr std::size_t batch = 64;

    /// What a tick needs of an entity's description, close together.
    struct Senses {
        ObjectId id;
        Side side = Side::Neutral;
        bool works = false;
        Tick phase = 0;
        Tick period = 1;
        Tick memory = 0;
    };

    /// What the other side can see and hear of one that fights.
    struct Force {
        Side side = Side::Neutral;
        std::vector<ObjectId> entities;
        Quarries quarries;
        Noises shots;
    };

    explicit Caches(ThreadPool& threads) : pool(threads) {}

    void describe(const Scenario& scenario, const World& world) {
        const std::pair wanted(world.revision, world.seed);
        if (std::exchange(describedFor, wanted) == wanted) {
            return;
        }
        senses.clear();
        civilians.clear();
        forces = {Force{.side = Side::Blue}, Force{.side = Side::Red}};
        for (std::size_t i = 0; i < scenario.objects.size(); ++i) {
            const ObjectId id(i);
            const Object& object = scenario[id];
            if (!object.canThink()) {
                continue;
            }
            senses.push_back({id, object.side, object.sensor.range != 0,
                              phaseOf(scenario, world, id),
                              std::max<Tick>(1, scenario.ticksIn(object.sensor.period)),
                              scenario.ticksIn(object.sensor.memory)});
            if (const auto own = std::ranges::find(forces, object.side, &Force::side);
                own != forces.end()) {
                own->entities.push_back(id);
            } else if (object.side == Side::Civilian) {
                civilians.push_back(id);
            }
        }
        events.resize(senses.size() / batch + 1);
    }

    void perceive(const Scenario& scenario, World& world, std::size_t index) {
        // Not beyond its own batch, which another thread may be writing.
        if (constexpr std::size_t soon = 3;
            index % batch + soon < batch && index + soon < senses.size()) {
            const Awareness& next = world.awareness(senses[index + soon].id);
            prefetch(next.contacts);
            prefetchLast(next.notices);
        }
        const Senses& own = senses[index];
        if (!isPresent(world, own.id)) {
            if (Awareness& awareness = world.awareness(own.id); !awareness.contacts.empty()) {
                awareness.contacts.clear();
                world.agent(own.id).signals |= Signal::ContactsChanged;
            }
            return;
        }
        const Observer observer{scenario, world, own.id, own.phase, own.period};
        forgetContacts(observer, own.memory);
        if (!own.works) {
            return;
        }
        const bool fights = isBelligerent(own.side);
        const Force& enemy = forces[own.side == Side::Blue ? 1 : 0];
        listen(observer, fights ? enemy.shots : silence, blasts);
        if (own.side == Side::Civilian) {
            listen(observer, forces[0].shots, silence);
            listen(observer, forces[1].shots, silence);
        }
        const Sector regard = arcOfRegard(scenario, world, own.id);
        turnEyes(observer, regard);
        if (fights && (world.tick + own.phase) % own.period == 0) {
            takeLook(observer, regard, enemy.quarries, events[index / batch]);
            listenForSteps(observer, enemy.entities);
            forgetTheStalest(observer.awareness().contacts);
        }
    }

    ThreadPool& pool;
    std::optional<std::pair<std::uint64_t, Seed>> describedFor;
    std::vector<Senses> senses;
    std::array<Force, 2> forces;
    std::vector<ObjectId> civilians;
    Noises blasts;
    Noises silence;
    std::vector<std::vector<Event>> events; ///< Of each batch.
};

Perception::Perception(ThreadPool& pool) : caches_(std::make_unique<Caches>(pool)) {}

Perception::~Perception() = default;

void Perception::step(const Scenario& scenario, World& world, std::vector<Event>& events) {
    Caches& caches = *caches_;
    caches.describe(scenario, world);
    findThoseInCrowds(scenario, world, caches.civilians);
    for (Caches::Force& force : caches.forces) {
        force.quarries.gather(scenario, world, force.entities);
        force.shots.gatherShots(scenario, world, force.side);
    }
    caches.blasts.gatherBlasts(scenario, world);
    caches.pool.inBatches(caches.senses.size(), Caches::batch,
                          [&](std::size_t index) { caches.perceive(scenario, world, index); });
    for (std::vector<Event>& some : caches.events) {
        std::ranges::move(some, std::back_inserter(events));
        some.clear();
    }
}

bool learnOf(const Scenario& scenario, World& world, ObjectId entity, Contact contact) {
    std::vector<Contact>& contacts = world.awareness(entity).contacts;
    const auto place = std::ranges::lower_bound(contacts, contact.who, {}, &Contact::who);
    const bool isNew = place == contacts.end() || place->who != contact.who;
    const bool isStale =
        scenario.timeAt(world.tick - contact.knownAt) > scenario[entity].sensor.memory;
    if (isStale || !scenario.areEnemies(entity, contact.who) ||
        (!isNew && (place->inSight || place->knownAt >= contact.knownAt))) {
        return false;
    }
    contact.inSight = false;
    if (isNew) {
        contacts.insert(place, contact);
    } else {
        *place = contact;
    }
    forgetTheStalest(contacts);
    // News comes both before minds think and after.
    world.agent(entity).signals |= Signal::ContactsChanged;
    world.agent(entity).nextSignals |= Signal::ContactsChanged;
    return isNew;
}

Meters sightRangeOf(const Sensor& sensor, const Visibility& visibility) {
    const Meters range = sensor.range * (sensor.nightVision ? 1 : visibility.light);
    return visibility.fog > 0 ? std::min(range, visibility.fog) : range;
}

bool smokeHides(const Scenario& scenario, const World& world, Vec3 from, Vec3 to) {
    constexpr Meters fewSteps = 5;
    const Vec2 line(to - from);
    const double lengthSquared = glm::dot(line, line);
    return lengthSquared > fewSteps * fewSteps &&
           std::ranges::any_of(world.combat.smokes, [&](const Smoke& smoke) {
               const double share = glm::dot(smoke.center - Vec2(from), line) / lengthSquared;
               const Vec3 nearest = from + (to - from) * std::clamp(share, 0.0, 1.0);
               return glm::distance(Vec2(nearest), smoke.center) < smoke.radius &&
                      nearest.z < scenario.ground->heightAt(smoke.center) + smoke.radius;
           });
}

const Contact* foremostContact(const Awareness& awareness) {
    const auto found = std::ranges::max_element(awareness.contacts, {}, [&](const Contact& each) {
        return std::tuple(each.inSight, each.knownAt,
                          -glm::distance(awareness.lookedFrom, each.position));
    });
    return found != awareness.contacts.end() ? &*found : nullptr;
}

} // namespace sandtable
