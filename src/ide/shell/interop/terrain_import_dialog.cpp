#include "ide/shell/interop/terrain_import_dialog.h"

#include "ide/look/text.h"
#include "interop/import.h"
#include "model/suffixes.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

namespace sandtable::ide {

TerrainImportDialog::TerrainImportDialog(Session& session, std::vector<Path> files, QWidget* parent)
    : ExchangeDialog(session,
                     {tr("Import Terrain"),
                      tr("Makes a scene of elevation, of OpenStreetMap data, or of both together. "
                         "The scene does not need these files afterward."),
                      tr("From"), tr("New scene"), tr("&Import")},
                     parent),
      files_(std::move(files)),
      center_(addField("surveyCenter", tr("Center"),
                       tr("Latitude and longitude, or MGRS. The middle of the data if empty"))),
      size_(addField("surveySize", tr("Size (m)"),
                     tr("Width, or width and depth. All the data if empty"))),
      buildingHeight_(
          addField("surveyBuildingHeight", tr("Buildings (m)"),
                   tr("%1 high, where the map does not say").arg(SurveyRequest().buildingHeight))),
      credit_(addField("surveyCredit", tr("Credit"),
                       tr("Whose data it is, besides what the files say"))) {
    const auto isImage = [](const Path& file) {
        return QStringList{".png", ".jpg", ".jpeg", ".pgm", ".tif", ".tiff"}.contains(
            toQString(file.extension()), Qt::CaseInsensitive);
    };
    if (std::ranges::any_of(files_, isImage)) {
        pixelSize_ =
            addField("surveyPixel", tr("Pixel (m)"), tr("Only for a heightmap that has no place"));
        blackAndWhite_ = addField("surveyHeights", tr("Heights (m)"),
                                  tr("Of a heightmap's black and white, as in 0, 120"));
    }
    auto* more = new QPushButton(tr("&Add a Map or Elevation…"));
    more->setAutoDefault(false);
    addOption(more);
    connect(more, &QPushButton::clicked, this, [this] {
        for (const QString& name : QFileDialog::getOpenFileNames(
                 this, windowTitle(), toQString(files_.back().parent_path()))) {
            files_.push_back(toPath(name));
        }
        offerFiles(files_);
    });
    offerFiles(files_);
}

Path TerrainImportDialog::usualTarget(const Path& subject) const {
    return targetFor(projectFor(subject) / "scenes" / "", subject, sceneSuffix);
}

QString TerrainImportDialog::browse(const Path& target) {
    return browseForFile(target, tr("Scenes (*.scene.json)"));
}

bool TerrainImportDialog::readPair(const QLineEdit& field, std::optional<Vec2>& pair) {
    pair = parsePair(toStdString(field.text()));
    if (!pair && !field.text().trimmed().isEmpty()) {
        conclude(tr("%1: “%2” is not a number, nor two.").arg(field.accessibleName(), field.text()),
                 {});
        return false;
    }
    return true;
}

void TerrainImportDialog::start(const Path& subject, const Path& target) {
    SurveyRequest request{.files = files_, .credit = toStdString(credit_->text().trimmed())};
    std::optional<Vec2> height;
    std::optional<Vec2> pixel;
    const Path scene = targetFor(target, subject, sceneSuffix);
    if (!readPlace(*center_, request.center) || !readPair(*size_, request.size) ||
        !readPair(*buildingHeight_, height) ||
        (pixelSize_ != nullptr &&
         (!readPair(*pixelSize_, pixel) || !readPair(*blackAndWhite_, request.blackAndWhite))) ||
        !mayWrite(scene)) {
        return;
    }
    request.buildingHeight = height ? height->x : request.buildingHeight;
    request.pixelSize = pixel ? std::optional(pixel->x) : std::nullopt;
    run([request, scene](const ProgressReport& progress, Diagnostics& diagnostics) {
        return importTerrain(request, scene, true, progress, diagnostics);
    });
}

} // namespace sandtable::ide
