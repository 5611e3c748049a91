#pragma once

#include "ide/shell/actions.h"
#include "terrain/ground.h"

#include <QWidget>
#include <functional>

class QAction;
class QActionGroup;
class QDoubleSpinBox;
class QMenu;
class QToolBar;

namespace sandtable::ide {

class SceneView;
class Session;

/// The tools above the scene view. A second row shows while a terrain brush is in hand.
class SceneToolBar : public QWidget {
    Q_OBJECT

public:
    SceneToolBar(Session& session, SceneView& view, QWidget* parent = nullptr);

    /// The same tools, as submenus.
    void fill(QMenu& menu) const;

private:
    QAction* addTool(const ActionSpec& spec, const std::function<void()>& take);
    void addSelectingTools();
    void addDrawingTools();
    void addBrushes();
    QDoubleSpinBox* addLength(const QString& name, const QString& help, Meters least, Meters most,
                              Meters value);
    void takeBrush();
    void showTool();

    Session& session_;
    SceneView& view_;
    QToolBar* tools_;
    QToolBar* brushBar_;
    QActionGroup* brushes_;
    QList<QAction*> selecting_; ///< In the order of ToolKind.
    QList<QAction*> drawing_;   ///< The data of each is its prefab.
    QAction* terrain_ = nullptr;
    QAction* restore_ = nullptr;
    QDoubleSpinBox* radius_ = nullptr;
    QDoubleSpinBox* height_ = nullptr;
};

} // namespace sandtable::ide
