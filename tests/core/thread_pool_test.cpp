#include "core/thread_pool.h"

#include <gmock/gmock.h>

namespace sandtable {
namespace {

TEST(ThreadPool, TakesEveryTurnOnceInEveryLoop) {
    for (const int threads : {1, 4}) {
        ThreadPool pool(threads);
        std::vector<int> turns(100);
        for (int loop = 0; loop < 20; ++loop) {
            pool.forEach(turns.size(), [&](std::size_t index) { ++turns[index]; });
        }
        EXPECT_THAT(turns, testing::Each(20));
    }
}

} // namespace
} // namespace sandtable
