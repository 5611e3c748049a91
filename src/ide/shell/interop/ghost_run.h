#pragma once

#include "core/files.h"
#include "debug/branches/ghosts.h"
#include "ide/state/background.h"

#include <QWidget>

class QDoubleSpinBox;
class QLabel;

namespace sandtable {
class Recording;
}

namespace sandtable::ide {

class Session;

/// Lays a recording over whatever run is on show. In the status bar it names the recording, shifts
/// its time, and takes it away.
class GhostRun : public QWidget {
    Q_OBJECT

public:
    explicit GhostRun(Session& session);

    /// False, with the reason, if it is no recording that can be read.
    bool lay(const Path& file, Diagnostics& diagnostics);
    void remove();

Q_SIGNALS:
    void ghostsChanged(const std::vector<sandtable::Ghost>& ghosts);

private:
    void askForGhosts();

    Session& session_;
    QLabel* name_;
    QDoubleSpinBox* lead_;
    std::shared_ptr<Recording> recording_; ///< Only `reader_` reads it.
    bool isBehind_ = false;                ///< Whether a frame has come since they were asked for.
    Background reader_;
};

} // namespace sandtable::ide
