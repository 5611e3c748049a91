#include "ide/panels/scene_objects.h"

#include "compile/object_draft.h"
#include "compile/refactor/rearrangement.h"
#include "ide/look/icons.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/value_text.h"

namespace sandtable::ide {

EffectiveProperty effectiveProperty(Session& session, const std::string& object,
                                    std::string_view name) {
    const OpenDocument* scene = session.scene();
    if (const SceneObject* written =
            scene != nullptr ? findObject(*scene->scene(), object) : nullptr) {
        const Project& project = session.workspace().projectOf(scene->path());
        for (const EffectiveProperty& entry :
             effectiveProperties(project, scene->path(), *written)) {
            if (entry.property->name == name) {
                return entry;
            }
        }
    }
    return {};
}

const Object* objectInFrame(const Session& session, const std::string& name) {
    const Frame* frame = session.frame();
    const ObjectId id = frame != nullptr ? frame->scenario->find(name) : ObjectId();
    return id ? &(*frame->scenario)[id] : nullptr;
}

/// The only other objects that a frame lacks are those of no known kind.
std::optional<ObjectKind> kindIfLeftOut(Session& session, const std::string& name) {
    if (session.run().settings().variant.empty() || objectInFrame(session, name) != nullptr) {
        return std::nullopt;
    }
    const std::span<const std::string> kinds = objectKindNames();
    const EffectiveProperty kind = effectiveProperty(session, name, "kind");
    const auto found = std::ranges::find(kinds, kind.value.string());
    return found == kinds.end() ? std::nullopt
                                : std::optional(static_cast<ObjectKind>(found - kinds.begin()));
}

std::optional<ObjectKind> kindIfPopulation(Session& session, const std::string& name) {
    if (objectInFrame(session, name) != nullptr ||
        !effectiveProperty(session, name, "count").value.isNumber()) {
        return std::nullopt;
    }
    return parseObjectKind(effectiveProperty(session, name, "kind").value.string());
}

bool canGiveBehavior(const Session& session, const std::string& object, const Path& file) {
    const Object* found = objectInFrame(session, object);
    return found != nullptr && isBehaviorPath(file) &&
           findProperty(objectProperties(), "behaviors")->appliesTo(found->kind);
}

void giveBehavior(Session& session, const std::vector<std::string>& objects, const Json& behavior,
                  bool replaces) {
    Edit edit("Give " + stemOf(behavior["file"].string()) + " to " + nameOfAll(objects), {});
    for (const std::string& object : objects) {
        Json behaviors = effectiveProperty(session, object, "behaviors").value;
        if (replaces) {
            behaviors.editItems().clear();
        }
        behaviors.push(behavior);
        edit.changes.emplace_back(SetObjectProperty{object, "behaviors", behaviors});
    }
    if (session.editScene(edit)) {
        session.selection().selectObjects(objects);
    }
}

std::optional<Json> valueAtPlayhead(const Session& session, const std::string& object,
                                    std::string_view property) {
    if (!session.wouldCommand(property) || objectInFrame(session, object) == nullptr) {
        return std::nullopt;
    }
    const ObjectFrame& now =
        session.frame()->objects[session.frame()->scenario->find(object).index()];
    const std::map<std::string_view, Json> values{
        {"active", now.active},        {"position", Json::Array{now.position.x, now.position.y}},
        {"heading", now.heading},      {"health", now.health},
        {"walk_speed", now.walkSpeed}, {"run_speed", now.runSpeed}};
    const auto found = values.find(property);
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Json> placeOnEarthIn(const Session& session, const QString& text) {
    const Frame* frame = session.frame();
    const std::string typed = toStdString(text.trimmed());
    const bool hasLetters =
        std::ranges::any_of(text, [](QChar sign) { return sign.isLetter() || sign == u'°'; });
    if (frame == nullptr || !frame->scenario->earth || !hasLetters ||
        frame->scenario->find(typed)) {
        return std::nullopt;
    }
    const std::optional<Vec2> point = frame->scenario->earth->locate(typed);
    return point ? std::optional<Json>(Json::Array{point->x, point->y}) : std::nullopt;
}

void setPropertyOf(Session& session, const std::vector<std::string>& objects,
                   const std::string& property, const std::optional<Json>& value) {
    if (property == "parent") {
        const std::string unit = value ? value->string() : std::string();
        rearrange(session, [&](const Rearranger& chain) { return chain.moving(objects, unit); });
        return;
    }
    const bool isCommand = session.wouldCommand(property);
    Edit edit((value ? "Set " : "Reset ") + property + " of " + nameOfAll(objects), {});
    for (const std::string& object : objects) {
        std::optional<Json> own = value;
        if (property == "active" && !isCommand &&
            effectiveProperty(session, object, property).inherited == value) {
            own.reset();
        }
        if (isCommand) {
            session.setObjectProperty(object, property, own);
        } else {
            edit.changes.emplace_back(SetObjectProperty{object, property, own});
        }
    }
    if (!isCommand && session.editScene(edit)) {
        for (const std::string& object : objects) {
            session.warnIfOverridden(object, property);
        }
    }
}

void checkMoves(FormRow& row, Session& session, const std::vector<std::string>& objects) {
    row.commit = [&session, objects, move = row.commit](const QString& text) {
        if (session.scene() == nullptr) {
            return QString();
        }
        const Path& file = session.run().scene();
        const std::string unit = valueFromText(text, {TypeKind::Unit}).value_or(Json()).string();
        const std::string refusal =
            Rearranger(session.workspace().projectOf(file), file).moving(objects, unit).refusal;
        return refusal.empty() ? move(text) : toQString(refusal);
    };
}

void rearrange(Session& session, const std::function<Rearrangement(const Rearranger&)>& plan) {
    if (session.scene() == nullptr) {
        return;
    }
    const Path& file = session.run().scene();
    const Rearrangement planned = plan(Rearranger(session.workspace().projectOf(file), file));
    if (!planned.refusal.empty()) {
        emit session.notice(QObject::tr("Nothing was changed. %1").arg(toQString(planned.refusal)));
    } else if (!planned.edit.changes.empty() && session.mayDropCommands() &&
               session.editScene(planned.edit)) {
        if (!planned.selected.empty()) {
            session.selection().selectObjects(planned.selected);
        }
        if (!planned.remark.empty()) {
            emit session.notice(toQString(planned.remark));
        }
    }
}

QIcon iconOfObject(ObjectKind kind, Side side) {
    constexpr std::array colors{&Theme::mutedText, &Theme::blueSide, &Theme::redSide,
                                &Theme::civilianSide};
    return icon(nameOf(kind), colors.at(static_cast<std::size_t>(side)));
}

} // namespace sandtable::ide
