#include "ide/brief/brief_command.h"
#include "ide/shell/files/recovery_prompt.h"
#include "ide/shell/files/welcome_page.h"
#include "ide/shell/main_window.h"
#include "ide/state/autosave.h"
#include "ide/state/samples.h"
#include "ide/viewport/scene_view.h"
#include "platform/this_process.h"
#include "tasks/plugin/plugins.h"

#include <fmt/format.h>

#include <QApplication>
#include <span>
#include <utility>

namespace sandtable::ide {
namespace {

constexpr int badUsage = 2;
constexpr std::string_view firstSample = "scenes/bounding_overwatch.scene.json";

constexpr std::string_view usage =
    R"(Usage: sandtable-ide [--plugin FILE]... [--brief OUT.pdf] [FILE]

Opens a scene, a tree, an HTN, a recording or a project folder.
With no FILE, opens a sample beside the welcome page.

  -h, --help         Print this help
      --brief OUT    Write a PDF brief about FILE, and open no window
      --plugin FILE  Load tasks in C++ from this library
      --version      Print the version
)";

/// Either a file to open, or the status to exit with at once.
std::variant<Path, int> readArguments(std::span<char*> arguments, std::vector<std::string>& plugins,
                                      std::optional<Path>& brief) {
    std::vector<Path> files;
    bool optionsEnded = false;
    bool wantsPlugin = false;
    bool wantsBrief = false;
    for (const std::string_view argument : arguments) {
        if (std::exchange(wantsPlugin, false)) {
            plugins.emplace_back(argument);
        } else if (std::exchange(wantsBrief, false)) {
            brief = argument;
        } else if (optionsEnded || !argument.starts_with('-')) {
            files.emplace_back(argument);
        } else if (argument == "--") {
            optionsEnded = true;
        } else if (argument == "--plugin") {
            wantsPlugin = true;
        } else if (argument.starts_with("--plugin=")) {
            plugins.emplace_back(argument.substr(argument.find('=') + 1));
        } else if (argument == "--brief") {
            wantsBrief = true;
        } else if (argument.starts_with("--brief=")) {
            brief = argument.substr(argument.find('=') + 1);
        } else if (argument == "--help" || argument == "-h") {
            fmt::print("{}", usage);
            return 0;
        } else if (argument == "--version") {
            fmt::print("sandtable-ide {}\n", SANDTABLE_VERSION);
            return 0;
        } else {
            fmt::print(stderr, "sandtable-ide: error: unknown option '{}'\n\n{}", argument, usage);
            return badUsage;
        }
    }
    if (wantsPlugin) {
        fmt::print(stderr, "sandtable-ide: error: --plugin needs a file\n\n{}", usage);
        return badUsage;
    }
    if (wantsBrief || (brief && files.empty())) {
        fmt::print(stderr, "sandtable-ide: error: --brief needs a PDF's name and a file\n\n{}",
                   usage);
        return badUsage;
    }
    if (files.size() > 1) {
        fmt::print(stderr, "sandtable-ide: error: give one file at most\n\n{}", usage);
        return badUsage;
    }
    return files.empty() ? Path() : files[0];
}

/// Qt would abort, with advice about plugins.
bool lacksDisplay() {
    return !platform::hasDisplay() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

/// With no file, the first sample.
bool openAtStart(Session& session, const Path& file) {
    const Samples samples;
    if (file.empty()) {
        return samples.open(session, samples.bundle / firstSample);
    }
    return samples.isInstalled(file) ? samples.open(session, file) : session.open(file);
}

/// What is wrong with the file goes to the terminal as well as the window.
void openReporting(Session& session, const Path& file) {
    const auto failure = QObject::connect(
        &session, &Session::failed, [](const QString& /*what*/, const Diagnostics& diagnostics) {
            fmt::print(stderr, "{}", toString(diagnostics));
        });
    const bool opened = openAtStart(session, file);
    QObject::disconnect(failure);
    if (opened) {
        const auto printProblems = [&session] {
            Diagnostics problems;
            for (const Diagnostic& problem : session.workspace().problems()) {
                problems.add(problem);
            }
            fmt::print(stderr, "{}", toString(problems));
        };
        QObject::connect(&session.workspace(), &Workspace::problemsChanged, &session, printProblems,
                         Qt::SingleShotConnection);
    }
}

int runIde(int argc, char** argv) {
    std::vector<std::string> pluginFiles;
    std::optional<Path> brief;
    const auto request = readArguments(std::span(argv, static_cast<std::size_t>(argc)).subspan(1),
                                       pluginFiles, brief);
    const Path* file = std::get_if<Path>(&request);
    if (!file) {
        return *std::get_if<int>(&request);
    }
    Plugins plugins;
    if (Diagnostics diagnostics; !plugins.load(pluginFiles, diagnostics)) {
        fmt::print(stderr, "{}", toString(diagnostics));
        return badUsage;
    }
    platform::surviveOversizeWrites();
    if (brief) {
        return printBriefWithoutWindow(*file, *brief);
    }
    if (lacksDisplay()) {
        fmt::print(stderr, "sandtable-ide: error: there is no display to open a window on\n"
                           "  hint: 'sandtable run' runs a scene without one\n");
        return badUsage;
    }

    prepareOpenGl();
    int argumentsForQt = 1; // It would take --plugin for its own option of that name.
    const QApplication application(argumentsForQt, argv);
    QApplication::setOrganizationName("sandtable");
    QApplication::setApplicationName("sandtable-ide");
    QApplication::setApplicationDisplayName("Sandtable");
    QApplication::setApplicationVersion(SANDTABLE_VERSION);
    applySavedTheme();

    Session session;
    MainWindow window(session);
    window.show();
    openReporting(session, *file);
    if (file->empty() && WelcomePage::showsAtStart()) {
        window.showWelcome();
    }
    Autosave autosave(session, Autosave::usualFolder());
    QTimer::singleShot(0, &window, [&] { offerRecovery(autosave, &window); });
    return QApplication::exec();
}

} // namespace
} // namespace sandtable::ide

int main(int argc, char** argv) {
    return sandtable::ide::runIde(argc, argv);
}
