#pragma once

#include "ide/state/session.h"

#include <QIcon>

/// What more than one panel does with the objects of the open scene.
namespace sandtable::ide {

/// Null if the frame has no such object.
const Object* objectInFrame(const Session& session, const std::string& name);

/// Nothing unless the scene has the object, and the variant on show does without it.
std::optional<ObjectKind> kindIfLeftOut(Session& session, const std::string& name);

/// Whether an object of the open scene can run the file, and adding it to the object's behaviors.
bool canGiveBehavior(const Session& session, const std::string& object, const Path& file);
void giveBehavior(Session& session, const std::string& object, const Path& file);

/// Switches an object on or off, leaving no override where the prefab says the same.
void setActive(Session& session, const std::string& object, bool active);

QIcon iconOfObject(ObjectKind kind, Side side);

} // namespace sandtable::ide
