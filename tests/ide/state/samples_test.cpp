#include "ide/look/text.h"
#include "ide/state/debug_settings.h"
#include "ide/state/samples.h"
#include "model/project_file.h"
#include "support/patrol_project.h"

#include <gmock/gmock.h>

#include <QDir>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

class SampleCopies : public PatrolProject {
protected:
    bool openDuel() { return samples.open(session, samples.bundle / duel); }

    Path duel = "scenes/duel.scene.json";
    ScratchFolder documents;
    Samples samples{.copy = documents / "Samples"};
};

TEST_F(SampleCopies, AreAProjectLikeAnyOther) {
    session.workspace().setRoot(documents.path());
    ASSERT_TRUE(openDuel());
    settle(session);
    EXPECT_EQ(session.run().scene(), samples.copy / duel);
    EXPECT_EQ(session.workspace().root(), samples.copy);
    EXPECT_TRUE(session.playback().canPlay());
    EXPECT_FALSE(session.scene()->isReadOnly());
    EXPECT_TRUE(isUsersOwn(samples.copy));
    EXPECT_THAT(notices, HasSubstr(samples.copy.string()));

    session.debugSettings().toggle({BreakOn::Event, "log"});
    EXPECT_THAT(documents.read(samples.copy / debugFileName), HasSubstr("log"));
}

TEST_F(SampleCopies, HaveEveryFileAndRunNoTreeOfTheLibrary) {
    documents.write(projectFileName, formatProjectFile({.name = "Above"}));
    ASSERT_TRUE(openDuel());
    for (const char* name : {"studies/take_cover.study.json", "studies/habits.training.json"}) {
        EXPECT_EQ(documents.read(samples.copy / name), documents.read(samples.bundle / name));
    }
    for (const Path& file : documentsUnder(samples.copy)) {
        Project project = Project::around(file);
        ASSERT_EQ(project.root(), samples.copy) << file;
        Diagnostics diagnostics;
        project.load(file, diagnostics);
        EXPECT_FALSE(diagnostics.hasErrors()) << toString(diagnostics);
        for (const auto& [used, content] : project.documents()) {
            EXPECT_FALSE(isBehaviorPath(used) && isBundled(used)) << file << " runs " << used;
        }
    }
}

TEST_F(SampleCopies, KeepEditsAndGetBackWhatWasDeleted) {
    ASSERT_TRUE(openDuel());
    const Path edited = documents.write(samples.copy / "trees/rush.tree.json", "Mine.");
    const Path deleted = "trees/sentry.tree.json";
    ASSERT_TRUE(std::filesystem::remove(samples.copy / deleted));

    ASSERT_TRUE(openDuel());
    EXPECT_EQ(documents.read(edited), "Mine.");
    EXPECT_EQ(documents.read(samples.copy / deleted), documents.read(samples.bundle / deleted));
}

TEST_F(SampleCopies, ThatCannotBeMadeGiveWayToTheOriginal) {
    documents.write(samples.copy, "A file is in the way.");
    ASSERT_TRUE(openDuel());
    EXPECT_EQ(session.run().scene(), samples.bundle / duel);
    EXPECT_THAT(notices, HasSubstr("could not be copied"));
    EXPECT_THAT(notices, HasSubstr("cannot write"));
}

TEST_F(SampleCopies, StartWithTheBreakpointsOfTheOriginals) {
    const Path tree = "trees/rush.tree.json";
    ASSERT_TRUE(session.open(samples.bundle / duel));
    session.debugSettings().setBreakpoints({{BreakOn::Start, "go", samples.bundle / tree}});

    ASSERT_TRUE(openDuel());
    std::filesystem::remove(debugFileFor(samples.bundle));
    ASSERT_EQ(session.debugSettings().breakpoints().size(), 1U);
    EXPECT_EQ(session.debugSettings().breakpoints().front().file, samples.copy / tree);
}

TEST_F(SampleCopies, StandForInstalledFilesButNotThoseOfACheckout) {
    EXPECT_FALSE(samples.isInstalled(samples.bundle / duel));

    const Samples installed{folder.path(), samples.copy};
    const Path link = documents / "link.scene.json";
    std::filesystem::create_symlink(sceneFile, link);
    EXPECT_TRUE(installed.isInstalled(sceneFile));
    EXPECT_TRUE(installed.isInstalled(folder.path()));
    EXPECT_TRUE(installed.isInstalled(link));
    EXPECT_FALSE(installed.isInstalled(folder / "scenes/absent.scene.json"));
    EXPECT_FALSE(installed.isInstalled(folder.write("assets/a.prefab.json", "{}")));
    EXPECT_FALSE(installed.isInstalled(documents.path()));

    ASSERT_TRUE(installed.open(session, link));
    EXPECT_EQ(session.run().scene(), samples.copy / "scenes/yard.scene.json");
}

TEST_F(SampleCopies, StayOutOfTheRealHomeInTests) {
    EXPECT_THAT(toStdString(QDir::homePath()), HasSubstr("sandtable-home-"));
    EXPECT_THAT(usualSamplesFolder().string(), HasSubstr("sandtable-home-"));
}

} // namespace
} // namespace sandtable::ide
