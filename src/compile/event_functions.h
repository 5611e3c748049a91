#pragma once

#include "expr/term.h"
#include "tasks/catalog.h"
#include "world/event.h"

/// The functions with which an expectation looks at the events so far. They are not in the catalog,
/// because events are no part of the world: nothing that affects a run may read them.
namespace sandtable {

enum class EventFunction : std::uint8_t {
    Happened,
    Count,
    Just,
    Ago,
    Started,
    Succeeded,
    Failed,
};

/// The catalog's signatures, and after them those of the event functions.
std::vector<Signature> signaturesForExpectations(const Catalog& catalog);

/// A call of an event function, taken apart. It points into the term.
struct EventQuestion {
    struct Filter {
        const Term* key = nullptr;
        const Term* value = nullptr;
    };

    EventFunction function = EventFunction::Happened;
    const Term* name = nullptr; ///< Of the event, or of the node.
    const Term* who = nullptr;  ///< Null for anyone.
    std::vector<Filter> filters;

    [[nodiscard]] bool isAboutNode() const { return function >= EventFunction::Started; }
};

/// Nothing if the term is something else.
std::optional<EventQuestion> eventQuestionIn(const Term& term, const Catalog& catalog);

/// The term's text, if it is the same in every run; otherwise nothing.
std::optional<std::string> fixedTextOf(const Term& term);

/// As logs spell them, in the order of the enumeration.
std::span<const std::string> eventKindNames();
std::optional<EventKind> findEventKind(std::string_view name);

/// What a filter can ask of such an event.
std::vector<std::string> detailKeysOf(EventKind kind);

} // namespace sandtable
