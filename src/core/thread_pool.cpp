#include "core/thread_pool.h"

#include <cassert>

namespace sandtable {

ThreadPool::ThreadPool(int threads) {
    assert(threads >= 1 && threads <= maxThreads);
    for (int i = 1; i < threads; ++i) {
        workers_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
    }
}

void ThreadPool::forEach(std::size_t count, const std::function<void(std::size_t)>& work) {
    if (workers_.empty() || count < 2) {
        for (std::size_t index = 0; index < count; ++index) {
            work(index);
        }
        return;
    }
    {
        const std::scoped_lock lock(mutex_);
        work_ = &work;
        count_ = count;
        next_ = 0;
        busy_ = workers_.size();
        ++round_;
    }
    started_.notify_all();
    takeTurns();
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [this] { return busy_ == 0; });
}

void ThreadPool::serve(const std::stop_token& stop) {
    std::size_t served = 0;
    std::unique_lock lock(mutex_);
    while (started_.wait(lock, stop, [&] { return round_ != served; })) {
        served = round_;
        lock.unlock();
        takeTurns();
        lock.lock();
        if (--busy_ == 0) {
            finished_.notify_one();
        }
    }
}

void ThreadPool::takeTurns() {
    for (std::size_t index = next_++; index < count_; index = next_++) {
        (*work_)(index);
    }
}

} // namespace sandtable
