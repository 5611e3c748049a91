#pragma once

#include "model/scene.h"

#include <QString>
#include <optional>

class QWidget;

namespace sandtable::ide {

struct NewScene {
    QString fileName; ///< As it was typed, and not empty.
    Scene content;    ///< With no name yet.
};

/// Asks for a name, and whether to start from bare ground or from one of the library's
/// `blank_*.scene.json`. Nothing if the user cancels.
std::optional<NewScene> askForNewScene(QWidget* parent);

} // namespace sandtable::ide
