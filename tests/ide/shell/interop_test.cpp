#include "ide/graph/graph_canvas.h"
#include "ide/graph/layout.h"
#include "ide/graph/node_look.h"
#include "ide/shell/interop/dis_export_dialog.h"
#include "ide/shell/interop/dis_import_dialog.h"
#include "ide/shell/interop/ghost_run.h"
#include "ide/shell/interop/terrain_import_dialog.h"
#include "ide/shell/interop/tree_dialogs.h"
#include "ide/shell/window_driver.h"
#include "ide/state/recordings.h"
#include "interop/import.h"

#include <gmock/gmock.h>

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>
#include <QTableWidget>

namespace sandtable::ide {
namespace {

using testing::HasSubstr;

class Interop : public testing::Test {
protected:
    static void begin(const OutputDialog& dialog, const Path& target) {
        dialog.findChild<QLineEdit*>("outputTarget")->setText(toQString(target));
        dialog.findChild<QPushButton*>("outputStart")->click();
    }

    static std::string outcomeOf(const OutputDialog& dialog) {
        return toStdString(dialog.findChild<QLabel*>("outputOutcome")->text());
    }

    static std::string awaitOutcome(const OutputDialog& dialog) {
        EXPECT_TRUE(
            eventually([&] { return dialog.findChild<QPushButton*>("outputStart")->isEnabled(); }));
        return outcomeOf(dialog);
    }

    static std::string carryOut(const OutputDialog& dialog, const Path& target) {
        begin(dialog, target);
        return awaitOutcome(dialog);
    }

    void open(const Path& file) {
        ASSERT_TRUE(session.open(file));
        ASSERT_TRUE(eventually([this] { return !session.recordings().isOpening(); }));
        settle(session);
    }

    void recordCrossing() {
        open(crossing);
        EXPECT_THAT(carryOut(DisExportDialog(session, nullptr), folder / "run.pcap"),
                    HasSubstr("Entity State"));
        EXPECT_THAT(carryOut(DisImportDialog(session, folder / "run.pcap", nullptr), recording),
                    HasSubstr("3 entities"));
    }

