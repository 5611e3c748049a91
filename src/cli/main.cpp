#include "cli/commands.h"
#include "platform/this_process.h"

#include <cstdio>

namespace {

auto writerTo(std::FILE* stream) {
    return [stream](std::string_view text) {
        static_cast<void>(std::fwrite(text.data(), 1, text.size(), stream));
        static_cast<void>(std::fflush(stream));
    };
}

} // namespace

int main(int argc, char** argv) {
    using namespace sandtable;
    using namespace sandtable::cli;
    platform::catchInterrupt();
    platform::surviveOversizeWrites();
    Console console({.out = writerTo(stdout),
                     .err = writerTo(stderr),
                     .interrupted = platform::wasInterrupted,
                     .showsProgress = platform::errorsGoToTerminal()});
    Exit status = runCommandLine({argv + 1, argv + argc}, console);
    if (std::ferror(stdout) != 0) {
        console.say("sandtable: error: cannot write to standard output\n");
        status = Exit::BadInput;
    }
    return static_cast<int>(status);
}
