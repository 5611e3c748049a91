#include "support/firing_range.h"

namespace sandtable {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const Weapon& firstWeaponOfA(const Setup& setup) {
    const Scenario& scenario = *setup.scenario;
    return scenario[scenario[scenario.find("A")].weapons.at(0)];
}

std::string problemsWithWeapons(const std::string& weapons) {
    return Sketch().soldier("A", {0, 0}, "", "\"weapons\": " + weapons).problems();
}

TEST(Arsenal, TakesFiguresFromPrefabThenObjectThenVariantThenSetting) {
    FiringRange range;
    EXPECT_EQ(firstWeaponOfA(*range.compile()).range, 500);
    EXPECT_EQ(firstWeaponOfA(*range.compile()).interval, 1.5);
    EXPECT_EQ(firstWeaponOfA(*range.compile({"", {"rifle.range=250"}})).range, 250);

    range.rifle(R"("range": 400)")
        .setting("variants", R"({"short": {"set": {"rifle.range": 300}}})");
    EXPECT_EQ(firstWeaponOfA(*range.compile()).range, 400);
    EXPECT_EQ(firstWeaponOfA(*range.compile({"short"})).range, 300);
    EXPECT_EQ(firstWeaponOfA(*range.compile({"short", {"rifle.range=200"}})).range, 200);
}

TEST(Arsenal, LoadsAWeaponThatOnlyAVariantNames) {
    FiringRange range;
    range.setting("variants", R"({"gunner": {"set": {"A.weapons.0": "machine_gun"}}})");
    EXPECT_EQ(firstWeaponOfA(*range.compile({"gunner"})).name, "machine_gun");
}

TEST(Arsenal, GivesTheLibrarysSoldierTheProjectsRifle) {
    FiringRange range;
    range.file("rifle.prefab.json", R"({"format": "sandtable-prefab", "version": 1,
        "name": "rifle", "extends": "rifle", "properties": {"damage": 7}})");
    EXPECT_EQ(firstWeaponOfA(*range.compile()).damage, 7);
    EXPECT_EQ(firstWeaponOfA(*range.compile()).magazine, 30);
}

TEST(Arsenal, DoesNotTakeAnItemOfTheSameNameForAWeapon) {
    FiringRange range;
    range.object(R"({"name": "rifle", "prefab": "item"})");
    EXPECT_EQ(firstWeaponOfA(*range.compile()).range, 500);
}

TEST(Arsenal, WithholdsAWeaponThatIsSwitchedOff) {
    const Trial trial(
        FiringRange(nodes::leaf("Engage"), R"("weapons": ["rifle"])").rifle(R"("active": false)"));
    EXPECT_TRUE(fighterOf(trial, "A").arms.empty());
}

TEST(Arsenal, SaysWhatIsWrongWithAListOfWeapons) {
    EXPECT_THAT(problemsWithWeapons(R"(["machinegun"])"),
                AllOf(HasSubstr("sketch.scene.json:2:"), HasSubstr("no weapon 'machinegun'"),
                      HasSubstr("did you mean 'machine_gun'?")));
    EXPECT_THAT(problemsWithWeapons(R"([""])"), HasSubstr("no weapon ''"));
    EXPECT_THAT(problemsWithWeapons(R"(["truck"])"), HasSubstr("of kind vehicle, not weapon"));
    EXPECT_THAT(problemsWithWeapons(R"(["rifle", "rifle"])"), HasSubstr("twice"));
    EXPECT_THAT(problemsWithWeapons(R"("rifle")"), HasSubstr("must be a list"));
    EXPECT_THAT(problemsWithWeapons(R"(["1", "2", "3", "4", "5", "6", "7", "8", "9"])"),
                HasSubstr("the limit is 8"));
}

TEST(Arsenal, SaysWhatIsWrongWithAWeapon) {
    const auto problemsWith = [](const std::string& figures) {
        return FiringRange().rifle(figures).problems();
    };
    EXPECT_THAT(problemsWith(R"("hit_chance": [[100, 0.5], [50, 0.9]])"), HasSubstr("must rise"));
    EXPECT_THAT(problemsWith(R"("hit_chance": [[100, 50]])"), HasSubstr("from 0 to 1, not 50"));
    EXPECT_THAT(problemsWith(R"("hit_chance": [0.5])"), HasSubstr("[range, chance]"));
    EXPECT_THAT(problemsWith(R"("hit_chance": [])"), HasSubstr("at least one"));
    EXPECT_THAT(problemsWith(R"("least_range": 600)"), HasSubstr("beyond its 'range' of 500 m"));
    EXPECT_THAT(problemsWith(R"("rate": 0)"), HasSubstr("'rate' must be from"));

    Diagnostics diagnostics;
    EXPECT_EQ(FiringRange().compile(diagnostics, {"", {"rifel.range=1"}}), nullptr);
    EXPECT_THAT(toString(diagnostics), HasSubstr("did you mean 'rifle'?"));
}

TEST(Arsenal, WarnsOfAMistypedWeaponInATree) {
    EXPECT_THAT(FiringRange(nodes::leaf("Engage", R"({"weapon": "rifel"})")).problems(),
                AllOf(HasSubstr("warning"), HasSubstr("did you mean 'rifle'?")));
}

} // namespace
} // namespace sandtable
