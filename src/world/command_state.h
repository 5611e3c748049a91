#pragma once

#include "world/agent.h"

/// What units share, what is on the air, and how far the scene's script has got.
namespace sandtable {

/// A message on its way to one listener.
struct Transmission {
    ObjectId to;
    ObjectId net;
    Tick arrivesAt = 0;
    Message message;

    void visit(auto& field) const {
        field("to", to);
        field("net", net);
        field("arrivesAt", arrivesAt);
        field("message", message);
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

/// That an entity is inside an area, or beyond a phase line.
struct Presence {
    ObjectId measure;
    ObjectId entity;

    auto operator<=>(const Presence&) const = default;
    void visit(auto& field) const {
        field("measure", measure);
        field("entity", entity);
    }
};

struct CommandState {
    std::vector<Transmission> transmissions;
    std::vector<UnitVariable> unitVariables;
    std::vector<Presence> presences;
    std::vector<Tick> cuedAt; ///< For each of the director's cues, when it last came; or -1.

    void visit(auto& field) const {
        field("transmissions", transmissions);
        field("unitVariables", unitVariables);
        field("presences", presences);
        field("cuedAt", cuedAt);
    }
};

} // namespace sandtable
