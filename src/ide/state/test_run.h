#pragma once

#include "ide/state/workspace.h"
#include "study/suite.h"

namespace sandtable::ide {

/// Checks scenes' expectations in the background, and keeps the results.
class TestRun : public QObject {
    Q_OBJECT

public:
    explicit TestRun(Workspace& workspace);

    /// Tests every variant, as the documents are now, unsaved changes included. Without `seeds`,
    /// each scene has as many as it asks for.
    void start(std::vector<Path> scenes, std::optional<int> seeds);
    /// The variants that are finished keep their results.
    void cancel();
    /// Cancels, and drops all results.
    void forget();

    [[nodiscard]] bool isBusy() const { return worker_.isBusy(); }
    [[nodiscard]] bool wasCancelled() const { return cancelled_; }
    [[nodiscard]] std::size_t runsDone() const { return done_; }
    /// Zero until the scenes have been compiled.
    [[nodiscard]] std::size_t runsInAll() const { return total_; }

    /// Those that are finished and have expectations, in order.
    [[nodiscard]] const std::vector<Suite>& suites() const { return suites_; }
    /// Why a scene or a variant could not be tested.
    [[nodiscard]] const std::vector<Diagnostic>& problems() const { return problems_; }

    /// Whether a document now differs from the one that was tested, by more than its layout.
    [[nodiscard]] bool isStale() const { return !edited_.empty(); }

Q_SIGNALS:
    /// The results were dropped.
    void cleared();
    /// The scenes have been compiled, so `problems` is complete.
    void prepared();
    /// The last of `suites` is new.
    void suiteFinished();
    /// The progress, being busy or being stale.
    void stateChanged();

private:
    using Documents = std::map<Path, std::shared_ptr<const Document>>;
    struct Order;

    void carryOut(const Order& order, const Background::Cancelled& cancelled);
    /// From the worker: does it on the UI thread, unless that run has been given up.
    void post(std::size_t round, std::function<void()> update);
    void compareDocuments();
    void dropResults();

    Workspace& workspace_;
    std::size_t round_ = 0;
    bool cancelled_ = false;
    std::size_t done_ = 0;
    std::size_t total_ = 0;
    std::vector<Suite> suites_;
    std::vector<Diagnostic> problems_;
    Documents tested_;
    std::set<Path> edited_;
    Background worker_; ///< Last, so that its thread stops before the rest goes.
};

} // namespace sandtable::ide
