#include "cli/console.h"

#include "core/json_text.h"
#include "model/project_file.h"
#include "record/recording/marking.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable::cli {

void Console::markFor(std::span<const Path> files, Diagnostics& diagnostics) {
    marking_ = markingOfAll(files, diagnostics);
}

void Console::markFor(const Path& file, Diagnostics& diagnostics) {
    marking_ = recordedMarkingOf(file, diagnostics);
}

void Console::printJson(Json result) {
    if (!marking_.empty()) {
        result.set("marking", marking_);
    }
    hasPrinted_ = true;
    print(formatJson(result));
}

void Console::print(std::string_view result) {
    clearProgress();
    if (!result.empty() && !std::exchange(hasPrinted_, true) && !marking_.empty()) {
        ends_.out(fmt::format("Marking: {}\n", marking_));
    }
    ends_.out(result);
}

void Console::say(std::string_view message) {
    clearProgress();
    ends_.err(message);
}

bool Console::report(const Diagnostics& diagnostics) {
    say(toString(diagnostics));
    return !diagnostics.hasErrors();
}

Exit Console::refuse(const Diagnostics& diagnostics) {
    report(diagnostics);
    return Exit::BadInput;
}

bool Console::interrupted(const std::function<std::string()>& progress) {
    constexpr std::chrono::milliseconds pause{200};
    if (ends_.showsProgress && progress && std::chrono::steady_clock::now() - shownAt_ > pause) {
        say(progress());
        showing_ = true;
        shownAt_ = std::chrono::steady_clock::now();
    }
    return ends_.interrupted();
}

bool Console::interruptedAfter(std::size_t done, std::size_t runs) {
    return interrupted([&] { return fmt::format("{} of {} runs", done, runs); });
}

std::function<bool(std::string_view, double)> Console::progressReport() {
    return [this](std::string_view doing, double share) {
        return !interrupted([&] { return fmt::format("{}: {:.0f}%", doing, 100 * share); });
    };
}

Exit Console::giveUp() {
    say("interrupted\n");
    return Exit::Interrupted;
}

void Console::clearProgress() {
    if (showing_) {
        ends_.err("\r\x1b[K");
        showing_ = false;
    }
}

} // namespace sandtable::cli
