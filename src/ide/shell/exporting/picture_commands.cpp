#include "ide/shell/exporting/picture_commands.h"

#include "ide/graph/graph_canvas.h"
#include "ide/look/text.h"
#include "ide/shell/actions.h"
#include "ide/shell/exporting/film_dialog.h"
#include "ide/shell/exporting/pictures.h"
#include "ide/shell/graph_pane.h"
#include "ide/shell/prompts.h"
#include "ide/shell/scene_pane.h"
#include "ide/shell/sharing/share_commands.h"
#include "ide/viewport/scene_view.h"
#include "record/recording/marking.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QMenu>

namespace sandtable::ide {
namespace {

/// Named after the document, with no ending.
Path suggestedPicture(Session& session, const Path& document) {
    return suggestedFolderFor(session, document) / stemOf(document);
}

using PictureSaver = std::function<bool(const Path&, const QString& marking, Diagnostics&)>;

void askAndSavePicture(const WindowParts& parts, const Path& document, const QString& svgFilter,
                       const PictureSaver& save) {
    parts.session.playback().pause();
    QFileDialog dialog(&parts.window, QObject::tr("Save Picture"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters({QObject::tr("Picture (*.png)"), svgFilter});
    dialog.setDefaultSuffix("png");
    dialog.selectFile(toQString(suggestedPicture(parts.session, document)) + ".png");
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
        dialog.setDefaultSuffix(filter == svgFilter ? "svg" : "png");
    });
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const Path file = toPath(dialog.selectedFiles().front());
    Diagnostics diagnostics;
    std::string marking = recordedMarkingOf(document, diagnostics);
    if (marking.empty()) { // It may be a tree of the library, showing this project's run.
        marking = recordedMarkingOf(parts.session.run().scene(), diagnostics);
    }
    if (!diagnostics.hasErrors() && save(file, toQString(marking), diagnostics)) {
        emit parts.session.notice(QObject::tr("Saved %1.").arg(toQString(displayPath(file))));
    } else {
        showFailure(&parts.window, QObject::tr("The picture was not saved."), diagnostics);
    }
}

void askAndSaveGraph(const WindowParts& parts) {
    const GraphCanvas* canvas = parts.graph.canvas();
    if (canvas == nullptr || canvas->diagram().nodes().empty()) {
        emit parts.session.notice(QObject::tr("Open a tree or an HTN first."));
        return;
    }
    askAndSavePicture(parts, parts.session.selection().document(), QObject::tr("Drawing (*.svg)"),
                      [canvas](const Path& file, const QString& marking, Diagnostics& diagnostics) {
                          return saveGraphPicture(canvas->diagram(), file, diagnostics, marking);
                      });
}

void askAndFilm(const WindowParts& parts) {
    Playback& playback = parts.session.playback();
    if (!playback.canPlay() || !playback.frame()->history) {
        emit parts.session.notice(QObject::tr("Only a run that can be simulated can be filmed."));
        return;
    }
    playback.pause();
    FilmDialog(parts.scene.view(), playback.frame(),
               suggestedPicture(parts.session, parts.session.run().scene()), &parts.window)
        .exec();
}

} // namespace

void addPictureCommands(QMenu& menu, const WindowParts& parts) {
    QAction* scene =
        makeAction(&menu, {"saveScenePicture", QObject::tr("Picture of the &Scene…")}, [parts] {
            askAndSavePicture(
                parts, parts.session.run().scene(), QObject::tr("Vector map (*.svg)"),
                [&parts](const Path& file, const QString& marking, Diagnostics& diagnostics) {
                    return saveScenePicture(parts.scene.view(), file, diagnostics, marking);
                });
        });
    QAction* graph = makeAction(&menu, {"saveGraphPicture", QObject::tr("Picture of the &Graph…")},
                                [parts] { askAndSaveGraph(parts); });
    QAction* film = makeAction(&menu, {"saveVideo", QObject::tr("Video or &Frames…")},
                               [parts] { askAndFilm(parts); });
    const auto update = [parts, scene, film] {
        scene->setEnabled(parts.session.frame() != nullptr && parts.scene.view().canDraw());
        film->setEnabled(scene->isEnabled());
    };
    QObject::connect(&parts.session.playback(), &Playback::frameChanged, scene, update);
    update();
    menu.addActions({scene, graph, film});
}

} // namespace sandtable::ide
