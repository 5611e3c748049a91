#include "compile/object_properties.h"

namespace sandtable {

std::vector<ObjectProperty> fighterProperties() {
    using enum ObjectKind;
    return {
        {.name = "weapons",
         .type = PropertyType::Tags,
         .help =
             "Up to 8 names, each of a weapon in the scene or else of a prefab. An IED's is its "
             "charge.",
         .kinds = {Person, Vehicle, Aircraft, Ied}},
        {.name = "rules_of_engagement",
         .type = PropertyType::Choice,
         .help = "Whom it fires at: nobody, only enemies who have opened fire, or any enemy.",
         .initial = "free",
         .kinds = {Person, Vehicle, Aircraft},
         .choices = choicesFrom(fireRulesNames()),
         .store = [](Object& it,
                     const Json& is) { it.rules = chosenFrom<FireRules>(fireRulesNames(), is); }},
        {.name = "recovery_time",
         .help = "How long full suppression takes to wear off. With 0 it is never suppressed.",
         .initial = 12,
         .kinds = {Person},
         .range = {0, 3600, "s"},
         .store = [](Object& it, const Json& is) { it.recoveryTime = is.number(); }},
        {.name = "wounded_below",
         .help = "The share of his first health under which a person counts as wounded.",
         .initial = 0.5,
         .kinds = {Person},
         .range = {0, 1},
         .store = [](Object& it, const Json& is) { it.woundedBelow = is.number(); }},
        {.name = "wounded_pace",
         .help = "The share of his speed that is left to him then.",
         .initial = 0.6,
         .kinds = {Person},
         .range = {0.05, 1},
         .store = [](Object& it, const Json& is) { it.woundedPace = is.number(); }},
        {.name = "crew",
         .help = "How many living passengers it needs to fire its weapons.",
         .initial = 1,
         .kinds = {Vehicle},
         .range = {.least = 0, .most = 1000, .whole = true},
         .store = [](Object& it, const Json& is) { it.crew = static_cast<int>(is.number()); }},
        {.name = "passenger_damage",
         .help = "When it is destroyed, each passenger loses from none to this much health, at "
                 "random.",
         .initial = 150,
         .kinds = {Vehicle},
         .range = {0, 100'000},
         .store = [](Object& it, const Json& is) { it.passengerDamage = is.number(); }},
    };
}

} // namespace sandtable
