#pragma once

#include "ide/viewport/camera.h"
#include "ide/viewport/stage.h"

/// Where the camera goes when it is asked to show something.
namespace sandtable::ide {

/// Stands behind the friendly entities, looking over them at the rest of the scene. Where they are
/// no group, or the view is top-down, it frames everything and returns false.
bool frameOpening(Camera& camera, const Stage& stage);

void frameEverything(Camera& camera, const Stage& stage);

/// With nothing selected, frames everything.
void frameSelection(Camera& camera, const Stage& stage);

/// Carries the camera along with the selected entity, from wherever the user has put it.
class Follower {
public:
    /// Only the passing of time moves the camera, so an entity can be dragged under a still one.
    /// One that is out of view is brought to the middle, once it is selected or time passes. So is
    /// one that is selected near the edge, unless the view `isPointedAt`, where a drag may be
    /// beginning.
    void follow(Camera& camera, const Stage& stage, bool isPointedAt);

    /// The next `follow` starts afresh, and with `recenter` centers even an entity that is in view.
    void letGo(bool recenter = false);

private:
    std::string name_;
    Vec3 position_{};
    Seconds time_ = 0;
    bool recenter_ = false;
};

} // namespace sandtable::ide
