#include "tasks/plugin/plugins.h"

#include "platform/this_process.h"
#include "tasks/catalog.h"
#include "tasks/own/declaration.h"
#include "tasks/plugin/plugin_call.h"
#include "tasks/plugin/plugin_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <sstream>

namespace sandtable {
namespace {

struct LoadedTasks {
    std::mutex mutex;
    std::map<std::string, NodeType> byName;
};

LoadedTasks& loadedTasks() {
    static LoadedTasks loaded;
    return loaded;
}

/// Gathers what one plugin declares.
struct PluginIntake {
    const std::string& file;
    Diagnostics& diagnostics;
    std::shared_ptr<Catalog> catalog = standardCatalog();
    std::vector<std::string> names;

    void declare(const std::string& name, const SandtableValue& declaration, PluginCode code) {
        if (const NodeType* known = catalog->find(name); known != nullptr && !known->yieldsName) {
            refuse(known->origin ? fmt::format("the task {} has been declared already", name)
                                 : fmt::format("the task {} is built in", name));
            return;
        }
        Diagnostics problems;
        auto type = readDeclaration(jsonFromPlugin(plugin::Wire::receive(declaration)),
                                    {.name = name}, {}, problems);
        for (const Diagnostic& problem : problems.all()) {
            diagnostics.error({file}, fmt::format("{}: {}", name, problem.message), problem.hint);
        }
        if (type) {
            implement(*type, [code](TaskCall& call) { return callPlugin(code, call); });
            catalog->add(std::move(*type));
            names.push_back(name);
        }
    }

    void refuse(const std::string& reason) { diagnostics.error({file}, reason); }

    SandtableLoader loader() {
        return {.context = this,
                .declare =
                    [](void* intake, const char* name, const SandtableValue* declaration,
                       PluginCode::Run run, const void* code) noexcept {
                        auto& self = *static_cast<PluginIntake*>(intake);
                        try {
                            self.declare(name, *declaration, {run, code});
                        } catch (const plugin::Error& error) {
                            self.refuse(fmt::format("{}: {}", name, error.what()));
                        }
                    },
                .refuse =
                    [](void* intake, const char* reason) noexcept {
                        static_cast<PluginIntake*>(intake)->refuse(reason);
                    }};
    }
};

} // namespace

Plugins::~Plugins() {
    const std::scoped_lock lock(loadedTasks().mutex);
    for (const std::string& name : names_) {
        loadedTasks().byName.erase(name);
    }
}

bool Plugins::load(std::span<const std::string> files, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    const char* variable = std::getenv(pluginsVariable);
    std::istringstream listed(variable != nullptr ? variable : "");
    for (std::string file; std::getline(listed, file, platform::pathListSeparator);) {
        if (Path(file).is_absolute()) {
            loadFile(file, diagnostics);
        } else if (!file.empty()) {
            // It would run whatever had that name in the folder of someone else's project.
            diagnostics.error({pluginsVariable}, fmt::format("'{}' is not an absolute path", file));
        }
    }
    for (const std::string& file : files) {
        loadFile(file, diagnostics);
    }
    return diagnostics.errorCount() == errors;
}

void Plugins::loadFile(const Path& file, Diagnostics& diagnostics) {
    std::error_code failure;
    if (!std::filesystem::is_regular_file(file, failure)) {
        diagnostics.error({file.string()}, "there is no such plugin file");
        return;
    }
    std::string fault;
    const auto library = platform::SharedLibrary::load(file, fault);
    if (!library) {
        diagnostics.error({file.string()}, "cannot load the plugin: " + fault);
        return;
    }
    if (std::ranges::count(libraries_, *library) > 0) {
        return;
    }
    libraries_.push_back(*library);
    if (void* entry = library->symbol("sandtablePlugin1")) {
        add(reinterpret_cast<decltype(&sandtablePlugin1)>(entry), file.string(), diagnostics);
    } else {
        diagnostics.error({file.string()}, "this library is not a plugin for this release",
                          "a plugin declares its tasks in SANDTABLE_PLUGIN");
    }
}

void Plugins::add(void (*entry)(const SandtableLoader*), const std::string& file,
                  Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    PluginIntake intake{file, diagnostics};
    const SandtableLoader loader = intake.loader();
    entry(&loader);
    if (diagnostics.errorCount() == errors) {
        const std::scoped_lock lock(loadedTasks().mutex);
        for (const std::string& name : intake.names) {
            loadedTasks().byName.emplace(name, *intake.catalog->find(name));
            names_.push_back(name);
        }
    }
}

std::vector<NodeType> Plugins::tasks() {
    const std::scoped_lock lock(loadedTasks().mutex);
    std::vector<NodeType> types;
    for (const auto& [name, type] : loadedTasks().byName) {
        types.push_back(type);
    }
    return types;
}

} // namespace sandtable
