#pragma once

#include "world/agent.h"
#include "world/awareness.h"
#include "world/scenario.h"

/// What units share, what is on the air, and how far the scene's script has got.
namespace sandtable {

/// A message on its way to one listener.
struct Transmission {
    ObjectId to;
    ObjectId net;
    Tick arrivesAt = 0;
    Message message; ///< Its `expiresAt` counts from its arrival.
    /// If there are any, it is a report: they become the listener's, and the inbox gets nothing.
    std::vector<Contact> contacts;

    void visit(auto& field) const {
        field("to", to);
        field("net", net);
        field("arrivesAt", arrivesAt);
        field("message", message);
        field("contacts", contacts);
    }
};

struct UnitVariable {
    ObjectId unit;
    Text name;
    Value value;
    Tick writtenAt = 0;
    ObjectId writtenBy;

    void visit(auto& field) const {
        field("unit", unit);
        field("name", name);
        field("value", value);
        field("writtenAt", writtenAt);
        field("writtenBy", writtenBy);
    }
};

/// That an entity is inside an area, or has crossed a phase line.
struct Presence {
    ObjectId measure;
    ObjectId entity;

    auto operator<=>(const Presence&) const = default;
    void visit(auto& field) const {
        field("measure", measure);
        field("entity", entity);
    }
};

/// The side that last stood alone on an objective.
struct Holding {
    ObjectId objective;
    Side side = Side::Neutral;

    void visit(auto& field) const {
        field("objective", objective);
        field("side", side);
    }
};

/// A unit as it stands.
struct Roster {
    std::vector<ObjectId> members; ///< Those whose `Body::unit` it is, in order of name.
    ObjectId commander;            ///< As of the last time that command was passed on.

    void visit(auto& field) const {
        field("members", members);
        field("commander", commander);
    }
};

/// How far one of the director's cues has got.
struct CueProgress {
    Text name;
    int count = 0; ///< How often it has come.
    std::optional<Tick> triggeredAt;
    std::optional<Tick> dueAt;
    bool held = false; ///< Whether its condition held when it was last asked.

    void visit(auto& field) const {
        field("name", name);
        field("count", count);
        field("triggeredAt", triggeredAt);
        field("dueAt", dueAt);
        field("held", held);
    }
};

struct CommandState {
    std::vector<Roster> rosters;     ///< Indexed by ObjectId, and empty for all but units.
    std::vector<ObjectId> committed; ///< Reserves that have been switched on, in order of name.
    std::vector<Transmission> transmissions;
    std::vector<UnitVariable> unitVariables;
    std::vector<Presence> presences; ///< Sorted.
    std::vector<Holding> holdings;
    /// Where each entity was when control measures last looked, by ObjectId, if it was in action.
    /// Empty in a scene that has none.
    std::vector<std::optional<Vec2>> plots;
    std::vector<CueProgress> cues; ///< In the director's order.

    void visit(auto& field) const {
        field("rosters", rosters);
        field("committed", committed);
        field("transmissions", transmissions);
        field("unitVariables", unitVariables);
        field("presences", presences);
        field("holdings", holdings);
        field("plots", plots);
        field("cues", cues);
    }
};

} // namespace sandtable
