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
      topDown(viewCommand(view, "map", "Top-Down View", Qt::Key_T, "Look from above")),
      faceNorth(viewCommand(view, "arrow-up", "Face North", Qt::Key_N, "Face north")),
      offerPrefabs(viewCommand(view, "add", "Place", Qt::Key_P, "Place an object")),
      place(new QMenu("Place", view)),
      layers(new QMenu("Scene Layers", view)),
      labels(layerSwitch(layers, "Labels", true)),
      paths(layerSwitch(layers, "Paths", true)),
      navMesh(layerSwitch(layers, "Navigation Mesh", false)),
      grid(layerSwitch(layers, "Grid and Contours", true)),
      card(layerSwitch(layers, "Selection Card", true)) {
    follow->setCheckable(true);
    topDown->setCheckable(true);
    layers->setIcon(icon("layers"));
    place->setIcon(icon("add"));
    place->setToolTipsVisible(true);
    QObject::connect(offerPrefabs, &QAction::triggered, place,
                     [menu = place] { menu->popup(QCursor::pos()); });
}

} // namespace sandtable::ide
