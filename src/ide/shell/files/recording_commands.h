#pragma once

class QAction;
class QWidget;

namespace sandtable::ide {

class Session;

/// File > Save Recording.
QAction* saveRecordingAction(Session& session, QWidget* window);

/// Whether no recording is being saved, or the user gives it up.
bool mayAbandonRecording(Session& session, QWidget* window);

} // namespace sandtable::ide
