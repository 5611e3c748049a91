#include "ide/viewport/tools/handles.h"

#include "ide/viewport/appearance.h"
#include "model/wall_run.h"
#include "terrain/rings.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace sandtable::ide {
namespace {

using Part = Hit::Part;

/// In pixels. Between handles that are any closer, there would be no room to grab the object.
constexpr double handleRoom = 30;
constexpr double frameMargin = 20;
constexpr double stalkLength = 22;

bool areApart(const Camera& camera, Vec3 one, Vec3 other) {
    const auto first = camera.project(one);
    const auto second = camera.project(other);
    return first && second && glm::distance(*first, *second) >= handleRoom;
}

void addPointHandles(std::vector<Handle>& handles, const Stage& stage, const Camera& camera,
                     ObjectId id) {
    const auto points = stage.points(id);
    for (std::size_t i = 0; i < points.size(); ++i) {
        handles.push_back({{id, Part::Point, i}, stage.onGround(points[i])});
    }
    const bool closed = stage.object(id).kind == ObjectKind::Area;
    const std::vector<bool> slits = closed ? slitsOf(points) : std::vector<bool>(points.size());
    for (std::size_t i = 1; i < points.size() + (closed ? 1 : 0); ++i) {
        const Vec2 next = points[i % points.size()];
        if (areApart(camera, stage.onGround(points[i - 1]), stage.onGround(next)) &&
            !slits[i - 1]) {
            handles.push_back(
                {{id, Part::NewPoint, i}, stage.onGround((points[i - 1] + next) / 2.0)});
        }
    }
}

/// The upper corner that shows farthest from the other handles.
Vec3 roomiestTopOf(const Stage& stage, const Camera& camera, ObjectId id,
                   std::span<const Handle> others) {
    const Meters top = stage.pose(id).position.z + stage.object(id).size.z;
    const auto roomAround = [&](Vec2 corner) {
        const auto pixel = camera.projectInView({corner, top});
        double room = pixel ? HUGE_VAL : 0;
        for (const Handle& other : others) {
            if (const auto at = camera.project(other.at); at && pixel) {
                room = std::min(room, glm::distance(*at, *pixel));
            }
        }
        return room;
    };
    return {std::ranges::max(stage.box(id).corners(), {}, roomAround), top};
}

void addSizeHandles(std::vector<Handle>& handles, const Stage& stage, const Camera& camera,
                    ObjectId id) {
    const Box box = stage.box(id);
    const std::size_t before = handles.size();
    const auto addPair = [&](Part part, std::size_t one, std::size_t other, Vec2 at) {
        const Vec3 here = stage.onGround(at);
        const Vec3 across = stage.onGround(2.0 * box.center - at);
        if (areApart(camera, here, across)) {
            handles.insert(handles.end(), {{{id, part, one}, here}, {{id, part, other}, across}});
        }
    };
    if (isLongWall(stage.object(id))) {
        addPair(Part::WallEnd, 0, 1, endsOfWall(box).front());
    } else {
        addPair(Part::Side, 0, 2, box.center + outwardFrom(box, 0) * (box.size.y / 2));
        addPair(Part::Side, 1, 3, box.center + outwardFrom(box, 1) * (box.size.x / 2));
    }
    if (!camera.isTopDown() && handles.size() > before) {
        handles.push_back({{id, Part::Height}, roomiestTopOf(stage, camera, id, handles)});
    }
}

void addGroupHandles(std::vector<Handle>& handles, const Stage& stage, const Camera& camera,
                     const Box& frame) {
    const ObjectId id = stage.selected();
    const double scale = camera.pixelsPerMeterAt(stage.onGround(frame.center));
    const ObjectId leader = stage.protagonist();
    const Vec2 ahead = directionOf(leader ? stage.pose(leader).heading : 0);
    const Vec2 toSides = frame.size / 2.0 / glm::max(glm::abs(ahead), Vec2{1e-9});
    const Meters toEdge = std::min(toSides.x, toSides.y);
    handles.push_back({{id, Part::GroupTurn},
                       stage.onGround(frame.center + ahead * (toEdge + stalkLength / scale))});
    handles.push_back({{id, Part::GroupMove}, stage.onGround(frame.center - ahead * toEdge)});
    if (std::max(frame.size.x, frame.size.y) * scale > 2 * frameMargin + handleRoom / 2) {
        const auto corners = frame.corners();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            handles.push_back({{id, Part::GroupCorner, i}, stage.onGround(corners[i])});
        }
    }
}

} // namespace

