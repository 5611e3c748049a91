#include "ide/viewport/picking.h"
#include "ide/viewport/symbol_layout.h"
#include "ide/viewport/village.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace sandtable::ide {
namespace {

using testing::UnorderedElementsAre;

/// A platoon of three squads 120 m apart, each of two teams 30 m apart, each of four soldiers.
std::shared_ptr<Frame> platoonFrame(std::vector<Object> objects = {}) {
    std::vector<std::pair<std::string, std::string>> memberships;
    const auto addUnit = [&](const std::string& name, Echelon echelon) {
        objects.push_back(
            {.name = name, .kind = ObjectKind::Unit, .side = Side::Blue, .echelon = echelon});
    };
    addUnit("P", Echelon::Platoon);
    for (int squad = 0; squad < 3; ++squad) {
        const std::string squadName = fmt::format("S{}", squad);
        addUnit(squadName, Echelon::Squad);
        memberships.emplace_back(squadName, "P");
        for (int team = 0; team < 2; ++team) {
            const std::string teamName = fmt::format("{}T{}", squadName, team);
            addUnit(teamName, Echelon::Team);
            memberships.emplace_back(teamName, squadName);
            for (int man = 0; man < 4; ++man) {
                const Vec2 place{120 * (squad - 1) + 4 * man, 30 * team};
                objects.push_back(soldier(fmt::format("{}M{}", teamName, man), place));
                memberships.emplace_back(objects.back().name, teamName);
            }
        }
    }
    auto frame = frameOf(std::move(objects), {.size = {4000, 4000}});
    for (const auto& [member, unit] : memberships) {
        stateOf(*frame, member).unit = frame->scenario->find(unit);
    }
    return frame;
}

class SymbolLayoutTest : public testing::Test {
protected:
    std::vector<Symbol> symbolsAt(double pixelsPerMeter) {
        stage.show(frame, false);
        camera.resize({2000, 1000});
        camera.setTopDown(true);
        camera.setSpan(1000 / pixelsPerMeter);
        return symbolsOf(stage, camera, appearancesOf(stage, camera));
    }

    std::vector<std::string> namesAt(double pixelsPerMeter) {
        std::vector<std::string> names;
        std::ranges::transform(symbolsAt(pixelsPerMeter), std::back_inserter(names),
                               [&](const Symbol& symbol) { return stage.object(symbol.id).name; });
        return names;
    }

    std::shared_ptr<Frame> frame = platoonFrame();
    Stage stage;
    Camera camera;
};

TEST_F(SymbolLayoutTest, SoldiersBecomeTeamsThenSquadsThenThePlatoon) {
    EXPECT_EQ(namesAt(6).size(), 24U);
    EXPECT_THAT(namesAt(2), UnorderedElementsAre("S0T0", "S0T1", "S1T0", "S1T1", "S2T0", "S2T1"));
    EXPECT_THAT(namesAt(0.6), UnorderedElementsAre("S0", "S1", "S2"));
    EXPECT_THAT(namesAt(0.1), UnorderedElementsAre("P"));
}

TEST_F(SymbolLayoutTest, AtNoScaleDoSymbolsOverlapOrLoseAnyone) {
    frame = platoonFrame({soldier("Enemy", {2, 1}, Side::Red), soldier("Stray", {3, 1})});
    for (const bool grouped : {true, false}) {
        stage.setOptions({.groupsUnits = grouped});
        for (int step = 0; step < 14; ++step) {
            const auto symbols = symbolsAt(6 * std::pow(0.7, step));
            int shown = 0;
            for (const Symbol& symbol : symbols) {
                shown += symbol.living + symbol.others;
                const auto overlaps = [&](const Symbol& other) {
                    return other.area().overlaps(symbol.area());
                };
                EXPECT_EQ(std::ranges::count_if(symbols, overlaps), 1) << step;
            }
            EXPECT_EQ(shown, 26) << step;
        }
    }
}

TEST_F(SymbolLayoutTest, AUnitCountsItsDeadButIsWhereItsLivingAre) {
    for (const char* name : {"S0T0M0", "S0T0M1"}) {
        stateOf(*frame, name).health = 0;
        stateOf(*frame, name).position = {1500, 1500, 0};
    }
    const Symbol platoon = symbolsAt(0.1).at(0);
    EXPECT_EQ(std::pair(platoon.living, platoon.total), std::pair(22, 24));
    EXPECT_LT(glm::distance(platoon.center, camera.size() / 2.0), 4);
}

TEST_F(SymbolLayoutTest, AStragglerIsShownApartAndTheRestStillGather) {
    stateOf(*frame, "S1T0M0").position = {0, -400, 0};
    EXPECT_THAT(namesAt(0.6), UnorderedElementsAre("S0", "S1", "S2", "S1T0M0"));
    EXPECT_THAT(namesAt(0.05), UnorderedElementsAre("P"));
}

TEST_F(SymbolLayoutTest, PassengersAreCountedOnTheirVehicleWhichMakesTheUnitMotorized) {
    frame = platoonFrame({{.name = "Truck", .kind = ObjectKind::Vehicle, .position = {0, 60}}});
    EXPECT_EQ(symbolsAt(0.1).at(0).branch, Branch::Infantry);
    const ObjectId truck = frame->scenario->find("Truck");
    stateOf(*frame, "S1T0M0").carrier = truck;
    stateOf(*frame, "Truck").unit = frame->scenario->find("P");
    const auto near = symbolsAt(6);
    EXPECT_EQ(near.size(), 24U);
    EXPECT_EQ(std::ranges::find(near, truck, &Symbol::id)->aboard, 1);
    EXPECT_EQ(symbolsAt(0.1).at(0).branch, Branch::Motorized);
}

TEST_F(SymbolLayoutTest, AClickPicksTheUnitThatIsShownAndHoldingItMovesItsMembers) {
    stage.select({"S2T1M0"});
    const Symbol squad = symbolsAt(0.6).at(0);
    EXPECT_TRUE(squad.holdsSelection);
    EXPECT_EQ(stage.object(pick(stage, camera, squad.center).object).name, "S2");

    stage.hold({{"S2", {stage.pose(squad.id).position + Vec3{0, 50, 0}}}});
    EXPECT_EQ(stage.pose(stage.selected()).position, Vec3(120, 80, 0));
    EXPECT_EQ(stage.pose(frame->scenario->find("S1T0M0")).position, Vec3(0, 0, 0));
}

} // namespace
} // namespace sandtable::ide
