#pragma once

#include "ide/viewport/camera.h"
#include "ide/viewport/gestures.h"
#include "ide/viewport/meshes/models.h"

namespace sandtable::ide {

/// What is sheer is as clear as its mesh says, and a ghost clearer still.
enum class Finish : std::uint8_t { Shadow, Solid, Sheer, Ghost };

/// One model, put somewhere.
struct Figure {
    Model model;
    glm::dmat4 placement{1};
    Finish finish = Finish::Solid;

    bool operator==(const Figure&) const = default;
};

/// Everything in view that is drawn in 3D, other than the land. The map has none.
std::vector<Figure> figuresOf(const Stage& stage, const Camera& camera,
                              const std::optional<Placing>& placing);

/// The object's own color if it names one, or else the usual one for its kind and side.
Rgb colorOf(const Object& object);

} // namespace sandtable::ide