    ScratchFolder folder;
    Session session;
    WindowDriver driver{session};
    Path crossing = bundledFolder() / "scenes/river_crossing.scene.json";
    Path examples = bundledFolder() / "examples/import";
    Path recording = folder / "run.sandrun";
};

TEST_F(Interop, XmlGoesInAndComesOutWithUnsavedEdits) {
    EXPECT_THAT(
        carryOut(TreeImportDialog(session, {examples / "sentry.xml"}, nullptr), folder / "p/trees"),
        HasSubstr("2 trees, and 4 placeholders"));
    const Path tree = folder / "p/trees/Sentry.tree.json";
    open(tree);
    ASSERT_TRUE(session.shown()->apply(
        Edit(SetNodeName{session.shown()->tree()->root->id, "Night <watch>"})));
    EXPECT_THAT(carryOut(TreeExportDialog(session, tree, nullptr), folder / "out"),
                HasSubstr("1 file"));
    EXPECT_THAT(folder.read("out/sentry.xml"), HasSubstr("name=\"Night &lt;watch"));
    EXPECT_THAT(folder.read("out/sentry.xml"), HasSubstr("<!-- Walks a beat"));
}

TEST_F(Interop, EveryTreeOfTheCorpusOpensWithNoNodeOnAnother) {
    const Path corpus = toPath(qEnvironmentVariable("SANDTABLE_CORPUS")) / "btcpp-xml";
    if (!std::filesystem::exists(corpus)) {
        GTEST_SKIP() << "SANDTABLE_CORPUS names no folder with btcpp-xml";
    }
    int trees = 0;
    for (const Path& source : std::filesystem::recursive_directory_iterator(corpus)) {
        Diagnostics diagnostics;
        const auto made = source.extension() == ".xml"
                              ? importTrees(
                                    {&source, 1}, folder / std::to_string(trees) / "trees", true,
                                    [](std::string_view, double) { return true; }, diagnostics)
                              : WrittenFiles();
        ASSERT_TRUE(made) << toString(diagnostics);
        for (const Path& file : made->files) {
            if (!isTreePath(file)) {
                continue;
            }
            open(file);
            const auto& nodes = driver.graph().diagram().nodes();
            EXPECT_EQ(nodes.empty(), source.filename() == "issue_3.xml") << source;
            for (std::size_t i = 0; i < nodes.size(); ++i) {
                const auto overlaps = [&](const DiagramNode& other) {
                    return other.box.intersects(nodes[i].box);
                };
                EXPECT_TRUE(std::ranges::none_of(std::span(nodes).first(i), overlaps)) << file;
            }
            session.close(*session.shown());
            ++trees;
        }
    }
    EXPECT_GT(trees, 40);
}

TEST_F(Interop, AMapBecomesASceneWhoseCursorSaysWhereItIs) {
    if (!std::filesystem::exists(programFolder() / "../bin/sandtable-geo")) {
        GTEST_SKIP() << "sandtable-geo is not built";
    }
    const Path scene = folder / "p/scenes/hamlet.scene.json";
    const TerrainImportDialog dialog(session, {examples / "hamlet.osm"}, nullptr);
    dialog.findChild<QLineEdit*>("surveyCenter")->setText("nowhere");
    EXPECT_THAT(carryOut(dialog, scene), HasSubstr("no place on earth"));
    dialog.findChild<QLineEdit*>("surveyCenter")->setText("36 N 121 W");
    EXPECT_THAT(carryOut(dialog, scene), HasSubstr("3 buildings"));
    open(scene);
    QWidget& canvas = *driver.scene().canvas();
    QTest::mouseMove(driver.window().windowHandle(),
                     canvas.mapTo(&driver.window(), canvas.rect().center()));
    EXPECT_TRUE(eventually([&] { return !driver.label("cursorPlace").empty(); }));
    EXPECT_THAT(driver.label("cursorPlace"),
                testing::ContainsRegex("3[56]\\.[0-9]+ N 12[01]\\.[0-9]+ W.*10S FE "));
}

TEST_F(Interop, APositionCanBeTypedAsAPlaceOnEarth) {
    open(crossing);
    session.selection().selectObject("Barn");

    for (const char* slip : {"36.0005 N 121 E", "10S FE 80271 8584"}) {
        driver.fillIn(driver.field("inspectorDock", "Position"), slip);
        EXPECT_FALSE(session.scene()->isModified()) << slip;
    }
    driver.fillIn(driver.field("inspectorDock", "Position"), "36.0005 N 121 W");
    const Scenario& scenario = *session.frame()->scenario;
    EXPECT_NEAR(glm::distance(scenario[scenario.find("Barn")].position, Vec2(0, 55.48)), 0, 0.02);
}

TEST_F(Interop, TheTableOfTypesChangesTheRecordingAndStaysInTheProject) {
    recordCrossing();
    const DisImportDialog dialog(session, folder / "run.pcap", nullptr);
    carryOut(dialog, folder / "other.sandrun");
    std::filesystem::remove(folder / "run.pcap"); // It is read only once.
    qobject_cast<QComboBox*>(dialog.findChild<QTableWidget*>("disTypes")->cellWidget(0, 1))
        ->setCurrentText("truck");
    carryOut(dialog, folder / "other.sandrun");
    EXPECT_THAT(folder.read("dis-types.json"), HasSubstr(R"("3:1:0:0:0:0:0": "truck")"));
    open(folder / "other.sandrun");
    EXPECT_TRUE(session.playback().canPlay());
    EXPECT_EQ(session.frame()->scenario->objects.at(0).kind, ObjectKind::Vehicle);
}

TEST_F(Interop, GhostsOfTheSameRunStandOnTheirSelvesUntilTheirTimeIsShifted) {
    recordCrossing();
    auto& run = driver.child<GhostRun>();
    std::vector<Ghost> ghosts;
    QObject::connect(&run, &GhostRun::ghostsChanged, &run,
                     [&ghosts](const std::vector<Ghost>& now) { ghosts = now; });
    const auto gap = [&] {
        return ghosts.empty()
                   ? -1
                   : glm::distance(ghosts.back().position,
                                   session.frame()->objects.at(ghosts.back().id.index()).position);
    };
    session.playback().seek(600);
    settle(session);
    Diagnostics diagnostics;
    ASSERT_TRUE(run.lay(recording, diagnostics));
    ASSERT_TRUE(eventually([&] { return ghosts.size() == 3; }));
    EXPECT_LT(gap(), 1.1);
    driver.child<QDoubleSpinBox>("ghostLead").setValue(20);
    EXPECT_TRUE(eventually([&] { return gap() > 10; }));
    run.remove();
    EXPECT_TRUE(ghosts.empty());
}

TEST_F(Interop, LiveDisIsKeptWhenTheUserStops) {
    open(crossing);
    const DisImportDialog listener(session, {}, nullptr);
    listener.findChild<QLineEdit*>("disAddress")->setText("0");
    begin(listener, recording);
    ASSERT_TRUE(
        eventually([&] { return outcomeOf(listener).starts_with("Listening on 127.0.0.1:"); }));
    const DisExportDialog sender(session, nullptr);
    sender.findChild<QAbstractButton*>("disSends")->click();
    sender.findChild<QLineEdit*>("disAddress")
        ->setText(toQString(outcomeOf(listener)).section(':', 1, 1));
    sender.findChild<QDoubleSpinBox*>()->setValue(200);
    EXPECT_THAT(carryOut(sender, "unused"), HasSubstr("Entity State"));
    listener.findChild<QPushButton*>("disStop")->click();
    EXPECT_THAT(awaitOutcome(listener), HasSubstr("3 entities"));
}

} // namespace
} // namespace sandtable::ide
