#include "ide/debugger/branch_comparison.h"

#include "ide/look/text.h"
#include "ide/state/session.h"
#include "study/suite.h"

namespace sandtable::ide {

BranchComparison::BranchComparison(Session& session) : session_(session) {
    connect(&session.playback(), &Playback::frameChanged, this, &BranchComparison::followFrame);
    connect(&session.playback(), &Playback::loaded, this, [this] {
        chosen_.reset();
        shown_ = session_.frame() ? session_.frame()->branch : 0;
        haunting_.cancel();
        takeGhosts({});
        askForGhosts();
        stop();
    });
}

const BranchView* BranchComparison::branch(std::optional<std::size_t> serial) const {
    if (!session_.frame() || !serial) {
        return nullptr;
    }
    const std::vector<BranchView>& all = session_.frame()->branches;
    const auto found = std::ranges::find(all, *serial, &BranchView::serial);
    return found != all.end() ? &*found : nullptr;
}

const BranchView* BranchComparison::current() const {
    return session_.frame() ? branch(session_.frame()->branch) : nullptr;
}

const BranchView* BranchComparison::other() const {
    if (!current()) {
        return nullptr;
    }
    const BranchView* chosen = branch(chosen_);
    return chosen && chosen != current()
               ? chosen
               : branch(nearestBranch(session_.frame()->branches, current()->serial));
}

void BranchComparison::chooseOther(std::size_t serial) {
    chosen_ = serial;
    askForGhosts();
    emit changed();
}

bool BranchComparison::isPossible() const {
    return other() && other()->history && current()->history;
}

QStringList BranchComparison::names() const {
    return {toQString(current()->name), toQString(other()->name)};
}

Tick BranchComparison::fork() const {
    return lastSharedTick(session_.frame()->branches, current()->serial, other()->serial);
}

void BranchComparison::followFrame() {
    if (session_.frame() && session_.frame()->branch != shown_) {
        chosen_ = std::exchange(shown_, session_.frame()->branch);
    }
    askForGhosts();
    emit changed();
}

void BranchComparison::setGhostsShown(bool shown) {
    showsGhosts_ = shown;
    askForGhosts();
}

void BranchComparison::askForGhosts() {
    if (!showsGhosts_ || !isPossible() || session_.frame()->tick < fork()) {
        haunting_.cancel();
        takeGhosts({});
        return;
    }
    // While the run plays, each question would cancel the last, and no answer would ever come.
    ghostsAreBehind_ = haunting_.isBusy() && session_.playback().isPlaying();
    if (ghostsAreBehind_) {
        return;
    }
    haunting_.ask(other()->history, [this, frame = session_.playback().frame()](
                                        Replay& replay, const Interrupted& interrupted) {
        replay.seek(frame->tick, interrupted);
        return [this, ghosts = ghostsOf(replay.world(), *frame)] {
            takeGhosts(ghosts);
            if (ghostsAreBehind_) {
                askForGhosts();
            }
        };
    });
}

void BranchComparison::takeGhosts(std::vector<Ghost> ghosts) {
    if (ghosts != ghosts_) {
        ghosts_ = std::move(ghosts);
        emit ghostsChanged(ghosts_);
    }
}

void BranchComparison::findFirstDifference() {
    if (!isPossible()) {
        return;
    }
    progress_ = -1;
    work_.start([this, mine = current()->history, theirs = other()->history, shared = fork(),
                 names = names()](const Background::Cancelled& cancelled) {
        Replay here(mine);
        Replay there(theirs);
        return [this, names, found = findParting(here, there, shared, cancelled)] {
            if (found) {
                session_.playback().pause();
                session_.jumpTo(Moment{found->tick, found->contrasts.front().object});
            }
            emit differenceFound(names, found);
            emit changed();
        };
    });
    emit changed();
}

void BranchComparison::rerun(int seeds) {
    if (!isPossible()) {
        return;
    }
    progress_ = 0;
    const RerunPlan asked{.branches = {current()->history, other()->history},
                          .fork = fork(),
                          .seeds = seeds,
                          .threads = std::max(1, coreCount() - 1)};
    work_.start([this, asked, names = names(),
                 project = session_.workspace().projectOf(session_.run().scene())](
                    const Background::Cancelled& cancelled) {
        RerunPlan plan = asked;
        plan.expected = latestExpectations(project, plan.branches.front()->setup());
        plan.interrupted = [&](std::size_t done, std::size_t total) {
            progress_ = static_cast<double>(done) / static_cast<double>(total);
            return cancelled();
        };
        return [this, names, fork = plan.fork, outcomes = rerunBranches(plan)] {
            emit rerunFinished(names, fork, outcomes);
            emit changed();
        };
    });
    emit changed();
}

void BranchComparison::stop() {
    work_.cancel();
    emit changed();
}

std::optional<double> BranchComparison::progress() const {
    const double share = progress_;
    return share >= 0 ? std::optional(share) : std::nullopt;
}

} // namespace sandtable::ide
