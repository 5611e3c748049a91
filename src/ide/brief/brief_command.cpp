#include "ide/brief/brief_command.h"

#include "ide/brief/brief_pdf.h"
#include "platform/this_process.h"

#include <fmt/format.h>

#include <QApplication>

namespace sandtable::ide {

int printBriefWithoutWindow(const Path& subject, const Path& target) {
    constexpr int badInput = 2;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME"); // One such as GTK's would look for a display.
    qunsetenv("DISPLAY");
    std::string name = "sandtable-ide";
    int count = 1;
    char* arguments = name.data();
    const QApplication application(count, &arguments);

    const bool onTerminal = platform::errorsGoToTerminal();
    const BriefProgress progress = [onTerminal, shown = std::string()](std::string_view doing,
                                                                       double share) mutable {
        std::string line = fmt::format("\r\033[K{}: {:.0f}%", doing, share * 100);
        if (onTerminal && line != shown) {
            shown = std::move(line);
            fmt::print(stderr, "{}", shown);
        }
        return false;
    };
    Diagnostics diagnostics;
    const auto request =
        checkBriefName(target, diagnostics) ? briefRequestFor(subject, diagnostics) : std::nullopt;
    const auto brief = request ? gatherBrief(*request, diagnostics, progress) : std::nullopt;
    const int pages = brief ? writeBriefPdf(*brief, target, diagnostics, progress) : 0;
    fmt::print(stderr, "{}{}", onTerminal ? "\r\033[K" : "", toString(diagnostics));
    if (pages == 0) {
        return badInput;
    }
    fmt::print("{}\n", displayPath(target));
    return 0;
}

} // namespace sandtable::ide
