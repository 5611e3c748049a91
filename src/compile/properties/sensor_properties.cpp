#include "compile/object_properties.h"

namespace sandtable {

std::vector<ObjectProperty> sensorProperties() {
    using enum ObjectKind;
    const std::vector seers{Person, Vehicle, Aircraft};
    const Sensor usual;
    return {
        {.name = "stance",
         .type = PropertyType::Choice,
         .help = "How it holds itself at the start. The lower, the harder to see and to hit.",
         .initial = "standing",
         .kinds = {Person},
         .choices = choicesFrom(stanceNames()),
         .store = [](Object& it,
                     const Json& is) { it.stance = chosenFrom<Stance>(stanceNames(), is); }},
        {.name = "sight_range",
         .help = "How far it sees a standing person on a clear day. With 0 it is blind and deaf.",
         .initial = 600,
         .kinds = seers,
         .range = {0, 25'000, "m"},
         .store = [](Object& it, const Json& is) { it.sensor.range = is.number(); }},
        {.name = "field_of_view",
         .help = "The arc that it sees at once, around the way it looks.",
         .initial = usual.fieldOfView,
         .kinds = seers,
         .range = {1, 360, "°"},
         .store = [](Object& it, const Json& is) { it.sensor.fieldOfView = is.number(); }},
        {.name = "field_of_regard",
         .help = "The arc that it sweeps with its field of view. With 0 it looks straight ahead.",
         .initial = usual.fieldOfRegard,
         .kinds = seers,
         .range = {0, 360, "°"},
         .store = [](Object& it, const Json& is) { it.sensor.fieldOfRegard = is.number(); }},
        {.name = "sensing_period",
         .help = "The time from one look to the next.",
         .initial = usual.period,
         .kinds = seers,
         .range = {0.001, 60, "s"},
         .store = [](Object& it, const Json& is) { it.sensor.period = is.number(); }},
        {.name = "most_candidates",
         .help = "How many enemies it can keep in sight, and how many more one look tries.",
         .initial = usual.mostCandidates,
         .kinds = seers,
         .range = {.least = 1, .most = 1000, .whole = true},
         .store = [](Object& it,
                     const Json& is) { it.sensor.mostCandidates = static_cast<int>(is.number()); }},
        {.name = "detection_delay",
         .help = "How long an enemy must be in view to be detected.",
         .initial = usual.detectionDelay,
         .kinds = seers,
         .range = {0, 600, "s"},
         .store = [](Object& it, const Json& is) { it.sensor.detectionDelay = is.number(); }},
        {.name = "contact_memory",
         .help = "How long it remembers an enemy after it last knew where that was.",
         .initial = usual.memory,
         .kinds = seers,
         .range = {0, 86'400, "s"},
         .store = [](Object& it, const Json& is) { it.sensor.memory = is.number(); }},
        {.name = "night_vision",
         .type = PropertyType::Flag,
         .help = "Whether it sees as far in the dark as by day.",
         .initial = usual.nightVision,
         .kinds = seers,
         .store = [](Object& it, const Json& is) { it.sensor.nightVision = is.boolean(); }},
        {.name = "steps_heard_within",
         .help = "How near it hears an enemy walk, through walls too. A run carries twice as far, "
                 "and a crawl less than half.",
         .initial = usual.stepsHeardWithin,
         .kinds = seers,
         .range = {0, 1000, "m"},
         .store = [](Object& it, const Json& is) { it.sensor.stepsHeardWithin = is.number(); }},
    };
}

std::span<const ObjectProperty> visibilitySettings() {
    const Visibility usual;
    const Range share{0, 1};
    static const std::vector<ObjectProperty> table{
        {.name = "light",
         .help = "The share of its range that an eye keeps: 1 by day, about 0.1 at night.",
         .initial = usual.light,
         .range = share},
        {.name = "fog",
         .help = "Nothing is seen farther away than this. With 0 the air is clear.",
         .initial = usual.fog,
         .range = {0, 25'000, "m"}},
        {.name = "crouching",
         .help = "The share of the range at which someone who crouches is seen.",
         .initial = usual.stanceShares[1],
         .range = share},
        {.name = "prone",
         .help = "The share of the range at which someone who lies prone is seen.",
         .initial = usual.stanceShares[2],
         .range = share},
        {.name = "hidden",
         .help = "The share of the range at which someone who hides is seen. With 0 he never is, "
                 "and cannot fire.",
         .initial = usual.stanceShares[3],
         .range = share},
        {.name = "crowd",
         .help = "The share of the range at which someone is picked out of a crowd of civilians.",
         .initial = usual.crowdShare,
         .range = share},
    };
    return table;
}

} // namespace sandtable
