#pragma once

#include "compile/fed_choices.h"
#include "ide/panels/form_row.h"
#include "ide/state/session.h"
#include "model/document.h"

/// What the fields of the inspector offer.
namespace sandtable::ide {

/// The scene's objects of those kinds, or of any if none is given.
QStringList objectNames(const Session& session, std::span<const ObjectKind> kinds = {});

/// For a value of a type: objects and variables that fit, and every name that expressions can use.
Suggestions suggestionsFor(const Session& session, Type type, std::span<const Variable> variables);

/// The events that the trees of `holder` and of the scene raise, and then the built-in ones.
QStringList eventNames(Session& session, const Path& holder);

/// Whether a field for that type is more often picked from a list than typed.
bool isUsuallyPicked(Type type);

/// The project's files of that kind, and the library's profiles, as `holder` would name them.
QStringList dataFiles(Session& session, const Path& holder, DataKind kind);

/// Those that a Transition can lead to.
QStringList stateNames(Session& session, const Path& file, const NodeId& transition);

/// The shortest way for `holder` to name a tree or HTN.
std::string referenceTo(const Path& file, const Path& holder);

struct NamedBehavior {
    Path file;
    std::string reference;
    bool isInLibrary = false;
};

/// The trees and HTNs of the project and then of the library, as `holder` would name them.
std::vector<NamedBehavior> namedBehaviors(Session& session, const Path& holder);
/// Only their references.
QStringList behaviorFiles(Session& session, const Path& holder);

/// The one of those that `typed` is the stem of, or else a part of. Otherwise `typed` itself.
QString completedBehaviorFile(Session& session, const Path& holder, const QString& typed);

/// Of the tree or HTN that `holder` names, in use yet or not. Nothing if there is none that can be
/// read.
std::optional<std::vector<Variable>> variablesOfFile(Session& session, const std::string& reference,
                                                     const Path& holder);

/// Likewise, but empty then.
FedChoices choicesOfFile(Session& session, const std::string& reference, const Path& holder);
/// Puts those that the input feeds, if any, before what its row suggests already.
void offerChoices(FormRow& row, const FedChoices& choices, const std::string& input);

/// The description of the tree that `holder` names, or a warning if calling it would be a cycle.
std::string helpOnCalling(Session& session, const std::string& reference, const Path& holder);

/// As an expression spells it: "unit.name" for one that is `shared`.
QString spellingOfVariable(const std::string& name, const std::string& shared);

/// Any if the variable's type is not known.
Type typeOf(const Variable& variable);

} // namespace sandtable::ide
