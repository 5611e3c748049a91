#include "model/documents.h"
#include "model/project.h"
#include "model/reached_files.h"
#include "support/scratch_folder.h"

namespace sandtable {
namespace {

std::string treeCalling(const std::string& file) {
    return treeText(R"("loose": [{"type": "Subtree", "args": {"file": ")" + file + R"("}}])");
}

class ProjectTest : public testing::Test {
protected:
    ScratchFolder folder;
    Project project{folder / "work", folder / "library"};
    Diagnostics diagnostics;
};

TEST_F(ProjectTest, TheRootIsAboveTheNearestProjectFolder) {
    folder.write("work/trees/a.tree.json", "");
    EXPECT_EQ(projectRootOf(folder / "scenes/x/trees/deep/a.tree.json"), folder / "scenes/x");
    EXPECT_EQ(projectRootOf(folder / "loose/a.tree.json"), folder / "loose");
    EXPECT_EQ(projectRootOf(folder / "work/"), folder / "work");
    EXPECT_EQ(projectRootOf(folder / "work/trees"), folder / "work");
}

TEST_F(ProjectTest, ReferencesResolveBesideTheHolderThenInTheProjectThenInTheLibrary) {
    const Path holder = folder.write("work/scenes/部隊/a.tree.json", treeCalling("b.tree.json"));
    for (const char* place :
         {"library/trees", "library", "work/trees", "work", "work/scenes/部隊"}) {
        const Path nearer = folder.write(Path(place) / "b.tree.json", treeCalling("b.tree.json"));
        ASSERT_EQ(project.load(holder, diagnostics), holder);
        EXPECT_EQ(project.resolve("b.tree.json", holder), nearer);
    }
    EXPECT_EQ(project.resolve("c.tree.json", holder), std::nullopt);
    EXPECT_EQ(toString(diagnostics), "");
}

TEST_F(ProjectTest, EachFileThatIsReachedComesOnceAndAfterItsCaller) {
    const Path scene = folder.write("work/scenes/s.scene.json", sceneText(R"(
        "objects": [{"name": "A", "behaviors": [{"file": "z.tree.json"}, {"file": "no.tree.json"}]}])"));
    const Path first = folder.write("work/trees/z.tree.json", treeCalling("a.tree.json"));
    const Path second = folder.write("work/trees/a.tree.json", treeCalling("z.tree.json"));
    ASSERT_TRUE(project.load(scene, diagnostics));
    EXPECT_EQ(withNamedFiles(project, std::vector{scene}), (std::vector{scene, first, second}));
    EXPECT_EQ(withCalledFiles(project, std::vector{scene, second, first}),
              (std::vector{second, first}));
}

TEST_F(ProjectTest, ABehaviorThatIsOnlyGivenIsNoSubtree) {
    const Path caller = folder.write("work/a.tree.json", treeCalling("b.tree.json"));
    const Path giver = folder.write(
        "work/b.tree.json",
        treeText(R"("root": {"type": "GiveBehavior", "args": {"file": "a.tree.json"}})"));
    ASSERT_TRUE(project.load(caller, diagnostics));
    EXPECT_EQ(withSubtrees(project, std::vector{caller}), (std::vector{caller, giver}));
    EXPECT_EQ(withSubtrees(project, std::vector{giver}), std::vector{giver});
}

TEST_F(ProjectTest, LoadsAllThatASceneCanReach) {
    const Path scene = folder.write("work/scenes/s.scene.json", sceneText(R"(
        "objects": [{"name": "A", "prefab": "guard", "behaviors": [{"file": "own.tree.json"}]}],
        "variants": {"v": {"set": {"A.behaviors.0.file": "variant.tree.json", "A.prefab": "cook"}}})"));
    folder.write("work/prefabs/guard.prefab.json", prefabText(R"("extends": "guard")"));
    folder.write("library/assets/prefabs/guard.prefab.json",
                 prefabText(R"("properties": {"behaviors": [{"file": "inherited.tree.json"}]})"));
    folder.write("work/scenes/cook.prefab.json", prefabText(R"("name": "cook")"));
    for (const std::string name : {"own", "variant", "inherited", "set"}) {
        folder.write("work/trees/" + name + ".tree.json", treeCalling("own.tree.json"));
    }
    ASSERT_TRUE(project.load(scene, diagnostics));
    EXPECT_EQ(project.documents().size(), 7U);
    EXPECT_THAT(project.prefabNames(scene), testing::ElementsAre("cook", "guard"));

    EXPECT_FALSE(project.resolve("set.tree.json", scene));
    project.loadSetting("A.behaviors.0.file=set.tree.json", scene, diagnostics);
    EXPECT_TRUE(project.resolve("set.tree.json", scene));
}

TEST_F(ProjectTest, FollowsTheReferencesOfAnUnsavedDocument) {
    const Path called = folder.write("work/b.tree.json", treeCalling(""));
    project.put(folder / "work/new.tree.json", documentFrom(treeCalling("b.tree.json")));
    ASSERT_TRUE(project.load(folder / "work/./new.tree.json", diagnostics));
    EXPECT_NE(project.find<Tree>(called), nullptr);
}

TEST_F(ProjectTest, ABrokenFileIsReportedByEveryLoadUntilItIsForgotten) {
    const Path holder = folder.write("work/a.tree.json", treeCalling("b.tree.json"));
    const Path broken = folder.write("work/b.tree.json", "{\n  nonsense");
    for (int round = 0; round < 2; ++round) {
        Diagnostics problems;
        EXPECT_TRUE(project.load(holder, problems));
        EXPECT_TRUE(project.isBroken(broken));
        EXPECT_THAT(toString(problems), testing::HasSubstr("b.tree.json:2:"));
        folder.write("work/b.tree.json", treeCalling(""));
    }
    project.forget(broken);
    EXPECT_TRUE(project.load(broken, diagnostics));
    EXPECT_FALSE(diagnostics.hasErrors());
}

TEST_F(ProjectTest, AMissingFileIsAnErrorButNotABrokenDocument) {
    EXPECT_FALSE(project.load(folder / "none.tree.json", diagnostics));
    EXPECT_TRUE(diagnostics.hasErrors());
    EXPECT_FALSE(project.isBroken(folder / "none.tree.json"));
}

} // namespace
} // namespace sandtable
