#pragma once

#include "compile/setup.h"
#include "world/event.h"

/// The tables that a run's logs consist of: what has a row in each, and what the columns hold.
namespace sandtable {

/// What a row tells of: an entity at the end of a tick, and in most tables an event of that tick.
struct LogEntry {
    const Scenario& scenario;
    const World& world;
    ObjectId entity;
    const Event* event = nullptr;
};

struct LogColumn {
    std::string header;
    std::function<Json(const LogEntry&)> read;
};

struct Logger {
    std::string file;
    std::vector<EventKind> kinds;
    std::vector<LogColumn> columns;
};

/// First the state of entities, which takes no events. Last the behaviors, which takes every kind
/// that no other does.
const std::vector<Logger>& loggers();

} // namespace sandtable
