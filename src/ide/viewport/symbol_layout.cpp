#include "ide/viewport/symbol_layout.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace sandtable::ide {
namespace {

constexpr double unitRadius = 10;

/// A unit spread over more pixels than this is not in one place, however its parts overlap.
constexpr double widestGathering = 75;

/// What a unit amounts to, at any depth.
struct Muster {
    Vec2 sum{};
    int placed = 0; ///< Living entities that are not passengers.
    int living = 0;
    int people = 0;
    int riders = 0;
    int vehicles = 0;
    int aircraft = 0;
    int flying = 0;
    int mortars = 0;
    int parts = 0; ///< Direct members that have a place.
    Meters spread = 0;
    Meters spreadOfParts = 0;
    bool hasSubunits = false;
    bool hasModel = false;

    [[nodiscard]] Vec2 center() const { return sum / static_cast<double>(std::max(placed, 1)); }
};

Branch branchOf(const Stage& stage, ObjectId entity) {
    const Object& object = stage.object(entity);
    if (object.kind == ObjectKind::Aircraft) {
        return Branch::RotaryWing;
    }
    if (stage.carries(entity, Delivery::Indirect)) {
        return Branch::Mortar;
    }
    if (object.kind == ObjectKind::Vehicle) {
        return Branch::Wheeled;
    }
    return isMilitary(object) ? Branch::Infantry : Branch::None;
}

Branch branchOf(const Muster& muster) {
    // A platoon with a mortar is still infantry.
    constexpr int largestMortarCrew = 6;
    if (muster.aircraft > 0 && muster.people == 0) {
        return Branch::RotaryWing;
    }
    if (muster.mortars > 0 && muster.mortars * largestMortarCrew >= muster.people) {
        return Branch::Mortar;
    }
    if (muster.people == 0) {
        return Branch::Wheeled;
    }
    const bool motorized = muster.vehicles > 0 || 2 * muster.riders > muster.living;
    return motorized ? Branch::Motorized : Branch::Infantry;
}

class SymbolLayout {
public:
    SymbolLayout(const Stage& stage, const Camera& camera, std::span<const Appearance> appearances)
        : stage_(stage),
          camera_(camera),
          appearances_(appearances),
          musters_(appearances.size()),
          strays_(appearances.size()) {
        findStrays();
        for (const ObjectId id : stage.ids()) {
            if (stage.object(id).canThink() && stage.state(id).active) {
                count(id);
            }
        }
        for (const ObjectId id : stage.ids()) {
            measure(id);
        }
    }

    std::vector<Symbol> build() {
        std::vector<Symbol> wanted;
        for (const ObjectId id : stage_.ids()) {
            if (const auto symbol = symbolOf(id)) {
                wanted.push_back(*symbol);
            }
        }
        std::ranges::stable_sort(wanted, std::greater{}, [&](const Symbol& symbol) {
            return std::tuple{symbol.holdsSelection, stage_.state(symbol.id).active,
                              symbol.isUnit ? symbol.total : 0, symbol.radius};
        });
        for (const Symbol& symbol : wanted) {
            place(symbol);
        }
        return std::move(placed_);
    }

private:
    [[nodiscard]] bool standsAlone(ObjectId id) const {
        const ObjectFrame& state = stage_.state(id);
        return stage_.object(id).canThink() && state.active && !stage_.isDown(id) && !state.carrier;
    }

    /// A few members far from the rest, such as a parked truck, do not keep a unit from gathering.
    void findStrays() {
        constexpr Meters nearestStray = 50;
        std::map<ObjectId, std::vector<ObjectId>> units;
        for (const ObjectId id : stage_.ids()) {
            if (stage_.state(id).unit && standsAlone(id)) {
                units[stage_.state(id).unit].push_back(id);
            }
        }
        for (auto& [unit, members] : units) {
            Vec2 median{};
            for (const int axis : {0, 1}) {
                const auto along = [&](ObjectId id) { return stage_.pose(id).position[axis]; };
                const auto middle = members.begin() + std::ssize(members) / 2;
                std::ranges::nth_element(members, middle, {}, along);
                median[axis] = along(*middle);
            }
            const double scale = camera_.pixelsPerMeterAt(stage_.onGround(median));
            const Meters reach = std::max(nearestStray, widestGathering / 2 / scale);
            const std::size_t near = std::erase_if(members, [&](ObjectId id) {
                return glm::distance(Vec2{stage_.pose(id).position}, median) <= reach;
            });
            for (const ObjectId id : members) {
                strays_[id.index()] = near >= 2 * members.size();
            }
        }
    }

