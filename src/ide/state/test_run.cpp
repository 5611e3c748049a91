#include "ide/state/test_run.h"

#include "ide/state/run_control.h"

namespace sandtable::ide {

struct TestRun::Order {
    std::size_t round = 0;
    std::vector<Path> scenes;
    std::optional<int> seeds;
    std::shared_ptr<const Catalog> catalog;
    std::map<Path, Document> open;
    std::map<Path, Project> projects; ///< What each scene's starts from.

    /// Reads from disk whatever is not open.
    void addSuites(const Path& file, std::vector<Suite>& suites, Diagnostics& diagnostics) const {
        Project project = projects.at(file);
        for (const auto& [path, content] : open) {
            project.put(path, content);
        }
        project.load(file, diagnostics);
        const Scene* scene = project.find<Scene>(file);
        if (scene == nullptr) {
            return;
        }
        std::vector<std::string> variants = variantsOf(*scene);
        variants.insert(variants.begin(), "");
        for (const std::string& variant : variants) {
            const auto setup = compileScene(project, file, catalog, diagnostics,
                                            {variant, {}, firstSeedOf(*scene, variant)});
            if (setup && !setup->expectations.empty()) {
                suites.emplace_back(setup, seeds);
            }
        }
    }
};

TestRun::TestRun(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::projectChanged, this, &TestRun::compareDocuments);
}

void TestRun::start(std::vector<Path> scenes, std::optional<int> seeds) {
    Order order{++round_, std::move(scenes), seeds, workspace_.catalog()};
    for (const OpenDocument* document : workspace_.documents()) {
        order.open.emplace(document->path(), document->content());
    }
    for (const Path& scene : order.scenes) {
        order.projects.emplace(scene, workspace_.projectAround(scene));
    }
    dropResults();
    worker_.start([this, order = std::move(order)](const Background::Cancelled& cancelled) {
        carryOut(order, cancelled);
        return [this] { emit stateChanged(); };
    });
    emit cleared();
    emit stateChanged();
}

void TestRun::dropResults() {
    cancelled_ = false;
    done_ = 0;
    total_ = 0;
    suites_.clear();
    problems_.clear();
    tested_.clear();
    edited_.clear();
}

void TestRun::forget() {
    cancel();
    dropResults();
    emit cleared();
    emit stateChanged();
}

void TestRun::cancel() {
    if (isBusy()) {
        ++round_;
        cancelled_ = true;
        worker_.cancel();
        emit stateChanged();
    }
}

void TestRun::carryOut(const Order& order, const Background::Cancelled& cancelled) {
    Diagnostics diagnostics;
    std::vector<Suite> suites;
    for (const Path& scene : order.scenes) {
        if (!cancelled()) {
            order.addSuites(scene, suites, diagnostics);
        }
    }
    Documents tested;
    for (const Suite& suite : suites) {
        tested.insert(suite.setup->project.documents().begin(),
                      suite.setup->project.documents().end());
    }
    post(order.round, [this, diagnostics, tested] {
        problems_ = diagnostics.all();
        std::erase_if(problems_,
                      [](const Diagnostic& each) { return each.severity != Severity::Error; });
        tested_ = tested;
        emit prepared();
        compareDocuments();
    });

    std::optional<std::size_t> told;
    const auto interrupted = [&](std::size_t done, std::size_t total) {
        if (std::exchange(told, done) != done) {
            post(order.round, [this, done, total] {
                done_ = done;
                total_ = total;
                emit stateChanged();
            });
        }
        return cancelled();
    };
    const auto finished = [&](const Suite& suite) {
        post(order.round, [this, suite] {
            suites_.push_back(suite);
            emit suiteFinished();
        });
    };
    // One core is left to the window and the run that it shows.
    runSuites(suites, {std::max(coreCount() - 1, 1), interrupted, finished});
}

void TestRun::post(std::size_t round, std::function<void()> update) {
    QMetaObject::invokeMethod(
        this,
        [this, round, update = std::move(update)] {
            if (round == round_) {
                update();
            }
        },
        Qt::QueuedConnection);
}

/// Of a document that is no longer in the workspace, what was last known stands.
void TestRun::compareDocuments() {
    const bool wasStale = isStale();
    std::set<const Project*> snapshots;
    for (const OpenDocument* document : workspace_.documents()) {
        snapshots.insert(&workspace_.projectOf(document->path()));
    }
    for (const Project* snapshot : snapshots) {
        for (const auto& [path, document] : snapshot->documents()) {
            const auto tested = tested_.find(path);
            if (tested == tested_.end() || runsAlike(tested->second.get(), document.get())) {
                edited_.erase(path);
            } else {
                edited_.insert(path);
            }
        }
    }
    if (isStale() != wasStale) {
        emit stateChanged();
    }
}

} // namespace sandtable::ide
