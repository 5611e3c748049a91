#pragma once

#include "core/json.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sandtable {

/// The name under which the user drives an entity.
inline constexpr std::string_view playerName = "player";

/// One thing that a pilot says to one entity.
struct Directive {
    enum class Kind : std::uint8_t {
        Take,     ///< Its behaviors stop, and will start over.
        HandBack, ///< The pilot's orders are cancelled.
        Order,    ///< In place of the order with the same id. With no task it only cancels that.
        Explain,
    };

    Kind kind = Kind::Order;
    std::string entity;
    std::string id{};
    std::string task{};
    Json args{};          ///< Literals, and never expressions.
    std::string reason{}; ///< For the debugger.

    bool operator==(const Directive&) const = default;
};

/// The command for all that one pilot says before one tick.
class Drive {
public:
    Drive(std::string pilot, std::vector<Directive> directives)
        : pilot_(std::move(pilot)),
          directives_(std::make_shared<const std::vector<Directive>>(std::move(directives))) {}

    [[nodiscard]] const std::string& pilot() const { return pilot_; }
    [[nodiscard]] const std::vector<Directive>& directives() const { return *directives_; }

    bool operator==(const Drive& other) const {
        return pilot_ == other.pilot_ && directives() == other.directives();
    }

private:
    std::string pilot_;
    /// Shared, since there may be hundreds, and every frame copies a run's commands.
    std::shared_ptr<const std::vector<Directive>> directives_;
};

/// "order A11 to MoveTo".
std::string describe(const Directive& directive);
Json toJson(const Directive& directive);
std::optional<Directive> directiveFromJson(const Json& json);

} // namespace sandtable
