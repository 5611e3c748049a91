#include "world/notices.h"

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

void remember(Awareness& awareness, Notice notice) {
    std::vector<Notice>& notices = awareness.notices;
    std::erase_if(notices, [&](const Notice& older) {
        return older.subject == notice.subject && older.name == notice.name;
    });
    if (std::cmp_equal(std::ranges::count(notices, notice.name, &Notice::name),
                       maxNoticesOfOneName)) {
        notices.erase(std::ranges::find(notices, notice.name, &Notice::name));
    } else if (notices.size() == maxNotices) {
        notices.erase(notices.begin());
    }
    notices.push_back(std::move(notice));
}

} // namespace

std::span<const HappeningType> happeningTypes() {
    static const std::vector<HappeningType> types{
        {"enemy_detected", "It sees an enemy that it did not see before. Subject: the enemy."},
        {"contact_reported", "It is told of an enemy that it did not know of. Subject: the enemy."},
        {"shot_heard",
         "It hears an enemy's shot; a civilian hears anyone's. Position: the shooter's."},
        {"blast_heard", "It hears an explosion of any side's. Position: the explosion's."},
        {"under_fire", "An enemy's round hits it or comes close. Position: the shooter's."},
        {"wounded", "It loses health. Position: where the harm came from."},
        {"shelled", "An indirect round or a rocket bursts nearby. Position: the burst's."},
        {"out_of_ammunition", "It has fired the last round of a weapon."},
        {"casualty", "Someone in its outermost unit dies. Subject: the dead."},
        {"vehicle_lost", "A vehicle in its outermost unit is destroyed. Subject: the vehicle."},
        {"took_command", "It takes over a unit. Subject: the former commander."},
        {"fire_mission_began", "Fire that it called for or observes begins. Subject: the firer."},
        {"fire_mission_ended", "The last round of that fire has landed. Subject: the firer."},
        {"line_crossed", "It crosses a phase line. Subject: the line."},
        {"area_entered", "It enters an area. Subject: the area."},
        {"area_left", "It leaves an area. Subject: the area."},
        {"objective_taken", "Its side alone now stands on an objective. Subject: the objective."},
        {"steps_heard",
         "It hears an enemy on foot whom it does not see. Position: about where he is."},
    };
    return types;
}

const Text& nameOfHappening(Happening what) {
    static const std::vector<Text> names = [] {
        std::vector<Text> all;
        for (const HappeningType& type : happeningTypes()) {
            all.push_back(Text::interned(type.name.view()));
        }
        return all;
    }();
    return names[static_cast<std::size_t>(what)];
}

void notify(World& world, ObjectId entity, const Text& name, ObjectId subject, Vec2 position) {
    remember(world.awareness(entity), {name, subject, position, world.tick + 1});
    world.agent(entity).nextSignals |= Signal::EventNoticed;
}

void notify(World& world, ObjectId entity, Happening what, ObjectId subject, Vec2 position) {
    notify(world, entity, nameOfHappening(what), subject, position);
}

void notifyAtOnce(World& world, ObjectId entity, Happening what, ObjectId subject, Vec2 position) {
    remember(world.awareness(entity), {nameOfHappening(what), subject, position, world.tick});
    world.agent(entity).signals |= Signal::EventNoticed;
}

void notifyBeforeSensing(World& world, ObjectId entity, const Text& name, ObjectId subject,
                         Vec2 position) {
    remember(world.awareness(entity), {name, subject, position, world.tick});
    world.agent(entity).nextSignals |= Signal::EventNoticed;
}

std::span<const Notice> noticesSince(const World& world, ObjectId entity, Tick tick) {
    const std::span<const Notice> notices = world.awareness(entity).notices;
    std::size_t first = notices.size();
    // A notice for the next tick may come before one for this.
    while (first > 0 && notices[first - 1].at >= tick - 1) {
        --first;
    }
    return notices.subspan(first);
}

const Notice* lastNotice(const World& world, ObjectId entity, std::string_view name,
                         ObjectId subject) {
    const std::vector<Notice>& notices = world.awareness(entity).notices;
    const auto found = std::find_if(notices.rbegin(), notices.rend(), [&](const Notice& notice) {
        return notice.name.view() == name && (!subject || notice.subject == subject);
    });
    return found != notices.rend() ? &*found : nullptr;
}

const Notice* lastNotice(const World& world, ObjectId entity, Happening what) {
    return lastNotice(world, entity, nameOfHappening(what).view());
}

} // namespace sandtable