std::vector<ObjectId> movablesOf(const Stage& stage) {
    std::set<ObjectId> movables;
    for (const ObjectId id : stage.ids()) {
        const Object& object = stage.object(id);
        if (stage.isInSelection(id) && hasPlace(object.kind) && !stage.state(id).carrier) {
            movables.insert(id);
            movables.insert(object.via.begin(), object.via.end());
        }
    }
    movables.erase(ObjectId{});
    return {movables.begin(), movables.end()};
}

std::optional<Box> groupFrameOf(const Stage& stage, const Camera& camera) {
    const ObjectId id = stage.selected();
    if (!id || camera.isFirstPerson()) {
        return std::nullopt;
    }
    // Once a run is under way, a single selection is for watching.
    const ObjectKind kind = stage.object(id).kind;
    if (stage.selection().size() == 1 &&
        (stage.frame().tick > 0 || (kind != ObjectKind::Unit && !isLine(kind)))) {
        return std::nullopt;
    }
    Vec2 low{HUGE_VAL};
    Vec2 high{-HUGE_VAL};
    const auto takeIn = [&](Vec2 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    };
    for (const ObjectId each : movablesOf(stage)) {
        if (isLine(stage.object(each).kind)) {
            std::ranges::for_each(stage.points(each), takeIn);
        } else {
            std::ranges::for_each(stage.box(each).corners(), takeIn);
        }
    }
    const Vec2 center = (low + high) / 2.0;
    if (low.x > high.x || !camera.project(stage.onGround(center))) {
        return std::nullopt;
    }
    return Box{center,
               high - low + 2 * frameMargin / camera.pixelsPerMeterAt(stage.onGround(center))};
}

bool isLongWall(const Object& object) {
    return object.kind == ObjectKind::Wall && object.size.x > object.size.y;
}

std::vector<Handle> handlesOf(const Stage& stage, const Camera& camera) {
    std::vector<Handle> handles;
    if (const ObjectId id = stage.selected(); id && stage.selection().size() == 1) {
        const ObjectKind kind = stage.object(id).kind;
        if (const auto turn = turnHandleOf(stage, camera)) {
            handles.push_back({{id, Part::TurnHandle}, turn->knob});
        }
        if (isLine(kind)) {
            addPointHandles(handles, stage, camera, id);
        } else if (isStructure(kind) && stage.frame().tick == 0) {
            addSizeHandles(handles, stage, camera, id);
        }
    }
    if (const auto frame = groupFrameOf(stage, camera)) {
        addGroupHandles(handles, stage, camera, *frame);
    }
    return handles;
}

std::string hintForHandle(Hit::Part part) {
    switch (part) {
    case Part::Point: return "Drag to move it · Double-click deletes it";
    case Part::NewPoint: return "Drag to add a point";
    case Part::TurnHandle:
    case Part::GroupTurn: return "Drag to turn · Shift for steps of 15°";
    case Part::Side: return "Drag to move this side";
    case Part::Height: return "Drag up or down to set the height";
    case Part::WallEnd: return "Drag the end · Shift parts it from others";
    case Part::GroupMove: return "Drag to move it all";
    case Part::GroupCorner: return "Drag to spread out or close up";
    default: return {};
    }
}

} // namespace sandtable::ide
