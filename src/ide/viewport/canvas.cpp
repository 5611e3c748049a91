#include "ide/viewport/canvas.h"

#include "ide/viewport/framing.h"
#include "ide/viewport/rendering/painter.h"
#include "ide/viewport/riding.h"

#include <QAction>
#include <QMenu>
#include <QOpenGLContext>
#include <algorithm>
#include <chrono>

namespace sandtable::ide {

using namespace std::chrono_literals;

Canvas::Canvas(const ViewActions& actions, GestureOutcomes outcomes, QWidget* parent)
    : QOpenGLWidget(parent), actions_(actions), gestures_(stage_, camera_, std::move(outcomes)) {
    setAccessibleName("3D view of the scene");
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setAcceptDrops(true);
    sinceFrame_.start();
    for (QTimer* timer : {&glideTimer_, &settleTimer_, &dropTimer_}) {
        timer->setSingleShot(true);
        connect(timer, &QTimer::timeout, this, [this] { update(); });
    }
    connect(&dropTimer_, &QTimer::timeout, this, [this] {
        if (!gestures_.isHoldingObject()) {
            stage_.letGo();
        }
    });
    connect(themeSignals(), &ThemeSignals::changed, this, [this] { update(); });
    connectActions();
}

Canvas::~Canvas() {
    if (context() != nullptr) {
        context()->disconnect(this);
    }
    releaseGl();
}

void Canvas::showFrame(std::shared_ptr<const Frame> frame, bool playing) {
    const bool opens = frame && (stage_.empty() || frame->scenario->name != stage_.scenario().name);
    if (opens || !frame) {
        gestures_.reset();
        actions_.dismount();
        afterInput();
    }
    if (!frame || stage_.empty() || frame->scenario != stage_.frame().scenario) {
        gestures_.forgetHover();
        opening_.reset(); // After an edit, a resize would frame something else.
    }
    // In playback, the frames already on their way know nothing of a drop.
    const bool justDropped = playing && dropTimer_.remainingTime() > dropPatience - 200;
    if (!gestures_.isHoldingObject() && !justDropped) {
        stage_.letGo();
    }
    stage_.show(std::move(frame), playing);
    glideMilliseconds_ = std::clamp(static_cast<double>(sinceFrame_.restart()), 1.0, 600.0);
    if (opens) {
        showOpening();
    }
    if (!playing || !glideTimer_.isActive()) {
        update();
    }
}

void Canvas::select(std::vector<std::string> names) {
    const ObjectId before = stage_.selected();
    stage_.select(std::move(names));
    const ObjectId id = stage_.selected();
    if (id && id != before && stage_.selection().size() == 1 &&
        (stage_.object(id).canThink() || stage_.state(id).commander)) {
        const Vec3 middle = stage_.pose(id).position + Vec3{0, 0, 1};
        if (!camera_.projectInView(middle, spacing::huge)) {
            camera_.lookAt(middle);
            camera_.keepOver(stage_.ground());
        }
    }
    update();
}

void Canvas::light(std::string address) {
    litAddress_ = std::move(address);
    update();
}

void Canvas::showRay(const std::optional<CastRay>& ray) {
    if (ray != ray_) {
        ray_ = ray;
        update();
    }
}

void Canvas::showGhosts(const std::vector<Ghost>& ghosts) {
    ghosts_ = ghosts;
    update();
}

void Canvas::showModels(const ModelMeshes& models) {
    stage_.setModels(models);
    update();
}

void Canvas::showInsights(Insights insights) {
    insights_ = std::move(insights);
    if (!glideTimer_.isActive()) {
        update();
    }
}

void Canvas::startPlacing(const Placeable& what) {
    gestures_.startPlacing(what);
    setFocus();
    afterInput();
}

void Canvas::use(std::shared_ptr<Tool> tool) {
    gestures_.use(std::move(tool));
    afterInput();
}

void Canvas::lookAt(Vec2 point) {
    if (!stage_.empty()) {
        actions_.follow->setChecked(false);
        camera_.lookAt(stage_.onGround(point));
        update();
    }
}

std::optional<Vec2> Canvas::spotPointedAt() const {
    return pointedAt_ && !stage_.empty() ? spotOn(stage_.ground(), camera_, *pointedAt_)
                                         : std::nullopt;
}

std::optional<Pixel> Canvas::locate(const std::string& name) {
    const ObjectId id = stage_.empty() ? ObjectId{} : stage_.scenario().find(name);
    if (!id) {
        return std::nullopt;
    }
    aimCamera();
    return pixelOn(stage_, camera_, id);
}

QImage Canvas::picture() {
    grabbing_ = true;
    QImage image = grabFramebuffer();
    grabbing_ = false;
    return image;
}

void Canvas::initializeGL() {
    painter_ = std::make_unique<Painter>();
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::releaseGl,
            Qt::DirectConnection);
}

