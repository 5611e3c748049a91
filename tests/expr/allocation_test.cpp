#include "support/yard.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace {

std::size_t& allocationCount() {
    static std::size_t count = 0;
    return count;
}

} // namespace

// Never inlined, or GCC would take `free` of what `new` gave for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocationCount();
    if (void* memory = std::malloc(size)) {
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

namespace sandtable {
namespace {

TEST(Evaluation, AllocatesOnlyToBuildTextsAndLists) {
    const Yard yard;
    const auto allocationsOf = [&](std::string_view source) {
        const Expression expression = std::get<Expression>(yard.compile(source));
        const std::size_t before = allocationCount();
        const bool sound = static_cast<bool>(expression.evaluate(yard.values, yard));
        const std::size_t made = allocationCount() - before;
        EXPECT_TRUE(sound) << source;
        return made;
    };
    ASSERT_GT(allocationsOf("word + word"), 0);
    for (const std::string_view source :
         {"0 < n ** 2 / 3 <= max(n, 99) and not maybe is not None", "(post + [n, 1]) * 2",
          "distance('Hut', [n, spot.y]) > time", "spot.position if n in [1, 7] else post",
          "spot == 'Hut' and word != 'a' and scores[-1] > 1"}) {
        EXPECT_EQ(allocationsOf(source), 0) << source;
    }
}

} // namespace
} // namespace sandtable
