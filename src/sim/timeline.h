#pragma once

#include "sim/frame.h"
#include "sim/history.h"
#include "sim/simulation.h"

#include <deque>

namespace sandtable {

struct HistoryOptions {
    Tick keyframeInterval = 128;
    std::size_t memoryBudget = std::size_t{256} << 20U; ///< Past this, keyframes thin out.
};

/// A run with a playhead that can go to any tick.
///
/// It keeps keyframes and the commands given. A seek restores a keyframe and steps forward, and the
/// worlds just behind the playhead are kept, so that stepping back is instant. A command given in
/// the past starts a branch, and the old future stays.
class Timeline {
public:
    /// One more branch than this pushes out the oldest.
    static constexpr std::size_t maxBranches = 64;

    Timeline(const std::shared_ptr<const Setup>& setup, Seed seed, const RunOptions& run = {},
             const HistoryOptions& history = {});

    [[nodiscard]] const Setup& setup() const { return simulation_.setup(); }
    /// The setup as edits in mid-run have left it at the playhead.
    [[nodiscard]] const Setup& setupInForce() const { return simulation_.setupOf(world_); }
    /// The same with the edits that wait for the next tick, as a frame shows it.
    [[nodiscard]] const Setup& setupShown();
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] Tick tick() const { return world_.tick; }
    [[nodiscard]] Tick furthest() const { return current().furthest; }
    [[nodiscard]] const EventLog& events() const { return current().events; }

    /// Whether the run ends at the playhead. A command can give it more to do.
    [[nodiscard]] bool finished() const;

    /// False if the run has finished.
    bool step();

    /// Stops short at the end of the run, or as soon as `interrupted`, if given, says so.
    void seek(Tick target, const std::function<bool()>& interrupted = {});

    /// Takes effect in the next tick, though frames show it at once. If it is refused, nothing
    /// changes and `diagnostics` says why.
    bool give(const Command& command, Diagnostics& diagnostics);

    [[nodiscard]] bool hasPendingCommands() const {
        return !current().commandsAt(tick() + 1).empty();
    }
    /// The world with the commands that wait for the next tick.
    [[nodiscard]] World withPendingCommands();

    /// The command that brings the run's behaviors and figures, at the playhead, up to those of
    /// `project`. Nothing if they do not differ in anything that matters to a run.
    [[nodiscard]] std::optional<Command> revisionTo(const Project& project);

    /// The current one's serial.
    [[nodiscard]] std::size_t branch() const { return current().serial; }
    [[nodiscard]] std::size_t branchCount() const { return branches_.size(); }
    [[nodiscard]] std::vector<BranchView> branches();
    [[nodiscard]] const std::vector<Bookmark>& bookmarks() const { return bookmarks_; }
    /// Keeps the playhead's tick, as far as that branch goes.
    void switchTo(std::size_t serial);
    void arrange(const BranchRequest& request);

    /// Brings back a branch that was saved, and goes to its fork. Its parent must have been
    /// simulated that far, and its serial must be the highest yet, unless it is the first.
    void reopen(const BranchLabel& label, std::map<Tick, std::vector<Command>> commands);

    /// The bytes that keyframes take, as counted against the budget.
    [[nodiscard]] std::size_t historyBytes() const;

    /// The current branch as it stands. The same object, until the branch grows or changes.
    [[nodiscard]] std::shared_ptr<const History> history();

    [[nodiscard]] std::shared_ptr<const Frame> frame(ObjectId inspected = {});

private:
    [[nodiscard]] Branch& current() { return branches_[branch_]; }
    [[nodiscard]] const Branch& current() const { return branches_[branch_]; }

    void advance();
    void keepRecent();
    void keepKeyframe();
    void thinOut();
    void restore(Tick target);
    void fork();
    void takeBackCommand();
    void drop(std::size_t index);
    [[nodiscard]] std::optional<std::size_t> indexOf(std::size_t serial) const;
    [[nodiscard]] std::shared_ptr<const History> historyOf(const Branch& branch);

    Simulation simulation_;
    std::shared_ptr<TileCache> tiles_;
    HistoryOptions options_;
    Tick spacing_ = options_.keyframeInterval; ///< Between keyframes; it grows as they thin out.
    std::size_t keptBytes_ = 0;
    std::vector<Branch> branches_;
    std::size_t branch_ = 0;
    std::size_t branchesMade_ = 0;
    bool reopened_ = false;
    World world_;
    std::vector<Bookmark> bookmarks_;
    /// What `historyOf` last returned, by serial.
    std::map<std::size_t, std::shared_ptr<const History>> snapshots_;
    std::deque<World> recent_; ///< Consecutive ticks, ending just before the playhead.
    std::vector<World> spare_; ///< Those stepped back over. A copy into one allocates little.
};

} // namespace sandtable
