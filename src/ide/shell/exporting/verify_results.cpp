#include "ide/shell/exporting/verify_results.h"

#include "ide/look/text.h"
#include "study/verifier_notes.h"

#include <algorithm>

namespace sandtable::ide {
namespace {

QString htnsTitle(const VerifyChoices& choices, std::size_t attempt) {
    if (attempt > 0) {
        return QObject::tr("Poll every %1 s").arg(choices.polls[attempt - 1]);
    }
    if (!choices.against.empty()) {
        return QObject::tr("Exported");
    }
    return choices.form == HtnForm::Plain ? QObject::tr("Plain") : QObject::tr("Exact");
}

QString sideOfDifference(const QString& side, const std::string& deed, const Culprit& culprit) {
    const QString line = QString("%1: %2").arg(side, toQString(deed));
    return culprit.node.empty()
               ? line
               : QObject::tr("%1\n    at %2").arg(line, toQString(describe(culprit)));
}

void addDifference(VerifyResults::Row& row, const Divergence& first, const QString& one,
                   const QString& other) {
    row.differs = true;
    row.cells
        << QObject::tr("Differs at tick %1, for %2").arg(first.tick).arg(toQString(first.entity));
    row.detail = sideOfDifference(one, first.first, first.firstNode) + '\n' +
                 sideOfDifference(other, first.second, first.secondNode);
}

VerifyResults::Row attemptRow(const VerifiedRun& run, std::size_t index,
                              const std::shared_ptr<TileCache>& tiles) {
    const Pairing& pairing = *run.pairing;
    const Attempt& attempt = run.attempts[index];
    const Comparison& comparison = attempt.comparison;
    VerifyResults::Row row{{QString::number(run.seed), htnsTitle(pairing.choices, index)}, {}};
    if (const auto& first = comparison.divergence) {
        addDifference(row, *first, QObject::tr("Tree"), QObject::tr("HTN"));
        row.runs = {pairing.trees, pairing.htns[index], run.seed, tiles, *first};
        if (const PlacedCaveat* placed = attempt.atFault) {
            row.detail +=
                QObject::tr("\n\nCaveat on %1: %2")
                    .arg(toQString(describe(placed->place)), toQString(placed->caveat.text));
        }
        QStringList changes;
        for (const std::string& change : attempt.outcomeChanges) {
            changes << toQString(change);
        }
        row.detail += changes.isEmpty() ? QObject::tr("\n\nThe outcome is the same.")
                                        : QObject::tr("\n\nOutcome: %1.").arg(changes.join("; "));
    } else {
        row.cells << QObject::tr("Identical");
        row.detail = QObject::tr("All %1 events in %2 ticks were the same.")
                         .arg(comparison.events)
                         .arg(comparison.ticks);
    }
    row.cells << QString::number(attempt.walks);
    return row;
}

VerifyResults::Row replayRow(const VerifyResults::Row& replayed, const JythonRequest& request,
                             const JythonReplay& replay) {
    VerifyResults::Row row{{replayed.cells[0], QObject::tr("%1, in Jython").arg(replayed.cells[1])},
                           {}};
    if (replay.divergence) {
        addDifference(row, *replay.divergence, QObject::tr("Sandtable"), QObject::tr("Jython"));
    } else {
        row.cells << (request.followsTrees() ? QObject::tr("Identical")
                                             : QObject::tr("Identical to the HTN's own run"));
        row.detail = QObject::tr("The exported code gave the same %1 orders and instant actions.")
                         .arg(replay.deeds);
    }
    return row;
}

QString totalsInWords(std::span<const VerifiedRun> runs) {
    const Pairing& pairing = *runs.front().pairing;
    QStringList lines;
    if (pairing.choices.form == HtnForm::Plain) {
        lines << QObject::tr("Caveats of the plain form: %1.").arg(pairing.caveats.size());
    }
    for (std::size_t i = 1; i < pairing.htns.size(); ++i) {
        const VerifyTotals totals = totalsOf(runs, i);
        lines << QObject::tr(
                     "%1: saves %2% of the walks; %3 of %4 runs differ, and %5 end otherwise.")
                     .arg(htnsTitle(pairing.choices, i))
                     .arg(100 * totals.shareSaved, 0, 'f', 0)
                     .arg(totals.differing)
                     .arg(runs.size())
                     .arg(totals.endingOtherwise);
    }
    return lines.isEmpty()
               ? QObject::tr("Every order, message and outcome was compared, tick by tick.")
               : lines.join('\n');
}

} // namespace

VerifyResults resultsOf(std::span<const VerifiedRun> runs, std::span<const JythonReplay> replays,
                        const std::shared_ptr<TileCache>& tiles) {
    VerifyResults results;
    // An export's XML has one poll interval, so it is replayed for a run's first attempt only.
    const std::size_t replaysOfARun = replays.size() / runs.size();
    const std::vector<JythonRequest> requests = jythonRequestsFor(runs);
    std::size_t replay = 0;
    for (const VerifiedRun& run : runs) {
        for (std::size_t i = 0; i < run.attempts.size(); ++i) {
            results.rows.push_back(attemptRow(run, i, tiles));
            if (i < replaysOfARun) {
                results.rows.push_back(
                    replayRow(results.rows.back(), requests[replay], replays[replay]));
                ++replay;
            }
        }
    }
    const auto differing = std::ranges::count(results.rows, true, &VerifyResults::Row::differs);
    results.verdict = differing == 0 ? QObject::tr("The HTNs did exactly what the trees did")
                                     : QObject::tr("They differ in %1 of %2 comparisons")
                                           .arg(differing)
                                           .arg(results.rows.size());
    if (differing == 1 && results.rows.size() == 1) {
        results.verdict = QObject::tr("The HTNs and the trees differ");
    } else if (differing == 0 && !runsAnyTree(*runs.front().pairing->trees)) {
        results.showsNothing = replays.empty();
        results.verdict = replays.empty() ? QObject::tr("There is no tree to compare with")
                                          : QObject::tr("The exported code did what the HTNs did");
    }
    results.summary = totalsInWords(runs);
    return results;
}

} // namespace sandtable::ide
