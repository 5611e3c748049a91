#include "compile/group_prefab.h"
#include "compile/object_draft.h"
#include "ide/look/text.h"
#include "ide/state/refactorings.h"
#include "ide/state/scene_commands.h"
#include "ide/state/session.h"
#include "terrain/rings.h"

namespace sandtable::ide {
namespace {

/// What the object would have if it did not give the property itself. Null if nothing.
Json valueByDefault(const Project& project, const OpenDocument& scene, const std::string& object,
                    const std::string& property) {
    const SceneObject* written = findObject(*scene.scene(), object);
    if (!written) {
        return {};
    }
    for (const EffectiveProperty& entry : effectiveProperties(project, scene.path(), *written)) {
        if (entry.property->name == property) {
            return entry.inherited.isNull() ? entry.property->initial : entry.inherited;
        }
    }
    return {};
}

} // namespace

bool Session::editShown(const Edit& edit) {
    OpenDocument* document = shown();
    return document && document->apply(edit);
}

bool Session::editScene(const Edit& edit) {
    OpenDocument* document = scene();
    return document && document->apply(edit);
}

bool Session::mayDropCommands() {
    if (hasCommands() && agrees_ && !agrees_()) {
        return false;
    }
    if (run_.isKept()) {
        run_.restart(); // It would otherwise go on without the edit.
    }
    return true;
}

bool Session::wouldCommand(std::string_view property) const {
    return !run_.isAtStart() && isLiveProperty(property);
}

void Session::setObjectProperty(const std::string& object, const std::string& property,
                                const std::optional<Json>& value) {
    OpenDocument* document = scene();
    if (!document) {
        return;
    }
    if (wouldCommand(property)) {
        const Json given = value ? *value
                                 : valueByDefault(workspace_.projectOf(document->path()), *document,
                                                  object, property);
        if (given.isNull()) {
            emit notice(tr("Nothing was changed: there is no value to go back to."));
        } else {
            run_.give(SetProperty{object, property, given});
        }
        return;
    }
    if (document->apply(Edit(SetObjectProperty{object, property, value}))) {
        warnIfOverridden(object, property);
    }
}

void Session::warnIfOverridden(const std::string& object, const std::string& property) {
    const std::string& variant = run_.settings().variant;
    if (scene()->scene()->settings["variants"][variant]["set"].find(object + "." + property)) {
        emit notice(tr("The scene has changed, but the variant “%1” overrides that value.")
                        .arg(QString::fromStdString(variant)));
    }
}

Json Session::pointsOf(const std::string& object) const {
    const SceneObject* written = scene() ? findObject(*scene()->scene(), object) : nullptr;
    if (written && written->properties["points"].isArray()) {
        return written->properties["points"];
    }
    Json points;
    if (const ObjectId id = frame() ? frame()->scenario->find(object) : ObjectId()) {
        for (const Vec2 point : (*frame()->scenario)[id].points) {
            points.push(placeAt(point));
        }
    }
    return points;
}

void Session::moveObject(const std::string& object, Vec2 position) {
    const ObjectId id = frame() ? frame()->scenario->find(object) : ObjectId();
    if (id && (*frame()->scenario)[id].kind == ObjectKind::Unit && !wouldCommand("position")) {
        arrangeObjects(*this, {object}, {position - Vec2{frame()->objects[id.index()].position}});
        return;
    }
    if (!id || (*frame()->scenario)[id].points.empty()) {
        setObjectProperty(object, "position", placeAt(position));
        return;
    }
    const Vec2 shift = position - (*frame()->scenario)[id].position;
    Json points = pointsOf(object);
    for (Json& point : points.editItems()) {
        if (point.items().size() >= 2) {
            point = placeAt(Vec2(point.items()[0].number(), point.items()[1].number()) + shift);
        }
    }
    setObjectProperty(object, "points", points);
}

void Session::movePoint(const std::string& object, std::size_t index, Vec2 position) {
    Json points = pointsOf(object);
    if (index < points.items().size()) {
        const ObjectId id = frame() ? frame()->scenario->find(object) : ObjectId();
        const bool isArea = id && (*frame()->scenario)[id].kind == ObjectKind::Area &&
                            frame()->objects[id.index()].points.size() == points.items().size();
        for (const std::size_t each :
             isArea ? cornersJoinedTo(frame()->objects[id.index()].points, index)
                    : std::vector{index}) {
            points.editItems()[each] = placeAt(position);
        }
        setObjectProperty(object, "points", points);
    }
}

void Session::placeObject(const std::string& prefab, std::span<const Vec2> points) {
    if (!scene()) {
        return;
    }
    const Project& project = workspace_.projectOf(scene()->path());
    const auto choices = availablePrefabs(project, scene()->path());
    const auto choice = std::ranges::find(choices, prefab, &PrefabChoice::name);
    if (choice != choices.end() && isGroupPrefab(project, choice->file)) {
        placeGroup(*this, prefab, points.empty() ? Vec2{} : points.front());
        return;
    }
    if (choice != choices.end() && choice->kind == ObjectKind::Wall && points.size() > 1) {
        placeWalls(*this, prefab, points);
        return;
    }
    // A weapon that has its prefab's own name stands in for that prefab, for all who carry it.
    const bool isWeapon = choice != choices.end() && choice->kind == ObjectKind::Weapon;
    SceneObject object{.name = freshObjectName(*scene()->scene(),
                                               isWeapon ? prefab : toStdString(labelFor(prefab))),
                       .prefab = prefab,
                       .properties = Json::Object{}};
    if (points.size() == 1) {
        object.properties.set("position", placeAt(points.front()));
    } else if (points.size() > 1) {
        Json places;
        for (const Vec2 point : points) {
            places.push(placeAt(point));
        }
        object.properties.set("points", places);
    }
    if (mayDropCommands() && editScene(Edit(AddObject{object}))) {
        selection_.selectObject(object.name);
    }
}

QString Session::renameObject(const std::string& object, const std::string& name) {
    return scene() ? renameInPlace(*this, run_.scene(), object, name) : QString();
}

SetVariable Session::settingOf(const std::string& name, Json value) const {
    return {(*frame()->scenario)[frame()->inspected].name, selection_.behavior(),
            selection_.prefix(), name, std::move(value)};
}

void Session::setSceneVariable(const std::string& name, const Json& value) {
    if (!run_.isAtStart()) {
        run_.give(SetSceneVariable{name, value});
    } else if (scene()) {
        Json variables = scene()->scene()->settings["variables"];
        variables.set(name, value);
        editScene(Edit("Set " + name, {SetSetting{"variables", variables}}));
    }
}

} // namespace sandtable::ide
