#include "tasks/builtins/declaring.h"
#include "world/human_factors.h"

namespace sandtable::builtins {
namespace {

/// Someone with no profile is calm and vigilant.
const Human& humanIn(const Viewpoint& view, Arguments arguments) {
    static const Human untroubled{.coping = Coping::Vigilance};
    const Human* human = findHuman(view.world.humans, idOf(arguments[0]));
    return human != nullptr ? *human : untroubled;
}

Outcome readOptionsWeighed(const Viewpoint& view, Arguments it) {
    const auto& profile = view.scenario[idOf(it[0])].profile;
    const auto band = static_cast<std::size_t>(humanIn(view, it).coping);
    return Value(static_cast<double>(profile ? profile->coping.at(band).options : maxOptions));
}

} // namespace

std::vector<Builtin> ofHumans() {
    return {
        inBehaviors(function(
            "attribute", {{"attribute", text}}, number,
            "The level, from 0 to 1, of an attribute in this person's profile.", anyTick,
            [](const Viewpoint& view, Arguments it) {
                return attributeOf(view.scenario, view.world, view.self, it[0].text().view());
            })),
        function("attribute", {{"who", entity}, {"attribute", text}}, number,
                 "The same for someone else.", anyTick,
                 [](const Viewpoint& view, Arguments it) {
                     return attributeOf(view.scenario, view.world, idOf(it[0]),
                                        it[1].text().view());
                 }),
        property(entity, "profile", text, "The name of its profile, or empty text.", never,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     const auto& profile = view.scenario[idOf(it[0])].profile;
                     return Value(Text(profile ? profile->name : ""));
                 }),
        property(entity, "stress", number, "From 0 to 1; 0 with no profile.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(humanIn(view, it).stress);
                 }),
        property(entity, "coping", text,
                 "adherence, change, vigilance, avoidance or panic; vigilance with no profile.",
                 anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(
                         Text(copingNames()[static_cast<std::size_t>(humanIn(view, it).coping)]));
                 }),
        property(entity, "options_weighed", number,
                 "How many options that way of coping leaves it to weigh.", anyTick,
                 readOptionsWeighed),
        property(entity, "surrendered", boolean, "Whether it has surrendered.", anyTick,
                 [](const Viewpoint& view, Arguments it) -> Outcome {
                     return Value(view.world.fighter(idOf(it[0])).surrendered);
                 }),
    };
}

} // namespace sandtable::builtins
