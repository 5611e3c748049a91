#include "debug/views/tick_profile.h"
#include "ide/look/text.h"
#include "ide/shell/debugging/insight_feed.h"
#include "ide/shell/exporting/film_dialog.h"
#include "ide/shell/exporting/pictures.h"
#include "ide/shell/window_driver.h"
#include "ide/viewport/view_actions.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QScopeGuard>
#include <QXmlStreamReader>
#include <csignal>
#include <numeric>

namespace sandtable::ide {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

struct SvgContent {
    std::map<std::string, int> elements;
    std::vector<std::string> texts;
};

SvgContent readSvg(const Path& path) {
    QFile file(toQString(path));
    EXPECT_TRUE(file.open(QIODevice::ReadOnly));
    SvgContent content;
    QXmlStreamReader xml(&file);
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement) {
            continue;
        }
        const std::string name = toStdString(xml.name().toString());
        ++content.elements[name];
        if (name == "text") {
            content.texts.push_back(toStdString(xml.readElementText()));
        }
    }
    EXPECT_FALSE(xml.hasError()) << toStdString(xml.errorString());
    return content;
}

class ViewsInTheWindow : public testing::Test {
protected:
    void SetUp() override {
        if (!user.scene().canDraw()) {
            GTEST_SKIP() << "This display has no OpenGL.";
        }
        folder.write("t.tree.json", R"({"format": "sandtable-tree", "version": 1, "name": "Errand",
          "root": {"type": "MoveTo", "name": "Go <north> & on", "args": {"target": [-15, 55]}}})");
        session.open(folder.write("s.scene.json", R"({"format": "sandtable-scene", "version": 1,
          "name": "Yard", "terrain": {"size": [120, 120], "relief": 1}, "objects": [
            {"name": "A", "prefab": "soldier", "side": "blue", "position": [-15, -40],
             "behaviors": [{"file": "t.tree.json"}]},
            {"name": "Ahead", "prefab": "soldier", "side": "red", "position": [-12, 40]},
            {"name": "Behind", "prefab": "soldier", "side": "red", "position": [-15, -55]},
            {"name": "Дом & <Co>", "prefab": "waypoint", "position": [20, 0]}]})"));
        seek(300);
        user.scene().canvas()->setFocus();
        user.press(Qt::Key_A);
    }

    void seek(Tick tick) {
        settle(session);
        session.jumpTo(Moment{tick, "A"});
        settle(session);
    }

    QImage view() {
        EXPECT_TRUE(eventually([this] { return !user.child<InsightFeed>().isBusy(); }));
        return user.scene().picture();
    }

    /// Films the run's first moments, and returns what the dialog says at the end.
    std::string film(const Path& target, bool video,
                     const std::function<void(QDialog&)>& meanwhile = {}) {
        FilmDialog dialog(user.scene(), session.playback().frame(), target, &user.window());
        dialog.findChild<QComboBox*>("filmKind")->setCurrentIndex(video ? 0 : 1);
        dialog.findChild<QDoubleSpinBox*>("filmTo")->setValue(2);
        dialog.findChild<QDoubleSpinBox*>("filmSpeed")->setValue(10);
        dialog.findChild<QPushButton*>("saveFilm")->click();
        if (meanwhile) {
            meanwhile(dialog);
        }
        EXPECT_TRUE(
            eventually([&] { return dialog.findChild<QLineEdit*>("filmTarget")->isEnabled(); }));
        return toStdString(dialog.findChild<QLabel*>("filmOutcome")->text());
    }

    [[nodiscard]] static QStringList filesIn(const Path& path) {
        return QDir(toQString(path))
            .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

    ScratchFolder folder;
    ScratchFolder output;
    Session session;
    WindowDriver user{session};
};

TEST_F(ViewsInTheWindow, ATrailIsTheSameHoweverThePlayheadGotThere) {
    const QImage without = view();
    user.press(Qt::Key_R);
    const QImage with = view();
    EXPECT_NE(with, without);
    seek(900);
    EXPECT_NE(view(), with);
    seek(300);
    EXPECT_EQ(view(), with);
}

TEST_F(ViewsInTheWindow, TheCamerasRideWithTheSelectionAndTheFirstPersonGivesTheViewBack) {
    const SceneView& scene = user.scene();
    const auto before = scene.screenPositionOf("Behind");
    ASSERT_TRUE(before);
    user.press(Qt::Key_V);
    EXPECT_FALSE(scene.screenPositionOf("A"));
    EXPECT_FALSE(scene.screenPositionOf("Behind"));
    EXPECT_TRUE(scene.screenPositionOf("Ahead"));
    user.press(Qt::Key_V);
    EXPECT_EQ(scene.screenPositionOf("Behind"), before);

    user.press(Qt::Key_C);
    seek(600);
    EXPECT_NEAR(scene.screenPositionOf("A").value_or(QPoint()).x(), scene.width() / 2.0, 2);
    EXPECT_FALSE(scene.screenPositionOf("Behind"));
}

TEST_F(ViewsInTheWindow, WhatTheEntityDoesNotKnowIsMarkedOrHidden) {
    user.press(Qt::Key_K);
    Diagnostics diagnostics;
    ASSERT_TRUE(saveScenePicture(user.scene(), output.path() / "k.svg", diagnostics));
    EXPECT_THAT(readSvg(output.path() / "k.svg").texts,
                Contains("Enemies: 1 in sight · 0 out of sight · 1 unknown"));
    ASSERT_TRUE(user.scene().screenPositionOf("Behind"));
    user.press(Qt::Key_K, Qt::ShiftModifier);
    EXPECT_FALSE(user.scene().screenPositionOf("Behind"));
    EXPECT_TRUE(user.scene().screenPositionOf("Ahead"));
}

