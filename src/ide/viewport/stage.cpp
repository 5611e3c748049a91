#include "ide/viewport/stage.h"

#include "debug/views/known_world.h"
#include "terrain/rings.h"
#include "world/floor_plan.h"
#include "world/roles.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace sandtable::ide {

bool isLine(ObjectKind kind) {
    return kind == ObjectKind::Road || kind == ObjectKind::Route || kind == ObjectKind::Area ||
           kind == ObjectKind::PhaseLine;
}

bool hasPlace(ObjectKind kind) {
    return kind != ObjectKind::Unit && kind != ObjectKind::Weapon && kind != ObjectKind::Net;
}

bool isStructure(ObjectKind kind) {
    return kind == ObjectKind::Building || kind == ObjectKind::Wall;
}

bool isControlMeasure(const Object& object) {
    return object.kind == ObjectKind::PhaseLine || object.objective;
}

bool isMilitary(const Object& object) {
    return isBelligerent(object.side);
}

std::string roleOf(const Stage& stage, ObjectId id) {
    const std::string& name = stage.object(id).name;
    const ObjectId unit = stage.state(id).unit;
    return unit ? roleIn(stage.scenario(), stage.object(unit).name, name) : name;
}

void Stage::show(std::shared_ptr<const Frame> frame, bool glide) {
    const bool sameScenario = frame && frame_ && frame->scenario == frame_->scenario;
    glide = glide && sameScenario && frame->tick >= frame_->tick;
    if (glide) {
        std::vector<Pose> shown(ids_.size());
        std::ranges::transform(ids_, shown.begin(), [&](ObjectId id) { return glidingPose(id); });
        std::vector<Degrees> looks(ids_.size());
        std::ranges::transform(ids_, looks.begin(), [&](ObjectId id) { return look(id); });
        lookFrom_ = std::move(looks);
        glideFromTime_ = time();
        glideFrom_ = std::move(shown);
    }
    progress_ = glide ? 0 : 1;
    truth_ = std::move(frame);
    censor();
    if (!sameScenario) {
        resized_.clear();
        takeStock();
    }
    findSelected();
    findHeld();
    raiseMasonry();
    openBuildings();
}

void Stage::advance(double progress) {
    progress_ = std::clamp(progress, progress_, 1.0);
}

void Stage::select(std::vector<std::string> names) {
    selectedNames_ = std::move(names);
    findSelected();
    openBuildings();
}

void Stage::hold(std::vector<Held> held) {
    held_ = std::move(held);
    findHeld();
    raiseMasonry();
}

void Stage::holdGround(std::shared_ptr<const Ground> ground) {
    heldGround_ = std::move(ground);
    raiseMasonry();
}

void Stage::letGo() {
    heldGround_.reset();
    hold({});
}

void Stage::setOptions(StageOptions options) {
    options_ = options;
    censor();
    openBuildings();
}

Seconds Stage::time() const {
    return std::lerp(glideFromTime_, frame_->time, progress_);
}

ObjectId Stage::viewer() const {
    const ObjectId id = frame_->inspected;
    const bool chosen = id && selected_ && (id == selected_ || id == state(selected_).commander);
    return chosen && state(id).active && !isDown(id) ? id : ObjectId{};
}

ObjectId Stage::protagonist() const {
    if (!selected_) {
        return {};
    }
    return object(selected_).canThink() ? selected_ : state(selected_).commander;
}

ObjectId Stage::mountOf(ObjectId id) const {
    while (state(id).carrier) {
        id = state(id).carrier;
    }
    return id;
}

bool Stage::isHidden(ObjectId id) const {
    return (frame_ != truth_ && isUnseen(*truth_, id)) ||
           (options_.firstPerson && protagonist() && id == mountOf(protagonist()));
}

bool Stage::isInSelection(ObjectId id) const {
    while (id && !selection_.contains(id)) {
        id = state(id).unit;
    }
    return static_cast<bool>(id);
}

const Object& Stage::object(ObjectId id) const {
    const auto resized = resized_.find(id);
    return resized == resized_.end() ? scenario()[id] : resized->second;
}

