#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace sandtable {

/// Shares the turns of a loop among a fixed set of threads, the caller's among them.
class ThreadPool {
public:
    static constexpr int maxThreads = 256;

    explicit ThreadPool(int threads);

    /// Calls `work` once for each index below `count`, in any order, and returns when all are
    /// done. One loop runs at a time, and `work` must not throw.
    void forEach(std::size_t count, const std::function<void(std::size_t)>& work);

private:
    void serve(const std::stop_token& stop);
    void takeTurns();

    std::mutex mutex_;
    std::condition_variable_any started_;
    std::condition_variable finished_;
    const std::function<void(std::size_t)>* work_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::size_t round_ = 0;
    std::size_t busy_ = 0;
    std::vector<std::jthread> workers_;
};

} // namespace sandtable
