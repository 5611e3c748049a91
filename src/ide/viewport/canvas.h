#pragma once

#include "debug/branches/ghosts.h"
#include "debug/why/explanation.h"
#include "ide/viewport/framing.h"
#include "ide/viewport/gestures.h"
#include "ide/viewport/insights.h"

#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QTimer>

namespace sandtable::ide {

class Painter;
struct OverlaySubject;
struct ViewActions;

/// The OpenGL surface of a SceneView. It takes the input, and repaints only when something changes.
class Canvas : public QOpenGLWidget {
public:
    Canvas(const ViewActions& actions, GestureOutcomes outcomes, QWidget* parent);
    ~Canvas() override;

    void showFrame(std::shared_ptr<const Frame> frame, bool playing);
    void select(std::vector<std::string> names);
    void light(std::string address);
    void showRay(const std::optional<CastRay>& ray);
    void showGhosts(const std::vector<Ghost>& ghosts);
    void lookAt(Vec2 point);
    void showModels(const ModelMeshes& models);
    void showInsights(Insights insights);
    void startPlacing(const Placeable& what);
    /// Null goes back to selecting.
    void use(std::shared_ptr<Tool> tool);
    /// Those that may be dragged in.
    void setPlaceables(std::vector<Placeable> placeables) { placeables_ = std::move(placeables); }

    [[nodiscard]] const Gestures& gestures() const { return gestures_; }
    [[nodiscard]] std::optional<Vec2> spotPointedAt() const;

    [[nodiscard]] std::optional<Pixel> locate(const std::string& name);
    /// At its best quality.
    [[nodiscard]] QImage picture();
    [[nodiscard]] QImage barePicture();
    [[nodiscard]] QImage film(std::shared_ptr<const Frame> frame, Insights insights);
    void endFilm();
    void paintMap(QPainter& painter);

protected:
    void initializeGL() override;
    void paintGL() override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// How many milliseconds a dropped object waits for a frame that agrees.
    static constexpr int dropPatience = 1000;

    /// The state of the view in a film that is being made.
    struct Take {
        Stage stage;
        Camera camera;
        Follower follower;
        std::optional<Camera> parked;
    };

    void connectActions();
    void applyOptions();
    void releaseGl();
    /// Brings the camera up to date with the widget's size and the entity that it follows.
    void aimCamera();
    void showOpening();
    [[nodiscard]] OverlaySubject overlaySubject();
    /// Whether the overlay takes the mouse.
    bool pointAtOverlay(std::optional<Pixel> cursor, bool pressed);
    /// Whether the key means something to the view just now.
    [[nodiscard]] bool wantsKey(const QKeyEvent& event) const;
    void moveCameraByKey(const QKeyEvent& event);
    void zoom(Pixel cursor, double steps);
    void afterInput();

    const ViewActions& actions_;
    Stage stage_;
    Camera camera_;
    Follower follower_;
    std::optional<Camera> parked_; ///< The user's own, while the view is in the first person.
    Gestures gestures_;
    std::unique_ptr<Painter> painter_; ///< While there is an OpenGL context.
    std::vector<Placeable> placeables_;
    std::pair<ToolKind, std::string> announcedTool_; ///< With the prefab being placed.
    std::optional<Pixel> pointedAt_; ///< It outlasts the cursor's leaving for the view's own menu.
    std::string litAddress_;
    std::optional<CastRay> ray_;
    std::vector<Ghost> ghosts_;
    Insights insights_;
    DrawCosts drawCosts_;
    std::unique_ptr<Take> take_;

    /// The opening view as the view framed it. While the camera is still there, a resize redoes it.
    std::optional<Camera> opening_;
    bool cameraLearned_ = false;
    bool grabbing_ = false;
    bool bare_ = false;
    bool overOverlay_ = false;
    bool overlayPressed_ = false;
    Qt::MouseButton gripButton_ = Qt::NoButton;

    QElapsedTimer sinceFrame_;
    double glideMilliseconds_ = 0;
    QTimer glideTimer_;  ///< Paces the repaints of playback.
    QTimer settleTimer_; ///< Runs until the picture has been still long enough to refine.
    QTimer dropTimer_;   ///< Lets go of a dropped object if no frame answers the drop.
};

} // namespace sandtable::ide