Pose Stage::pose(ObjectId id) const {
    if (const Held* held = heldAs(id)) {
        return held->pose;
    }
    Pose pose = glidingPose(id);
    pose.position += liftAt(pose.position);
    if (heldRanks_.size() == 1 && isWithin(id, heldRanks_.begin()->first)) {
        const auto [unit, rank] = *heldRanks_.begin();
        const Vec2 from{pose.position};
        const Vec2 shift{held_[rank].pose.position - glidingPose(unit).position};
        pose.position += onGround(from + shift) - onGround(from);
    }
    return pose;
}

Degrees Stage::look(ObjectId id) const {
    const ObjectFrame& to = state(id);
    if (const Held* held = heldAs(id)) {
        return to.look + turnBetween(to.heading, held->pose.heading);
    }
    return isGliding() ? to.look + turnBetween(to.look, lookFrom_[id.index()]) * (1 - progress_)
                       : to.look;
}

Vec3 Stage::extent(ObjectId id) const {
    const Vec3 size = object(id).size;
    if (const auto floor = openFloor(id)) {
        return {Vec2{size}, *floor * FloorPlan(object(id)).storyHeight() + 0.1};
    }
    if (object(id).kind != ObjectKind::Person) {
        return size;
    }
    if (isDown(id) || state(id).stance >= Stance::Prone) {
        return {size.x, size.z, size.z * 0.3};
    }
    return state(id).stance == Stance::Crouching ? Vec3{Vec2{size}, size.z * 0.7} : size;
}

std::shared_ptr<const Mesh> Stage::modelMesh(ObjectId id) const {
    const ObjectModel& model = object(id).model;
    const auto found =
        model.name.empty() ? models_.end() : models_.find({model.holder, model.name});
    return found != models_.end() ? found->second : nullptr;
}

bool Stage::isDown(ObjectId id) const {
    return object(id).canThink() && state(id).health <= 0;
}

bool Stage::isSpent(ObjectId id) const {
    return object(id).kind == ObjectKind::Ied && state(id).fighter.firedAt;
}

bool Stage::carries(ObjectId id, Delivery delivery) const {
    return std::ranges::any_of(object(id).weapons, [&](WeaponId weapon) {
        return scenario()[weapon].delivery == delivery;
    });
}

std::span<const Vec2> Stage::points(ObjectId id) const {
    const Held* held = heldAs(id);
    return held != nullptr ? held->points : state(id).points;
}

Box Stage::box(ObjectId id) const {
    const Pose at = pose(id);
    return {Vec2{at.position}, Vec2{object(id).size}, at.heading};
}

std::array<Vec3, 4> Stage::cornersOnGround(const std::array<Vec2, 4>& corners) const {
    return {onGround(corners[0]), onGround(corners[1]), onGround(corners[2]), onGround(corners[3])};
}

std::vector<Vec3> Stage::draped(std::span<const Vec2> line, bool closed) const {
    constexpr double mostStepsPerLeg = 200;
    const Meters step = ground().cellSize().x;
    std::vector<Vec3> result;
    if (line.empty()) {
        return result;
    }
    result.push_back(onGround(line.front()));
    for (std::size_t i = 1; i < line.size() + (closed ? 1 : 0); ++i) {
        const Vec2 from = line[i - 1];
        const Vec2 to = line[i % line.size()];
        const int steps =
            static_cast<int>(std::min(glm::distance(from, to) / step, mostStepsPerLeg)) + 1;
        for (int k = 1; k <= steps; ++k) {
            result.push_back(onGround(glm::mix(from, to, static_cast<double>(k) / steps)));
        }
    }
    return result;
}

std::vector<std::vector<Vec3>> Stage::outlines(ObjectId id) const {
    if (object(id).kind != ObjectKind::Area) {
        return {draped(points(id))};
    }
    std::vector<std::vector<Vec3>> lines;
    for (const std::vector<Vec2>& ring : ringsOf(points(id))) {
        lines.push_back(draped(ring, true));
    }
    return lines;
}

Pose Stage::glidingPose(ObjectId id) const {
    const ObjectFrame& to = state(id);
    if (!isGliding()) {
        return {to.position, to.heading};
    }
    const Pose& from = glideFrom_[id.index()];
    return {glm::mix(from.position, to.position, progress_),
            normalizedHeading(from.heading + turnBetween(from.heading, to.heading) * progress_)};
}

bool Stage::isWithin(ObjectId id, ObjectId unit) const {
    for (; id; id = state(id).unit) {
        if (id == unit) {
            return true;
        }
    }
    return false;
}

