#include "interop/dis/pdu.h"

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <map>

namespace sandtable::dis {
namespace {

constexpr std::size_t headerLength = 12;
constexpr double stampsInASecond = 2'147'483'648.0 / 3600;

/// Both directions go through one description of each PDU, in which a field that we do not use is
/// `fixed`: written so, and passed over when read.
class Wire {
public:
    Wire() = default;
    explicit Wire(std::string_view read) : rest_(read), isReading_(true) {}

    template <class Whole>
    void whole(Whole& value) {
        using Bytes = std::array<char, sizeof(Whole)>;
        if (isReading_) {
            Bytes bytes{};
            if (const std::string_view taken = take(bytes.size()); isSound) {
                std::copy_n(taken.begin(), bytes.size(), bytes.begin());
            }
            value = boost::endian::big_to_native(std::bit_cast<Whole>(bytes));
        } else {
            const auto bytes = std::bit_cast<Bytes>(boost::endian::native_to_big(value));
            written.append(bytes.data(), bytes.size());
        }
    }

    void fixed(std::size_t size, std::uint8_t last = 0) {
        if (isReading_) {
            take(size);
        } else {
            written.append(size - 1, '\0');
            whole(last);
        }
    }

    template <class Real, class Bits>
    void real(double& value) {
        constexpr double farBeyondTheMoon = 1e10;
        auto bits = std::bit_cast<Bits>(static_cast<Real>(value));
        whole(bits);
        value = std::bit_cast<Real>(bits);
        isSound = isSound && (!isReading_ || std::abs(value) < farBeyondTheMoon);
    }

    void single(double& value) { real<float, std::uint32_t>(value); }

    void singles(Vec3& vector) {
        for (const int axis : {0, 1, 2}) {
            single(vector[axis]);
        }
    }

    void location(Vec3& vector) {
        for (const int axis : {0, 1, 2}) {
            real<double, std::uint64_t>(vector[axis]);
        }
    }

    void id(EntityId& id) {
        whole(id.site);
        whole(id.application);
        whole(id.entity);
    }

    void type(EntityType& type) {
        for (std::size_t field = 0; field < type.size(); ++field) {
            if (constexpr std::size_t country = 2; field == country) {
                whole(type.at(field));
            } else {
                auto code = static_cast<std::uint8_t>(type.at(field));
                whole(code);
                type.at(field) = code;
            }
        }
    }

    /// Of the character sets, only ASCII is text.
    void marking(std::string& text) {
        std::uint8_t characterSet = 1;
        whole(characterSet);
        std::array<char, markingLength> letters{};
        text.copy(letters.data(), letters.size());
        for (char& letter : letters) {
            auto code = static_cast<std::uint8_t>(letter);
            whole(code);
            letter = static_cast<char>(code == 0 || (code >= ' ' && code <= '~') ? code : '?');
        }
        text.assign(letters.begin(),
                    characterSet > 1 ? letters.begin() : std::ranges::find(letters, '\0'));
        text.resize(text.find_last_not_of(' ') + 1);
    }

