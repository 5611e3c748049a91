#pragma once

#include "core/diagnostic.h"
#include "interop/dis/pdu.h"

#include <map>
#include <vector>

namespace sandtable::dis {

inline constexpr std::size_t maxKeptPdus = 3'000'000;
inline constexpr std::size_t maxEntities = 10'000;
inline constexpr Seconds longestExercise = 86'400;
/// Entities times ticks, which bounds the time that an import takes. The longest tick is a second.
inline constexpr double mostPoses = 100e6;

template <class Body>
struct Timed {
    Seconds time = 0;
    Body body;
};

/// What was heard of one exercise. Times count from the first PDU, and each list is in their order.
struct Exercise {
    std::map<EntityId, std::vector<Timed<EntityState>>> entities;
    std::vector<Timed<Fire>> fires;
    std::vector<Timed<Detonation>> detonations;
    Seconds duration = 0;

    std::size_t datagrams = 0;
    std::map<std::string, std::size_t> skipped; ///< PDUs, by what they are.

    [[nodiscard]] std::size_t stateCount() const;
};

struct Hearing {
    std::optional<int> exercise{}; ///< If none, that of the first Entity State, Fire or Detonation.
    std::optional<int> port{};     ///< In a capture, the only one that is DIS.
    bool byStamps = false;         ///< Go by the senders' clocks, and not by when PDUs arrived.

    bool operator==(const Hearing&) const = default;
};

/// Takes datagrams as they come, from a file or the network.
class Listener {
public:
    /// `source` names it in diagnostics.
    Listener(const Hearing& hearing, std::string source, Diagnostics& diagnostics)
        : hearing_(hearing), source_(std::move(source)), diagnostics_(diagnostics) {}

    /// Makes it keep no PDU, so that it finds out quickly whether it would be full.
    void countOnly() { isKeeping_ = false; }

    [[nodiscard]] bool isKeeping() const { return isKeeping_; }
    [[nodiscard]] const Hearing& hearing() const { return hearing_; }
    [[nodiscard]] const Exercise& heard() const { return exercise_; }
    /// Whether it has reached a limit, and hears no more.
    [[nodiscard]] bool isFull() const { return isFull_; }

    /// From the earliest time that it has heard to the latest.
    [[nodiscard]] Seconds duration() const { return span_ ? span_->y - span_->x : 0; }
    /// False, with an error, if what it has heard lasts too long for a recording.
    bool checkDuration();

    /// Keeps the PDUs as far as they are whole, and says what stopped it. `bytes` is then the rest.
    /// With no time, they go by their stamps.
    Decoding hear(std::string_view& bytes, std::optional<Seconds> time);
    /// Counts a datagram that could not be read to its end, for one warning about all such.
    void noteFlaw(Decoding flaw, int line = 0);

    /// Nothing, with an error, if there was no DIS or too much.
    std::optional<Exercise> finish();

private:
    struct Flaws {
        std::size_t count = 0;
        int firstLine = 0;
    };

    void keep(Pdu pdu, Seconds time);
    Seconds timeOfStamp(Seconds pastTheHour);

    Hearing hearing_;
    std::string source_;
    Diagnostics& diagnostics_;
    Exercise exercise_;
    std::optional<Vec2> span_; ///< The earliest time and the latest.
    std::optional<Seconds> lastStamp_;
    std::size_t kept_ = 0;
    bool isKeeping_ = true;
    bool hasHeardDis_ = false;
    bool isFull_ = false;
    std::map<Decoding, Flaws> flaws_;
};

} // namespace sandtable::dis