    void count(ObjectId entity) {
        const Object& object = stage_.object(entity);
        const int alive = stage_.isDown(entity) ? 0 : 1;
        const ObjectId carrier = stage_.state(entity).carrier;
        const Appearance& seen = appearances_[entity.index()];
        if (carrier) {
            musters_[carrier.index()].riders += alive;
        }
        for (ObjectId unit = stage_.state(entity).unit; unit; unit = stage_.state(unit).unit) {
            Muster& muster = musters_[unit.index()];
            if (object.kind == ObjectKind::Person) {
                ++muster.people;
                muster.living += alive;
                muster.riders += carrier ? alive : 0;
            } else if (object.kind == ObjectKind::Vehicle) {
                muster.vehicles += alive;
            } else {
                ++muster.aircraft;
                muster.flying += alive;
            }
            muster.mortars += stage_.carries(entity, Delivery::Indirect) ? 1 : 0;
            if (standsAlone(entity) && !strays_[entity.index()]) {
                muster.sum += Vec2{stage_.pose(entity).position};
                ++muster.placed;
                muster.hasModel = muster.hasModel || seen.model;
            }
        }
    }

    void measure(ObjectId id) {
        const bool isUnit = musters_[id.index()].placed > 0;
        const ObjectId parent = stage_.state(id).unit;
        if (!parent || !(isUnit || standsAlone(id)) || strays_[id.index()]) {
            return;
        }
        const Vec2 at = isUnit ? musters_[id.index()].center() : Vec2{stage_.pose(id).position};
        Muster& whole = musters_[parent.index()];
        ++whole.parts;
        whole.hasSubunits = whole.hasSubunits || isUnit;
        whole.spreadOfParts = std::max(whole.spreadOfParts, glm::distance(at, whole.center()));
        for (ObjectId unit = parent; unit; unit = stage_.state(unit).unit) {
            Muster& muster = musters_[unit.index()];
            muster.spread = std::max(muster.spread, glm::distance(at, muster.center()));
        }
    }

    [[nodiscard]] bool isGathered(ObjectId unit) const {
        const Muster& muster = musters_[unit.index()];
        if (!stage_.options().groupsUnits || muster.placed == 0 || muster.hasModel) {
            return false;
        }
        const double scale = camera_.pixelsPerMeterAt(stage_.onGround(muster.center()));
        // A lone survivor stands for his unit from as far off as a few meters shrink to a symbol.
        constexpr Meters leastSpread = 3;
        // The parts need this radius in pixels as a cluster. Subunits are often in a line instead.
        const double root = std::sqrt(muster.parts);
        const double room =
            muster.hasSubunits ? std::max(15 * root, 11.0 * (muster.parts - 1)) : 12 * root;
        const Meters spread = muster.parts > 1 ? muster.spreadOfParts : muster.spread;
        return std::max(spread, leastSpread) * scale < room &&
               muster.spread * scale < widestGathering;
    }

    /// The highest unit that stands for the object, if any does.
    [[nodiscard]] ObjectId gatheredIn(ObjectId id) const {
        ObjectId highest;
        if (strays_[id.index()]) {
            return highest;
        }
        for (ObjectId unit = stage_.state(id).unit; unit; unit = stage_.state(unit).unit) {
            highest = isGathered(unit) ? unit : highest;
        }
        return highest;
    }

    [[nodiscard]] bool holdsSelection(ObjectId id) const {
        ObjectId held = stage_.selected();
        if (held && stage_.state(held).carrier) {
            held = stage_.state(held).carrier;
        }
        return held && (held == id || gatheredIn(held) == id);
    }

