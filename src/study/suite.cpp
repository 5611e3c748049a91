#include "study/suite.h"

#include "compile/expectation_names.h"
#include "core/thread_pool.h"

#include <algorithm>
#include <chrono>

namespace sandtable {
namespace {

/// Deals out the runs of some suites to threads, and gathers their verdicts.
class SuiteRuns {
public:
    explicit SuiteRuns(std::span<Suite> suites) : suites_(suites), runsDone_(suites.size()) {}

    void work(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (!stop.stop_requested()) {
            while (dealing_ < suites_.size() && seedsDealt_ == suites_[dealing_].seeds) {
                ++dealing_;
                seedsDealt_ = 0;
            }
            if (dealing_ == suites_.size()) {
                return;
            }
            const std::size_t index = dealing_;
            const Seed seed = suites_[index].firstSeed + static_cast<Seed>(seedsDealt_++);
            lock.unlock();
            const std::vector<Verdict> verdicts = checkExpectations(
                suites_[index].setup, seed, shared_, [&stop] { return stop.stop_requested(); });
            lock.lock();
            if (!stop.stop_requested()) {
                record(index, verdicts);
            }
        }
    }

    /// Waits a moment at most. Once it is true, no thread touches that suite again.
    bool awaitSuite(std::size_t index) {
        constexpr std::chrono::milliseconds moment(25);
        std::unique_lock lock(mutex_);
        return progressed_.wait_for(lock, moment,
                                    [&] { return runsDone_[index] == suites_[index].seeds; });
    }

    [[nodiscard]] std::size_t done() const { return done_; }

private:
    void record(std::size_t index, std::span<const Verdict> verdicts) {
        for (std::size_t each = 0; each < verdicts.size(); ++each) {
            suites_[index].scores[each].add(verdicts[each]);
        }
        ++runsDone_[index];
        ++done_;
        progressed_.notify_one();
    }

    std::span<Suite> suites_;
    RunOptions shared_{.tiles = makeTileCache()};
    std::mutex mutex_;
    std::condition_variable progressed_;
    std::size_t dealing_ = 0;
    int seedsDealt_ = 0;
    std::vector<int> runsDone_; ///< By suite.
    std::atomic<std::size_t> done_ = 0;
};

} // namespace

Suite::Suite(std::shared_ptr<const Setup> compiled, std::optional<int> seedCount)
    : setup(std::move(compiled)),
      seeds(setup->expectations.empty() ? 0 : seedCount.value_or(setup->seeds)) {
    scores.reserve(setup->expectations.size());
    for (const Expectation& expectation : setup->expectations) {
        scores.emplace_back(expectation, *setup).doubts = doubtsAbout(expectation, *setup);
    }
}

bool runSuites(std::span<Suite> suites, const SuiteOptions& options) {
    std::size_t total = 0;
    for (const Suite& suite : suites) {
        total += static_cast<std::size_t>(suite.seeds);
    }
    SuiteRuns runs(suites);
    std::vector<std::jthread> workers(std::min(static_cast<std::size_t>(options.threads), total));
    for (std::jthread& worker : workers) {
        worker = std::jthread([&runs](const std::stop_token& stop) { runs.work(stop); });
    }
    for (std::size_t index = 0; index < suites.size();) {
        if (options.interrupted && options.interrupted(runs.done(), total)) {
            std::ranges::for_each(workers, [](std::jthread& worker) { worker.request_stop(); });
            return false;
        }
        if (runs.awaitSuite(index)) {
            if (options.finished) {
                options.finished(suites[index]);
            }
            ++index;
        }
    }
    return true;
}

int coreCount() {
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1,
                      ThreadPool::maxThreads);
}

} // namespace sandtable
