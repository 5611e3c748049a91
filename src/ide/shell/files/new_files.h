#pragma once

#include "ide/state/session.h"
#include "model/data_file.h"

class QWidget;

namespace sandtable::ide {

/// Adds an ending such as ".tree.json", unless the path has it.
Path withEnding(const Path& path, const std::string& ending);

/// A path in the project's trees folder. Empty if the user thinks better of it.
Path askForNewBehavior(Session& session, QWidget* window, const QString& title, const char* ending,
                       const QString& proposed = {});

// Each asks for a name, and opens what it has made.
void createTree(Session& session, QWidget* window);
void createStateNetwork(Session& session, QWidget* window);
void createHtn(Session& session, QWidget* window);
/// A profile or rules, with an example in it.
void createDataFile(Session& session, QWidget* window, DataKind kind);
void createScene(Session& session, QWidget* window);
void startProject(Session& session, QWidget* window);

} // namespace sandtable::ide