    std::string written;
    bool isSound = true;

private:
    /// Nothing once the bytes have run out.
    std::string_view take(std::size_t size) {
        isSound = isSound && rest_.size() >= size;
        const std::string_view taken = rest_.substr(0, isSound ? size : 0);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
    bool isReading_ = false;
};

void describe(Wire& /*wire*/, std::monostate& /*nothing*/) {}

void describe(Wire& wire, EntityState& state) {
    wire.id(state.id);
    wire.whole(state.force);
    wire.fixed(1); // How many variable parameters follow.
    wire.type(state.type);
    EntityType guise = state.type;
    wire.type(guise);
    wire.singles(state.velocity);
    wire.location(state.location);
    wire.singles(state.orientation);
    wire.whole(state.looks.bits);
    wire.whole(state.reckoning);
    wire.fixed(15);
    wire.singles(state.acceleration);
    wire.singles(state.spin);
    wire.marking(state.marking);
    wire.fixed(4); // Capabilities.
}

void describeParties(Wire& wire, Round& round) {
    wire.id(round.firer);
    wire.id(round.target);
    wire.fixed(6); // The munition, as an entity.
    wire.id(round.event);
}

void describeMunition(Wire& wire, Round& round) {
    wire.location(round.location);
    wire.type(round.munition);
    wire.whole(round.warhead);
    wire.fixed(2);    // Fuse.
    wire.fixed(2, 1); // Quantity.
    wire.fixed(2);    // Rate.
}

void describe(Wire& wire, Fire& fire) {
    describeParties(wire, fire);
    wire.fixed(4); // Fire mission.
    describeMunition(wire, fire);
    wire.singles(fire.velocity);
    wire.single(fire.range);
}

void describe(Wire& wire, Detonation& detonation) {
    describeParties(wire, detonation);
    wire.singles(detonation.velocity);
    describeMunition(wire, detonation);
    wire.fixed(12); // Where on its target.
    wire.whole(detonation.result);
    wire.fixed(3);
}

struct Header {
    std::uint8_t version = 0;
    std::uint8_t exercise = 0;
    std::uint8_t type = 0;
    std::uint8_t family = 0;
    std::uint32_t stamp = 0; ///< Its lowest bit says whether the clock is absolute.
    std::uint16_t length = 0;
};

void describe(Wire& wire, Header& header) {
    wire.whole(header.version);
    wire.whole(header.exercise);
    wire.whole(header.type);
    wire.whole(header.family);
    wire.whole(header.stamp);
    wire.whole(header.length);
    wire.fixed(2);
}

} // namespace

std::string toString(const EntityId& id) {
    return fmt::format("{}:{}:{}", id.site, id.application, id.entity);
}

std::string toString(const EntityType& type) {
    return fmt::format("{}", fmt::join(type, ":"));
}

std::optional<EntityType> parseEntityType(std::string_view text) {
    EntityType type{};
    const char* next = text.data();
    const char* const end = next + text.size();
    for (std::size_t field = 0; field < type.size(); ++field) {
        const auto [stop, error] = std::from_chars(next, end, type.at(field));
        if (error != std::errc() || (field != 2 && type.at(field) > 255) ||
            (stop != end && *stop != ':' && *stop != '.')) {
            break;
        }
        if (stop == end) {
            return type;
        }
        next = stop + 1;
    }
    return std::nullopt;
}

// As one function it loses the branches for writing, and is twice as fast.
[[gnu::flatten]] Decoding decode(std::string_view& bytes, Pdu& pdu) {
    Wire front(bytes);
    Header header;
    describe(front, header);
    constexpr int lastFamily = 13; // Those from 129 are experimental.
    if (header.version < 1 || header.version > 7 ||
        (header.family > lastFamily && header.family < 129)) {
        return Decoding::Foreign;
    }
    if (!front.isSound || header.length > bytes.size()) {
        return Decoding::CutShort;
    }
    if (header.length < headerLength) {
        return Decoding::Foreign;
    }
    pdu = {header.version, header.exercise, header.type, (header.stamp >> 1U) / stampsInASecond};
    switch (header.version >= 6 ? header.type : 0) {
    case 1: pdu.body = EntityState(); break;
    case 2: pdu.body = Fire(); break;
    case 3: pdu.body = Detonation(); break;
    default: break;
    }
    Wire wire(bytes.substr(headerLength, header.length - headerLength));
    std::visit([&wire](auto& body) { describe(wire, body); }, pdu.body);
    if (!wire.isSound) {
        return Decoding::Malformed;
    }
    // Zeros bring the next to a multiple of eight bytes, or fill a buffer.
    bytes.remove_prefix(std::min(bytes.find_first_not_of('\0', header.length), bytes.size()));
    return Decoding::Whole;
}

std::string encode(const Pdu& pdu) {
    auto body = pdu.body;
    Wire wire;
    std::visit([&wire](auto& fields) { describe(wire, fields); }, body);
    const auto type = static_cast<std::uint8_t>(body.index());
    Header header{pdu.version,
                  pdu.exercise,
                  type,
                  static_cast<std::uint8_t>(type == 1 ? 1 : 2),
                  static_cast<std::uint32_t>(std::fmod(pdu.pastTheHour, 3600) * stampsInASecond)
                      << 1U,
                  static_cast<std::uint16_t>(headerLength + wire.written.size())};
    Wire front;
    describe(front, header);
    return front.written + wire.written;
}

std::string nameOfPduType(int type) {
    static const std::map<int, const char*> names{{1, "Entity State"},
                                                  {2, "Fire"},
                                                  {3, "Detonation"},
                                                  {4, "Collision"},
                                                  {11, "Create Entity"},
                                                  {12, "Remove Entity"},
                                                  {13, "Start/Resume"},
                                                  {14, "Stop/Freeze"},
                                                  {15, "Acknowledge"},
                                                  {19, "Set Data"},
                                                  {20, "Data"},
                                                  {21, "Event Report"},
                                                  {22, "Comment"},
                                                  {23, "Electromagnetic Emission"},
                                                  {25, "Transmitter"},
                                                  {26, "Signal"},
                                                  {27, "Receiver"},
                                                  {28, "IFF"},
                                                  {33, "Aggregate State"},
                                                  {41, "Environmental Process"},
                                                  {67, "Entity State Update"}};
    const auto found = names.find(type);
    return found != names.end() ? found->second : fmt::format("type {}", type);
}

} // namespace sandtable::dis
