#include "tasks/movement/seating.h"

#include "world/riding.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

namespace sandtable {
namespace {

/// The units that an object is in, from the highest down.
std::vector<ObjectId> unitsAbove(const World& world, ObjectId object) {
    std::vector<ObjectId> units;
    for (ObjectId unit = world.body(object).unit; unit; unit = world.body(unit).unit) {
        units.insert(units.begin(), unit);
    }
    return units;
}

class Seating {
public:
    Seating(const Scenario& scenario, const World& world, std::span<const ObjectId> people,
            std::span<const ObjectId> vehicles)
        : scenario_(scenario), world_(world), people_(people), seats_(people.size()) {
        for (const ObjectId vehicle : vehicles) {
            rides_.push_back({vehicle, freeSeatsIn(scenario, world, vehicle),
                              passengersOf(scenario, world, vehicle)});
        }
        for (const ObjectId person : people) {
            units_.push_back(unitsAbove(world, person));
        }
    }

    std::vector<ObjectId> share() {
        int room = 0;
        // The deepest units come first.
        std::map<std::pair<int, ObjectId>, std::vector<Ride*>> byOwner;
        std::vector<Ride*> all;
        for (Ride& ride : rides_) {
            room += ride.free;
            all.push_back(&ride);
            const int depth = static_cast<int>(unitsAbove(world_, ride.vehicle).size());
            byOwner[{-depth, world_.body(ride.vehicle).unit}].push_back(&ride);
        }
        Party everyone(std::min(people_.size(), static_cast<std::size_t>(room)));
        std::iota(everyone.begin(), everyone.end(), 0);
        for (const auto& [owner, rides] : byOwner) {
            Party own = everyone;
            std::erase_if(own, [this, unit = owner.second](std::size_t person) {
                return std::ranges::count(units_[person], unit) == 0;
            });
            if (own.size() < everyone.size()) {
                seat(std::move(own), rides);
            }
        }
        seat(std::move(everyone), all);
        std::ranges::for_each(rides_, [this](Ride& ride) { findCrewFor(ride); });
        return seats_;
    }

private:
    /// People who ride together if they can, by their places in the list.
    using Party = std::vector<std::size_t>;

    struct Ride {
        ObjectId vehicle;
        int free = 0;
        std::vector<ObjectId> riders; ///< Those aboard, and then those given a seat.
    };

    /// By the highest subunits that they differ in. It stays whole if there are none.
    [[nodiscard]] std::vector<Party> bySubunit(const Party& party) const {
        for (std::size_t depth = 0;; ++depth) {
            std::map<ObjectId, Party> parts;
            for (const std::size_t person : party) {
                const std::vector<ObjectId>& units = units_[person];
                parts[depth < units.size() ? units[depth] : ObjectId{}].push_back(person);
            }
            if (parts.size() > 1 || !parts.begin()->first) {
                std::vector<Party> parties;
                parties.reserve(parts.size());
                for (auto& [unit, part] : parts) {
                    parties.push_back(std::move(part));
                }
                return parties;
            }
        }
    }

    /// Of those with room: one with comrades or else nobody in it, then the roomiest and nearest.
    [[nodiscard]] Ride* bestFor(const Party& party, std::span<Ride* const> rides) const {
        const auto size = static_cast<int>(party.size());
        const ObjectId first = people_[party.front()];
        return std::ranges::min(rides, {}, [&](const Ride* ride) {
            const bool comrades = std::ranges::any_of(ride->riders, [&](ObjectId rider) {
                return world_.body(rider).unit == world_.body(first).unit;
            });
            return std::tuple(
                std::max(0, size - ride->free), !comrades, !ride->riders.empty(), -ride->free,
                glm::distance(world_.body(first).position, world_.body(ride->vehicle).position));
        });
    }

    void seat(Party everyone, std::span<Ride* const> rides) {
        std::erase_if(everyone, [this](std::size_t person) { return bool(seats_[person]); });
        std::vector<Party> waiting{std::move(everyone)};
        while (!waiting.empty()) {
            const auto largest = std::ranges::max_element(waiting, {}, &Party::size);
            Party party = std::move(*largest);
            waiting.erase(largest);
            Ride* ride = party.empty() ? nullptr : bestFor(party, rides);
            if (ride == nullptr || ride->free == 0) {
                continue;
            }
            const auto room = static_cast<std::size_t>(ride->free);
            const auto empty = static_cast<std::size_t>(std::ranges::count_if(
                rides, [](const Ride* each) { return each->riders.empty(); }));
            if (const std::vector<Party> parts = bySubunit(party);
                parts.size() > 1 && (party.size() > room || empty > waiting.size() + 1)) {
                waiting.insert(waiting.end(), parts.begin(), parts.end());
                continue;
            }
            if (party.size() > room) {
                waiting.emplace_back(party.begin() + ride->free, party.end());
                party.resize(room);
            }
            std::ranges::for_each(party, [&](std::size_t person) { give(person, *ride); });
        }
    }

    void give(std::size_t person, Ride& ride) {
        seats_[person] = ride.vehicle;
        ride.riders.push_back(people_[person]);
        --ride.free;
    }

    [[nodiscard]] std::size_t crewOf(const Ride& ride) const {
        const Object& vehicle = scenario_[ride.vehicle];
        return static_cast<std::size_t>(
            std::max(vehicle.needsDriver ? 1 : 0, vehicle.weapons.empty() ? 0 : vehicle.crew));
    }

    /// A vehicle that lacks a driver or gunners takes the last people that others can spare.
    void findCrewFor(Ride& ride) {
        for (std::size_t person = people_.size(); person-- > 0;) {
            if (ride.riders.size() >= crewOf(ride) || ride.free == 0) {
                return;
            }
            const auto other = std::ranges::find(rides_, seats_[person], &Ride::vehicle);
            if (other != rides_.end() && other->riders.size() > crewOf(*other)) {
                std::erase(other->riders, people_[person]);
                ++other->free;
                give(person, ride);
            }
        }
    }

    const Scenario& scenario_;
    const World& world_;
    std::span<const ObjectId> people_;
    std::vector<std::vector<ObjectId>> units_; ///< Of each person.
    std::vector<ObjectId> seats_;
    std::vector<Ride> rides_;
};

} // namespace

std::vector<ObjectId> shareOutSeats(const Scenario& scenario, const World& world,
                                    std::span<const ObjectId> people,
                                    std::span<const ObjectId> vehicles) {
    return Seating(scenario, world, people, vehicles).share();
}

} // namespace sandtable
