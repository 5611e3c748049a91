#include "ide/shell/editing/scene_tool_bar.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/state/session.h"
#include "ide/viewport/scene_view.h"
#include "ide/viewport/view_actions.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMenu>
#include <QToolBar>

namespace sandtable::ide {

SceneToolBar::SceneToolBar(Session& session, SceneView& view, QWidget* parent)
    : QWidget(parent),
      session_(session),
      view_(view),
      tools_(new QToolBar),
      brushBar_(new QToolBar),
      brushes_(new QActionGroup(this)) {
    tools_->setAccessibleName(tr("Scene tools"));
    // On a small screen the scene needs every row of pixels.
    setStyleSheet("QToolBar { padding: 0; }");
    brushBar_->setAccessibleName(tr("Terrain brush"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(spacing::small, 1, spacing::small, 1);
    column->setSpacing(spacing::tiny);
    column->addWidget(tools_);
    column->addWidget(brushBar_);

    addSelectingTools();
    tools_->addSeparator();
    addDrawingTools();
    tools_->addSeparator();
    addBrushes();
    connect(&view, &SceneView::toolChanged, this, &SceneToolBar::showTool);
    connect(&session.run(), &RunControl::sceneChanged, this, &SceneToolBar::showTool);
    showTool();
}

QAction* SceneToolBar::addTool(const ActionSpec& spec, const std::function<void()>& take) {
    QAction* action = makeAction(this, spec, [this, take] {
        take();
        view_.setFocus();
        showTool();
    });
    action->setCheckable(true);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    view_.addAction(action);
    return action;
}

void SceneToolBar::addSelectingTools() {
    selecting_ = {addTool({"selectTool", tr("&Select and Move"), "select", Qt::Key_S},
                          [this] { view_.startSelecting(); }),
                  addTool({"boxSelectTool", tr("Select with a &Box"), "select-box", Qt::Key_B},
                          [this] { view_.startBoxSelecting(); }),
                  addTool({"measureTool", tr("&Measure"), "ruler", Qt::Key_M},
                          [this] { view_.startMeasuring(); })};
    tools_->addActions(selecting_);
}

void SceneToolBar::addDrawingTools() {
    auto* place = new QToolButton;
    place->setObjectName("placeButton");
    place->setIcon(icon("add"));
    place->setText(tr("Place"));
    place->setAccessibleName(tr("Place"));
    place->setToolTip(tr("Choose what to place, or drag it into the scene"));
    place->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    place->setPopupMode(QToolButton::InstantPopup);
    place->setFocusPolicy(Qt::TabFocus);
    place->setMenu(view_.viewActions().place);
    tools_->addWidget(place);
    // Each icon is named after its prefab.
    for (const ActionSpec& spec :
         {ActionSpec{"drawRoute", tr("Draw a &Route"), "route", {}},
          ActionSpec{"drawRoad", tr("Draw a R&oad"), "road", {}},
          ActionSpec{"drawWall", tr("Draw a &Wall"), "wall", {}},
          ActionSpec{"drawArea", tr("Draw an &Area"), "area", {}},
          ActionSpec{"drawPhaseLine", tr("Draw a &Phase Line"), "phase_line", {}}}) {
        const QString prefab = toQString(spec.icon);
        drawing_.append(addTool(spec, [this, prefab] { view_.startPlacing(prefab); }));
        drawing_.back()->setData(prefab);
    }
    tools_->addActions(drawing_);
}

void SceneToolBar::addBrushes() {
    terrain_ = addTool({"terrainTool", tr("Shape the &Terrain"), "terrain", Qt::Key_G}, [this] {
        if (view_.toolKind() == ToolKind::Brush) {
            view_.startSelecting();
        } else {
            takeBrush();
        }
    });
    tools_->addAction(terrain_);
    // In the order of GroundStroke::Brush.
    for (const ActionSpec& spec :
         {ActionSpec{"raiseBrush", tr("&Raise the Ground"), "terrain-raise", {}},
          ActionSpec{"lowerBrush", tr("&Lower the Ground"), "terrain-lower", {}},
          ActionSpec{"smoothBrush", tr("&Smooth the Ground"), "terrain-smooth", {}},
          ActionSpec{"flattenBrush", tr("&Flatten the Ground"), "terrain-flatten", {}}}) {
        brushBar_->addAction(brushes_->addAction(addTool(spec, [this] { takeBrush(); })));
    }
    brushes_->actions().front()->setChecked(true);
    brushBar_->addSeparator();
    const GroundStroke usual;
    radius_ = addLength(tr("Radius"), tr("How far the brush reaches"), GroundStroke::smallestRadius,
                        GroundStroke::largestRadius, usual.radius);
    radius_->setSingleStep(5);
    height_ = addLength(tr("Height"), tr("How far one stroke raises or lowers the ground"), 0.1,
                        GroundStroke::largestHeight, usual.height);
    restore_ = makeAction(this, {"restoreGround", tr("Remove &All Strokes")},
                          [this] { removeStrokes(session_); });
}

QDoubleSpinBox* SceneToolBar::addLength(const QString& name, const QString& help, Meters least,
                                        Meters most, Meters value) {
    auto* field = new QDoubleSpinBox;
    field->setAccessibleName(name);
    field->setToolTip(help);
    field->setDecimals(least < 1 ? 1 : 0);
    field->setRange(least, most);
    field->setValue(value);
    field->setSuffix(tr(" m"));
    QLabel* label = plainLabel(name, "muted");
    label->setContentsMargins(spacing::small, 0, spacing::tiny, 0);
    brushBar_->addWidget(label);
    brushBar_->addWidget(field);
    connect(field, &QDoubleSpinBox::valueChanged, this, &SceneToolBar::takeBrush);
    return field;
}

void SceneToolBar::takeBrush() {
    const auto brush =
        static_cast<GroundStroke::Brush>(brushes_->actions().indexOf(brushes_->checkedAction()));
    view_.startSculpting({brush, radius_->value(), height_->value(), {}});
    height_->setEnabled(brush == GroundStroke::Brush::Raise || brush == GroundStroke::Brush::Lower);
}

void SceneToolBar::showTool() {
    const ToolKind kind = view_.toolKind();
    for (int index = 0; index < selecting_.size(); ++index) {
        selecting_[index]->setChecked(index == static_cast<int>(kind));
    }
    for (QAction* action : drawing_) {
        action->setChecked(action->data().toString() == view_.prefabBeingPlaced());
    }
    terrain_->setChecked(kind == ToolKind::Brush);
    brushBar_->setVisible(kind == ToolKind::Brush);
    const bool works = session_.scene() != nullptr && view_.canDraw();
    setEnabled(works);
    for (QAction* action :
         selecting_ + drawing_ + brushes_->actions() + QList{terrain_, restore_}) {
        action->setEnabled(works);
    }
}

void SceneToolBar::fill(QMenu& menu) const {
    menu.addMenu(icon("route"), tr("D&raw"))->addActions(drawing_);
    QMenu* terrain = menu.addMenu(icon("terrain"), tr("T&errain"));
    terrain->addAction(terrain_);
    terrain->addSeparator();
    terrain->addActions(brushes_->actions());
    terrain->addSeparator();
    terrain->addAction(restore_);
    menu.addActions(selecting_);
}

} // namespace sandtable::ide
