#pragma once

#include "platform/shared_library.h"
#include "tasks/node_type.h"

struct SandtableLoader;

namespace sandtable {

/// Absolute paths with colons between, which are loaded besides those on the command line.
inline constexpr const char* pluginsVariable = "SANDTABLE_PLUGINS";

/// The C++ tasks that a program was asked to load. While this lives, they are part of every new
/// `standardCatalog()`.
///
/// A plugin is native code, so only the user's command line or environment may name one, and never
/// a document. Its library stays mapped, since catalogs may outlive this.
class Plugins {
public:
    Plugins() = default;
    Plugins(const Plugins&) = delete;
    Plugins& operator=(const Plugins&) = delete;
    ~Plugins();

    /// Loads those of the environment, and then these. False if any cannot be used.
    bool load(std::span<const std::string> files, Diagnostics& diagnostics);

    /// Takes all the tasks that a plugin's entry point declares, or none.
    void add(void (*entry)(const SandtableLoader*), const std::string& file,
             Diagnostics& diagnostics);

    /// Those of all that are alive, by name, so that the order of loading cannot matter.
    static std::vector<NodeType> tasks();

private:
    void loadFile(const Path& file, Diagnostics& diagnostics);

    std::vector<platform::SharedLibrary> libraries_;
    std::vector<std::string> names_;
};

} // namespace sandtable
