#include "compile/event_functions.h"

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

/// In the order of the enumeration.
constexpr std::array<std::string_view, 7> eventFunctionNames{
    "happened", "count", "just", "ago", "started", "succeeded", "failed"};

constexpr int mostEventFilters = 2;

std::vector<Signature::Parameter> eventParameters(bool withWho, int filters) {
    std::vector<Signature::Parameter> parameters{{"event_name", {TypeKind::Text}}};
    if (withWho) {
        parameters.push_back({"who", {TypeKind::Group}});
    }
    for (int filter = 0; filter < filters; ++filter) {
        parameters.insert(parameters.end(), {{"key", {TypeKind::Text}}, {"value", {}}});
    }
    return parameters;
}

std::vector<std::string> ownKeysOf(EventKind kind) {
    switch (kind) {
    case EventKind::ActionFinished:
    case EventKind::BehaviorFinished: return {"result", "reason"};
    case EventKind::ActionSuspended: return {"by"};
    case EventKind::Log:
    case EventKind::Command: return {"message"};
    case EventKind::MessageSent: return {"message", "to", "net"};
    case EventKind::BehaviorStarted: return {"by", "from"};
    case EventKind::BehaviorStopped:
    case EventKind::NodeFault: return {"reason"};
    case EventKind::Replan: return {"trigger"};
    case EventKind::Detected: return {"target", "range"};
    case EventKind::ContactLost: return {"target"};
    case EventKind::Shot: return {"weapon", "target", "range", "hit"};
    case EventKind::Damaged: return {"by", "weapon", "damage", "health"};
    case EventKind::Death: return {"by", "weapon"};
    case EventKind::Detonation: return {"weapon"};
    case EventKind::FireMission:
        return {"stage", "mission", "observer", "firer", "weapon", "reason"};
    case EventKind::MessageReceived: return {"message", "from", "net"};
    case EventKind::MessageLost: return {"message", "from", "net", "reason"};
    case EventKind::Mounted: return {"vehicle"};
    case EventKind::Dismounted: return {"vehicle", "reason"};
    case EventKind::TookCommand:
    case EventKind::Reassigned: return {"unit", "from", "by"};
    case EventKind::LineCrossed: return {"line"};
    case EventKind::AreaEntered:
    case EventKind::AreaLeft:
    case EventKind::ObjectiveTaken: return {"area"};
    case EventKind::Raised: return {"name", "to"};
    case EventKind::Cue: return {"name", "result", "message"};
    case EventKind::UnitVariableSet: return {"unit", "variable", "value"};
    case EventKind::CopingChanged: return {"coping", "stress"};
    default: return {};
    }
}

} // namespace

std::vector<Signature> signaturesForExpectations(const Catalog& catalog) {
    std::vector<Signature> all(catalog.signatures().begin(), catalog.signatures().end());
    for (std::size_t index = 0; index < eventFunctionNames.size(); ++index) {
        const auto function = static_cast<EventFunction>(index);
        const bool isNumber = function == EventFunction::Count || function == EventFunction::Ago;
        const auto add = [&](std::vector<Signature::Parameter> parameters) {
            all.push_back({.name = std::string(eventFunctionNames.at(index)),
                           .parameters = std::move(parameters),
                           .result = {isNumber ? TypeKind::Number : TypeKind::Bool}});
        };
        if (function >= EventFunction::Started) {
            add({{"who", {TypeKind::Group}}, {"node", {TypeKind::Text}}});
            continue;
        }
        for (int filters = 0; filters <= mostEventFilters; ++filters) {
            add(eventParameters(false, filters));
            add(eventParameters(true, filters));
        }
    }
    return all;
}

std::optional<EventQuestion> eventQuestionIn(const Term& term, const Catalog& catalog) {
    if (term.op != Op::Builtin || term.index < catalog.signatures().size()) {
        return std::nullopt;
    }
    const std::vector<Term>& operands = term.operands;
    EventQuestion question{static_cast<EventFunction>(
        std::ranges::find(eventFunctionNames, term.name) - eventFunctionNames.begin())};
    if (question.isAboutNode()) {
        question.who = &operands.front();
        question.name = &operands.back();
        return question;
    }
    const bool withWho = operands.size() % 2 == 0;
    question.name = &operands.front();
    question.who = withWho ? &operands[1] : nullptr;
    for (std::size_t key = withWho ? 2 : 1; key < operands.size(); key += 2) {
        question.filters.push_back({&operands[key], &operands[key + 1]});
    }
    return question;
}

std::optional<std::string> fixedTextOf(const Term& term) {
    return term.known && term.known->isText() ? std::optional(term.known->text().string())
                                              : std::nullopt;
}

std::span<const std::string> eventKindNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all(static_cast<std::size_t>(EventKind::Surrendered) + 1);
        for (std::size_t kind = 0; kind < all.size(); ++kind) {
            all[kind] = toString(static_cast<EventKind>(kind));
        }
        return all;
    }();
    return names;
}

std::optional<EventKind> findEventKind(std::string_view name) {
    const std::span<const std::string> names = eventKindNames();
    const auto found = std::ranges::find(names, name);
    return found != names.end() ? std::optional(static_cast<EventKind>(found - names.begin()))
                                : std::nullopt;
}

std::vector<std::string> detailKeysOf(EventKind kind) {
    std::vector<std::string> keys = ownKeysOf(kind);
    keys.insert(keys.end(), {"side", "node", "task", "behavior"});
    return keys;
}

} // namespace sandtable
