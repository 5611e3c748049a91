#pragma once

#include "interop/dis/type_table.h"
#include "sim/frame.h"

#include <deque>
#include <map>

namespace sandtable::dis {

struct Voice {
    int version = 7;
    int exercise = 1;
    int site = 1;
    int application = 1;
    std::optional<LatLon> center{}; ///< In place of the scene's.
};

/// For each object, the marking that DIS knows it by: at most 11 characters, and no two alike.
/// Empty for one that is not sent.
std::vector<std::string> markingsOf(const Scenario& scenario);

/// Says a run as PDUs. An entity's state goes out when a listener's dead reckoning would be off,
/// when its looks change, and every five seconds.
class Emitter {
public:
    Emitter(const Voice& voice, TypeTable table) : voice_(voice), table_(std::move(table)) {}

    /// Call it with each tick in turn.
    std::vector<Pdu> pdusOf(const Frame& frame);

private:
    struct Said {
        Seconds time = 0;
        Vec3 position{};
        Vec3 velocity{};
        Degrees heading = 0;
        std::uint32_t looks = 0;
    };

    [[nodiscard]] EntityId idOf(ObjectId object) const;
    [[nodiscard]] Round roundOf(const Frame& frame, ObjectId firer, WeaponId weapon);
    void addState(const Frame& frame, ObjectId id);
    void addRounds(const Frame& frame);
    void say(const Frame& frame, decltype(Pdu::body) body);

    Voice voice_;
    TypeTable table_;
    Georeference earth_;
    std::vector<std::string> markings_;
    std::vector<std::optional<Said>> said_;
    std::vector<Vec3> before_;
    /// The events of the rounds in the air, oldest first, by who fired which weapon.
    std::map<std::pair<ObjectId, WeaponId>, std::deque<EntityId>> inFlight_;
    std::uint16_t lastEvent_ = 0;
    std::vector<Pdu> pdus_;
};

} // namespace sandtable::dis
