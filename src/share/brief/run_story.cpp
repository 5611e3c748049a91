#include "share/brief/run_story.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

class StoryTeller {
public:
    StoryTeller(const std::shared_ptr<const History>& history, std::span<const Bookmark> bookmarks)
        : replay_(history), bookmarks_(bookmarks) {
        story_.hasCommands = !history->branch.commands.empty();
    }

    std::optional<RunStory> tell(const std::function<bool(Seconds)>& interrupted) {
        constexpr Tick mostSamples = 2000;
        const Tick spacing = std::max(scenario_->ticksIn(0.5),
                                      scenario_->ticksIn(scenario_->duration) / mostSamples);
        story_.first = frame();
        for (noteBookmarks(); !replay_.finished(); noteBookmarks()) {
            if (interrupted(scenario_->timeAt(replay_.tick()))) {
                return std::nullopt;
            }
            if (replay_.tick() % spacing == 0) {
                extendTracks();
            }
            for (const Event& event : replay_.step()) {
                noteEvent(event);
            }
        }
        extendTracks();
        std::erase_if(story_.tracks, [](const auto& track) { return track.points.size() < 2; });
        story_.last = frame();
        return std::move(story_);
    }

private:
    std::shared_ptr<const Frame> frame() {
        auto made = std::make_shared<Frame>(frameOf(replay_.setup(), replay_.world(), {}));
        made->mesh = replay_.mesh();
        return made;
    }

    void noteBookmarks() {
        for (; !bookmarks_.empty() && bookmarks_.front().tick <= replay_.tick();
             bookmarks_ = bookmarks_.subspan(1)) {
            const bool pictured = story_.bookmarks.size() < maxPicturedBookmarks;
            story_.bookmarks.push_back({scenario_->timeAt(replay_.tick()), bookmarks_.front().name,
                                        pictured ? frame() : nullptr});
        }
    }

    void extendTracks() {
        constexpr Meters leastStep = 0.5;
        std::size_t followed = 0;
        for (std::size_t index = 0; index < scenario_->objects.size(); ++index) {
            const ObjectId id(index);
            if (!(*scenario_)[id].canThink() || ++followed > maxTracks) {
                continue;
            }
            const Body& body = replay_.world().body(id);
            if (!body.active || body.carrier) {
                open_.erase(index);
                continue;
            }
            const auto [track, isNew] = open_.emplace(index, story_.tracks.size());
            if (isNew) {
                story_.tracks.push_back({id, {}});
            }
            const Vec3 position = scenario_->ground->surfaceAt(Vec2(body.position));
            std::vector<Vec3>& points = story_.tracks[track->second].points;
            if (points.empty() || glm::distance(points.back(), position) > leastStep) {
                points.push_back(position);
            }
        }
    }

    void noteEvent(const Event& event) {
        if (!event.entity) {
            return;
        }
        const Object& who = (*scenario_)[event.entity];
        std::string once; // What makes it news: of several events with the same, the first is.
        switch (event.kind) {
        case EventKind::Detected:
        case EventKind::Shot: break;
        case EventKind::LineCrossed: once = event.details["line"].string(); break;
        case EventKind::ObjectiveTaken: once = event.details["area"].string(); break;
        case EventKind::Death:
        case EventKind::Surrendered:
        case EventKind::TookCommand:
        case EventKind::GoalReached: once = who.name; break;
        default: return;
        }
        if (!told_.emplace(event.kind, who.side, once).second) {
            return;
        }
        if (story_.milestones.size() == maxMilestones) {
            ++story_.milestonesLeftOut;
            return;
        }
        const std::string lead =
            once.empty() ? fmt::format("First {} by {}: ",
                                       event.kind == EventKind::Shot ? "shot" : "sighting",
                                       sideNames()[static_cast<std::size_t>(who.side)])
                         : "";
        story_.milestones.push_back({scenario_->timeAt(event.tick),
                                     fmt::format("{}{} {}", lead, who.name, describe(event))});
    }

    Replay replay_;
    std::shared_ptr<const Scenario> scenario_ = replay_.setup().scenario;
    std::span<const Bookmark> bookmarks_;     ///< Those still to come.
    std::map<std::size_t, std::size_t> open_; ///< From an object to the track that it is on.
    std::set<std::tuple<EventKind, Side, std::string>> told_;
    RunStory story_;
};

} // namespace

std::optional<RunStory> storyOf(const std::shared_ptr<const History>& history,
                                std::span<const Bookmark> bookmarks,
                                const std::function<bool(Seconds)>& interrupted) {
    return StoryTeller(history, bookmarks).tell(interrupted);
}

} // namespace sandtable
