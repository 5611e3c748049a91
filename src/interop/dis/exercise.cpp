#include "interop/dis/exercise.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sandtable::dis {
namespace {

/// A sender that does not know a place yet gives the center of the earth.
bool isNearTheSurface(Vec3 location) {
    constexpr Meters least = 6'300'000;
    constexpr Meters most = 50'000'000;
    return glm::length(location) > least && glm::length(location) < most;
}

template <class Body>
void putInOrder(std::vector<Timed<Body>>& list, Seconds start) {
    std::ranges::stable_sort(list, {}, &Timed<Body>::time);
    for (Timed<Body>& each : list) {
        each.time -= start;
    }
}

} // namespace

std::size_t Exercise::stateCount() const {
    std::size_t count = 0;
    for (const auto& [id, states] : entities) {
        count += states.size();
    }
    return count;
}

Decoding Listener::hear(std::string_view& bytes, std::optional<Seconds> time) {
    Decoding outcome = bytes.empty() ? Decoding::Foreign : Decoding::Whole;
    bool hasPdu = false;
    for (Pdu pdu;
         !bytes.empty() && !isFull_ && (outcome = decode(bytes, pdu)) == Decoding::Whole;) {
        hasPdu = hasHeardDis_ = true;
        // Other types often come from a tool with a clock of its own.
        const bool isStamped = !time || hearing_.byStamps;
        Seconds when = time.value_or(0);
        const bool isOfAnother = pdu.exercise != hearing_.exercise.value_or(pdu.exercise);
        if (!isOfAnother && (!isStamped || pdu.body.index() != 0)) {
            when = isStamped ? timeOfStamp(pdu.pastTheHour) : when;
            span_ = span_ ? Vec2{std::min(span_->x, when), std::max(span_->y, when)} : Vec2{when};
        }
        keep(std::move(pdu), when);
    }
    exercise_.datagrams += hasPdu || outcome != Decoding::Foreign ? 1 : 0;
    return hasPdu && outcome == Decoding::Foreign ? Decoding::Malformed : outcome;
}

void Listener::noteFlaw(Decoding flaw, int line) {
    if (flaw != Decoding::Whole) {
        ++flaws_.try_emplace(flaw, Flaws{0, line}).first->second.count;
    }
}

/// A stamp starts over each hour, so it is taken to be the nearest to the last.
Seconds Listener::timeOfStamp(Seconds pastTheHour) {
    constexpr Seconds hour = 3600;
    const Seconds last = lastStamp_.value_or(pastTheHour);
    return lastStamp_.emplace(last + std::remainder(pastTheHour - last, hour));
}

void Listener::keep(Pdu pdu, Seconds time) {
    auto* state = std::get_if<EntityState>(&pdu.body);
    const Round* round = std::get_if<Fire>(&pdu.body);
    round = round != nullptr ? round : std::get_if<Detonation>(&pdu.body);
    if (state == nullptr && round == nullptr) {
        ++exercise_.skipped[pdu.version < 6 ? fmt::format("of version {}", pdu.version)
                                            : nameOfPduType(pdu.type)];
        return;
    }
    if (pdu.exercise != hearing_.exercise.emplace(hearing_.exercise.value_or(pdu.exercise))) {
        ++exercise_.skipped[fmt::format("of exercise {}", pdu.exercise)];
        return;
    }
    if (!isNearTheSurface(state != nullptr ? state->location : round->location)) {
        ++exercise_.skipped["with no place on earth"];
        return;
    }
    if (!isKeeping_) {
        if (state != nullptr) {
            exercise_.entities.try_emplace(state->id);
        }
    } else if (state != nullptr) {
        exercise_.entities[state->id].push_back({time, std::move(*state)});
    } else if (const auto* fire = std::get_if<Fire>(&pdu.body)) {
        exercise_.fires.push_back({time, *fire});
    } else {
        exercise_.detonations.push_back({time, std::get<Detonation>(pdu.body)});
    }
    isFull_ = ++kept_ >= maxKeptPdus || exercise_.entities.size() > maxEntities;
}

bool Listener::checkDuration() {
    if (duration() <= longestExercise) {
        return true;
    }
    diagnostics_.error({source_},
                       fmt::format("it spans {:.0f} s or more, and the limit is {}",
                                   std::ceil(duration()), longestExercise),
                       "a time in it may be damaged");
    return false;
}

std::optional<Exercise> Listener::finish() {
    const Vec2 span = span_.value_or(Vec2{});
    exercise_.duration = duration();
    if (!hasHeardDis_) {
        diagnostics_.error({source_}, flaws_.contains(Decoding::CutShort) ? "it has no whole PDU"
                                                                          : "it has no DIS in it");
        return std::nullopt;
    }
    if (!checkDuration()) {
        return std::nullopt;
    }
    for (const auto& [flaw, tally] : flaws_) {
        const char* what = flaw == Decoding::CutShort
                               ? "cut off"
                               : (flaw == Decoding::Malformed ? "malformed" : "not DIS");
        diagnostics_.warning(
            {source_, {tally.firstLine, tally.firstLine > 0 ? 1 : 0}},
            fmt::format("{} datagram{} {}", tally.count, tally.count == 1 ? " is" : "s are", what),
            flaw == Decoding::Foreign ? "" : "the PDUs that are whole are kept");
    }
    for (auto& [id, states] : exercise_.entities) {
        putInOrder(states, span.x);
    }
    putInOrder(exercise_.fires, span.x);
    putInOrder(exercise_.detonations, span.x);
    return std::move(exercise_);
}

} // namespace sandtable::dis
