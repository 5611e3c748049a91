#include "ide/panels/frame_feed.h"

#include "ide/state/playback.h"
#include "sim/history.h"

#include <QDockWidget>
#include <QEvent>

namespace sandtable::ide {
namespace {

class ScreenWatch : public QObject {
public:
    ScreenWatch(QWidget& widget, std::function<void()> changed)
        : QObject(&widget), changed_(std::move(changed)) {
        widget.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::Show) {
            followDockOf(watched);
        }
        if (event->type() == QEvent::Hide && static_cast<QWidget*>(watched)->isWindow()) {
            // A window is also hidden as it is destroyed, when its members are gone.
            QMetaObject::invokeMethod(this, [this] { changed_(); }, Qt::QueuedConnection);
        } else if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
            changed_();
        }
        return false;
    }

private:
    /// Only the dock learns that its tab has come to the front.
    void followDockOf(const QObject* widget) {
        for (; widget && !ofDock_; widget = widget->parent()) {
            if (const auto* dock = qobject_cast<const QDockWidget*>(widget)) {
                ofDock_ = connect(dock, &QDockWidget::visibilityChanged, this, changed_);
            }
        }
    }

    std::function<void()> changed_;
    QMetaObject::Connection ofDock_;
};

/// A changed figure gives a run another scenario, so its first is what tells it from other runs.
const Scenario* firstScenarioOf(const Frame& frame) {
    return frame.history ? frame.history->setup().scenario.get() : frame.scenario.get();
}

} // namespace

bool isOnScreen(const QWidget& widget) {
    // Qt parks such a dock outside its window.
    const QWidget* window = widget.window();
    return widget.isVisible() &&
           window->rect().intersects(QRect(widget.mapTo(window, QPoint()), widget.size()));
}

void watchScreen(QWidget& widget, std::function<void()> changed) {
    new ScreenWatch(widget, std::move(changed));
}

void feedFrames(Playback& playback, QWidget& widget, std::function<void()> take) {
    const auto feed = [&widget, take = std::move(take)] {
        if (isOnScreen(widget)) {
            take();
        }
    };
    QObject::connect(&playback, &Playback::frameChanged, &widget, feed);
    watchScreen(widget, feed);
}

bool continuesRun(const Frame* later, const Frame* earlier) {
    return later && earlier && firstScenarioOf(*later) == firstScenarioOf(*earlier) &&
           later->branch == earlier->branch && later->seed == earlier->seed &&
           later->furthest >= earlier->furthest && later->events.size() >= earlier->events.size();
}

} // namespace sandtable::ide
