#pragma once

#include "core/files.h"
#include "ide/viewport/meshes/mesh.h"

#include <functional>
#include <memory>

namespace sandtable::ide {

struct ReadModel {
    std::shared_ptr<const Mesh> mesh; ///< In the file's own units. Null if there is a cause.
    std::string cause;                ///< What follows "the model 'name'" in a sentence.
};

/// Has another process read a file that `locateModel` has found, and waits for it: this is no
/// work for the UI thread.
ReadModel readModelFile(const Path& file, const std::function<bool()>& cancelled);

} // namespace sandtable::ide