    [[nodiscard]] std::optional<Symbol> symbolOf(ObjectId id) const {
        const Object& object = stage_.object(id);
        const Muster& muster = musters_[id.index()];
        if (object.kind == ObjectKind::Unit && isGathered(id) && !gatheredIn(id)) {
            const auto pixel = camera_.projectInView(stage_.onGround(muster.center()), unitRadius);
            if (!pixel) {
                return std::nullopt;
            }
            const bool manned = muster.people > 0;
            return Symbol{.id = id,
                          .branch = isMilitary(object) ? branchOf(muster) : Branch::None,
                          .anchor = *pixel,
                          .center = *pixel,
                          .radius = unitRadius,
                          .living = manned ? muster.living : muster.flying + muster.vehicles,
                          .total = manned ? muster.people : muster.aircraft + muster.vehicles,
                          .isUnit = true,
                          .holdsSelection = holdsSelection(id)};
        }
        const Appearance& seen = appearances_[id.index()];
        if (!hasMilitarySymbol(stage_, id, seen) || (stage_.state(id).active && gatheredIn(id))) {
            return std::nullopt;
        }
        // On the map there is room for larger symbols close up, where 3D has models instead.
        const double scale = camera_.isTopDown() ? camera_.pixelsPerMeter() : 0;
        const double larger =
            object.kind == ObjectKind::Person ? std::clamp(std::floor(scale / 5), 0.0, 2.0) : 3;
        return Symbol{.id = id,
                      .branch = branchOf(stage_, id),
                      .anchor = seen.middle(),
                      .center = seen.middle(),
                      .radius = symbolRadius + larger,
                      .aboard = muster.riders,
                      .holdsSelection = holdsSelection(id)};
    }

    Symbol* findUnder(const Symbol& symbol) {
        const PixelRect area = symbol.area();
        const auto found = std::ranges::find_if(
            placed_, [&](const Symbol& other) { return other.area().overlaps(area); });
        return found == placed_.end() ? nullptr : &*found;
    }

    /// Entities of a kind and side are stacked. Anything else steps aside, if there is room.
    void place(Symbol symbol) {
        Symbol* under = findUnder(symbol);
        if (under == nullptr) {
            placed_.push_back(symbol);
            return;
        }
        const bool alike = !symbol.isUnit && !under->isUnit && symbol.branch == under->branch &&
                           stage_.object(symbol.id).side == stage_.object(under->id).side;
        const Degrees away = 45 * std::round(headingOf(symbol.anchor - under->center) / 45);
        for (int ring = 1; ring <= 4 && !alike; ++ring) {
            for (const Degrees turn : {0, 45, -45, 90, -90, 135, -135, 180}) {
                symbol.center = symbol.anchor + directionOf(away + turn) * (13.0 * ring);
                if (findUnder(symbol) == nullptr) {
                    placed_.push_back(symbol);
                    return;
                }
            }
        }
        if (stage_.state(symbol.id).active == stage_.state(under->id).active) {
            ++under->others;
            under->aboard += symbol.aboard;
        }
    }

    const Stage& stage_;
    const Camera& camera_;
    std::span<const Appearance> appearances_;
    std::vector<Muster> musters_; ///< Indexed by ObjectId. Of a vehicle, only its riders.
    std::vector<bool> strays_;    ///< Indexed by ObjectId.
    std::vector<Symbol> placed_;
};

} // namespace

PixelRect Symbol::area() const {
    if (isUnit) {
        return {center - Pixel{1.5 * radius, radius + 10},
                center + Pixel{1.5 * radius, radius + 8}};
    }
    const Pixel half{radius + 1, radius};
    return {center - half, center + half};
}

std::vector<Symbol> symbolsOf(const Stage& stage, const Camera& camera,
                              std::span<const Appearance> appearances) {
    return SymbolLayout{stage, camera, appearances}.build();
}

} // namespace sandtable::ide
