#include "compile/scenario_builder.h"
#include "compile/terrain_strokes.h"
#include "ide/state/scene_commands.h"
#include "ide/state/session.h"
#include "model/object_format.h"
#include "model/wall_run.h"
#include "terrain/rings.h"
#include "terrain/sculpting.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

// The commands that change what a scene has. Those that add and remove are in scene_adding.cpp.

namespace sandtable::ide {
namespace {

constexpr Meters smallestSide = 0.1;
constexpr Meters largestSide = 1000;

Json sizeAt(Vec3 size) {
    const Vec3 fitting = glm::round(glm::clamp(size, smallestSide, largestSide) * 100.0) / 100.0;
    return Json::Array{fitting.x, fitting.y, fitting.z};
}

const Object* shownObject(const Session& session, const std::string& name) {
    const ObjectId id = session.frame() ? session.frame()->scenario->find(name) : ObjectId();
    return id ? &(*session.frame()->scenario)[id] : nullptr;
}

/// The lines, and whatever stands by itself on the ground, among the objects and their members.
/// `unitOf` and `carrierOf` say how things stand.
std::set<ObjectId> movablesAmong(const Scenario& scenario, const ObjectNames& names,
                                 const auto& unitOf, const auto& carrierOf) {
    std::set<ObjectId> named;
    for (const std::string& name : names) {
        named.insert(scenario.find(name));
    }
    const ObjectProperty& position = *findProperty(objectProperties(), "position");
    std::set<ObjectId> movables;
    for (std::size_t index = 0; index < scenario.objects.size(); ++index) {
        const ObjectId id(index);
        ObjectId above = id;
        while (above && !named.contains(above)) {
            above = unitOf(above);
        }
        const Object& object = scenario[id];
        if (above && !carrierOf(id) &&
            (position.appliesTo(object.kind) || !object.points.empty())) {
            movables.insert(id);
            movables.insert(object.via.begin(), object.via.end());
        }
    }
    movables.erase(ObjectId());
    return movables;
}

bool isBuilt(const Object& object) {
    return object.kind == ObjectKind::Building || object.kind == ObjectKind::Wall;
}

void addMoves(std::vector<Change>& changes, const Session& session, const Object& object,
              const Motion& motion, const Ground& ground) {
    const auto moved = [&](Vec2 point) { return ground.nearestTo(motion(point)); };
    if (!object.points.empty()) {
        Json line = Json::Object{{"points", session.pointsOf(object.name)}};
        changePlaces(line, moved);
        changes.emplace_back(SetObjectProperty{object.name, "points", line["points"]});
        return;
    }
    changes.emplace_back(
        SetObjectProperty{object.name, "position", placeAt(moved(object.position))});
    if (motion.turn != 0 && object.kind != ObjectKind::Waypoint) {
        changes.emplace_back(
            SetObjectProperty{object.name, "heading", headingAt(object.heading + motion.turn)});
    }
    if (motion.scale != 1 && isBuilt(object)) {
        const Vec3 size = scaledSize(object.size, object.kind == ObjectKind::Wall, motion.scale);
        changes.emplace_back(SetObjectProperty{object.name, "size", sizeAt(size)});
    }
}

/// False if that takes more than commands can do.
bool arrangeInMidRun(Session& session, const ObjectNames& names, const Motion& motion) {
    const std::shared_ptr<const Frame> frame = session.playback().frame();
    const Scenario& scenario = *frame->scenario;
    const std::set<ObjectId> movables = movablesAmong(
        scenario, names, [&](ObjectId id) { return frame->objects[id.index()].unit; },
        [&](ObjectId id) { return frame->objects[id.index()].carrier; });
    if (std::ranges::any_of(movables, [&](ObjectId id) {
            return !scenario[id].points.empty() || (motion.scale != 1 && isBuilt(scenario[id]));
        })) {
        return false;
    }
    for (const ObjectId id : movables) {
        const ObjectFrame& state = frame->objects[id.index()];
        const std::string& name = scenario[id].name;
        session.setObjectProperty(
            name, "position", placeAt(scenario.ground->nearestTo(motion(Vec2{state.position}))));
        if (motion.turn != 0 && scenario[id].kind != ObjectKind::Waypoint) {
            session.setObjectProperty(name, "heading", headingAt(state.heading + motion.turn));
        }
    }
    return true;
}

void editProperties(Session& session, const Edit& edit) {
    if (!session.mayDropCommands() || !session.editScene(edit)) {
        return;
    }
    for (const Change& change : edit.changes) {
        if (const auto* set = std::get_if<SetObjectProperty>(&change)) {
            session.warnIfOverridden(set->object, set->property);
        }
    }
}

void addReshaping(std::vector<Change>& changes, const Object& was, const Reshaping& shape) {
    changes.emplace_back(SetObjectProperty{shape.name, "position", placeAt(shape.box.center)});
    if (shape.box.heading != was.heading) {
        changes.emplace_back(
            SetObjectProperty{shape.name, "heading", headingAt(shape.box.heading)});
    }
    changes.emplace_back(
        SetObjectProperty{shape.name, "size", sizeAt({shape.box.size, shape.height})});
}

void setStrokes(Session& session, const std::string& description, const std::optional<Json>& all) {
    Json terrain = session.scene()->scene()->settings["terrain"];
    setMember(terrain, "strokes", all);
    std::optional<Json> value;
    if (!terrain.isNull()) {
        value = std::move(terrain);
    }
    if (session.mayDropCommands() &&
        session.editScene({description, {SetSetting{"terrain", value}}})) {
        session.warnIfOverridden("scene", "terrain");
        session.warnIfOverridden("scene", "terrain.strokes");
    }
}

} // namespace

std::shared_ptr<const Scenario> scenarioAsWritten(Session& session) {
    const Path& file = session.scene()->path();
    Diagnostics ignored;
    return buildScenario(session.workspace().projectOf(file), file, {}, ignored).scenario;
}

Vec3 scaledSize(Vec3 size, bool isWall, double scale) {
    if (!isWall) {
        return {Vec2{size} * scale, size.z};
    }
    const int along = size.x >= size.y ? 0 : 1;
    size[along] = (size[along] - size[1 - along]) * scale + size[1 - along];
    return size;
}

void arrangeObjects(Session& session, const ObjectNames& names, const Motion& motion) {
    if (!session.scene() || !session.frame() || names.empty() ||
        (session.wouldCommand("position") && arrangeInMidRun(session, names, motion))) {
        return;
    }
    const std::shared_ptr<const Scenario> written = scenarioAsWritten(session);
    const Scenario& scenario = *written;
    std::vector<Change> changes;
    for (const ObjectId id : movablesAmong(
             scenario, names, [&](ObjectId it) { return scenario[it].parent; },
             [&](ObjectId it) { return scenario[it].carrier; })) {
        addMoves(changes, session, scenario[id], motion, *scenario.ground);
    }
    const char* verb = motion.turn != 0 ? "Turn" : motion.scale != 1 ? "Resize" : "Move";
    editProperties(session, {names.size() == 1 ? fmt::format("{} {}", verb, names.front())
                                               : fmt::format("{} {} objects", verb, names.size()),
                             std::move(changes)});
}

void reshapeObjects(Session& session, std::span<const Reshaping> reshapings) {
    std::vector<Change> changes;
    for (const Reshaping& shape : reshapings) {
        if (const Object* object = shownObject(session, shape.name)) {
            addReshaping(changes, *object, shape);
        }
    }
    if (!changes.empty()) {
        editProperties(session, {"Resize " + reshapings.front().name, std::move(changes)});
    }
}

void insertPoint(Session& session, const std::string& line, std::size_t index, Vec2 point) {
    Json points = session.pointsOf(line);
    Json::Array& items = points.editItems();
    if (index <= items.size()) {
        items.insert(items.begin() + static_cast<std::ptrdiff_t>(index), placeAt(point));
        editProperties(session,
                       {"Add a point to " + line, {SetObjectProperty{line, "points", points}}});
    }
}

void removePoint(Session& session, const std::string& line, std::size_t index) {
    const Object* object = shownObject(session, line);
    Json points = session.pointsOf(line);
    Json::Array& items = points.editItems();
    if (!object || index >= items.size()) {
        return;
    }
    if (const std::size_t fewest = object->kind == ObjectKind::Area ? 3 : 2;
        items.size() <= fewest) {
        emit session.notice(Session::tr("Nothing was changed: it needs %1 points.").arg(fewest));
        return;
    }
    if (object->kind == ObjectKind::Area && cornersJoinedTo(object->points, index).size() > 1) {
        emit session.notice(Session::tr("Nothing was changed: that corner holds a hole in place."));
        return;
    }
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    editProperties(session,
                   {"Delete a point of " + line, {SetObjectProperty{line, "points", points}}});
}

void splitWall(Session& session, const std::string& wall, Vec2 point) {
    const Object* object = shownObject(session, wall);
    const SceneObject* written =
        session.scene() ? findObject(*session.scene()->scene(), wall) : nullptr;
    if (!object || !written) {
        return;
    }
    const Vec3 size = object->size;
    const auto ends = endsOfWall({object->position, Vec2{size}, object->heading});
    const Vec2 joint = projectOnto(ends, point).nearest;
    if (size.x < size.y || joint == ends[0] || joint == ends[1]) {
        return;
    }
    SceneObject rest = *written;
    rest.name = freshObjectName(*session.scene()->scene(), wall);
    const auto rank = static_cast<std::size_t>(written - session.scene()->scene()->objects.data());
    std::vector<Change> changes{AddObject{rest, rank + 1}};
    addReshaping(changes, *object, {wall, wallBetween(ends[0], joint, size.y), size.z});
    addReshaping(changes, *object, {rest.name, wallBetween(joint, ends[1], size.y), size.z});
    editProperties(session, {"Split " + wall, std::move(changes)});
}

void sculptTerrain(Session& session, const GroundStroke& stroke) {
    if (!session.scene() || !session.frame()) {
        return;
    }
    GroundPlan plan = session.frame()->scenario->ground->plan();
    plan.strokes.push_back(stroke);
    if (!hasSoundStrokes(plan)) {
        emit session.notice(
            Session::tr("Nothing was changed: a terrain may have %1 strokes, which together cover "
                        "it %2 times at most.")
                .arg(GroundPlan::mostStrokes)
                .arg(mostStrokeCoverage));
        return;
    }
    constexpr std::array verbs{"Raise", "Lower", "Smooth", "Flatten"};
    Json strokes = session.scene()->scene()->settings["terrain"]["strokes"];
    strokes.push(toJson(stroke));
    setStrokes(session,
               fmt::format("{} the ground", verbs.at(static_cast<std::size_t>(stroke.brush))),
               strokes);
}

void removeStrokes(Session& session) {
    if (session.scene() && session.scene()->scene()->settings["terrain"].find("strokes")) {
        setStrokes(session, "Restore the ground", std::nullopt);
    }
}

} // namespace sandtable::ide
