#pragma once

#include "cli/console.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <functional>
#include <memory>

namespace sandtable::cli {

/// Holds each command's options, and runs the command that the user chose.
class CommandTable {
public:
    template <class Options>
    struct Added {
        CLI::App& app;
        Options& options;
    };

    CommandTable();

    template <class Options>
    Added<Options> add(const std::string& name, const char* help, const std::string& example,
                       Exit (*function)(const Options&, Console&)) {
        const auto options = std::make_shared<Options>();
        return {addCommand(
                    name, help, example,
                    [options, function](Console& console) { return function(*options, console); }),
                *options};
    }

    /// Before a command runs, `files` gets the libraries that `--plugin` named.
    void copyPluginsTo(std::vector<std::string>& files) { pluginsCopy_ = &files; }

    Exit execute(std::vector<std::string> words, Console& console);

private:
    using Command = std::function<Exit(Console&)>;

    CLI::App& addCommand(const std::string& name, const char* help, const std::string& example,
                         Command command);
    void addPlugins(CLI::App& app);

    CLI::App app_{"Runs, tests and exports squad behaviors. 'sandtable-ide' edits and debugs them.",
                  "sandtable"};
    std::vector<std::string> names_;
    Command chosen_;
    std::vector<std::string> plugins_;
    std::vector<std::string>* pluginsCopy_ = nullptr;
};

// Each adds its commands in the order of the help.
void declareRunCommands(CommandTable& commands);
void declareTransferCommands(CommandTable& commands);
void declareProjectCommands(CommandTable& commands);

} // namespace sandtable::cli
