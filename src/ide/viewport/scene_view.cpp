#include "ide/viewport/scene_view.h"

#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "ide/viewport/canvas.h"
#include "ide/viewport/place_menu.h"
#include "ide/viewport/view_actions.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QGuiApplication>
#include <QMenu>
#include <QOpenGLContext>
#include <algorithm>
#include <utility>

namespace sandtable::ide {
namespace {

bool hasOpenGl() {
    // On these platforms a context can be made, but a QOpenGLWidget crashes when it is shown.
    const QString platform = QGuiApplication::platformName();
    if (platform == "offscreen" || platform == "minimal") {
        return false;
    }
    QOpenGLContext context;
    return context.create() && !context.isOpenGLES() && context.format().majorVersion() >= 3;
}

} // namespace

void prepareOpenGl() {
    // OpenSceneGraph needs the compatibility profile. Shared contexts survive a dock's floating.
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setProfile(QSurfaceFormat::CompatibilityProfile);
    format.setDepthBufferSize(24);
    format.setStencilBufferSize(8);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

SceneView::SceneView(QWidget* parent)
    : QWidget(parent), actions_(std::make_unique<ViewActions>(this)) {
    setAccessibleName("Scene");
    setMinimumSize(220, 160);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    if (hasOpenGl()) {
        canvas_ = new Canvas(*actions_, outcomesAsSignals(), this);
        canvas_->installEventFilter(this);
        canvas_->hide();
        layout->addWidget(canvas_);
        setFocusProxy(canvas_);
        hint_ = new EmptyHint("scene", "No scene to show",
                              "Open one from the Project panel or the File menu.");
    } else {
        hint_ = new EmptyHint("warning", "The 3D view needs OpenGL 3",
                              "This display offers none. You can still edit, run and export.");
        for (QAction* action : actions() + QList<QAction*>{actions_->layers->menuAction()}) {
            action->setEnabled(false);
        }
    }
    hint_->setAutoFillBackground(true);
    hint_->cover(this);
    setPlaceables({});
}

SceneView::~SceneView() {
    // It refers to the actions, so it must not wait for QWidget's destructor.
    delete std::exchange(canvas_, nullptr);
}

void SceneView::showFrame(std::shared_ptr<const Frame> frame, bool playing) {
    if (canvas_ != nullptr) {
        const bool shown = frame != nullptr;
        canvas_->showFrame(std::move(frame), playing);
        hint_->setVisible(!shown);
        // It is only covered from then on: in Qt 6.4, hiding it and showing it leaves it black.
        if (shown) {
            canvas_->show();
        }
    }
}

void SceneView::awaitScene(const QString& name) {
    if (canvas_ != nullptr) {
        hint_->setText(tr("Preparing %1…").arg(name), tr("A large scene takes a few seconds."));
    }
}

void SceneView::setSelected(const QString& name) {
    setSelection(name.isEmpty() ? ObjectNames{} : ObjectNames{toStdString(name)});
}

void SceneView::setSelection(const ObjectNames& names) {
    if (canvas_ != nullptr) {
        canvas_->select(names);
    }
}

void SceneView::highlightNode(const QString& address) {
    if (canvas_ != nullptr) {
        canvas_->light(toStdString(address));
    }
}

void SceneView::showModels(const ModelMeshes& models) {
    if (canvas_ != nullptr) {
        canvas_->showModels(models);
    }
}

void SceneView::showGhosts(const std::vector<Ghost>& ghosts) {
    ghostsOfBranch_ = ghosts;
    showAllGhosts();
}

void SceneView::showGhostsOfRun(const std::vector<Ghost>& ghosts) {
    ghostsOfRun_ = ghosts;
    showAllGhosts();
}

void SceneView::showAllGhosts() {
    if (canvas_ != nullptr) {
        std::vector<Ghost> all = ghostsOfBranch_;
        all.insert(all.end(), ghostsOfRun_.begin(), ghostsOfRun_.end());
        canvas_->showGhosts(all);
    }
}

void SceneView::lookAt(Vec2 point) {
    if (canvas_ != nullptr) {
        canvas_->lookAt(point);
    }
}

bool SceneView::eventFilter(QObject* watched, QEvent* event) {
    // Those that move the cursor, or may move the camera under it.
    constexpr std::array moving{QEvent::MouseMove, QEvent::Leave, QEvent::Wheel,
                                QEvent::MouseButtonRelease, QEvent::KeyRelease};
    if (std::ranges::count(moving, event->type()) > 0) {
        QMetaObject::invokeMethod(this, &SceneView::cursorMoved, Qt::QueuedConnection);
    }
    return QWidget::eventFilter(watched, event);
}

void SceneView::showRay(const std::optional<CastRay>& ray) {
    if (canvas_ != nullptr) {
        canvas_->showRay(ray);
    }
}

void SceneView::showInsights(Insights insights) {
    if (canvas_ != nullptr) {
        canvas_->showInsights(std::move(insights));
    }
}

void SceneView::setPlaceables(std::vector<Placeable> placeables) {
    std::erase_if(placeables, [](const Placeable& it) {
        return it.kind == ObjectKind::Unit && it.members.empty();
    });
    actions_->place->menuAction()->setEnabled(canDraw() && !placeables.empty());
    actions_->offerPrefabs->setEnabled(canDraw() && !placeables.empty());
    if (placeables == placeables_) {
        return;
    }
    placeables_ = std::move(placeables);
    fillPlaceMenu(*actions_->place, placeables_,
                  [this](const QString& prefab) { startPlacing(prefab); });
    if (canvas_ != nullptr) {
        canvas_->setPlaceables(placeables_);
    }
}

void SceneView::startPlacing(const QString& prefab) {
    emit prefabsWanted();
    const auto found = std::ranges::find(placeables_, toStdString(prefab), &Placeable::prefab);
    if (canvas_ == nullptr || found == placeables_.end()) {
        return;
    }
    if (hasPlace(found->kind) || !found->members.empty()) {
        canvas_->startPlacing(*found);
    } else {
        emit placed(prefab, {});
    }
}

void SceneView::use(const std::function<std::shared_ptr<Tool>(const Bench&)>& make) {
    if (canvas_ != nullptr) {
        canvas_->use(make(canvas_->gestures().bench()));
    }
}

void SceneView::startSelecting() {
    use([](const Bench& /*bench*/) { return nullptr; });
}

void SceneView::startBoxSelecting() {
    use(makeSelectionBox);
}

void SceneView::startMeasuring() {
    use(makeRuler);
}

void SceneView::startSculpting(const GroundStroke& brush) {
    use([&](const Bench& bench) { return makeTerrainBrush(bench, brush); });
}

void SceneView::startAnswering(const PickRequest& request) {
    setFocus();
    use([&](const Bench& bench) { return makeAnswerer(bench, request); });
}

ToolKind SceneView::toolKind() const {
    return canvas_ != nullptr ? canvas_->gestures().toolKind() : ToolKind::Select;
}

QString SceneView::prefabBeingPlaced() const {
    return toolKind() == ToolKind::Place ? toQString(canvas_->gestures().placing()->what.prefab)
                                         : QString();
}

QString SceneView::toolHint() const {
    return canvas_ != nullptr ? toQString(canvas_->gestures().hint()) : QString();
}

std::optional<Vec2> SceneView::spotPointedAt() const {
    return canvas_ != nullptr ? canvas_->spotPointedAt() : std::nullopt;
}

bool SceneView::canDraw() const {
    return canvas_ != nullptr;
}

QWidget* SceneView::canvas() const {
    return canvas_ != nullptr ? static_cast<QWidget*>(canvas_) : hint_;
}

std::optional<QPoint> SceneView::screenPositionOf(const QString& name) const {
    const auto pixel = canvas_ != nullptr ? canvas_->locate(toStdString(name)) : std::nullopt;
    return pixel ? std::optional{QPointF{pixel->x, pixel->y}.toPoint()} : std::nullopt;
}

QImage SceneView::grabView() const {
    return canvas_ != nullptr ? canvas_->picture() : QImage{};
}

QImage SceneView::picture() const {
    return canvas_ != nullptr ? canvas_->barePicture() : QImage{};
}

void SceneView::paintMap(QPainter& painter) const {
    if (canvas_ != nullptr) {
        canvas_->paintMap(painter);
    }
}

QImage SceneView::film(std::shared_ptr<const Frame> frame, Insights insights) {
    return canvas_ != nullptr ? canvas_->film(std::move(frame), std::move(insights)) : QImage{};
}

void SceneView::endFilm() {
    if (canvas_ != nullptr) {
        canvas_->endFilm();
    }
}

GestureOutcomes SceneView::outcomesAsSignals() {
    using Name = const std::string&;
    return {
        .picked = [this](Name name) { emit picked(toQString(name)); },
        .moved = [this](Name name, Vec2 to) { emit moved(toQString(name), to); },
        .turned = [this](Name name, Degrees to) { emit turned(toQString(name), to); },
        .pointMoved =
            [this](Name name, std::size_t index, Vec2 to) {
                emit pointMoved(toQString(name), static_cast<int>(index), to);
            },
        .placed = [this](Name prefab,
                         const auto& points) { emit placed(toQString(prefab), points); },
        .panned =
            [this] {
                actions_->dismount();
                actions_->follow->setChecked(false);
            },
        .pickedMany = [this](const ObjectNames& names) { emit pickedMany(names); },
        .arranged = [this](const ObjectNames& names,
                           const Motion& by) { emit arranged(names, by); },
        .reshaped = [this](const std::vector<Reshaping>& shapes) { emit reshaped(shapes); },
        .pointInserted =
            [this](Name name, std::size_t index, Vec2 at) {
                emit pointInserted(toQString(name), static_cast<int>(index), at);
            },
        .pointRemoved =
            [this](Name name, std::size_t index) {
                emit pointRemoved(toQString(name), static_cast<int>(index));
            },
        .wallSplit = [this](Name name, Vec2 at) { emit wallSplit(toQString(name), at); },
        .sculpted = [this](const GroundStroke& stroke) { emit sculpted(stroke); },
        .answered = [this](const Picked& picked) { emit answered(picked); },
        .behaviorDropped = [this](const Path& file,
                                  Name name) { emit behaviorDropped(file, toQString(name)); },
        .menuWanted = [this](Pixel at) { emit menuWanted(QPointF{at.x, at.y}.toPoint()); },
        .toolChanged = [this] { emit toolChanged(); },
        .prefabsWanted = [this] { emit prefabsWanted(); },
    };
}

} // namespace sandtable::ide
