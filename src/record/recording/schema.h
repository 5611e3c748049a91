#pragma once

#include <array>
#include <string_view>

/// The tables of a recording, which docs/recordings.md describes.
namespace sandtable {

/// SQLite's `user_version`. A release reads its own version and every earlier one.
inline constexpr int recordingVersion = 2;
/// What a recording is written as if it needs nothing later, so that older releases can open it.
inline constexpr int firstRecordingVersion = 1;
/// SQLite's `application_id`: "Sand".
inline constexpr int recordingMark = 0x53616E64;

/// `{tick}` stands for a column of ticks, and beside it one of seconds that takes no room.
inline constexpr std::array<std::string_view, 11> recordingTables{
    "run (scene TEXT, scene_file TEXT, project TEXT, library TEXT, variant TEXT, settings TEXT, "
    "seed INTEGER, tick_length REAL, htn_form TEXT, poll_interval REAL, release TEXT, "
    "current_branch INTEGER, playhead INTEGER, complete INTEGER, scenery BLOB)",
    "documents (path TEXT PRIMARY KEY, stands_for TEXT, text TEXT)",
    "objects (id INTEGER PRIMARY KEY, name TEXT, kind TEXT, side TEXT, unit TEXT)",
    "branches (id INTEGER PRIMARY KEY, name TEXT, parent INTEGER, fork_tick INTEGER, "
    "last_tick INTEGER, ended INTEGER)",
    "bookmarks (branch INTEGER, {tick}, name TEXT)",
    "commands (branch INTEGER, {tick}, command TEXT)",
    "events (branch INTEGER, {tick}, event TEXT, entity TEXT, task TEXT, node TEXT, node_id TEXT, "
    "behavior TEXT, details TEXT)",
    "poses (branch INTEGER, {tick}, entity TEXT, x REAL, y REAL, z REAL, heading REAL, "
    "health REAL, stance TEXT)",
    "node_changes (branch INTEGER, {tick}, entity TEXT, behavior TEXT, node_id TEXT, status TEXT, "
    "reason TEXT)",
    "variable_changes (branch INTEGER, {tick}, entity TEXT, behavior TEXT, variable TEXT, "
    "value TEXT)",
    "stretches (branch INTEGER, first_tick INTEGER, last_tick INTEGER, state_hash TEXT, "
    "results BLOB)",
};

} // namespace sandtable
