#include "ide/state/samples.h"

#include "ide/look/text.h"
#include "ide/state/debug_settings.h"
#include "ide/state/session.h"
#include "model/project_file.h"
#include "model/recording_folder.h"
#include "model/study_path.h"

#include <QStandardPaths>
#include <algorithm>
#include <array>

namespace sandtable::ide {
namespace {

constexpr std::array sampleFolders{"scenes", "trees", "studies"};
constexpr const char* samplesProjectName = "Sandtable Samples";

bool isSampleName(const Path& name) {
    return !name.empty() &&
           (name == "." || std::ranges::count(sampleFolders, name.begin()->string()) > 0);
}

/// Its name from the bundle's folder, whatever links lead to it. That of the folder itself is ".".
Path nameInBundle(const Path& path, const Path& bundle) {
    if (Path name = normalPath(path).lexically_relative(bundle); isSampleName(name)) {
        return name;
    }
    std::error_code ignored;
    return std::filesystem::weakly_canonical(normalPath(path), ignored).lexically_relative(bundle);
}

/// Even by a link that leads nowhere, which a write would follow.
bool isNameTaken(const Path& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

bool copyUnlessThere(const Path& source, const Path& target, Diagnostics& diagnostics) {
    if (isNameTaken(target)) {
        return true;
    }
    const std::optional<std::string> bytes = readBytes(source, maxTextFileBytes, diagnostics);
    return bytes && writeFile(target, *bytes, diagnostics);
}

/// It stops at the first failure.
bool completeCopy(const Samples& samples, Diagnostics& diagnostics) {
    // A new copy starts with the breakpoints and watches that were set in the originals.
    if (const Path kept = debugFileFor(samples.bundle);
        !isNameTaken(samples.copy) && isNameTaken(kept) &&
        !copyUnlessThere(kept, samples.copy / debugFileName, diagnostics)) {
        return false;
    }
    // Unmarked, it would be part of any project above it, and `studies` a project of its own.
    if (!isNameTaken(samples.copy / projectFileName) &&
        !writeProjectFile(samples.copy, {.name = samplesProjectName}, diagnostics)) {
        return false;
    }
    const auto isSample = [](const Path& file) {
        return isDocumentPath(file) || isStudyPath(file);
    };
    for (const char* folder : sampleFolders) {
        for (const Path& file : documentsUnder(samples.bundle / folder, isSample)) {
            const Path target = samples.copy / file.lexically_relative(samples.bundle);
            if (!copyUnlessThere(file, target, diagnostics)) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

Path usualSamplesFolder() {
    return normalPath(toPath(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)) /
                      samplesProjectName);
}

bool Samples::open(Session& session, const Path& original) const {
    Diagnostics why;
    const bool isComplete = completeCopy(*this, why);
    session.workspace().refresh(); // A file that is open may have come back.

    const Path own = normalPath(copy / nameInBundle(original, bundle));
    if (!isComplete && !isNameTaken(own)) {
        const bool opened = session.open(original);
        emit session.notice(
            Session::tr("This is the original, since the samples could not be copied. %1")
                .arg(firstLineOf(why)));
        return opened;
    }
    const bool opened = session.open(own);
    if (opened) {
        session.workspace().setRoot(copy); // It may lie inside the folder that was open.
    }
    emit session.notice(
        isComplete
            ? Session::tr("Your copy of the samples is in %1. To reset a sample, delete its file "
                          "there and open it again.")
                  .arg(toQString(copy))
            : Session::tr("Your copy of the samples is incomplete. %1").arg(firstLineOf(why)));
    return opened;
}

bool Samples::isInstalled(const Path& path) const {
    const bool isCheckout = isNameTaken(bundle / "CMakeLists.txt");
    return !isCheckout && isNameTaken(path) && isSampleName(nameInBundle(path, bundle));
}

bool Samples::isCopiedScene(const Path& file) const {
    return file.parent_path() == copy / "scenes" &&
           isNameTaken(bundle / "scenes" / file.filename());
}

bool isBundled(const Path& path) {
    if (path.empty() || recordingAround(path)) {
        return false;
    }
    const Path name = nameInBundle(path, bundledFolder());
    return isSampleName(name) || (!name.empty() && *name.begin() == "assets");
}

bool isUsersOwn(const Path& path) {
    return !path.empty() && !recordingAround(path) && !isBundled(path);
}

} // namespace sandtable::ide
