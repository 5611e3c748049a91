#include "debug/why/inquest.h"

#include "world/event_phrases.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {

Inquest::Inquest(Recall& recall, const Replay& replay, ObjectId entity)
    : recall_(recall),
      setup_(replay.setup()),
      events_(replay.history().branch.events),
      world_(replay.world()),
      entity_(entity) {
    for (const Behavior& behavior : agent().behaviors) {
        outlines_.emplace(behavior.program, recall.outlineOf(behavior.program));
    }
}

const Event* Inquest::lastEvent(Tick from, Tick to, const EventFilterTest& test) const {
    for (std::size_t i = events_.countThrough(to); i > 0 && events_[i - 1].tick >= from; --i) {
        if (test(events_[i - 1])) {
            return &events_[i - 1];
        }
    }
    return nullptr;
}

const Event* Inquest::lastEventOf(const Thinker& thinker, EventKind kind, Tick from,
                                  Tick to) const {
    return lastEvent(from, to, [&](const Event& event) {
        return event.kind == kind && event.entity == thinker.entity &&
               event.label.behavior == thinker.behavior;
    });
}

Statement Inquest::say(Occasion occasion, std::string text) const {
    const Thought& thought = *occasion.thought;
    return {std::move(text),
            {thought.tick, scenario()[thought.runner].name, thought.thinker.behavior.string(),
             occasion.node().address},
            occasion.answer()};
}

Statement Inquest::say(const Event& event, std::string text) const {
    return {std::move(text),
            {event.tick, event.entity ? scenario()[event.entity].name : "",
             event.label.behavior.string(), event.label.address.string()}};
}

Statement Inquest::sayEvidence(Occasion occasion, const Evidence& evidence,
                               const std::string& question) const {
    Statement statement =
        say(occasion, fmt::format("{}? {}{}", question, evidence.succeeded ? "Yes" : "No",
                                  endWith(evidence.facts)));
    statement.answer = evidence.succeeded ? Status::Success : Status::Failure;
    statement.details = sourceOfNews(*occasion.thought, evidence);
    if (occasion.node().address != occasion.node().key) {
        statement.about.address = evidence.call->label.address.string();
    }
    return statement;
}

Statements Inquest::sourceOfNews(const Thought& thought, const Evidence& evidence) const {
    if (!evidence.succeeded || evidence.news.empty()) {
        return {};
    }
    const std::string_view news = evidence.news.view();
    const bool isMessage = evidence.call->type->readsMessages();
    const Json listener = scenario()[thought.runner].name;
    const std::string byCue = isMessage ? sentPhrase(news) : raisedPhrase(news);
    const Event* source = lastEvent(0, thought.tick, [&](const Event& event) {
        if (event.kind == EventKind::Cue) {
            return event.details["message"].string().find(byCue) != std::string::npos;
        }
        return event.kind == (isMessage ? EventKind::MessageSent : EventKind::Raised) &&
               event.entity && event.tick < thought.tick &&
               event.details[isMessage ? "message" : "name"].string() == news &&
               std::ranges::count(event.details["to"].items(), listener) > 0;
    });
    if (source == nullptr) {
        return {};
    }
    const std::string sender =
        source->entity ? scenario()[source->entity].name
                       : fmt::format("The director's cue “{}”", source->details["name"].string());
    return {
        say(*source, fmt::format("{} last {} “{}”.", sender, isMessage ? "sent" : "raised", news))};
}

std::string endWith(const std::string& facts) {
    return facts.empty() ? "." : fmt::format(": {}.", facts);
}

std::string_view verbFor(Status answer) {
    if (answer == Status::Running) {
        return "is running";
    }
    return answer == Status::Success ? "succeeded" : "failed";
}

void append(Statements& statements, Statements more) {
    std::ranges::move(more, std::back_inserter(statements));
}

} // namespace sandtable
