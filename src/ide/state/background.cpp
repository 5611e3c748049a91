#include "ide/state/background.h"

#include <utility>

namespace sandtable::ide {

Background::~Background() {
    cancel();
}

void Background::start(Work work) {
    const std::scoped_lock lock(mutex_);
    ++round_;
    busy_ = true;
    waiting_ = std::move(work);
    wake_.notify_one();
}

void Background::cancel() {
    const std::scoped_lock lock(mutex_);
    ++round_;
    busy_ = false;
    waiting_ = nullptr;
}

void Background::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [this] { return waiting_ != nullptr; })) {
        const Work work = std::exchange(waiting_, nullptr);
        const std::size_t round = round_;
        lock.unlock();
        auto finish = work([this, round] { return round_ != round; });
        QMetaObject::invokeMethod(
            this, [this, round, finish = std::move(finish)] { deliver(round, finish); },
            Qt::QueuedConnection);
        lock.lock();
    }
}

void Background::deliver(std::size_t round, const std::function<void()>& finish) {
    if (round == round_) {
        busy_ = false;
        finish();
    }
}

} // namespace sandtable::ide
