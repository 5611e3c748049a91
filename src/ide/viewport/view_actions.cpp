#include "ide/viewport/view_actions.h"

#include "ide/look/icons.h"

#include <QAction>
#include <QCursor>
#include <QMenu>

namespace sandtable::ide {
namespace {

QAction* viewCommand(QWidget* view, const char* iconName, const QString& text,
                     const QKeySequence& keys, const QString& help) {
    QAction* action = view->addAction(icon(iconName), text, keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    action->setToolTip(help);
    return action;
}

QAction* layerSwitch(QMenu* menu, const QString& text, bool on) {
    QAction* action = menu->addAction(text);
    action->setCheckable(true);
    action->setChecked(on);
    return action;
}

} // namespace

ViewActions::ViewActions(QWidget* view)
    : frame(viewCommand(view, "frame", "Frame in Scene", Qt::Key_F,
                        "Frame the selection, or everything")),
      follow(viewCommand(view, "follow", "Follow Selection", Qt::SHIFT | Qt::Key_F,
                         "Move along with the selected entity")),
      topDown(viewCommand(view, "map", "Map View", Qt::Key_T, "Show the map, from above")),
      faceNorth(viewCommand(view, "arrow-up", "Face North", Qt::Key_N, "Face north")),
      offerPrefabs(viewCommand(view, "add", "Place", Qt::Key_P, "Place an object")),
      place(new QMenu("Place", view)),
      layers(new QMenu("Scene Layers", view)),
      labels(layerSwitch(layers, "Labels", true)),
      units(layerSwitch(layers, "Group into Units", true)),
      paths(layerSwitch(layers, "Paths", true)),
      waypoints(layerSwitch(layers, "Active Waypoints", true)),
      measures(layerSwitch(layers, "Phase Lines and Objectives", true)),
      insides(layerSwitch(layers, "Insides of Buildings", true)),
      weather(layerSwitch(layers, "Night and Fog", true)),
      grid(layerSwitch(layers, "Grid and Contours", true)),
      navMesh(layerSwitch(layers, "Navigation Mesh", false)),
      card(layerSwitch(layers, "Selection Card", true)),
      health(layerSwitch(layers, "Health and Suppression", true)),
      shots(layerSwitch(layers, "Tracers and Impacts", true)),
      blasts(layerSwitch(layers, "Blasts and Shells", true)),
      smoke(layerSwitch(layers, "Smoke", true)),
      fallen(layerSwitch(layers, "Casualties", true)),
      boxes(layerSwitch(layers, "Trigger and Impact Boxes", true)),
      sight(layerSwitch(layers, "Sight Cone", true)),
      sectors(layerSwitch(layers, "Sectors of Fire", true)),
      contacts(layerSwitch(layers, "Contacts", true)),
      cover(layerSwitch(layers, "Cover Spots", true)) {
    layers->insertSeparator(health);
    follow->setCheckable(true);
    topDown->setCheckable(true);
    layers->setIcon(icon("layers"));
    place->setIcon(icon("add"));
    place->setToolTipsVisible(true);
    QObject::connect(offerPrefabs, &QAction::triggered, place,
                     [menu = place] { menu->popup(QCursor::pos()); });
}

} // namespace sandtable::ide
