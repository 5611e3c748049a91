// The pictures that a Canvas makes for use elsewhere, without its buttons and hints.

#include "ide/viewport/canvas.h"
#include "ide/viewport/rendering/painter.h"

#include <QScopedValueRollback>

namespace sandtable::ide {

QImage Canvas::barePicture() {
    const QScopedValueRollback bare(bare_, true);
    update();
    return picture();
}

QImage Canvas::film(std::shared_ptr<const Frame> frame, Insights insights) {
    // The film has a stage and a camera of its own, so the user's stay as they are.
    if (!take_) {
        take_ = std::make_unique<Take>(Take{stage_, camera_, follower_, parked_});
    }
    take_->stage.show(std::move(frame), false);
    const auto tradePlaces = [&] {
        std::swap(stage_, take_->stage);
        std::swap(camera_, take_->camera);
        std::swap(follower_, take_->follower);
        std::swap(parked_, take_->parked);
        std::swap(insights_, insights);
    };
    const QScopedValueRollback bare(bare_, true);
    const QScopedValueRollback noRay(ray_, std::optional<CastRay>());
    const QScopedValueRollback noGhosts(ghosts_, std::vector<Ghost>());
    tradePlaces();
    QImage image = picture();
    tradePlaces();
    return image;
}

void Canvas::endFilm() {
    take_.reset();
    update();
}

void Canvas::paintMap(QPainter& painter) {
    if (stage_.empty() || !painter_) {
        return;
    }
    aimCamera();
    Camera above = camera_;
    if (parked_) {
        above = *parked_;
        above.resize(camera_.size());
        above.lookAt(camera_.eye());
    }
    above.setTopDown(true);
    const QScopedValueRollback bare(bare_, true);
    const QScopedValueRollback fromAbove(camera_, above);
    const QScopedValueRollback shown(stage_);
    StageOptions options = stage_.options();
    options.firstPerson = false;
    stage_.setOptions(options);
    makeCurrent();
    painter_->paintMap(overlaySubject(), painter);
    doneCurrent();
}

} // namespace sandtable::ide
