#pragma once

#include "core/counted.h"
#include "core/diagnostic.h"
#include "core/files.h"
#include "core/json.h"

#include <chrono>
#include <cstdint>
#include <functional>

namespace sandtable::cli {

enum class Exit : std::uint8_t {
    Success = 0,
    Failed = 1, ///< A test or a verification did.
    BadInput = 2,
    Interrupted = 130,
};

/// Where a command's words go: results to one stream, messages and progress to another.
class Console {
public:
    struct Ends {
        std::function<void(std::string_view)> out;
        std::function<void(std::string_view)> err;
        std::function<bool()> interrupted = [] { return false; };
        bool showsProgress = false;
    };

    explicit Console(Ends ends) : ends_(std::move(ends)) {}

    /// Marks the results that follow with the marking of these files' projects, if they have one.
    void markFor(std::span<const Path> files, Diagnostics& diagnostics);
    void markFor(const Path& file, Diagnostics& diagnostics);
    [[nodiscard]] const std::string& marking() const { return marking_; }

    /// The first that is not empty comes after a line with the marking.
    void print(std::string_view result);
    /// The marking is a key of the object.
    void printJson(Json result);
    void say(std::string_view message);

    /// Says every problem, and returns whether the command may go on.
    bool report(const Diagnostics& diagnostics);
    /// Says every problem, and returns the exit status for bad input.
    Exit refuse(const Diagnostics& diagnostics);

    /// Whether the user has pressed Ctrl-C. While they have not, a terminal shows `progress` a few
    /// times a second; it is called only then.
    bool interrupted(const std::function<std::string()>& progress = {});

    /// The same, with so many of the runs done.
    bool interruptedAfter(std::size_t done, std::size_t runs);

    /// The same, for work that says what it does and what share is done, and asks whether to go on.
    [[nodiscard]] std::function<bool(std::string_view doing, double share)> progressReport();

    /// Says so, and returns the exit status for it.
    Exit giveUp();

private:
    void clearProgress();

    Ends ends_;
    std::string marking_;
    bool hasPrinted_ = false;
    std::chrono::steady_clock::time_point shownAt_ = std::chrono::steady_clock::now();
    bool showing_ = false;
};

} // namespace sandtable::cli
