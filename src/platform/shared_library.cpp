#include "platform/shared_library.h"

#include <dlfcn.h>

namespace sandtable::platform {

std::optional<SharedLibrary> SharedLibrary::load(const std::filesystem::path& file,
                                                 std::string& fault) {
    std::error_code ignored;
    // Given a bare name, dlopen would search the system's folders.
    void* handle =
        ::dlopen(std::filesystem::absolute(file, ignored).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle == nullptr) {
        fault = ::dlerror();
        return std::nullopt;
    }
    return SharedLibrary(handle);
}

void* SharedLibrary::symbol(const char* name) const {
    return ::dlsym(handle_, name);
}

} // namespace sandtable::platform
