#pragma once

#include "ide/viewport/camera.h"
#include "ide/viewport/stage.h"

/// Where the camera goes when it is asked to show something.
namespace sandtable::ide {

/// Stands behind the friendly entities, looking over them at the rest of the scene.
void frameOpening(Camera& camera, const Stage& stage);

void frameEverything(Camera& camera, const Stage& stage);

/// With nothing selected, frames everything.
void frameSelection(Camera& camera, const Stage& stage);

} // namespace sandtable::ide
