#include "world/solids.h"

#include "world/building_plan.h"
#include "world/floor_plan.h"

#include <algorithm>
#include <cmath>

namespace sandtable {
namespace {

/// How far into the ground a solid reaches, so that nothing passes under it in a hollow.
constexpr Meters foundationDepth = 1;

Meters footingOf(const Box& box, const Ground& ground) {
    Meters lowest = ground.heightAt(box.center);
    for (const Vec2 corner : box.corners()) {
        lowest = std::min(lowest, ground.heightAt(corner));
    }
    return lowest - foundationDepth;
}

/// A long wall is cut into sections, so that it keeps its height over hills.
std::vector<Solid> sectionsOfWall(const Object& wall, const Footprint& outline,
                                  const Ground& ground) {
    constexpr Meters longestSection = 4;
    const int axis = wall.size.x >= wall.size.y ? 0 : 1;
    const Vec2 half = outline.box().size / 2.0;
    const WallRun run{.area = {-half, half}, .axis = axis};
    const int count =
        ground.relief() > 0 ? static_cast<int>(std::ceil(wall.size[axis] / longestSection)) : 1;
    const auto joint = [&](int index) { return wall.size[axis] * index / count - half[axis]; };
    std::vector<Solid> sections;
    sections.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const Box box = boxWithin(outline, run.between(joint(i), joint(i + 1)));
        sections.push_back({.footprint = Footprint(box),
                            .bottom = footingOf(box, ground),
                            .top = ground.heightAt(box.center) + wall.size.z,
                            .thin = wall.construction.thin});
    }
    return sections;
}

class Mason {
public:
    Mason(const Object& building, const Footprint& outline, const Ground& ground)
        : plan_(building),
          outline_(outline),
          ground_(ground),
          base_(ground.heightAt(outline.box().center)),
          footing_(footingOf(outline.box(), ground)),
          thin_(building.construction.thin) {}

    std::vector<Solid> build() {
        for (floor_ = 0; floor_ <= plan_.floors(); ++floor_) {
            if (floor_ > 0) {
                laySlab();
            }
            if (floor_ <= plan_.topFloor()) {
                for (const WallRun& wall : plan_.wallsOn(floor_)) {
                    raise(wall);
                }
            }
            if (const auto flight = plan_.stairs(); flight && floor_ < plan_.topFloor()) {
                buildFlight(*flight);
            }
        }
        return std::move(solids_);
    }

private:
    [[nodiscard]] Meters levelOf(int floor) const { return base_ + floor * plan_.storyHeight(); }

    void add(SolidKind kind, const Bounds& area, Meters bottom, Meters top) {
        if (top > bottom && area.high.x > area.low.x && area.high.y > area.low.y) {
            solids_.push_back(
                {{}, kind, Footprint(boxWithin(outline_, area)), bottom, top, floor_, thin_});
        }
    }

    void laySlab() {
        const SolidKind kind = floor_ == plan_.floors() ? SolidKind::Roof : SolidKind::Slab;
        const auto lay = [&](const Bounds& area) {
            add(kind, area, levelOf(floor_) - FloorPlan::slabThickness, levelOf(floor_));
        };
        const Bounds all = plan_.inside();
        const std::optional<Bounds> well = plan_.stairs();
        if (!well || floor_ > plan_.topFloor()) {
            lay(all);
            return;
        }
        lay({{all.low.x, well->high.y}, all.high});
        lay({all.low, {well->low.x, well->high.y}});
        lay({{well->high.x, all.low.y}, {all.high.x, well->high.y}});
    }

    void raise(const WallRun& wall) {
        const Meters bottom = floor_ == 0 ? footing_ : levelOf(floor_);
        if (floor_ == plan_.floors()) {
            add(SolidKind::Parapet, wall.area, bottom, bottom + FloorPlan::sillHeight);
            return;
        }
        const bool isOuter = wall.outward != Vec2{};
        const SolidKind kind = isOuter ? SolidKind::Wall : SolidKind::Partition;
        const Meters top = levelOf(floor_ + 1) - (isOuter ? 0 : FloorPlan::slabThickness);
        Meters done = wall.area.low[wall.axis];
        for (const Opening& opening : wall.openings) {
            const Meters start = opening.middle - opening.width / 2;
            add(kind, wall.between(done, start), bottom, top);
            done = start + opening.width;
            const Meters underfoot =
                floor_ == 0 ? ground_.heightAt(outline_.toWorld(wall.pointAt(opening.middle)))
                            : bottom;
            if (!opening.isDoor) {
                add(SolidKind::Sill, wall.between(start, done), bottom,
                    std::min(top, underfoot + FloorPlan::sillHeight));
            }
            add(SolidKind::Lintel, wall.between(start, done), underfoot + FloorPlan::lintelHeight,
                top);
        }
        add(kind, wall.between(done, wall.area.high[wall.axis]), bottom, top);
    }

    void buildFlight(const Bounds& flight) {
        constexpr int steps = 10;
        const WallRun run{.area = flight};
        const Meters tread = (flight.high.x - flight.low.x) / steps;
        const Vec2 start = outline_.toWorld(run.pointAt(flight.low.x));
        const Meters foot = floor_ == 0 ? ground_.heightAt(start) : levelOf(floor_);
        const Meters rise = (levelOf(floor_ + 1) - foot) / steps;
        for (int step = 0; step < steps; ++step) {
            const Meters top = foot + rise * (step + 0.5);
            add(SolidKind::Step,
                run.between(flight.low.x + tread * step, flight.low.x + tread * (step + 1)),
                floor_ == 0 ? footing_ : top - 2 * rise, top);
        }
    }

    FloorPlan plan_;
    const Footprint& outline_;
    const Ground& ground_;
    Meters base_;
    Meters footing_;
    bool thin_;
    int floor_ = 0;
    std::vector<Solid> solids_;
};

} // namespace

Box boxWithin(const Footprint& outline, const Bounds& area) {
    return {outline.toWorld((area.low + area.high) / 2.0), area.high - area.low,
            outline.box().heading};
}

std::vector<Solid> solidsOf(const Object& object, Vec2 position, Degrees heading,
                            const Ground& ground) {
    const Footprint outline(Box{position, Vec2(object.size), heading});
    if (object.kind == ObjectKind::Wall) {
        return sectionsOfWall(object, outline, ground);
    }
    if (object.construction.enterable) {
        return Mason(object, outline, ground).build();
    }
    const std::vector<Box> boxes = boxesOf(object, outline.box());
    std::vector<Solid> blocks;
    blocks.reserve(boxes.size());
    for (const Box& box : boxes) {
        blocks.push_back(
            {.kind = object.kind == ObjectKind::Building ? SolidKind::Block : SolidKind::Wreck,
             .footprint = Footprint(box),
             .bottom = footingOf(box, ground),
             .top = ground.heightAt(position) + object.size.z,
             .thin = object.construction.thin});
    }
    return blocks;
}

} // namespace sandtable