TEST_F(ViewsInTheWindow, TheProfilerMeasuresOnlyWhileItShows) {
    const Insights& insights = user.child<InsightFeed>().insights();
    const QImage without = view();
    EXPECT_EQ(insights.profile, nullptr);
    user.press(Qt::Key_P, Qt::ShiftModifier);
    EXPECT_NE(view(), without);
    ASSERT_NE(insights.profile, nullptr);
    EXPECT_EQ(insights.profile->behaviors.at(0).name, "Errand");
    user.press(Qt::Key_P, Qt::ShiftModifier);
    EXPECT_EQ(insights.profile, nullptr);
}

TEST_F(ViewsInTheWindow, PicturesAreBitmapsOrRealDrawingsWithTheUsersTextIntact) {
    Diagnostics diagnostics;
    const Path& to = output.path();
    for (const std::string ending : {".png", ".svg"}) {
        EXPECT_TRUE(saveScenePicture(user.scene(), to / ("scene" + ending), diagnostics));
        EXPECT_TRUE(saveGraphPicture(user.graph().diagram(), to / ("graph" + ending), diagnostics));
    }
    EXPECT_EQ(QImage(toQString(to / "scene.png")).size(), user.scene().grabView().size());
    EXPECT_GT(QImage(toQString(to / "graph.png")).width(), user.graph().diagram().bounds().width());
    const SvgContent map = readSvg(to / "scene.svg");
    const SvgContent graph = readSvg(to / "graph.svg");
    // Qt begins a new element where the script changes.
    EXPECT_THAT(std::accumulate(map.texts.begin(), map.texts.end(), std::string()),
                HasSubstr("Дом & <Co>"));
    EXPECT_THAT(graph.texts, Contains("Go <north> & on"));
    EXPECT_GT(map.elements.at("path"), 10);
    EXPECT_FALSE(map.elements.contains("image") || graph.elements.contains("image"));
    EXPECT_FALSE(saveScenePicture(user.scene(), to / "scene.png" / "under.png", diagnostics));
    EXPECT_THAT(toString(diagnostics), HasSubstr("under.png"));
    EXPECT_FALSE(saveGraphPicture(user.graph().diagram(), to / "graph.jpg", diagnostics));
    EXPECT_THAT(toString(diagnostics), HasSubstr("must end in .png or .svg"));
}

TEST_F(ViewsInTheWindow, FramesShowTheStretchAndTheUserKeepsHisPlace) {
    user.scene().viewActions().follow->trigger();
    const QImage before = view();
    const Path frames = output.path() / "frames";
    EXPECT_THAT(film(frames, false), HasSubstr("Saved"));
    EXPECT_EQ(filesIn(output.path()), QStringList{"frames"});
    EXPECT_EQ(filesIn(frames).size(), 5);
    const QImage first(toQString(frames / "frame_00001.png"));
    EXPECT_EQ(first.size(), before.size());
    EXPECT_NE(first, QImage(toQString(frames / "frame_00005.png")));
    EXPECT_EQ(session.frame()->tick, 300);
    EXPECT_EQ(view(), before);
    EXPECT_THAT(film(frames, false), HasSubstr("new or empty folder"));
}

TEST_F(ViewsInTheWindow, AFilmThatIsCancelledOrFindsNoRoomLeavesNothing) {
    EXPECT_THAT(film(output.path() / "f", false, [](QDialog& dialog) { dialog.reject(); }),
                HasSubstr("Cancelled"));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{1000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string outcome = film(output.path() / "f", false);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_THAT(outcome, HasSubstr("Nothing was saved"));
    EXPECT_THAT(filesIn(output.path()), IsEmpty());
}

TEST_F(ViewsInTheWindow, AMissingOrFailingFfmpegIsReported) {
    const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
    qputenv("PATH", folder.path().c_str());
    EXPECT_THAT(film(output.path() / "v", true), HasSubstr("ffmpeg, which is not installed"));
    std::filesystem::permissions(folder.write("ffmpeg", "#!/bin/sh\necho No space left >&2\n"),
                                 std::filesystem::perms::owner_all);
    EXPECT_THAT(film(output.path() / "v", true), HasSubstr("No space left"));
    EXPECT_THAT(filesIn(output.path()), IsEmpty());
}

TEST_F(ViewsInTheWindow, AVideoHasEveryFrameWhateverItsName) {
    if (findFfmpeg().isEmpty()) {
        GTEST_SKIP() << "ffmpeg is not installed.";
    }
    const std::string name = "-a %d; $b: 'c'";
    EXPECT_THAT(film(output.path() / name, true), HasSubstr("Saved"));
    const QString video = "file:" + toQString(output.path() / (name + ".mp4"));
    EXPECT_EQ(QProcess::execute(findFfmpeg(), {"-nostdin", "-loglevel", "error", "-i", video,
                                               toQString(output.path() / "%d.png")}),
              0);
    EXPECT_EQ(filesIn(output.path()).size(), 1 + 5);
}

} // namespace
} // namespace sandtable::ide