void Canvas::paintGL() {
    if (stage_.empty() || !painter_) {
        return;
    }
    const auto started = std::chrono::steady_clock::now();
    stage_.advance(static_cast<double>(sinceFrame_.elapsed()) / glideMilliseconds_);
    aimCamera();

    using Quality = Painter::Quality;
    const Quality atRest = settleTimer_.isActive() ? Quality::Plain : Quality::SmoothIfStill;
    const double scale = devicePixelRatioF();
    if (!painter_->paint(overlaySubject(), {defaultFramebufferObject(), size() * scale, scale},
                         grabbing_ ? Quality::Smooth : atRest)) {
        settleTimer_.start(200ms);
    }
    if (stage_.isGliding()) {
        // Software OpenGL leaves at least as much time to the simulation as it takes.
        const auto spent = std::chrono::duration_cast<std::chrono::milliseconds>(
            std::chrono::steady_clock::now() - started);
        glideTimer_.start(painter_->isSoftware() ? std::clamp(spent, 25ms, 200ms) : 8ms);
    }
}

void Canvas::connectActions() {
    const auto onCamera = [this](QAction* action, auto move) {
        connect(action, &QAction::triggered, this, [this, move] {
            if (!stage_.empty()) {
                actions_.dismount();
                aimCamera();
                move();
                update();
            }
        });
    };
    onCamera(actions_.frame, [this] {
        frameSelection(camera_, stage_);
        if (!stage_.selected()) {
            actions_.follow->setChecked(false);
        }
    });
    onCamera(actions_.follow, [this] { follower_.letGo(true); });
    onCamera(actions_.faceNorth, [this] { gestures_.orbit(-camera_.heading(), 0); });
    connect(actions_.topDown, &QAction::toggled, this, [this](bool on) {
        const bool untouched = camera_ == opening_ && !stage_.empty();
        camera_.setTopDown(on);
        if (untouched) {
            showOpening();
        }
        update();
    });
    const QList modes{actions_.follow,    actions_.chase,     actions_.firstPerson,
                      actions_.ownTrails, actions_.allTrails, actions_.knowledge,
                      actions_.onlyKnown, actions_.profiler};
    for (QAction* action : actions_.layers->actions() + modes) {
        connect(action, &QAction::toggled, this, &Canvas::applyOptions);
    }
    connect(actions_.profiler, &QAction::toggled, this, [this] { drawCosts_.clear(); });
    connect(actions_.chase, &QAction::toggled, this, [this](bool on) {
        follower_.letGo();
        if (on && stage_.protagonist()) {
            closeIn(camera_, stage_, stage_.protagonist());
        }
    });
}

void Canvas::applyOptions() {
    stage_.setOptions({actions_.units->isChecked(), actions_.insides->isChecked(),
                       actions_.onlyKnown->isChecked(), actions_.firstPerson->isChecked()});
    if (parked_) {
        aimCamera();
    }
    update();
}

void Canvas::releaseGl() {
    if (painter_) {
        makeCurrent();
        painter_.reset();
        doneCurrent();
    }
}

void Canvas::aimCamera() {
    if (const Pixel size{width(), height()}; size != camera_.size()) {
        const bool untouched = camera_ == opening_;
        camera_.resize(size);
        if (untouched && stage_.frame().tick == 0) {
            frameOpening(camera_, stage_);
            opening_ = camera_;
        }
    }
    const ObjectId protagonist = stage_.protagonist();
    if (protagonist && actions_.firstPerson->isChecked()) {
        parked_ = parked_.value_or(camera_);
        lookThroughEyes(camera_, stage_, protagonist);
        return;
    }
    if (parked_) {
        parked_->resize(camera_.size());
        camera_ = *parked_;
        parked_.reset();
    }
    if (protagonist && actions_.chase->isChecked()) {
        if (stage_.held().empty()) {
            chase(camera_, stage_, protagonist);
        }
    } else if (actions_.follow->isChecked()) {
        follower_.follow(camera_, stage_, underMouse());
    }
}

void Canvas::showOpening() {
    actions_.follow->setChecked(frameOpening(camera_, stage_));
    follower_.letGo();
    opening_ = camera_;
}

OverlaySubject Canvas::overlaySubject() {
    return {stage_,
            camera_,
            gestures_,
            actions_,
            litAddress_,
            !cameraLearned_,
            ray_ ? &*ray_ : nullptr,
            ghosts_,
            insights_,
            actions_.profiler->isChecked() && !take_ ? &drawCosts_ : nullptr,
            bare_};
}

} // namespace sandtable::ide
