#pragma once

// Replaces the program's `new`, so only one source of a test program may include this.

#include <algorithm>
#include <cstdlib>
#include <new>

/// How often this thread has allocated.
inline std::size_t& allocationCount() {
    thread_local std::size_t count = 0;
    return count;
}

// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline.
// Never inlined, or GCC would take `free` of what `new` gave for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocationCount();
    return std::malloc(std::max<std::size_t>(size, 1));
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(misc-definitions-in-headers)
