#pragma once

#include "compile/object_draft.h"
#include "compile/refactor/rearrangement.h"
#include "ide/panels/form_row.h"
#include "ide/state/session.h"

#include <QIcon>

/// What more than one panel does with the objects of the open scene.
namespace sandtable::ide {

/// Null if the frame has no such object.
const Object* objectInFrame(const Session& session, const std::string& name);

/// Nothing unless the scene has the object, and the variant on show does without it.
std::optional<ObjectKind> kindIfLeftOut(Session& session, const std::string& name);
/// Nothing unless the object stands for several, and so is not in the frame under its own name.
std::optional<ObjectKind> kindIfPopulation(Session& session, const std::string& name);

/// With no property if the open scene has no such object, or that lacks it.
EffectiveProperty effectiveProperty(Session& session, const std::string& object,
                                    std::string_view name);

/// Nothing unless a change to the property would be a command just now.
std::optional<Json> valueAtPlayhead(const Session& session, const std::string& object,
                                    std::string_view property);

/// As Session::setObjectProperty, for all of them in one step. A new "parent" is a rearrangement,
/// and "active" leaves no override where the prefab says the same.
void setPropertyOf(Session& session, const std::vector<std::string>& objects,
                   const std::string& property, const std::optional<Json>& value);

/// Has the field for their "parent" say why they cannot move to the unit that is typed.
void checkMoves(FormRow& row, Session& session, const std::vector<std::string>& objects);

/// Makes the edit of the chain of command that `plan` comes up with, or says why not.
void rearrange(Session& session, const std::function<Rearrangement(const Rearranger&)>& plan);

/// Whether an object of the open scene can run the file.
bool canGiveBehavior(const Session& session, const std::string& object, const Path& file);
/// Adds an entry to the "behaviors" of each, or puts it in their place.
void giveBehavior(Session& session, const std::vector<std::string>& objects, const Json& behavior,
                  bool replaces);

/// Meters east and north, if the scene lies somewhere and the text is an MGRS reference, or a
/// latitude and longitude that cannot be taken for two numbers of meters.
std::optional<Json> placeOnEarthIn(const Session& session, const QString& text);

QIcon iconOfObject(ObjectKind kind, Side side);

} // namespace sandtable::ide
