#include "ide/panels/test_results.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/marking_label.h"
#include "ide/panels/value_text.h"

#include <fmt/format.h>

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>

namespace sandtable::ide {
namespace {

enum ResultColumn : std::uint8_t { TitleColumn, ShareColumn };

/// Further failed seeds are folded away, or they would bury the next expectation.
constexpr int seedsInView = 2;

/// Whether a row stays when only trouble shows.
constexpr int troubleRole = Qt::UserRole;

QIcon markOfResult(bool passed, bool warned) {
    if (!passed) {
        return icon("failure", &Theme::failure);
    }
    return warned ? icon("warning", &Theme::warning) : icon("success", &Theme::success);
}

QTreeWidgetItem* addResultRow(QTreeWidgetItem* parent, const QIcon& mark, const QString& title,
                              const QString& share = {}, bool isTrouble = true) {
    auto* item = new QTreeWidgetItem(parent, {title, share});
    item->setIcon(TitleColumn, mark);
    item->setToolTip(TitleColumn, plainTooltip(title));
    item->setTextAlignment(ShareColumn, Qt::AlignRight | Qt::AlignVCenter);
    item->setData(TitleColumn, troubleRole, isTrouble);
    item->setFirstColumnSpanned(share.isEmpty());
    return item;
}

QString textOfSeedShare(int some, int all) {
    return all == 1 ? QObject::tr("%1 of 1 seed").arg(some)
                    : QObject::tr("%1 of %2 seeds").arg(some).arg(all);
}

bool isTroubled(const Score& score) {
    return score.failedSeeds > 0 || !score.warnings().empty();
}

QString resultsAsText(const QTreeWidgetItem& parent, const QString& indent) {
    QString text;
    for (int row = 0; row < parent.childCount(); ++row) {
        const QTreeWidgetItem& item = *parent.child(row);
        text += indent + (item.text(TitleColumn) + "  " + item.text(ShareColumn)).simplified() +
                '\n' + resultsAsText(item, indent + "  ");
    }
    return text;
}

} // namespace

TestResults::TestResults(Session& session) {
    setAccessibleName(tr("Results of the tests"));
    setColumnCount(2);
    setHeaderHidden(true);
    setMinimumHeight(2 * spacing::huge);
    setVerticalScrollMode(ScrollPerPixel);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(TitleColumn, QHeaderView::Stretch);
    header()->resizeSection(ShareColumn,
                            fontMetrics().horizontalAdvance(tr("0000 of 0000 seeds, needs 0000")) +
                                spacing::huge);

    auto* copy = new QAction(icon("copy"), tr("Copy All"), this);
    addAction(copy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(copy, &QAction::triggered, this, [this, &session] {
        QGuiApplication::clipboard()->setText(
            markedText(session, resultsAsText(*invisibleRootItem(), {})));
    });
    connect(this, &QTreeWidget::itemClicked, this, &TestResults::choose);
    connect(this, &QTreeWidget::itemActivated, this, &TestResults::choose);
    connect(themeSignals(), &ThemeSignals::changed, this, [this] { restyle(invisibleRootItem()); });
}

void TestResults::removeAll() {
    clear();
    targets_.clear();
    hasFailure_ = false;
}

void TestResults::add(const Diagnostic& problem) {
    QTreeWidgetItem* item = addResultRow(invisibleRootItem(), icon("error", &Theme::error),
                                         toQString(Path(problem.where.file).filename()) + ": " +
                                             textOfProblem(problem).replace('\n', ". "));
    targets_.emplace(item, problem);
    restyle(item);
}

void TestResults::add(const Suite& suite) {
    const Setup& setup = *suite.setup;
    const auto passed = std::ranges::count_if(suite.scores, &Score::passed);
    const bool allPassed = passed == std::ssize(suite.scores);
    const bool warned = std::ranges::any_of(
        suite.scores, [](const Score& score) { return !score.warnings().empty(); });
    const std::string& variant = setup.changes.variant;
    QTreeWidgetItem* item =
        addResultRow(invisibleRootItem(), markOfResult(allPassed, warned),
                     toQString(stemOf(setup.file) + (variant.empty() ? "" : ": " + variant)),
                     tr("%1 of %2 passed").arg(passed).arg(suite.scores.size()),
                     std::ranges::any_of(suite.scores, isTroubled));
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    item->setFont(TitleColumn, bold);
    item->setExpanded(!allPassed || warned || topLevelItemCount() == 1);
    for (const Score& score : suite.scores) {
        addScore(item, score, setup);
    }
    restyle(item);
    if (!allPassed && !std::exchange(hasFailure_, true)) {
        const auto failed = std::ranges::find(suite.scores, false, &Score::passed);
        scrollToItem(item, PositionAtTop);
        scrollToItem(item->child(static_cast<int>(failed - suite.scores.begin()))->child(0));
    }
}

void TestResults::addScore(QTreeWidgetItem* parent, const Score& score, const Setup& setup) {
    QString share = textOfSeedShare(score.heldSeeds(), score.seeds);
    if (score.neededSeeds() < score.seeds) {
        share += tr(", needs %1").arg(score.neededSeeds());
    }
    const std::vector<std::string> warnings = score.warnings();
    QTreeWidgetItem* item =
        addResultRow(parent, markOfResult(score.passed(), !warnings.empty()),
                     toQString(score.expectation->name), share, isTroubled(score));
    for (const std::string& warning : warnings) {
        QString text = toQString(warning);
        if (std::ranges::count(score.doubts, warning) == 0) {
            text = capitalized(text);
        }
        QTreeWidgetItem* row = addResultRow(item, icon("warning", &Theme::warning), text);
        if (!score.warned.empty() && &warning == &warnings.back()) {
            const Verdict& first = score.warned.front();
            targets_.emplace(
                row, TestedMoment{setup.file, {first.seed, setup.changes.variant}, {first.tick}});
        }
    }
    QTreeWidgetItem* holder = item;
    for (const Verdict& failure : score.failures) {
        if (&failure - score.failures.data() == seedsInView &&
            score.failedSeeds > seedsInView + 1) {
            holder = addResultRow(item, icon("more", &Theme::mutedText),
                                  tr("%1 more seeds").arg(score.failedSeeds - seedsInView));
        }
        addVerdict(holder, failure, setup);
        // The expectation itself leads to its first failure.
        targets_.try_emplace(item, targets_.at(holder->child(holder->childCount() - 1)));
    }
    if (const auto unlisted = score.failedSeeds - std::ssize(score.failures); unlisted > 0) {
        addResultRow(holder, icon("more", &Theme::mutedText), tr("and %1 more").arg(unlisted));
    }
    for (std::size_t step = 0; step < score.steps.size(); ++step) {
        const StepTimes& times = score.steps[step];
        addResultRow(
            item, icon("clock", &Theme::mutedText),
            toQString(fmt::format("{}. {}: {}", step + 1, score.expectation->steps[step].name,
                                  describe(times, *setup.scenario))),
            textOfSeedShare(times.seeds, score.seeds));
    }
    item->setExpanded(!score.passed() || !warnings.empty());
}

void TestResults::addVerdict(QTreeWidgetItem* parent, const Verdict& verdict, const Setup& setup) {
    const Scenario& scenario = *setup.scenario;
    QString text = tr("Seed %1, tick %2: ").arg(verdict.seed).arg(verdict.tick) +
                   toQString(verdict.reason).simplified();
    if (!verdict.values.empty()) {
        text += '\n' + toQString(fmt::format("{}", fmt::join(verdict.values, ", "))).simplified();
    }
    QTreeWidgetItem* item = addResultRow(parent, icon("seed", &Theme::failure), text);
    for (const Setback& setback : verdict.setbacks) {
        text += '\n' + tr("Setback %1").arg(toQString(describe(setback, scenario)).simplified());
    }
    const QString steps = toQString(describeSteps(verdict, scenario));
    item->setToolTip(TitleColumn, plainTooltip(tr("Click to go to this moment"),
                                               steps.isEmpty() ? text : text + '\n' + steps));
    targets_.emplace(
        item, TestedMoment{setup.file,
                           {verdict.seed, setup.changes.variant},
                           {verdict.tick, verdict.subject ? scenario[verdict.subject].name : ""}});
}

void TestResults::choose(const QTreeWidgetItem* item) {
    const auto found = targets_.find(item);
    if (found == targets_.end()) {
        return;
    }
    const auto target = found->second; // Whoever hears of it may clear the results.
    if (const auto* moment = std::get_if<TestedMoment>(&target)) {
        emit momentChosen(*moment);
    } else {
        emit problemChosen(std::get<Diagnostic>(target));
    }
}

void TestResults::setStale(bool stale) {
    if (std::exchange(stale_, stale) != stale) {
        restyle(invisibleRootItem());
    }
}

void TestResults::setTroubleOnly(bool troubleOnly) {
    troubleOnly_ = troubleOnly;
    restyle(invisibleRootItem());
}

bool TestResults::showsNothing() const {
    for (int row = 0; row < topLevelItemCount(); ++row) {
        if (!topLevelItem(row)->isHidden()) {
            return false;
        }
    }
    return true;
}

void TestResults::restyle(QTreeWidgetItem* item) {
    if (item != invisibleRootItem()) {
        item->setForeground(TitleColumn, stale_ ? theme().mutedText : theme().text);
        item->setForeground(ShareColumn, stale_ ? theme().disabledText : theme().mutedText);
        item->setHidden(troubleOnly_ && !item->data(TitleColumn, troubleRole).toBool());
    }
    for (int row = 0; row < item->childCount(); ++row) {
        restyle(item->child(row));
    }
}

} // namespace sandtable::ide
