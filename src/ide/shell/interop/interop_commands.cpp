#include "ide/shell/interop/interop_commands.h"

#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/shell/actions.h"
#include "ide/shell/interop/dis_export_dialog.h"
#include "ide/shell/interop/dis_import_dialog.h"
#include "ide/shell/interop/ghost_run.h"
#include "ide/shell/interop/terrain_import_dialog.h"
#include "ide/shell/interop/tree_dialogs.h"
#include "ide/shell/prompts.h"
#include "ide/shell/scene_pane.h"
#include "ide/shell/sharing/share_commands.h"
#include "ide/state/session.h"
#include "ide/viewport/scene_view.h"
#include "interop/import.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>
#include <QStatusBar>

namespace sandtable::ide {
namespace {

constexpr int afterTheNotice = 1; // In the status bar.

QString folderToImportFrom(Session& session) {
    return toQString(suggestedFolderFor(session, session.run().scene()));
}

/// What the files hold picks the dialog, whichever command led to them.
void importFiles(const WindowParts& parts, const QString& title, const QString& filter) {
    std::vector<Path> files;
    for (const QString& name :
         QFileDialog::getOpenFileNames(&parts.window, title, folderToImportFrom(parts.session),
                                       filter + QObject::tr(";;All files (*)"))) {
        files.push_back(toPath(name));
    }
    if (files.empty()) {
        return;
    }
    Diagnostics diagnostics;
    const std::optional<ImportKind> kind = importKindOf(files, diagnostics);
    if (!kind) {
        showFailure(&parts.window, QObject::tr("Nothing was imported."), diagnostics);
    } else if (kind == ImportKind::Trees) {
        TreeImportDialog(parts.session, files, &parts.window).exec();
    } else if (kind == ImportKind::Terrain) {
        TerrainImportDialog(parts.session, files, &parts.window).exec();
    } else {
        DisImportDialog(parts.session, files.front(), &parts.window).exec();
    }
}

void layGhosts(const WindowParts& parts, GhostRun& ghosts) {
    const QString file = QFileDialog::getOpenFileName(
        &parts.window, QObject::tr("Lay a Recording Over the Run"),
        folderToImportFrom(parts.session), QObject::tr("Recordings (*.sandrun)"));
    if (Diagnostics diagnostics; !file.isEmpty() && !ghosts.lay(toPath(file), diagnostics)) {
        showFailure(&parts.window,
                    QObject::tr("The recording cannot be read. If it is DIS, import that first."),
                    diagnostics);
    }
}

void fillImportMenu(QMenu& menu, const WindowParts& parts) {
    const auto addImport = [&](const ActionSpec& spec, const QString& title,
                               const QString& filter) {
        menu.addAction(
            makeAction(&menu, spec, [parts, title, filter] { importFiles(parts, title, filter); }));
    };
    addImport({"importTerrain", QObject::tr("&Terrain…"), "terrain"},
              QObject::tr("Import Elevation, a Map, or Both"),
              QObject::tr("Elevation and maps (*.dt0 *.dt1 *.dt2 *.tif *.tiff *.hgt *.png *.jpg "
                          "*.jpeg *.pgm *.osm *.pbf)"));
    addImport({"importTrees", QObject::tr("&BehaviorTree.CPP XML…"), "tree"},
              QObject::tr("Import Trees"), QObject::tr("BehaviorTree.CPP (*.xml *.btproj)"));
    addImport({"importDis", QObject::tr("&DIS File…"), "net"}, QObject::tr("Import DIS"),
              QObject::tr("DIS (*.dislog *.pcap *.pcapng *.cap *.raw *.bin)"));
    menu.addAction(makeAction(&menu, {"listenForDis", QObject::tr("&Live DIS…"), "net"}, [parts] {
        DisImportDialog(parts.session, {}, &parts.window).exec();
    }));
    menu.addSeparator();
    auto* ghosts = new GhostRun(parts.session);
    parts.window.statusBar()->insertPermanentWidget(afterTheNotice, ghosts);
    ghosts->hide();
    QObject::connect(ghosts, &GhostRun::ghostsChanged, &parts.scene.view(),
                     &SceneView::showGhostsOfRun);
    menu.addAction(makeAction(&menu, {"layGhosts", QObject::tr("A Recording as &Ghosts…"), "eye"},
                              [parts, ghosts] { layGhosts(parts, *ghosts); }));
}

void exportShownTree(const WindowParts& parts) {
    commitTyping();
    const OpenDocument* shown = parts.session.shown();
    if (shown == nullptr || shown->tree() == nullptr) {
        emit parts.session.notice(QObject::tr("Open a tree first."));
        return;
    }
    TreeExportDialog(parts.session, shown->path(), &parts.window).exec();
}

void exportShownRun(const WindowParts& parts) {
    commitTyping();
    if (parts.session.frame() == nullptr || !parts.session.playback().canPlay()) {
        emit parts.session.notice(QObject::tr("Open a scene that runs, or a recording, first."));
        return;
    }
    parts.session.playback().pause();
    DisExportDialog(parts.session, &parts.window).exec();
}

std::optional<Georeference> earthOf(const Session& session) {
    return session.frame() != nullptr ? session.frame()->scenario->earth : std::nullopt;
}

void goToPlace(const WindowParts& parts) {
    const std::optional<Georeference> earth = earthOf(parts.session);
    if (!earth) {
        emit parts.session.notice(
            QObject::tr("This scene lies nowhere. Give its terrain a center."));
        return;
    }
    const QString typed = QInputDialog::getText(&parts.window, QObject::tr("Go to Place"),
                                                QObject::tr("Latitude and longitude, or MGRS:"));
    const std::optional<Vec2> point = earth->locate(toStdString(typed));
    if (point && parts.session.frame()->scenario->ground->contains(*point)) {
        parts.scene.view().lookAt(*point);
    } else if (point) {
        emit parts.session.notice(QObject::tr("That is outside the scene, %1 km from its center.")
                                      .arg(glm::length(*point) / 1000, 0, 'f', 1));
    } else if (!typed.isEmpty()) {
        emit parts.session.notice(
            QObject::tr("That is no place on earth: %1.").arg(placeOnEarthHint));
    }
}

} // namespace

void addImportMenu(QMenu& file, const WindowParts& parts) {
    auto* menu = new QMenu(QObject::tr("&Import"), &file);
    file.insertMenu(file.findChild<QMenu*>("recentFiles")->menuAction(), menu);
    fillImportMenu(*menu, parts);
}

void addInteropExports(QMenu& menu, const WindowParts& parts) {
    menu.addAction(makeAction(&menu,
                              {"exportBtcpp", QObject::tr("Export BehaviorTree.CPP &XML…"), "tree"},
                              [parts] { exportShownTree(parts); }));
    menu.addAction(makeAction(&menu, {"exportDis", QObject::tr("Write or Send &DIS…"), "net"},
                              [parts] { exportShownRun(parts); }));
}

void addPlaceCommands(QMenu& scene, const WindowParts& parts) {
    scene.addAction(makeAction(&scene, {"goToPlace", QObject::tr("Go to Place…"), "map"},
                               [parts] { goToPlace(parts); }));
    QLabel* readout = plainLabel({});
    readout->setObjectName("cursorPlace");
    parts.window.statusBar()->insertPermanentWidget(afterTheNotice, readout);
    readout->setContentsMargins(0, 0, spacing::wide, 0);
    readout->hide();
    QObject::connect(&parts.scene.view(), &SceneView::cursorMoved, readout, [parts, readout] {
        const std::optional<Georeference> earth = earthOf(parts.session);
        const std::optional<Vec2> point = earth ? parts.scene.view().spotPointedAt() : std::nullopt;
        readout->setVisible(point.has_value());
        if (earth && point) {
            const LatLon place = earth->toEarth(*point);
            readout->setText(toQString(
                fmt::format("{}  ·  {}  ·  {:.0f} m", formatLatLon(place), formatMgrs(place),
                            parts.session.frame()->scenario->ground->heightAt(*point))));
        }
    });
}

} // namespace sandtable::ide
