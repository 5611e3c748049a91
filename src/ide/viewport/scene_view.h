#pragma once

#include "debug/branches/ghosts.h"
#include "debug/why/explanation.h"
#include "ide/viewport/insights.h"
#include "ide/viewport/model_files/model_meshes.h"
#include "ide/viewport/placeable.h"
#include "ide/viewport/tools/tool.h"

#include <QImage>
#include <QWidget>
#include <memory>
#include <optional>
#include <vector>

class QMenu;

namespace sandtable {
struct Frame;
}

namespace sandtable::ide {

class Canvas;
class EmptyHint;
struct ViewActions;

/// Asks for the kind of OpenGL that the view needs. Call it before the QApplication is made.
void prepareOpenGl();

/// Shows frames in 3D, and reports what the user does to the objects in them.
///
/// It changes nothing itself: a drag ends in a signal, and the object stays where it was dropped
/// only if a later frame says so. Without OpenGL it shows a message, and every call is harmless.
class SceneView : public QWidget {
    Q_OBJECT

public:
    explicit SceneView(QWidget* parent = nullptr);
    ~SceneView() override;

    /// While `playing`, objects glide from the previous frame to this one. Null empties the view.
    /// The camera moves to an opening view after null, and when the scene has another name.
    void showFrame(std::shared_ptr<const Frame> frame, bool playing = false);
    /// Says so, for as long as there is no frame.
    void awaitScene(const QString& name);

    /// Empty selects nothing. Does not emit `picked`.
    void setSelected(const QString& name);
    void setSelection(const ObjectNames& names);

    /// Lights up the paths ordered by the node with this NodeLabel::address, or by those in the
    /// subtree that it calls. Empty lights none.
    void highlightNode(const QString& address);

    /// Draws a line of sight, and where it is blocked, until the next call.
    void showRay(const std::optional<CastRay>& ray);
    /// Draws objects as another branch has them, until the next call.
    void showGhosts(const std::vector<Ghost>& ghosts);

    /// The same for another run. Both can show at once.
    void showGhostsOfRun(const std::vector<Ghost>& ghosts);
    void showInsights(Insights insights);
    void showModels(const ModelMeshes& models);

    /// Moves the camera, which then follows nobody.
    void lookAt(Vec2 point);

    void setPlaceables(std::vector<Placeable> placeables);

    /// The next click places this prefab, which must be among the placeables. A weapon or a radio
    /// net has no place, and is added at once.
    void startPlacing(const QString& prefab);
    // Each of these tools stays in hand until another is taken, or Esc is pressed.
    void startSelecting();
    void startBoxSelecting();
    void startMeasuring();
    /// `brush` is a stroke with no points.
    void startSculpting(const GroundStroke& brush);
    void startAnswering(const PickRequest& request);

    [[nodiscard]] ToolKind toolKind() const;
    /// Empty if none is.
    [[nodiscard]] QString prefabBeingPlaced() const;
    /// The line of help at the foot of the view, if it is about a tool or a handle.
    [[nodiscard]] QString toolHint() const;
    /// The ground under the cursor, or where the view's menu was asked for.
    [[nodiscard]] std::optional<Vec2> spotPointedAt() const;

    /// For the window's menus. Their shortcuts work while the view has the focus.
    [[nodiscard]] const ViewActions& viewActions() const { return *actions_; }

    /// False where there is no OpenGL.
    [[nodiscard]] bool canDraw() const;

    /// The widget that takes mouse and key events. It fills this one.
    [[nodiscard]] QWidget* canvas() const;

    /// Where a click on the canvas picks the object. Nothing if it is out of view.
    [[nodiscard]] std::optional<QPoint> screenPositionOf(const QString& name) const;

    /// The scene and its overlay. Null without OpenGL.
    [[nodiscard]] QImage grabView() const;
    /// The same without buttons and hints.
    [[nodiscard]] QImage picture() const;
    /// A map of the place that the camera looks at, in shapes and text, as large as the view.
    void paintMap(QPainter& painter) const;

    /// The picture of another frame. Until `endFilm`, a camera of their own carries on from one
    /// such frame to the next, and the view's stays where it is.
    [[nodiscard]] QImage film(std::shared_ptr<const Frame> frame, Insights insights);
    void endFilm();

Q_SIGNALS:
    /// Empty for a click on bare ground.
    void picked(const QString& name);
    void moved(const QString& name, sandtable::Vec2 position);
    void turned(const QString& name, sandtable::Degrees heading);

    /// Of a road, route or area. A point that stands for a waypoint moves the waypoint instead.
    void pointMoved(const QString& name, int index, sandtable::Vec2 position);

    /// One position, all the points of a line, or none for what has no place.
    void placed(const QString& prefab, const std::vector<sandtable::Vec2>& points);

    void pickedMany(const sandtable::ide::ObjectNames& names);
    void arranged(const sandtable::ide::ObjectNames& names, const sandtable::Motion& motion);
    void reshaped(const std::vector<sandtable::ide::Reshaping>& reshapings);
    void pointInserted(const QString& name, int index, sandtable::Vec2 position);
    void pointRemoved(const QString& name, int index);
    void wallSplit(const QString& name, sandtable::Vec2 position);
    void sculpted(const sandtable::GroundStroke& stroke);
    void answered(const sandtable::ide::Picked& picked);
    /// A tree or HTN, on an entity or unit.
    void behaviorDropped(const sandtable::Path& file, const QString& name);
    void menuWanted(QPoint at);
    void toolChanged();
    /// `spotPointedAt` may have changed.
    void cursorMoved();
    /// The last chance to bring the placeables up to date, before one is looked for.
    void prefabsWanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showAllGhosts();
    void use(const std::function<std::shared_ptr<Tool>(const Bench&)>& make);
    [[nodiscard]] GestureOutcomes outcomesAsSignals();

    std::unique_ptr<ViewActions> actions_;
    Canvas* canvas_ = nullptr; ///< Null without OpenGL.
    EmptyHint* hint_ = nullptr;
    std::vector<Placeable> placeables_;
    std::vector<Ghost> ghostsOfBranch_;
    std::vector<Ghost> ghostsOfRun_;
};

} // namespace sandtable::ide
