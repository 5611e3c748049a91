#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace sandtable::platform {

/// Native code, which stays loaded until the program ends. Loading a file again gives an equal one.
class SharedLibrary {
public:
    static std::optional<SharedLibrary> load(const std::filesystem::path& file, std::string& fault);

    /// Null if it has nothing of that name.
    [[nodiscard]] void* symbol(const char* name) const;

    bool operator==(const SharedLibrary&) const = default;

private:
    explicit SharedLibrary(void* handle) : handle_(handle) {}

    void* handle_;
};

} // namespace sandtable::platform
