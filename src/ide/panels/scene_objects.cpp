#include "ide/panels/scene_objects.h"

#include "compile/object_draft.h"
#include "ide/look/icons.h"
#include "ide/panels/suggestions.h"

namespace sandtable::ide {
namespace {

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

} // namespace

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

bool canGiveBehavior(const Session& session, const std::string& object, const Path& file) {
    const Object* found = objectInFrame(session, object);
    return found != nullptr && isBehaviorPath(file) &&
           findProperty(objectProperties(), "behaviors")->appliesTo(found->kind);
}

void giveBehavior(Session& session, const std::string& object, const Path& file) {
    Json entry;
    entry.set("file", referenceTo(file, session.run().scene()));
    Json behaviors = effectiveProperty(session, object, "behaviors").value;
    behaviors.push(std::move(entry));
    session.editScene({"Give " + stemOf(file) + " to " + object,
                       {SetObjectProperty{object, "behaviors", behaviors}}});
    session.selection().selectObject(object);
}

void setActive(Session& session, const std::string& object, bool active) {
    const bool isInherited = !session.wouldCommand("active") &&
                             effectiveProperty(session, object, "active").inherited == Json(active);
    session.setObjectProperty(object, "active",
                              isInherited ? std::nullopt : std::optional<Json>(active));
}

QIcon iconOfObject(ObjectKind kind, Side side) {
    constexpr std::array colors{&Theme::mutedText, &Theme::blueSide, &Theme::redSide,
                                &Theme::civilianSide};
    return icon(nameOf(kind), colors.at(static_cast<std::size_t>(side)));
}

} // namespace sandtable::ide
