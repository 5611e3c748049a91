#pragma once

#include "core/units.h"
#include "expr/expression.h"

#include <array>
#include <optional>

namespace sandtable {

/// How someone decides under stress, by rising stress. The names are those of Janis and Mann.
enum class Coping : std::uint8_t { Adherence, Change, Vigilance, Avoidance, Panic };

std::span<const std::string> copingNames();

/// As many options as a selector can have.
inline constexpr int maxOptions = 32;

/// What a kind of person is like, and how that changes. Every level is from 0 to 1.
///
/// Its expressions see the attributes by their places here, and after them the `circumstances`.
struct HumanProfile {
    /// What an attribute is to the model. The last three say how much something matters.
    enum class Role : std::uint8_t { Trait, Reservoir, Goal, Standard, Preference };

    struct Reaction {
        Text event;
        Expression change;
    };

    struct Attribute {
        Text name;
        Role role = Role::Trait;
        std::string help{};
        double start = 0;
        double spread = 0; ///< Each person starts up to this far from there, either way.
        double weight = 1; ///< What a full reservoir adds to the stress.
        std::optional<Expression> level{}; ///< If set, it is always this.
        std::optional<Expression> rate{};  ///< In a second.
        std::vector<Reaction> reactions{};
    };

    struct Band {
        double from = 0; ///< The least stress.
        int options = maxOptions;
    };

    std::string name;
    std::string file;
    std::vector<Attribute> attributes;
    std::optional<Expression> speed;
    std::optional<Expression> aim;
    /// By Coping.
    std::array<Band, 5> coping{{{0, 1}, {0.1, 2}, {0.25, maxOptions}, {0.6, 2}, {0.85, 1}}};

    [[nodiscard]] std::optional<std::size_t> find(std::string_view attribute) const;
};

/// What a profile's expressions can read besides its attributes.
inline constexpr std::array<std::string_view, 5> circumstances{"exertion", "suppression", "wounds",
                                                               "enemies_seen", "stress"};

} // namespace sandtable
