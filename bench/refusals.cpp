// Steps just past the limits that bench/limits.py cannot reach, most of them the IDE's, with the
// real window open. An iteration ends when the refusal has been given, and the window has taken its
// events.

#include "ide/graph/tree_editor.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/panels/form_dialog.h"
#include "ide/panels/objects/prefab_commands.h"
#include "ide/shell/exporting/film.h"
#include "ide/shell/exporting/pictures.h"
#include "ide/shell/main_window.h"
#include "ide/shell/model_feed.h"
#include "ide/state/debug_settings.h"
#include "ide/state/scene_commands.h"
#include "ide/state/shown_transfer.h"
#include "ide/viewport/model_files/reader_protocol.h"
#include "model/htn_test_text.h"
#include "model/object_copies.h"
#include "remote/switchboard.h"
#include "tasks/plugin/plugin_values.h"

#include <benchmark/benchmark.h>
#include <boost/asio/ip/tcp.hpp>
#include <fmt/ranges.h>

#include <QApplication>
#include <QDeadlineTimer>
#include <QElapsedTimer>
#include <QLabel>
#include <QTemporaryDir>
#include <QThread>

namespace sandtable::ide {
namespace {

/// A window on a project of its own, which keeps what it tells its user.
class WatchedWindow {
public:
    WatchedWindow() {
        window.setWindowState(Qt::WindowNoState);
        window.resize(1366, 768);
        window.show();
        QObject::connect(&session, &Session::notice, &window,
                         [this](const QString& text) { said += toStdString(text); });
        QObject::connect(&session.workspace(), &Workspace::problemsChanged, &window, [this] {
            for (const Diagnostic& problem : session.workspace().problems()) {
                said += problem.message;
            }
        });
    }

    [[nodiscard]] Path pathOf(const std::string& name) const {
        return Path(folder_.path().toStdString()) / name;
    }

    void write(const std::string& name, std::string_view text) const {
        Diagnostics ignored;
        writeFile(pathOf(name), text, ignored);
    }

    /// `keys` are those of the document's JSON, after its header.
    void open(const std::string& kind, std::string_view keys) {
        const std::string name = fmt::format("a.{}.json", kind);
        write(name, fmt::format(R"({{"format": "sandtable-{}", "version": 1, "name": "A", {}}})",
                                kind, keys));
        session.open(pathOf(name));
        waitUntil([this] {
            return !session.playback().isBusy() && !session.workspace().isChecking() &&
                   !session.transfer().isBusy() && !window.findChild<ModelFeed*>()->isBusy();
        });
    }

    static bool waitUntil(const std::function<bool()>& isSo) {
        const QDeadlineTimer patience(std::chrono::minutes(1));
        for (QApplication::processEvents(); !isSo() && !patience.hasExpired();
             QApplication::processEvents()) {
            QThread::msleep(1);
        }
        return isSo();
    }

