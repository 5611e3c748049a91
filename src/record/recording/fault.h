#pragma once

#include "core/files.h"

#include <stdexcept>
#include <string>
#include <type_traits>

namespace sandtable {

/// Why a recording or a study's results cannot be read or written. `Recorder`, `Recording` and the
/// functions that run a study turn it into a diagnostic.
class RecordingFault : public std::runtime_error {
public:
    explicit RecordingFault(const std::string& cause, std::string hint = {})
        : std::runtime_error(cause), hint_(std::move(hint)) {}

    static RecordingFault damaged(const std::string& how) {
        return RecordingFault("the recording is damaged: " + how,
                              "if it is a copy, the copying may have been cut short");
    }

    [[nodiscard]] const std::string& hint() const { return hint_; }

private:
    std::string hint_;
};

/// What `work` gives, or else an empty value and an error about the file.
template <class Work>
std::invoke_result_t<Work> reportingFaults(const Path& file, Diagnostics& diagnostics,
                                           const Work& work) {
    try {
        return work();
    } catch (const RecordingFault& fault) {
        diagnostics.error({displayPath(file)}, fault.what(), fault.hint());
        return {};
    }
}

} // namespace sandtable
