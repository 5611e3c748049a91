#include "ide/shell/debugging/view_commands.h"

#include "ide/shell/debugging/insight_feed.h"
#include "ide/shell/scene_pane.h"
#include "ide/viewport/scene_view.h"
#include "ide/viewport/view_actions.h"

#include <QMenu>

namespace sandtable::ide {

void addViewCommands(QMenu& menu, const WindowParts& parts) {
    const ViewActions& actions = parts.scene.view().viewActions();
    new InsightFeed(parts.session.playback(), parts.scene.view());
    menu.addMenu(QObject::tr("Show in Scene"))
        ->addActions({actions.ownTrails, actions.allTrails, actions.knowledge, actions.onlyKnown,
                      actions.profiler});
}

} // namespace sandtable::ide
