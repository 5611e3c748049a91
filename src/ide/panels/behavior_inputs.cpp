#include "ide/panels/behavior_inputs.h"

#include "ide/look/text.h"
#include "ide/panels/suggestions.h"

#include <QRegularExpression>
#include <algorithm>

namespace sandtable::ide {
namespace {

/// The likeliest first.
std::vector<ObjectKind> kindsThatServeAs(TypeKind type) {
    using enum ObjectKind;
    switch (type) {
    case TypeKind::Position:
    case TypeKind::Place: return {Waypoint, Area, Building};
    case TypeKind::Route: return {Route, Road, PhaseLine};
    case TypeKind::Area: return {Area};
    case TypeKind::Unit: return {Unit};
    case TypeKind::Group: return {Unit, Person, Vehicle};
    case TypeKind::Entity: return {Person, Vehicle, Aircraft, Ied, Building, Item};
    default: return {};
    }
}

QStringList wordsOfName(const std::string& name) {
    static const QRegularExpression gaps(R"([\s_/#-]+)");
    return toQString(name).toLower().split(gaps, Qt::SkipEmptyParts);
}

/// With the object's name, and less so with its kind and tags.
int likenessOf(const QStringList& words, const Object& object) {
    const QStringList ofName = wordsOfName(object.name);
    QStringList ofTags;
    for (const std::string& tag : object.tags) {
        ofTags += wordsOfName(tag);
    }
    int likeness = 0;
    for (const QString& word : words) {
        likeness += (ofName.contains(word) ? 2 : 0) + (ofTags.contains(word) ? 1 : 0);
    }
    return likeness;
}

ObjectId likeliestFor(const Variable& input, const Scenario& scenario, ObjectId receiver,
                      const std::set<ObjectId>& taken) {
    const QStringList words = wordsOfName(input.name);
    const bool meansEnemy = std::ranges::any_of(std::array{"enemy", "target", "threat"},
                                                [&](auto word) { return words.contains(word); });
    const std::vector<ObjectKind> kinds = kindsThatServeAs(typeOf(input).kind);
    const Vec2 origin = receiver ? scenario[receiver].position : Vec2{};

    ObjectId best;
    std::tuple<int, bool, bool, std::ptrdiff_t, Meters> bestRank;
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const ObjectId id(index);
        const Object& object = scenario[id];
        const auto kind = std::ranges::find(kinds, object.kind);
        if (id == receiver || kind == kinds.end()) {
            continue;
        }
        const bool isEnemy =
            receiver ? scenario.areEnemies(receiver, id) : object.side == Side::Red;
        const std::tuple rank(-likenessOf(words, object), isEnemy != meansEnemy, taken.contains(id),
                              kind - kinds.begin(), glm::distance(origin, object.position));
        if (!best || rank < bestRank) {
            best = id;
            bestRank = rank;
        }
    }
    return best;
}

} // namespace

std::optional<std::vector<Variable>>
inputsOfBehavior(Session& session, const std::string& reference, const Path& holder) {
    std::optional<std::vector<Variable>> inputs = variablesOfFile(session, reference, holder);
    if (inputs) {
        std::erase_if(*inputs, [](const Variable& variable) { return !variable.input; });
    }
    return inputs;
}

Json withBehaviorFile(Session& session, Json behavior, const std::string& reference,
                      const Path& holder) {
    behavior.set("file", reference);
    const auto inputs = inputsOfBehavior(session, reference, holder);
    if (Json* args = behavior.find("args"); args != nullptr && inputs) {
        std::erase_if(args->editMembers(), [&](const Json::Member& given) {
            return std::ranges::count(*inputs, given.key, &Variable::name) == 0;
        });
        if (args->members().empty()) {
            behavior.erase("args");
        }
    }
    return behavior;
}

Json likelyArguments(const Scenario& scenario, const std::string& receiver,
                     std::span<const Variable> inputs) {
    Json arguments;
    std::set<ObjectId> taken;
    for (const Variable& input : inputs) {
        const ObjectId id = input.initial.isNull()
                                ? likeliestFor(input, scenario, scenario.find(receiver), taken)
                                : ObjectId();
        if (!id) {
            continue;
        }
        taken.insert(id);
        const Json name = scenario[id].name;
        if (typeOf(input).list) {
            arguments.set(input.name, Json::Array{name});
        } else {
            arguments.set(input.name, name);
        }
    }
    return arguments;
}

Json withLikelyArguments(Session& session, Json behavior, const std::string& receiver) {
    const auto inputs = inputsOfBehavior(session, behavior["file"].string(), session.run().scene());
    if (!inputs || session.frame() == nullptr) {
        return behavior;
    }
    Json args = likelyArguments(*session.frame()->scenario, receiver, *inputs);
    for (const Json::Member& given : behavior["args"].members()) {
        args.set(given.key, given.value);
    }
    if (!args.isNull()) {
        behavior.set("args", args);
    }
    return behavior;
}

} // namespace sandtable::ide
