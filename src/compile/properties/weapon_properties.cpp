#include "compile/arsenal.h"

namespace sandtable {
namespace {

constexpr Range weaponReach{0, 50'000, "m"};
constexpr Range weaponPause{0, 3600, "s"};
constexpr Range weaponRadius{0, 1000, "m"};
constexpr Range weaponShare{0, 1};

std::span<const std::string> deliveryNames() {
    static const std::vector<std::string> names{"direct", "thrown", "indirect", "placed"};
    return names;
}

ObjectProperty weaponFigure(const char* name, const char* help, double initial, Range range) {
    return {.name = name,
            .help = help,
            .initial = initial,
            .kinds = {ObjectKind::Weapon},
            .range = range};
}

/// How a round gets there.
std::vector<ObjectProperty> deliveryProperties() {
    return {
        {.name = "delivery",
         .type = PropertyType::Choice,
         .help = "Whether it is aimed, thrown, called for, or laid as a charge.",
         .initial = "direct",
         .kinds = {ObjectKind::Weapon},
         .choices = choicesFrom(deliveryNames())},
        {.name = "range",
         .help = "How far a weapon or a radio reaches.",
         .initial = 500,
         .kinds = {ObjectKind::Weapon, ObjectKind::Net},
         .range = weaponReach,
         .store = [](Object& it, const Json& is) { it.net.range = is.number(); }},
        weaponFigure("least_range", "It is not used on anything nearer.", 0, weaponReach),
        {.name = "delay",
         .help = "From a throw or a call for fire to the first burst, or from sending a message to "
                 "its arrival.",
         .initial = 0,
         .kinds = {ObjectKind::Weapon, ObjectKind::Net},
         .range = weaponPause,
         .store = [](Object& it, const Json& is) { it.net.delay = is.number(); }},
        weaponFigure("rate", "Rounds a minute, and at most one a tick.", 30, {0.01, 6000}),
        weaponFigure("aim_time", "From choosing a target to the first round of direct fire.", 1,
                     weaponPause),
        weaponFigure("magazine", "The rounds that it fires before it must be reloaded.", 1,
                     {.least = 1, .most = 100'000, .whole = true}),
        weaponFigure("rounds", "All that its bearer starts with, the first magazine included.", 1,
                     {.least = 0, .most = 1'000'000, .whole = true}),
        weaponFigure("reload_time", "How long a new magazine takes.", 0, weaponPause),
        weaponFigure("flight_time", "How long a thrown or indirect round is in the air.", 0,
                     weaponPause),
        weaponFigure("scatter", "How far from its mark a thrown or indirect round may land.", 0,
                     weaponRadius),
    };
}

/// What a round does there.
std::vector<ObjectProperty> effectProperties() {
    return {
        {.name = "hit_chance",
         .type = PropertyType::Curve,
         .help =
             "Up to 32 of [range, chance], by rising range: how likely an aimed round is to hit "
             "someone who stands still in the open.",
         .initial = Json::Array{Json::Array{0, 0.8}, Json::Array{500, 0.05}},
         .kinds = {ObjectKind::Weapon}},
        weaponFigure("crouching_factor",
                     "The share of that chance, or of a blast's damage, for someone crouching.",
                     0.7, weaponShare),
        weaponFigure("prone_factor", "The same against someone prone.", 0.35, weaponShare),
        weaponFigure("hidden_factor", "The same against someone hidden.", 0.25, weaponShare),
        weaponFigure("moving_target_factor", "The same against a target that moves.", 0.7,
                     weaponShare),
        weaponFigure("on_the_move_factor", "The same when the shooter moves.", 0.4, weaponShare),
        weaponFigure("suppressed_factor", "The same when the shooter is fully suppressed.", 0.2,
                     weaponShare),
        weaponFigure("wounded_factor", "The same when the shooter is wounded.", 0.7, weaponShare),
        weaponFigure("damage", "The health that a hit takes, or a blast at its center.", 0,
                     {0, 100'000}),
        weaponFigure("vehicle_factor", "A vehicle or aircraft takes the damage times this.", 0,
                     {0, 100}),
        weaponFigure("suppression", "What a near miss adds to someone's suppression.", 0,
                     weaponShare),
        weaponFigure("suppression_radius", "How close a round or a burst is a near miss.", 3,
                     {0, 100, "m"}),
        weaponFigure("heard_within", "How far its shot or blast is heard.", 500, weaponReach),
        weaponFigure("full_damage_radius", "A blast does its full damage this far.", 0,
                     weaponRadius),
        weaponFigure("blast_radius",
                     "Where a blast's damage has fallen to none. With 0 it does not "
                     "explode.",
                     0, weaponRadius),
        weaponFigure("smoke_radius", "How far its smoke spreads.", 0, weaponRadius),
        weaponFigure("smoke_lasts", "How long its smoke stays.", 0, weaponPause),
    };
}

} // namespace

std::vector<ObjectProperty> weaponProperties() {
    std::vector<ObjectProperty> all = deliveryProperties();
    std::ranges::copy(effectProperties(), std::back_inserter(all));
    return all;
}

Weapon weaponFromDraft(const ObjectDraft& draft) {
    constexpr Seconds minute = 60;
    const auto number = [&draft](std::string_view property) { return draft[property].number(); };
    std::vector<Vec2> hitChance;
    std::ranges::transform(
        draft["hit_chance"].items(), std::back_inserter(hitChance),
        [](const Json& step) { return Vec2{step.items()[0].number(), step.items()[1].number()}; });
    return {.name = draft.name,
            .delivery = chosenFrom<Delivery>(deliveryNames(), draft["delivery"]),
            .range = number("range"),
            .leastRange = number("least_range"),
            .interval = minute / number("rate"),
            .aimTime = number("aim_time"),
            .hitChance = std::move(hitChance),
            .stanceFactors = {1, number("crouching_factor"), number("prone_factor"),
                              number("hidden_factor")},
            .onTheMoveFactor = number("on_the_move_factor"),
            .movingTargetFactor = number("moving_target_factor"),
            .suppressedFactor = number("suppressed_factor"),
            .woundedFactor = number("wounded_factor"),
            .damage = number("damage"),
            .vehicleFactor = number("vehicle_factor"),
            .suppression = number("suppression"),
            .suppressionRadius = number("suppression_radius"),
            .magazine = static_cast<int>(number("magazine")),
            .rounds = static_cast<int>(number("rounds")),
            .reloadTime = number("reload_time"),
            .heardWithin = number("heard_within"),
            .delay = number("delay"),
            .flightTime = number("flight_time"),
            .scatter = number("scatter"),
            .fullDamageRadius = number("full_damage_radius"),
            .blastRadius = number("blast_radius"),
            .smokeRadius = number("smoke_radius"),
            .smokeLasts = number("smoke_lasts")};
}

} // namespace sandtable
