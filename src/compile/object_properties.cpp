#include "compile/object_properties.h"

#include <algorithm>

namespace sandtable {

// Each is defined in the file of that name, under properties/.
std::vector<ObjectProperty> buildingProperties();
std::vector<ObjectProperty> commandProperties();
std::vector<ObjectProperty> vehicleProperties();
std::vector<ObjectProperty> sensorProperties();
std::vector<ObjectProperty> fighterProperties();
std::vector<ObjectProperty> humanProperties();
std::vector<ObjectProperty> weaponProperties();
std::vector<ObjectProperty> supportProperties();
std::vector<ObjectProperty> populationProperties();
std::vector<ObjectProperty> lookProperties();

namespace {

/// What an object is, and where.
std::vector<ObjectProperty> physicalProperties() {
    using enum ObjectKind;
    using Is = PropertyType;
    const std::vector movers{Person, Vehicle, Aircraft};
    const std::vector standing{Person, Vehicle, Item, Building, Waypoint, Wall, Aircraft, Ied};
    const Range speed{0.1, 100, "m/s"};
    return {
        {.name = "kind",
         .type = Is::Choice,
         .help = "What it is to the simulation. Its prefab usually says.",
         .choices = choicesFrom(objectKindNames())},
        {.name = "active",
         .type = Is::Flag,
         .help =
             "Whether it takes part. A building that is switched off blocks nothing, and a unit "
             "takes all that is in it along.",
         .initial = true},
        {.name = "side",
         .type = Is::Choice,
         .help = "Whose it is. A unit with none takes its commander's.",
         .initial = "neutral",
         .choices = choicesFrom(sideNames())},
        {.name = "position",
         .type = Is::Position,
         .help = "East and north of the terrain's center.",
         .initial = Json::Array{0, 0},
         .kinds = standing,
         .range = {.unit = "m"}},
        {.name = "heading",
         .help = "The way it faces, clockwise from north.",
         .initial = 0,
         .kinds = standing,
         .range = {-360, 360, "°"}},
        {.name = "size",
         .type = Is::Size,
         .help = "Across its heading, along it, and up.",
         .initial = Json::Array{1, 1, 1},
         .kinds = {Person, Vehicle, Item, Building, Wall, Aircraft, Ied},
         .range = {0.01, 1000, "m"}},
        {.name = "points",
         .type = Is::Points,
         .help = "The line of a road or route, or the corners of an area.",
         .kinds = {Road, Route, Area, PhaseLine},
         .range = {.unit = "m"},
         .targets = {Waypoint}},
        {.name = "width",
         .help = "From edge to edge.",
         .initial = 6,
         .kinds = {Road},
         .range = {0.1, 100, "m"}},
        {.name = "water",
         .type = Is::Choice,
         .help =
             "Whether it is water. Nobody can enter deep water, but all see and fire across it.",
         .initial = "none",
         .kinds = {Area},
         .choices = choicesFrom(waterNames()),
         .store = [](Object& it,
                     const Json& is) { it.water = chosenFrom<Water>(waterNames(), is); }},
        {.name = "health",
         .help = "At zero it is dead or destroyed.",
         .initial = 100,
         .kinds = movers,
         .range = {0, 100'000}},
        {.name = "walk_speed",
         .help = "Its usual pace. A vehicle cruises at this speed.",
         .initial = 1.4,
         .kinds = movers,
         .range = speed},
        {.name = "run_speed",
         .help = "Its fastest pace.",
         .initial = 3.5,
         .kinds = movers,
         .range = speed},
        {.name = "seats",
         .help = "How many can ride, the driver included.",
         .initial = 4,
         .kinds = {Vehicle},
         .range = {.least = 1, .most = 1000, .whole = true}},
    };
}

/// How it relates to other objects, and what it does.
std::vector<ObjectProperty> roleProperties() {
    using enum ObjectKind;
    using Is = PropertyType;
    const std::vector actors{Person, Vehicle, Aircraft, Unit};
    return {
        {.name = "key",
         .type = Is::Link,
         .help = "The item that the driver must carry, if any.",
         .kinds = {Vehicle},
         .targets = {Item}},
        {.name = "carrier",
         .type = Is::Link,
         .help = "Who holds this item at the start, or the vehicle that this person sits in.",
         .kinds = {Person, Item},
         .targets = {Person, Vehicle}},
        {.name = "parent",
         .type = Is::Link,
         .help = "The unit that it is a direct member of.",
         .kinds = actors,
         .targets = {Unit}},
        {.name = "echelon",
         .type = Is::Choice,
         .help = "The unit's level.",
         .initial = "squad",
         .kinds = {Unit},
         .choices = choicesFrom(echelonNames())},
        {.name = "commander",
         .type = Is::Link,
         .help = "A person in the unit, at any depth. If none is named, the first by name.",
         .kinds = {Unit},
         .targets = {Person}},
        {.name = "second",
         .type = Is::Link,
         .help = "The person who takes over from the commander.",
         .kinds = {Unit},
         .targets = {Person}},
        {.name = "color", .type = Is::Color, .help = "As #rrggbb, in place of the usual color."},
        {.name = "tags",
         .type = Is::Tags,
         .help = "Words to count or find it by, besides its kind and prefabs."},
        {.name = "comment", .type = Is::Text, .help = "A note for whoever reads the scene."},
        {.name = "behaviors",
         .type = Is::Behaviors,
         .help = "The trees, state networks or HTNs that it starts with. A unit's run on its "
                 "commander.",
         .kinds = actors},
    };
}

} // namespace

bool ObjectProperty::appliesTo(ObjectKind kind) const {
    return kinds.empty() || std::ranges::count(kinds, kind) > 0;
}

std::span<const ObjectProperty> objectProperties() {
    static const std::vector<ObjectProperty> table = [] {
        std::vector<ObjectProperty> all;
        for (const auto group : {
                 physicalProperties,
                 vehicleProperties,
                 roleProperties,
                 commandProperties,
                 buildingProperties,
                 sensorProperties,
                 fighterProperties,
                 humanProperties,
                 weaponProperties,
                 supportProperties,
                 populationProperties,
                 lookProperties,
             }) {
            std::ranges::copy(group(), std::back_inserter(all));
        }
        return all;
    }();
    return table;
}

std::span<const ObjectProperty> clockSettings() {
    static const std::vector<ObjectProperty> table{
        {.name = "tick",
         .help = "The simulated time that one step takes.",
         .initial = Scenario().tickLength,
         .range = {0.001, 1, "s"}},
        {.name = "duration",
         .help = "The longest that a run lasts.",
         .initial = Scenario().duration,
         .range = {0, 604'800, "s"}},
    };
    return table;
}

std::span<const ObjectProperty> terrainSettings() {
    const GroundPlan usual;
    static const std::vector<ObjectProperty> table{
        {.name = "size",
         .type = PropertyType::Extent,
         .help = "West to east, and south to north.",
         .initial = Json::Array{usual.size.x, usual.size.y},
         .range = {GroundPlan::smallestSize, GroundPlan::largestSize, "m"}},
        {.name = "relief",
         .help = "From the lowest hollow to the highest hill. Zero is flat.",
         .initial = usual.relief,
         .range = {0, GroundPlan::largestRelief, "m"}},
        {.name = "hill_spacing",
         .help = "About how far apart the hills are.",
         .initial = usual.hillSpacing,
         .range = {GroundPlan::smallestHillSpacing, GroundPlan::largestSize, "m"}},
        {.name = "seed",
         .help = "Picks the hills. It has nothing to do with a run's seed.",
         .initial = static_cast<double>(usual.seed),
         .range = {.least = 0, .most = 4'294'967'295, .whole = true}},
        {.name = "rearrangement",
         .help = "Each number but 0 gives other hills, and other places for the empty buildings "
                 "that are not tagged \"fixed\".",
         .initial = 0,
         .range = {.least = 0, .most = 1'000'000, .whole = true}},
        {.name = "center",
         .type = PropertyType::Text,
         .help = "Where on earth it lies, as latitude and longitude or in MGRS. Places can then be "
                 "typed that way."},
        {.name = "credit",
         .type = PropertyType::Text,
         .help = "Whose data it was made from. The view and its pictures show this.",
         .initial = ""},
    };
    return table;
}

const ObjectProperty& behaviorPriority() {
    static const ObjectProperty priority{
        .name = "priority",
        .help = "Its orders suspend those of behaviors with a lower priority.",
        .initial = 0,
        .range = {.least = -maxPriority, .most = maxPriority, .whole = true}};
    return priority;
}

const ObjectProperty* findProperty(std::span<const ObjectProperty> table, std::string_view name) {
    const auto found = std::ranges::find(table, name, &ObjectProperty::name);
    return found == table.end() ? nullptr : &*found;
}

std::vector<std::string> namesOf(std::span<const ObjectProperty> table) {
    std::vector<std::string> names;
    names.reserve(table.size());
    for (const ObjectProperty& property : table) {
        names.push_back(property.name);
    }
    return names;
}

std::optional<ObjectKind> parseObjectKind(std::string_view name) {
    const std::span<const std::string> names = objectKindNames();
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        return std::nullopt;
    }
    return static_cast<ObjectKind>(found - names.begin());
}

const std::string& nameOf(ObjectKind kind) {
    return objectKindNames()[static_cast<std::size_t>(kind)];
}

} // namespace sandtable
