#include "cli/console.h"

#include <fmt/format.h>

namespace sandtable::cli {

void Console::print(std::string_view result) {
    clearProgress();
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

bool Console::interrupted(const std::function<std::string()>& progress) {
    constexpr std::chrono::milliseconds pause{200};
    if (ends_.showsProgress && progress && std::chrono::steady_clock::now() - shownAt_ > pause) {
        say(progress());
        showing_ = true;
        shownAt_ = std::chrono::steady_clock::now();
    }
    return ends_.interrupted();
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

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace sandtable::cli
