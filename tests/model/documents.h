#pragma once

#include "model/document.h"

#include <gmock/gmock.h>

namespace sandtable {

inline Document documentFrom(std::string_view text) {
    Diagnostics diagnostics;
    std::optional<Document> document = parseDocument(text, "test.json", diagnostics);
    EXPECT_TRUE(document) << toString(diagnostics);
    return document.value_or(Tree());
}

/// `members` are the keys that follow the format and the version.
inline std::string treeText(const std::string& members) {
    return R"({"format": "sandtable-tree", "version": 1, )" + members + "}";
}

inline std::string sceneText(const std::string& members) {
    return R"({"format": "sandtable-scene", "version": 1, )" + members + "}";
}

inline std::string prefabText(const std::string& members) {
    return R"({"format": "sandtable-prefab", "version": 1, )" + members + "}";
}

/// As a person might type it: no ids but one, keys in odd orders, and defaults spelled out.
inline const std::string handTypedTree = R"({
  "name": "Sentry", "version": 1, "format": "sandtable-tree", "x-owner": {"team": "Öl"},
  "root": {"children": [
    {"type": "Sequence", "name": "", "children": [
      {"args": {"target": "{post}", "pace": "run"}, "type": "MoveTo", "id": "n4"},
      {"type": "Wait", "args": {}, "breakpoint": true}]},
    {"type": "Teleport", "out": {"where": "post"}, "children": []}], "type": "Selector"},
  "variables": {"post": {"input": true, "type": "position", "default": null},
                "calm": {"type": "bool", "default": false, "output": false}},
  "loose": [{"type": "Log", "comment": "later"}],
  "layout": {"n4": [10, 20.5], "n7": [0, 0]}})";

inline const std::string handTypedScene = R"json({
  "format": "sandtable-scene", "version": 1, "objects": [
    {"prefab": "squad", "name": "Squad", "commander": "A11", "second": "A12"},
    {"name": "A11", "position": [0, 0], "prefab": "soldier", "parent": "Squad"},
    {"name": "A12", "prefab": "soldier", "parent": "Squad", "comment": "A11", "behaviors": [
      {"file": "A11", "args": {"lead": "A11", "gap": "{distance('A11', \"A111\")}"}}]},
    {"name": "Gate", "prefab": "waypoint", "carrier": "new 1"},
    {"name": "Lane", "prefab": "route", "points": ["Gate", [5, 5]]}],
  "name": "Gate", "tick": 0.05, "variables": {"friends": ["A11", "A12"]}, "x-note": 1,
  "end": "not alive('A11')",
  "expect": [{"name": "A11", "always": "alive(\"A11\")"}],
  "variants": {"far": {"set": {"A11.position.0": 90, "Squad.commander": "A11"},
                       "expect": [{"never": "alive('A11')"}]}}})json";

} // namespace sandtable
