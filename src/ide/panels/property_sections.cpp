#include "ide/panels/property_sections.h"

#include <algorithm>
#include <array>
#include <vector>

namespace sandtable::ide {

std::span<const std::string_view> propertySections() {
    static constexpr std::array<std::string_view, 15> titles{
        "Properties",   "Command",       "Weapons",    "Movement",   "Sight",
        "Construction", "Accuracy",      "Effect",     "Ammunition", "Blast and smoke",
        "Toughness",    "Human factors", "Population", "3D model",   "Notes"};
    return titles;
}

std::string_view sectionOf(std::string_view property, ObjectKind kind) {
    using Names = std::vector<std::string_view>;
    static const std::vector<std::pair<std::string_view, Names>> claims{
        {"Command", {"parent", "echelon", "commander", "second", "starts_empty", "nets"}},
        {"Weapons", {"weapons", "rules_of_engagement", "crew"}},
        {"Movement",
         {"walk_speed", "run_speed", "seats", "key", "carrier", "turning_radius", "off_road_speed",
          "needs_driver", "altitude", "turn_rate", "climb_rate"}},
        {"Sight",
         {"sight_range", "field_of_view", "field_of_regard", "sensing_period", "most_candidates",
          "detection_delay", "contact_memory", "night_vision", "steps_heard_within"}},
        {"Construction",
         {"thin", "enterable", "floors", "rooms", "doors", "window_spacing", "roof_access"}},
        {"Accuracy",
         {"hit_chance", "aim_time", "crouching_factor", "prone_factor", "hidden_factor",
          "scatter"}},
        {"Effect",
         {"damage", "vehicle_factor", "suppression", "suppression_radius", "heard_within"}},
        {"Ammunition", {"magazine", "rounds", "reload_time"}},
        {"Blast and smoke", {"full_damage_radius", "blast_radius", "smoke_radius", "smoke_lasts"}},
        {"Toughness",
         {"health", "recovery_time", "wounded_below", "wounded_pace", "passenger_damage"}},
        {"Human factors", {"profile", "attributes"}},
        {"Population", {"count", "scatter_in"}},
        {"3D model", {"model", "model_scale", "model_turn"}},
        {"Notes", {"color", "tags", "comment"}}};
    const auto claim = std::ranges::find_if(
        claims, [&](const auto& entry) { return std::ranges::count(entry.second, property) > 0; });
    // An item moves only by being carried, which needs no section.
    const bool alone = kind == ObjectKind::Item && property == "carrier";
    return claim == claims.end() || alone ? propertySections().front() : claim->first;
}

} // namespace sandtable::ide
