// Who gave a behavior, and who gave him his.

#include "debug/why/inquest.h"
#include "world/event_phrases.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

constexpr std::size_t mostLinks = 8;

struct Gift {
    ObjectId to; ///< An entity or a unit.
    Text behavior;
    ObjectId by;
    Tick at = 0;
};

bool givesBehavior(const Call* call, const Programs& programs, const Text& behavior) {
    return call != nullptr && std::ranges::any_of(call->arguments, [&](const Argument& argument) {
               return argument.program && programs[argument.program].name == behavior;
           });
}

/// The giver's visit to the node that gave it.
std::optional<Occasion> occasionOfGift(Inquest& inquest, const Gift& gift) {
    for (const Thought& thought : inquest.recall().thoughtsAt(gift.by, gift.at)) {
        for (std::size_t i = thought.runner == gift.by ? thought.visits.size() : 0; i > 0; --i) {
            const Occasion at{&thought, i - 1};
            if (at.visit().fresh && at.answer() != Status::Failure &&
                givesBehavior(at.node().call, *inquest.setup().programs, gift.behavior)) {
                return at;
            }
        }
    }
    return std::nullopt;
}

Statement sayGiftOfScene(const Inquest& inquest, const Gift& gift) {
    const std::string account = gavePhrase(gift.behavior.view());
    const std::string what = account + inquest.scenario()[gift.to].name;
    const Event* cue = inquest.lastEvent(gift.at, gift.at, [&account](const Event& event) {
        return event.kind == EventKind::Cue &&
               event.details["message"].string().find(account) != std::string::npos;
    });
    if (cue == nullptr) {
        return {fmt::format("The scene {}.", what)};
    }
    return inquest.say(
        *cue, fmt::format("The director's cue “{}” {}.", cue->details["name"].string(), what));
}

} // namespace

Statements orderChainOf(Inquest& inquest, const Behavior& behavior) {
    Statements chain;
    const Event* start = inquest.lastEventOf(
        inquest.thinkerOf(behavior), EventKind::BehaviorStarted, behavior.givenAt, inquest.tick());
    if (start != nullptr && start->details["from"].isString()) {
        chain.push_back(inquest.say(*start, fmt::format("{} took over {} from {}.", inquest.name(),
                                                        behavior.name.view(),
                                                        start->details["from"].string())));
    }
    Gift gift{behavior.unit ? behavior.unit : inquest.entity(), behavior.name, behavior.givenBy,
              behavior.givenAt};
    while (gift.by && chain.size() < mostLinks) {
        const std::string& giver = inquest.scenario()[gift.by].name;
        const std::string gave = fmt::format("{} gave {} to {}", giver, gift.behavior.view(),
                                             inquest.scenario()[gift.to].name);
        const std::optional<Occasion> giving = occasionOfGift(inquest, gift);
        if (!giving) {
            chain.push_back({gave + '.', {gift.at, giver}});
            return chain;
        }
        const Thought& thought = *giving->thought;
        chain.push_back(
            inquest.say(*giving, fmt::format("{}, by {} in {}.", gave, giving->node().title(),
                                             thought.thinker.behavior.view())));
        chain.back().answer = Status::Idle;
        gift = {thought.thinker.unit ? thought.thinker.unit : gift.by, thought.thinker.behavior,
                thought.givenBy, thought.givenAt};
    }
    if (!gift.by) {
        chain.push_back(sayGiftOfScene(inquest, gift));
    }
    return chain;
}

} // namespace sandtable
