#pragma once

#include "ide/viewport/model_files/model_meshes.h"
#include "sim/frame.h"
#include "world/solids.h"

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace sandtable::ide {

struct Pose {
    Vec3 position{};
    Degrees heading = 0;

    bool operator==(const Pose&) const = default;
};

/// An object as the user is holding it, ahead of any frame that agrees.
struct Held {
    std::string name;
    Pose pose;
    std::vector<Vec2> points; ///< Of a road, route or area.
    std::optional<Vec3> size;
};

/// Roads, routes, areas and phase lines, which have points and no body.
bool isLine(ObjectKind kind);
/// Units, weapons and radio nets have none of their own.
bool hasPlace(ObjectKind kind);
/// Buildings and walls.
bool isStructure(ObjectKind kind);
/// Phase lines and objectives.
bool isControlMeasure(const Object& object);
bool isMilitary(const Object& object);

/// The parts of a wall, or of a building that can be entered, as it stands.
struct Masonry {
    Pose pose;
    std::vector<Solid> solids;
    Vec3 size{};
};

/// The layers that change what can be picked.
struct StageOptions {
    bool groupsUnits = true;
    bool opensBuildings = true;
    bool onlyKnown = false;   ///< Hides the enemies that the inspected entity does not see.
    bool firstPerson = false; ///< Hides the protagonist, and leaves buildings whole.
};

/// What is on show: a frame, seen part of the way from the one before, with the user's selection
/// and whatever they are dragging.
class Stage {
public:
    /// With `glide`, objects start from where they are shown now, and `advance` brings them on.
    void show(std::shared_ptr<const Frame> frame, bool glide);
    /// From 0, where the glide starts, to 1, the frame itself.
    void advance(double progress);
    void select(std::vector<std::string> names);
    /// A unit that is held alone takes its members along.
    void hold(std::vector<Held> held);
    /// Shows this in place of the scenario's, with everything standing on it.
    void holdGround(std::shared_ptr<const Ground> ground);
    /// Of the objects and the ground.
    void letGo();
    void setOptions(StageOptions options);
    void setModels(ModelMeshes models) { models_ = std::move(models); }

    /// An empty stage has no frame, scenario or ground to ask for.
    [[nodiscard]] bool empty() const { return frame_ == nullptr; }
    [[nodiscard]] const Frame& frame() const { return *frame_; }
    [[nodiscard]] const Scenario& scenario() const { return *frame_->scenario; }
    [[nodiscard]] const Ground& ground() const { return *sharedGround(); }
    [[nodiscard]] const std::shared_ptr<const Frame>& sharedFrame() const { return frame_; }
    [[nodiscard]] const std::shared_ptr<const Ground>& sharedGround() const {
        return heldGround_ ? heldGround_ : scenario().ground;
    }

    [[nodiscard]] bool isGliding() const { return progress_ < 1; }
    [[nodiscard]] Seconds time() const;
    /// How long ago the tick was. Negative if it is yet to come.
    [[nodiscard]] Seconds ageOf(Tick tick) const { return time() - scenario().timeAt(tick); }
    [[nodiscard]] const StageOptions& options() const { return options_; }
    /// Whether the scene has both blue and red in it.
    [[nodiscard]] bool hasEnemies() const { return hasEnemies_; }
    /// The buildings and walls.
    [[nodiscard]] std::span<const ObjectId> structures() const { return structures_; }
    /// Whose sight and contacts the frame holds, if that is the selection or its commander.
    [[nodiscard]] ObjectId viewer() const;
    /// The selected entity, or the selected unit's commander.
    [[nodiscard]] ObjectId protagonist() const;
    /// The vehicle or aircraft that it rides in, or else itself.
    [[nodiscard]] ObjectId mountOf(ObjectId id) const;
    /// By the options, so that it is neither drawn nor picked.
    [[nodiscard]] bool isHidden(ObjectId id) const;
    [[nodiscard]] std::span<const ObjectId> ids() const { return ids_; }
    /// The one that was selected last.
    [[nodiscard]] ObjectId selected() const { return selected_; }
    [[nodiscard]] const std::set<ObjectId>& selection() const { return selection_; }
    [[nodiscard]] const std::vector<std::string>& selectedNames() const { return selectedNames_; }
    [[nodiscard]] std::span<const Held> held() const { return held_; }
    /// Whether it is selected, or in a selected unit at any depth.
    [[nodiscard]] bool isInSelection(ObjectId id) const;

    [[nodiscard]] const Object& object(ObjectId id) const;
    [[nodiscard]] const ObjectFrame& state(ObjectId id) const {
        return frame_->objects[id.index()];
    }
    [[nodiscard]] Pose pose(ObjectId id) const;
    [[nodiscard]] Degrees look(ObjectId id) const;
    /// Its size, given a person's stance and how far a building is cut down.
    [[nodiscard]] Vec3 extent(ObjectId id) const;
    /// Dead or destroyed.
    [[nodiscard]] bool isDown(ObjectId id) const;
    /// Whether it is an IED that has gone off.
    [[nodiscard]] bool isSpent(ObjectId id) const;
    [[nodiscard]] bool carries(ObjectId id, Delivery delivery) const;
    /// Null unless it is a wall, or a building that can be entered.
    [[nodiscard]] const std::shared_ptr<const Masonry>& masonry(ObjectId id) const {
        return masonries_[id.index()];
    }
    /// Null unless it names a 3D model that has been read.
    [[nodiscard]] std::shared_ptr<const Mesh> modelMesh(ObjectId id) const;
    /// The floor above which a building is cut away, to show who is inside. Nothing if it is whole.
    [[nodiscard]] std::optional<int> openFloor(ObjectId id) const {
        return openFloors_[id.index()];
    }
    /// The floors of a building that somebody is on. The roof comes after the last.
    [[nodiscard]] std::span<const int> mannedFloors(ObjectId id) const {
        return mannedFloors_[id.index()];
    }
    [[nodiscard]] std::span<const Vec2> points(ObjectId id) const;
    /// Its footprint.
    [[nodiscard]] Box box(ObjectId id) const;

    [[nodiscard]] Vec3 onGround(Vec2 point) const { return ground().surfaceAt(point); }
    [[nodiscard]] std::array<Vec3, 4> cornersOnGround(const std::array<Vec2, 4>& corners) const;
    /// The line laid on the ground, with points added where it crosses hills.
    [[nodiscard]] std::vector<Vec3> draped(std::span<const Vec2> line, bool closed = false) const;
    /// A line, draped, and then the holes of an area.
    [[nodiscard]] std::vector<std::vector<Vec3>> outlines(ObjectId id) const;

private:
    [[nodiscard]] Pose glidingPose(ObjectId id) const;
    [[nodiscard]] bool isWithin(ObjectId id, ObjectId unit) const;
    /// Null unless it is held itself.
    [[nodiscard]] const Held* heldAs(ObjectId id) const;
    /// How far the held ground has raised what stands there.
    [[nodiscard]] Vec3 liftAt(Vec3 position) const;
    void findSelected();
    void findHeld();
    void censor();
    void takeStock();
    void raiseMasonry();
    void openBuildings();
    [[nodiscard]] ObjectId find(const std::string& name) const;

    std::shared_ptr<const Frame> truth_;
    std::shared_ptr<const Frame> frame_; ///< As much of the truth as the options show.
    std::vector<ObjectId> ids_;
    std::vector<ObjectId> structures_;
    bool hasEnemies_ = false;
    StageOptions options_;
    ModelMeshes models_;
    // These are indexed by ObjectId.
    std::vector<std::shared_ptr<const Masonry>> masonries_;
    std::vector<std::optional<int>> openFloors_;
    std::vector<std::vector<int>> mannedFloors_;
    std::vector<Pose> glideFrom_;
    std::vector<Degrees> lookFrom_;

    Seconds glideFromTime_ = 0;
    double progress_ = 1;
    std::vector<std::string> selectedNames_;
    std::set<ObjectId> selection_;
    ObjectId selected_;
    std::vector<Held> held_;
    std::map<ObjectId, std::size_t> heldRanks_;
    std::map<ObjectId, Object> resized_;
    std::shared_ptr<const Ground> heldGround_;
};

/// "Gunner" for "Alpha/Gunner" in the unit "Alpha". Any other name is left whole.
std::string roleOf(const Stage& stage, ObjectId id);

} // namespace sandtable::ide
