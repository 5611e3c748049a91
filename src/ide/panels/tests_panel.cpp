#include "ide/panels/tests_panel.h"

#include "ide/look/empty_hint.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/marking_label.h"
#include "ide/panels/test_results.h"
#include "ide/state/test_run.h"
#include "model/suffixes.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QProgressBar>
#include <QSpinBox>
#include <QToolButton>

namespace sandtable::ide {
namespace {

enum TestScope : std::uint8_t { OpenScene, EveryScene };

/// Those on disk, and new ones that have yet to be saved.
std::vector<Path> scenesOfProject(const Workspace& workspace) {
    std::set<Path> scenes;
    for (const Path& file : workspace.projectFiles()) {
        if (file.string().ends_with(sceneSuffix)) {
            scenes.insert(file);
        }
    }
    for (const OpenDocument* document : workspace.documents()) {
        if (document->scene() != nullptr && projectRootOf(document->path()) == workspace.root()) {
            scenes.insert(document->path());
        }
    }
    return {scenes.begin(), scenes.end()};
}

} // namespace

TestsPanel::TestsPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      tests_(std::make_unique<TestRun>(session.workspace())),
      run_(new QToolButton),
      add_(new QToolButton),
      scope_(new QComboBox),
      seeds_(new QSpinBox),
      progress_(new QProgressBar),
      summary_(plainLabel({}, "muted")),
      stale_(plainLabel(tr("Stale: run again"), "warning")),
      troubleOnly_(new QToolButton),
      results_(new TestResults(session)),
      hint_(new EmptyHint("flask", {}, {})) {
    layOut();
    connect(run_, &QToolButton::clicked, this, [this] {
        if (tests_->isBusy()) {
            tests_->cancel();
        } else {
            runTests();
        }
    });
    connect(troubleOnly_, &QToolButton::toggled, this, [this](bool on) {
        results_->setTroubleOnly(on);
        showState();
    });
    connect(tests_.get(), &TestRun::cleared, results_, &TestResults::removeAll);
    connect(tests_.get(), &TestRun::prepared, this, [this] {
        for (const Diagnostic& problem : tests_->problems()) {
            results_->add(problem);
        }
        showState();
    });
    connect(tests_.get(), &TestRun::suiteFinished, this, [this] {
        results_->add(tests_->suites().back());
        showState();
    });
    connect(tests_.get(), &TestRun::stateChanged, this, &TestsPanel::showState);
    connect(scope_, &QComboBox::currentIndexChanged, this, &TestsPanel::showState);
    connect(&session.run(), &RunControl::sceneChanged, this, &TestsPanel::showState);
    connect(&session.workspace(), &Workspace::rootChanged, this, [this] {
        hasRun_ = false;
        tests_->forget();
    });
    connect(results_, &TestResults::momentChosen, this, &TestsPanel::open);
    connect(results_, &TestResults::problemChosen, this,
            [this](const Diagnostic& problem) { session_.jumpTo(problem); });
    showState();
}

TestsPanel::~TestsPanel() = default;

void TestsPanel::layOut() {
    run_->setObjectName("runOrStopTests");
    run_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    scope_->setAccessibleName(tr("What to test"));
    scope_->addItems({tr("This scene"), tr("All scenes")});
    seeds_->setAccessibleName(tr("Number of seeds"));
    seeds_->setToolTip(tr("Try this many seeds. At 0, as many as each scene asks for."));
    seeds_->setRange(0, maxSeeds);
    seeds_->setPrefix(tr("Seeds: "));
    seeds_->setSpecialValueText(tr("Seeds: as in scene"));
    progress_->setAccessibleName(tr("Progress of the tests"));
    progress_->setTextVisible(false);
    progress_->setFixedSize(4 * spacing::huge, spacing::medium);
    summary_->setObjectName("testSummary");
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    stale_->setObjectName("testsAreStale");
    stale_->setToolTip(tr("A document has been edited since these results."));
    troubleOnly_->setIcon(icon("filter"));
    troubleOnly_->setText(tr("Hide passed"));
    troubleOnly_->setAccessibleName(troubleOnly_->text());
    troubleOnly_->setToolTip(tr("Hide what held on every seed with no warning"));
    troubleOnly_->setCheckable(true);
    troubleOnly_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(spacing::small, spacing::small, spacing::small, spacing::tiny);
    bar->setSpacing(spacing::medium);
    bar->addWidget(run_);
    bar->addWidget(scope_);
    bar->addWidget(seeds_);
    bar->addWidget(add_);
    add_->hide();
    bar->addWidget(progress_);
    bar->addWidget(summary_, 1);
    bar->addWidget(stale_);
    bar->addWidget(troubleOnly_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(new MarkingLabel(session_, this));
    column->addWidget(results_);
    hint_->cover(results_);
    setFocusProxy(results_);
}

void TestsPanel::offerAdding(QAction* action) {
    add_->setObjectName("addExpectationButton");
    add_->setDefaultAction(action);
    add_->setAccessibleName(action->iconText());
    add_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add_->show();
}

bool TestsPanel::hasSomethingToTest() const {
    return scope_->currentIndex() == OpenScene ? session_.scene() != nullptr
                                               : !session_.workspace().root().empty();
}

void TestsPanel::runTests() {
    if (!hasSomethingToTest()) {
        return;
    }
    hasRun_ = true;
    seeds_->interpretText();
    tests_->start(scope_->currentIndex() == OpenScene ? std::vector{session_.run().scene()}
                                                      : scenesOfProject(session_.workspace()),
                  seeds_->value() > 0 ? std::optional(seeds_->value()) : std::nullopt);
    emit started();
}

void TestsPanel::showState() {
    const bool busy = tests_->isBusy();
    run_->setText(busy ? tr("Stop") : tr("Run Tests"));
    run_->setAccessibleName(run_->text());
    run_->setIcon(busy ? icon("stop") : icon("flask"));
    run_->setMinimumWidth(std::max(run_->minimumWidth(), run_->sizeHint().width()));
    run_->setEnabled(busy || hasSomethingToTest());
    progress_->setVisible(busy);
    progress_->setRange(0, static_cast<int>(tests_->runsInAll()));
    progress_->setValue(static_cast<int>(tests_->runsDone()));
    summary_->setText(summary());
    stale_->setVisible(tests_->isStale());
    results_->setStale(tests_->isStale());
    showHint();
}

void TestsPanel::showHint() {
    hint_->setVisible(results_->showsNothing());
    if (tests_->isBusy()) {
        hint_->setText(tr("Testing…"), tr("Each variant shows here when its seeds are done."));
    } else if (!tests_->suites().empty()) {
        hint_->setText(tr("Nothing failed"), tr("Turn off Hide passed to see the results."));
    } else if (hasRun_ && !tests_->wasCancelled()) {
        hint_->setText(tr("No expectations"),
                       tr("Add an Expectation says what must happen in a run, or must not."));
    } else {
        hint_->setText(tr("No results"),
                       session_.scene() != nullptr
                           ? tr("Run Tests checks the scene's expectations in every variant.")
                           : tr("Open a scene, and press Run Tests."));
    }
}

QString TestsPanel::summary() const {
    int passed = 0;
    int failed = 0;
    int warned = 0;
    for (const Suite& suite : tests_->suites()) {
        for (const Score& score : suite.scores) {
            ++(score.passed() ? passed : failed);
            warned += score.warnings().empty() ? 0 : 1;
        }
    }
    QStringList parts;
    if (tests_->isBusy() && tests_->runsInAll() > 0) {
        parts += tr("%1 of %2 runs").arg(tests_->runsDone()).arg(tests_->runsInAll());
    } else if (tests_->wasCancelled()) {
        parts += tr("Stopped");
    }
    if (!tests_->problems().empty()) {
        parts += tr("Some could not run");
    }
    if (passed + failed > 0) {
        parts += tr("%1 passed, %2 failed").arg(passed).arg(failed) +
                 (warned > 0 ? tr(", %1 with warnings").arg(warned) : QString());
    }
    return parts.join(" · ");
}

void TestsPanel::open(const TestedMoment& tested) {
    RunControl& run = session_.run();
    if (run.scene() != tested.scene && !session_.open(tested.scene)) {
        return;
    }
    if (run.settings() == tested.settings && session_.hasCommands()) {
        run.restart(); // What was tested had none of the user's commands.
    }
    run.setSettings(tested.settings);
    session_.jumpTo(tested.moment);
    if (tests_->isStale()) {
        emit session_.notice(
            tr("The documents have been edited since the test, so this run may differ from it."));
    }
}

} // namespace sandtable::ide
