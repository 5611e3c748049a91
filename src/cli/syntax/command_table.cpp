#include "cli/syntax/command_table.h"

#include "cli/commands.h"
#include "core/files.h"
#include "tasks/plugin/plugins.h"

#include <algorithm>
#include <sstream>

namespace sandtable::cli {
namespace {

Exit misuse(std::string message, const Hint& hint, Console& console) {
    Diagnostics diagnostics;
    diagnostics.error({"sandtable"}, std::move(message), hint.orElse("see --help"));
    return console.refuse(diagnostics);
}

} // namespace

CommandTable::CommandTable() {
    app_.set_version_flag("--version", "sandtable " SANDTABLE_VERSION);
    app_.footer("Exit status: 0 success, 1 a test or verification failed, 2 bad input or usage.\n"
                "'sandtable COMMAND --help' has each command's options and an example.\n"
                "To try those, work in a copy of the samples, which are in " +
                bundledFolder().string());
    app_.require_subcommand(0, 1);
}

Exit CommandTable::execute(std::vector<std::string> words, Console& console) {
    if (!words.empty() && !words.front().starts_with('-') &&
        std::ranges::count(names_, words.front()) == 0) {
        return misuse(fmt::format("no command '{}'", words.front()),
                      didYouMean(words.front(), names_), console);
    }
    addPlugins(app_);
    for (CLI::App* each : app_.get_subcommands({})) {
        addPlugins(*each);
    }
    std::ranges::reverse(words);
    try {
        app_.parse(words);
    } catch (const CLI::Success& helpOrVersion) {
        std::ostringstream text;
        app_.exit(helpOrVersion, text, text);
        console.print(text.str());
        return Exit::Success;
    } catch (const CLI::ParseError& error) {
        return misuse(error.what(), "", console);
    }
    if (!chosen_) {
        console.say(app_.help());
        return Exit::BadInput;
    }
    Plugins plugins;
    if (Diagnostics diagnostics; !plugins.load(plugins_, diagnostics)) {
        return console.refuse(diagnostics);
    }
    if (pluginsCopy_ != nullptr) {
        *pluginsCopy_ = plugins_;
    }
    return chosen_(console);
}

CLI::App& CommandTable::addCommand(const std::string& name, const char* help,
                                   const std::string& example, Command command) {
    names_.push_back(name);
    return *app_.add_subcommand(name, help)
                ->footer(fmt::format("Example: sandtable {} {}", name, example))
                ->callback([this, command = std::move(command)] { chosen_ = command; });
}

void CommandTable::addPlugins(CLI::App& app) {
    app.add_option_function<std::string>(
           "--plugin", [this](const std::string& file) { plugins_.push_back(file); },
           "Load tasks in C++ from this library; may be repeated")
        ->type_name("FILE")
        ->trigger_on_parse();
}

Exit runCommandLine(std::vector<std::string> words, Console& console) {
    CommandTable commands;
    declareRunCommands(commands);
    declareTransferCommands(commands);
    declareProjectCommands(commands);
    return commands.execute(std::move(words), console);
}

} // namespace sandtable::cli
