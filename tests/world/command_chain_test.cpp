#include "world/command_chain.h"

#include <gmock/gmock.h>

namespace sandtable {
namespace {

using testing::ElementsAre;

/// A squad of two teams. Its commander is in Bravo, and its second belongs to no team.
class Rearranger : public testing::Test {
protected:
    Rearranger() {
        for (const char* name : {"A1", "A2", "Alpha", "B1", "B2", "Bravo", "Sergeant", "Squad"}) {
            scenario.objects.push_back({.name = name,
                                        .kind = ObjectKind::Person,
                                        .position = Vec2(scenario.objects.size(), 0)});
        }
        makeUnit("Alpha", Echelon::Team, {"A1", "A2"}, "A2");
        makeUnit("Bravo", Echelon::Team, {"B1", "B2"}, "B2");
        makeUnit("Squad", Echelon::Squad, {"Alpha", "Bravo", "Sergeant"}, "B2").second =
            id("Sergeant");
        world = initialWorld(scenario, 1);
    }

    Object& makeUnit(const char* name, Echelon echelon, std::initializer_list<const char*> members,
                     const char* commander) {
        Object& unit = scenario.objects[id(name).index()];
        unit.kind = ObjectKind::Unit;
        unit.echelon = echelon;
        unit.commander = id(commander);
        for (const char* member : members) {
            unit.members.push_back(id(member));
            scenario.objects[id(member).index()].parent = id(name);
        }
        return unit;
    }

    [[nodiscard]] ObjectId id(std::string_view name) const { return scenario.find(name); }

    [[nodiscard]] std::vector<std::string> named(const std::vector<ObjectId>& ids) const {
        std::vector<std::string> names(ids.size());
        std::ranges::transform(ids, names.begin(),
                               [this](ObjectId each) { return scenario[each].name; });
        return names;
    }

    Scenario scenario;
    World world;
};

TEST_F(Rearranger, CommandPassesToTheSecondAndThenBySeniority) {
    std::vector<ObjectId> succession;
    while (const ObjectId commander = commanderOf(scenario, world, id("Squad"))) {
        const ObjectId second = secondOf(scenario, world, id("Squad"));
        EXPECT_EQ(positionOf(scenario, world, id("Squad")), world.body(commander).position);
        succession.push_back(commander);
        world.body(commander).active = false;
        EXPECT_EQ(commanderOf(scenario, world, id("Squad")), second);
    }
    EXPECT_THAT(named(succession), ElementsAre("B2", "Sergeant", "A2", "A1", "B1"));
    EXPECT_EQ(bySeniority(scenario), succession);
}

TEST_F(Rearranger, TheCommanderComesFirstAndTeamsStayTogether) {
    EXPECT_THAT(named(peopleOf(scenario, world, id("Squad"))),
                ElementsAre("B2", "B1", "A2", "A1", "Sergeant"));
}

TEST_F(Rearranger, AGroupHasNobodyTwiceAndNobodyDead) {
    world.body(id("B1")).health = 0;
    const Value group(std::vector<Value>{scenario.refTo(id("A1")), scenario.refTo(id("Alpha")),
                                         scenario.refTo(id("Bravo"))});
    EXPECT_THAT(named(entitiesOf(scenario, world, group)), ElementsAre("A1", "A2", "B2"));
}

TEST_F(Rearranger, FindsTheUnitOfAnEchelon) {
    EXPECT_EQ(unitAt(scenario, world, id("A1"), Echelon::Squad), id("Squad"));
    EXPECT_FALSE(unitAt(scenario, world, id("Sergeant"), Echelon::Team));
}

TEST(Scenario, TimesAndTicksConvertWithoutRoundingErrors) {
    const Scenario scenario;
    EXPECT_EQ(scenario.timeAt(3), 0.15);
    EXPECT_EQ(scenario.ticksIn(0.15), 3);
    EXPECT_EQ(scenario.ticksIn(0.151), 4);
    EXPECT_EQ(scenario.ticksIn(0), 0);
}

} // namespace
} // namespace sandtable
