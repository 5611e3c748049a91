#pragma once

#include "debug/why/outline.h"
#include "debug/why/score_card.h"

namespace sandtable {

/// One behavior of one entity. A unit's is the same under each of its commanders.
struct Thinker {
    ObjectId entity;
    ObjectId unit;
    Text behavior;

    bool operator==(const Thinker&) const = default;
};

/// A mind's stay at one node, or its halting of one.
struct Visit {
    std::uint32_t node = 0;
    std::uint32_t end = 0; ///< The first visit that is not nested in this one.
    Status answer = Status::Idle;
    bool fresh = false;
    bool halt = false;
    bool asked = false; ///< Whether it ran a condition, a query or an instant action.

    bool operator==(const Visit&) const = default;
};

/// What one call saw.
struct Evidence {
    const Call* call = nullptr;
    bool succeeded = false;
    std::string facts{}; ///< A clause, or empty.
    Text news{};         ///< The message or event that it asked about.
};

struct VisitNotes {
    std::vector<Evidence> calls;       ///< In a tree, always the node's own.
    std::string terms;                 ///< In an HTN, how those that are no calls answered.
    std::optional<ScoreCard> scores{}; ///< Of a choice's last decision in this visit.
};

/// One behavior's thinking on one tick.
struct Thought {
    Thinker thinker;
    std::shared_ptr<const Outline> outline;
    std::vector<Visit> visits; ///< In the order that they began.

    // Only in a thought that was traced closely.
    std::vector<VisitNotes> notes{}; ///< One for each visit.
    Tick tick = 0;
    ObjectId runner{};
    Vec2 position{};
    ObjectId givenBy{};
    Tick givenAt = 0;

    [[nodiscard]] bool goesLike(const Thought& other) const {
        return thinker == other.thinker && outline == other.outline && visits == other.visits;
    }
};

/// One visit in a closely traced thought.
struct Occasion {
    const Thought* thought = nullptr;
    std::size_t index = 0;

    [[nodiscard]] const Visit& visit() const { return thought->visits[index]; }
    [[nodiscard]] const VisitNotes& notes() const { return thought->notes[index]; }
    [[nodiscard]] const Outline& outline() const { return *thought->outline; }
    [[nodiscard]] const OutlineNode& node() const { return outline()[visit().node]; }
    [[nodiscard]] Status answer() const { return visit().answer; }

    /// The visits directly inside it, halts aside.
    [[nodiscard]] std::vector<Occasion> inner() const {
        std::vector<Occasion> found;
        for (std::size_t i = index + 1; i < visit().end; i = thought->visits[i].end) {
            if (!thought->visits[i].halt) {
                found.push_back({thought, i});
            }
        }
        return found;
    }
};

} // namespace sandtable
