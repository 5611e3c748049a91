#pragma once

#include <QObject>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace sandtable::ide {

/// A thread for work of which only the latest matters, such as checking what is being typed.
class Background : public QObject {
    Q_OBJECT

public:
    using Cancelled = std::function<bool()>;
    /// Runs on the thread, and returns what to do with its result on the UI thread.
    using Work = std::function<std::function<void()>(const Cancelled&)>;

    Background() = default;
    ~Background() override;

    /// Cancels any earlier work.
    void start(Work work);

    /// The result of cancelled work is never delivered.
    void cancel();

    [[nodiscard]] bool isBusy() const { return busy_; }

private:
    void serve(const std::stop_token& stop);
    void deliver(std::size_t round, const std::function<void()>& finish);

    bool busy_ = false;
    std::atomic<std::size_t> round_ = 0;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    Work waiting_;
    std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

} // namespace sandtable::ide