const Held* Stage::heldAs(ObjectId id) const {
    const auto rank = heldRanks_.find(id);
    return rank == heldRanks_.end() ? nullptr : &held_[rank->second];
}

Vec3 Stage::liftAt(Vec3 position) const {
    const Vec2 spot{position};
    return heldGround_ ? onGround(spot) - scenario().ground->surfaceAt(spot) : Vec3{};
}

void Stage::findSelected() {
    selection_.clear();
    selected_ = {};
    for (const std::string& name : selectedNames_) {
        if (const ObjectId id = find(name)) {
            selection_.insert(id);
            selected_ = id;
        }
    }
}

void Stage::findHeld() {
    heldRanks_.clear();
    resized_.clear();
    for (std::size_t rank = 0; rank < held_.size(); ++rank) {
        const ObjectId id = find(held_[rank].name);
        if (id) {
            heldRanks_[id] = rank;
        }
        if (id && held_[rank].size) {
            resized_.emplace(id, scenario()[id]).first->second.size = *held_[rank].size;
        }
    }
}

void Stage::censor() {
    const ObjectId knower = truth_ && options_.onlyKnown ? truth_->inspected : ObjectId{};
    frame_ = knower ? std::make_shared<const Frame>(withoutTheUnseen(*truth_)) : truth_;
}

void Stage::takeStock() {
    ids_.resize(frame_ ? frame_->objects.size() : 0);
    structures_.clear();
    for (std::size_t i = 0; i < ids_.size(); ++i) {
        ids_[i] = ObjectId{i};
        if (isStructure(object(ids_[i]).kind)) {
            structures_.push_back(ids_[i]);
        }
    }
    masonries_.assign(ids_.size(), nullptr);
    const auto hasSide = [&](Side side) {
        return std::ranges::any_of(ids_, [&](ObjectId id) { return object(id).side == side; });
    };
    hasEnemies_ = hasSide(Side::Blue) && hasSide(Side::Red);
}

void Stage::raiseMasonry() {
    for (const ObjectId id : structures_) {
        const Held* held = heldAs(id);
        const Vec3 position = state(id).position;
        const Pose at = held ? held->pose : Pose{position + liftAt(position), state(id).heading};
        auto& masonry = masonries_[id.index()];
        if ((object(id).kind == ObjectKind::Wall || object(id).construction.enterable) &&
            (!masonry || masonry->pose != at || masonry->size != object(id).size)) {
            masonry = std::make_shared<const Masonry>(
                Masonry{at, solidsOf(object(id), Vec2{at.position}, at.heading, ground()),
                        object(id).size});
        }
    }
}

/// A building opens at the floor of whoever is selected in it, or else at the lowest that is
/// manned.
void Stage::openBuildings() {
    openFloors_.assign(ids_.size(), std::nullopt);
    mannedFloors_.assign(ids_.size(), {});
    // Passengers do not count, or a helicopter would open every house that it flies over.
    std::vector<ObjectId> afoot;
    std::ranges::copy_if(ids_, std::back_inserter(afoot), [&](ObjectId id) {
        const ObjectKind kind = object(id).kind;
        return (kind == ObjectKind::Person || kind == ObjectKind::Item) && state(id).active &&
               !state(id).carrier;
    });
    const bool opens = options_.opensBuildings && !(options_.firstPerson && protagonist());
    for (const ObjectId building : structures_) {
        const Construction& made = object(building).construction;
        if (!opens || !made.enterable || !state(building).active) {
            continue;
        }
        const Footprint outline{box(building)};
        std::optional<int>& open = openFloors_[building.index()];
        std::vector<int>& manned = mannedFloors_[building.index()];
        for (const ObjectId id : afoot) {
            if (outline.gapTo(Vec2{state(id).position}) > 0) {
                continue;
            }
            const int floor = state(id).floor;
            if (std::ranges::count(manned, floor) == 0) {
                manned.push_back(floor);
            }
            if (id == selected_ && floor < made.floors) {
                open = floor;
            }
        }
        std::ranges::sort(manned);
        if (!open && !manned.empty() && manned.front() < made.floors) {
            open = manned.front();
        }
        if (building == selected_ && !open) {
            open = 0;
        }
    }
}

ObjectId Stage::find(const std::string& name) const {
    return frame_ && !name.empty() ? scenario().find(name) : ObjectId{};
}

} // namespace sandtable::ide