    /// Until it has had nothing much to do for a second. A large scene is drawn long after it
    /// opens.
    static void comeToRest() {
        QElapsedTimer turn;
        QElapsedTimer rest;
        turn.start();
        rest.start();
        waitUntil([&] {
            if (turn.restart() > 100) {
                rest.start();
            }
            return rest.hasExpired(1000);
        });
    }

private:
    QTemporaryDir folder_;

public:
    std::string said;
    Session session;
    MainWindow window{session};
};

/// The step too far. Each function that gives one has prepared the window for it.
using Overstep = std::function<void()>;

/// Of JSON values. In the pattern `{0}` is the rank, and `{1}` and `{2}` a place on a grid.
std::string listOf(std::size_t count, std::string_view pattern) {
    std::vector<std::string> items(count);
    for (std::size_t rank = 0; rank < count; ++rank) {
        items[rank] = fmt::format(fmt::runtime(pattern), rank, rank % 200, rank / 200);
    }
    return fmt::format("[{}]", fmt::join(items, ","));
}

ObjectNames openWaypoints(WatchedWindow& ide, std::size_t count) {
    ide.open(
        "scene",
        R"("objects": )" +
            listOf(count, R"({{"name": "W{0}", "prefab": "waypoint", "position": [{1}, {2}]}})"));
    ObjectNames names;
    std::ranges::transform(ide.session.scene()->scene()->objects, std::back_inserter(names),
                           &SceneObject::name);
    return names;
}

/// A root over 100 branches, with `maxTreeNodes` in all.
void openFullGraph(WatchedWindow& ide, const std::string& kind, std::string_view branch,
                   std::string_view leaf) {
    const auto parentOf = [branch](const std::string& children) {
        return fmt::format(R"({{"type": "{}", "children": {}}})", branch, children);
    };
    const std::string leafText = fmt::format(R"({{{{"type": "{}"}}}})", leaf);
    std::vector<std::string> rows(99, parentOf(listOf(maxTreeNodes / 100 - 1, leafText)));
    rows.push_back(parentOf(listOf(maxTreeNodes / 100 - 2, leafText)));
    ide.open(kind, R"("root": )" + parentOf(fmt::format("[{}]", fmt::join(rows, ","))));
}

Overstep addingLoose(WatchedWindow& ide, const std::string& type) {
    return [&ide, type] {
        ide.session.editShown(
            Edit(InsertBranch{{.id = "more", .type = type}, {.kind = NodePlace::Kind::Loose}}));
    };
}

Overstep copying(WatchedWindow& ide) {
    return [&ide, names = openWaypoints(ide, maxCopiedObjects + 1)] {
        copyObjects(ide.session, names);
    };
}

Overstep deleting(WatchedWindow& ide) {
    return [&ide, names = openWaypoints(ide, maxCopiedObjects + 1)] {
        removeObjects(ide.session, names);
    };
}

Overstep pasting(WatchedWindow& ide) {
    openWaypoints(ide, maxCopiedObjects + 1);
    return [&ide, text = formatDocument(*ide.session.scene()->scene())] {
        pasteObjects(ide.session, text, {});
    };
}

Overstep oneMoreObject(WatchedWindow& ide) {
    openWaypoints(ide, maxSceneObjects);
    return [&ide] { ide.session.placeObject("waypoint", std::array{Vec2{}}); };
}

Overstep oneMoreNode(WatchedWindow& ide) {
    openFullGraph(ide, "tree", "Sequence", "HoldPosition");
    return addingLoose(ide, "HoldPosition");
}

Overstep oneMoreHtnNode(WatchedWindow& ide) {
    openFullGraph(ide, "htn", "compound", "goal");
    return addingLoose(ide, "goal");
}

Overstep oneMoreLevel(WatchedWindow& ide) {
    std::string chain = R"({"id": "last", "type": "Inverter"})";
    for (std::size_t level = 1; level < maxTreeDepth; ++level) {
        chain = fmt::format(R"({{"type": "Inverter", "children": [{}]}})", chain);
    }
    ide.open("tree", R"("root": )" + chain);
    return [&ide] {
        ide.session.editShown(
            Edit(InsertBranch{{.id = "more", .type = "HoldPosition"},
                              {.kind = NodePlace::Kind::Child, .parent = "last"}}));
    };
}

Overstep oneMoreAnnotation(WatchedWindow& ide) {
    ide.open("tree", R"("root": {"type": "HoldPosition"}, "annotations": )" +
                         listOf(maxAnnotations, R"({{"type": "comment", "position": [{0}, 0]}})"));
    return [&ide] {
        ide.session.editShown(
            Edit(SetMarkup{{.annotations = std::vector<Annotation>(maxAnnotations + 1)}}));
    };
}

Overstep largePicture(WatchedWindow& ide) {
    openFullGraph(ide, "tree", "Sequence", "HoldPosition");
    return [&ide] {
        Diagnostics problems;
        saveGraphPicture(ide.window.findChild<TreeEditor*>()->diagram(), ide.pathOf("a.png"),
                         problems);
        ide.said += problems.hasErrors() ? problems.all().front().message : "";
    };
}

Overstep longVideo(WatchedWindow& ide) {
    return [&ide] {
        const FilmPlan plan{.to = Seconds{FilmPlan::mostFrames} / FilmPlan::framesPerSecond};
        ide.said += toStdString(plan.objection());
    };
}

Overstep openBrackets(WatchedWindow& ide) {
    return [&ide] { ide.said += std::get<std::string>(parseHtnTest(std::string(101, '('))); };
}

Overstep oneMoreBreakpoint(WatchedWindow& ide) {
    openWaypoints(ide, 1);
    return [&ide] {
        ide.session.debugSettings().setBreakpoints(std::vector<Breakpoint>(maxBreakpoints + 1));
    };
}

Overstep oneMoreWatch(WatchedWindow& ide) {
    openWaypoints(ide, 1);
    return [&ide] { ide.session.debugSettings().setWatches(std::vector<Watch>(maxWatches + 1)); };
}

/// Gives the last of that many buildings a model of its own. The others have theirs already.
Overstep modeling(WatchedWindow& ide, std::size_t buildings, std::size_t triangles) {
    std::string model;
    for (std::size_t at = 0; at < triangles; ++at) {
        model += fmt::format("v {0} 0 0\nv {0} 1 0\nv {0} 0 1\nf -3 -2 -1\n", at);
    }
    for (std::size_t rank = 0; rank < buildings; ++rank) {
        ide.write(fmt::format("{}.obj", rank), model);
    }
    ide.open("scene", R"("objects": )" + listOf(buildings - 1, R"({{"name": "B{0}",
        "prefab": "building", "position": [{0}, 0], "model": "{0}.obj"}})"));
    const SceneObject last{.name = "Last",
                           .prefab = "building",
                           .properties =
                               Json::Object{{"model", fmt::format("{}.obj", buildings - 1)}}};
    return [&ide, last] { ide.session.editScene(Edit(AddObject{last})); };
}

Overstep manyTriangles(WatchedWindow& ide) {
    return modeling(ide, 1, maxModelTriangles + 1);
}

Overstep oneMoreModel(WatchedWindow& ide) {
    return modeling(ide, 33, 1);
}

Overstep longPrefabName(WatchedWindow& ide) {
    const std::string name(61, 'x');
    ide.open("scene", fmt::format(R"("objects": [{{"name": "{}", "prefab": "soldier"}}])", name));
    askForNewPrefab(ide.session, name);
    return [&ide] {
        for (QWidget* window : QApplication::topLevelWidgets()) {
            if (auto* dialog = qobject_cast<FormDialog*>(window)) {
                dialog->accept();
                ide.said += toStdString(dialog->findChild<QLabel*>("refusal")->text());
            }
        }
    };
}

struct NoObjects : Objects {
    [[nodiscard]] std::optional<ObjectRef> find(std::string_view /*name*/) const override {
        return {};
    }
    [[nodiscard]] std::string_view nameOf(ObjectId /*object*/) const override { return {}; }
    [[nodiscard]] Vec2 positionOf(ObjectId /*object*/) const override { return {}; }
};

Overstep givingFromPlugin(WatchedWindow& ide, const plugin::Value& value) {
    return [&ide, value] {
        try {
            valueFromPlugin(value, NoObjects());
        } catch (const plugin::Error& error) {
            ide.said += error.what();
        }
    };
}

Overstep longPluginList(WatchedWindow& ide) {
    return givingFromPlugin(ide, plugin::Value::list(std::vector<plugin::Value>(maxListItems + 1)));
}

Overstep longPluginText(WatchedWindow& ide) {
    return givingFromPlugin(ide, std::string(maxTextBytes + 1, 'x'));
}

/// An agent sends on loopback, and no run takes it.
Overstep flooding(WatchedWindow& ide) {
    Diagnostics ignored;
    return [&ide, board = std::shared_ptr(Switchboard::open("127.0.0.1", 0, ignored))] {
        boost::asio::ip::tcp::iostream agent("127.0.0.1", std::to_string(board->port()));
        const std::string line = fmt::format(R"({{"id": "{:x<100000}"}})", "");
        for (std::size_t sent = 0; sent <= maxBacklogBytes; sent += line.size()) {
            agent << line << '\n' << std::flush;
        }
        std::getline(agent, ide.said);
    };
}

void refusal(benchmark::State& state, Overstep (*prepare)(WatchedWindow&), const char* words) {
    applyTheme(ThemeKind::Dark);
    WatchedWindow ide;
    const Overstep overstep = prepare(ide);
    WatchedWindow::comeToRest();
    ide.said.clear();
    while (state.KeepRunning()) {
        overstep();
        if (!WatchedWindow::waitUntil([&] { return ide.said.find(words) != std::string::npos; })) {
            state.SkipWithError(("it was not refused: " + ide.said).c_str());
        }
    }
}

void triedOnce(benchmark::internal::Benchmark* each) {
    each->Iterations(1)->UseRealTime();
}

BENCHMARK_CAPTURE(refusal, , copying, "1000 at most")->Name("Refusal/copy")->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , deleting, "1000 at most")->Name("Refusal/deletion")->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , pasting, "1000 at most")->Name("Refusal/paste")->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , oneMoreObject, "50000 objects")
    ->Name("Refusal/object")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , oneMoreNode, "20000 nodes")->Name("Refusal/node")->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , oneMoreHtnNode, "20000 nodes")
    ->Name("Refusal/htn_node")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , oneMoreLevel, "200 levels")->Name("Refusal/level")->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , oneMoreAnnotation, "1000 comments")
    ->Name("Refusal/annotation")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , largePicture, "too large for a PNG")
    ->Name("Refusal/picture")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , longVideo, "limit is 10000")->Name("Refusal/video")->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , openBrackets, "100 may be open")
    ->Name("Refusal/brackets")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , oneMoreBreakpoint, "200 breakpoints")
    ->Name("Refusal/breakpoint")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , oneMoreWatch, "100 watches")->Name("Refusal/watch")->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , manyTriangles, "100000 triangles")
    ->Name("Refusal/triangles")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , oneMoreModel, "32 in a scene")
    ->Name("Refusal/model")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , longPrefabName, "60 letters")
    ->Name("Refusal/prefab_name")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , longPluginList, "10000 items")
    ->Name("Refusal/plugin_list")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , longPluginText, "250000 bytes")
    ->Name("Refusal/plugin_text")
    ->Apply(triedOnce);
BENCHMARK_CAPTURE(refusal, , flooding, "too much was sent")
    ->Name("Refusal/backlog")
    ->Apply(triedOnce);

} // namespace
} // namespace sandtable::ide
