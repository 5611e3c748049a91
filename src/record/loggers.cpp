#include "record/loggers.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

using LogColumns = std::vector<LogColumn>;

Json nameCell(const LogEntry& entry, ObjectId object) {
    return object ? Json(entry.scenario[object].name) : Json();
}

Json sideCell(const LogEntry& entry, ObjectId object) {
    return object ? Json(sideNames()[static_cast<std::size_t>(entry.scenario[object].side)])
                  : Json();
}

/// When, and who: how every table begins.
LogColumns tableOf(const std::string& role, std::initializer_list<LogColumns> rest) {
    LogColumns columns{
        {"seed", [](const LogEntry& it) { return it.world.seed; }},
        {"tick", [](const LogEntry& it) { return it.world.tick; }},
        {"time", [](const LogEntry& it) { return it.scenario.timeAt(it.world.tick); }},
        {role, [](const LogEntry& it) { return nameCell(it, it.entity); }},
        {"side", [](const LogEntry& it) { return sideCell(it, it.entity); }},
        {"unit", [](const LogEntry& it) {
             return nameCell(it, it.entity ? it.world.body(it.entity).unit : ObjectId());
         }}};
    for (const LogColumns& more : rest) {
        columns.insert(columns.end(), more.begin(), more.end());
    }
    return columns;
}

LogColumns detailColumns(std::initializer_list<const char*> keys) {
    LogColumns columns;
    columns.reserve(keys.size());
    for (const char* key : keys) {
        columns.push_back({key, [key](const LogEntry& it) { return it.event->details[key]; }});
    }
    return columns;
}

/// A detail that names an object, and that object's side.
LogColumns otherPartyColumns(const std::string& key) {
    return {{key, [key](const LogEntry& it) { return it.event->details[key]; }},
            {key + "_side", [key](const LogEntry& it) {
                 return sideCell(it, it.scenario.find(it.event->details[key].string()));
             }}};
}

LogColumns entityPlaceColumns() {
    const auto along = [](int axis) {
        return [axis](const LogEntry& it) {
            return it.entity ? Json(it.world.body(it.entity).position[axis]) : Json();
        };
    };
    return {{"x", along(0)}, {"y", along(1)}};
}

LogColumns eventPlaceColumns(const std::string& prefix) {
    const auto along = [](std::size_t axis) {
        return [axis](const LogEntry& it) {
            const Json::Array& position = it.event->details["position"].items();
            return axis < position.size() ? position[axis] : Json();
        };
    };
    return {{prefix + "x", along(0)}, {prefix + "y", along(1)}};
}

LogColumns eventKindColumn() {
    return {{"event", [](const LogEntry& it) { return toString(it.event->kind); }}};
}

Json activityCell(const LogEntry& entry) {
    std::vector<std::string_view> nodes;
    for (const Order& order : entry.world.agent(entry.entity).orders) {
        if (order.holdsChannel) {
            nodes.push_back(order.label.node.view());
        }
    }
    return fmt::format("{}", fmt::join(nodes, ", "));
}

Json roundsCell(const LogEntry& entry) {
    int rounds = 0;
    for (const Arm& arm : entry.world.fighter(entry.entity).arms) {
        rounds += arm.loaded + arm.spare;
    }
    return rounds;
}

LogColumns stateColumns() {
    const auto ofBody = [](auto read) {
        return [read](const LogEntry& it) -> Json { return read(it.world.body(it.entity)); };
    };
    return {
        {"z",
         [](const LogEntry& it) {
             const Body& body = it.world.body(it.entity);
             return it.scenario.ground->heightAt(body.position) + body.elevation;
         }},
        {"heading", ofBody([](const Body& body) { return body.heading; })},
        {"speed", ofBody([](const Body& body) { return glm::length(body.velocity); })},
        {"kind",
         [](const LogEntry& it) {
             return objectKindNames()[static_cast<std::size_t>(it.scenario[it.entity].kind)];
         }},
        {"stance", ofBody([](const Body& body) {
             return stanceNames()[static_cast<std::size_t>(body.stance)];
         })},
        {"health", ofBody([](const Body& body) { return body.health; })},
        {"alive", ofBody([](const Body& body) { return body.health > 0; })},
        {"suppression", [](const LogEntry& it) { return it.world.fighter(it.entity).suppression; }},
        {"rounds", roundsCell},
        {"vehicle",
         [](const LogEntry& it) { return nameCell(it, it.world.body(it.entity).carrier); }},
        {"activity", activityCell}};
}

Json recipientsCell(const LogEntry& entry) {
    if (entry.event->kind != EventKind::MessageSent) {
        return nameCell(entry, entry.entity);
    }
    std::vector<std::string> names;
    std::ranges::transform(entry.event->details["to"].items(), std::back_inserter(names),
                           &Json::string);
    return fmt::format("{}", fmt::join(names, ", "));
}

LogColumns correspondentColumns() {
    return {{"from",
             [](const LogEntry& it) {
                 return it.event->kind == EventKind::MessageSent ? nameCell(it, it.entity)
                                                                 : it.event->details["from"];
             }},
            {"to", recipientsCell}};
}

LogColumns nodeColumns() {
    const auto part = [](Text NodeLabel::* member) {
        return [member](const LogEntry& it) { return (it.event->label.*member).view(); };
    };
    return {{"behavior", part(&NodeLabel::behavior)},
            {"node", part(&NodeLabel::node)},
            {"task", part(&NodeLabel::task)},
            {"node_id", part(&NodeLabel::address)}};
}

} // namespace

const std::vector<Logger>& loggers() {
    static const std::vector<Logger> all{
        {"entity_state.csv", {}, tableOf("entity", {entityPlaceColumns(), stateColumns()})},
        {"detection.csv",
         {EventKind::Detected, EventKind::ContactLost},
         tableOf("observer", {entityPlaceColumns(), eventKindColumn(), otherPartyColumns("target"),
                              detailColumns({"range"})})},
        {"fire.csv",
         {EventKind::Shot},
         tableOf("shooter",
                 {entityPlaceColumns(), otherPartyColumns("target"),
                  detailColumns({"weapon", "range", "hit"}), eventPlaceColumns("impact_")})},
        {"detonation.csv",
         {EventKind::Detonation},
         tableOf("source", {detailColumns({"weapon"}), eventPlaceColumns("impact_")})},
        {"damage.csv",
         {EventKind::Damaged, EventKind::Death},
         tableOf("victim", {entityPlaceColumns(), eventKindColumn(), otherPartyColumns("by"),
                            detailColumns({"weapon", "damage", "health"})})},
        {"call_for_fire.csv",
         {EventKind::FireMission},
         tableOf("requester",
                 {detailColumns({"mission", "stage", "observer", "firer", "weapon", "reason"}),
                  eventPlaceColumns("target_")})},
        {"communication.csv",
         {EventKind::MessageSent, EventKind::MessageReceived, EventKind::MessageLost},
         tableOf("entity", {eventKindColumn(), correspondentColumns(),
                            detailColumns({"message", "net", "reason", "data"})})},
        {"behavior.csv",
         {},
         tableOf("entity",
                 {eventKindColumn(),
                  nodeColumns(),
                  detailColumns({"result", "reason"}),
                  {{"description", [](const LogEntry& it) { return describe(*it.event); }}}})}};
    return all;
}

} // namespace sandtable
