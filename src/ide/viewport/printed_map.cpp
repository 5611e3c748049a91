#include "ide/viewport/printed_map.h"

#include "ide/viewport/overlay/overlay.h"
#include "ide/viewport/rendering/ground_paint.h"
#include "ide/viewport/rendering/vector_map.h"

#include <QAction>
#include <QPainter>
#include <QWidget>

namespace sandtable::ide {
namespace {

/// Roads run to the terrain's edge, and so are left out.
std::vector<Vec3> extentOfMap(const PrintedMap& map) {
    const Frame& frame = *map.overview;
    const Ground& ground = *frame.scenario->ground;
    std::vector<Vec3> extent;
    for (std::size_t index = 0; index < frame.objects.size(); ++index) {
        const Object& object = frame.scenario->objects[index];
        const ObjectFrame& state = frame.objects[index];
        if (!state.active || !hasPlace(object.kind) || object.kind == ObjectKind::Road) {
            continue;
        }
        const auto corners = Box{Vec2(state.position), Vec2(object.size), state.heading}.corners();
        for (const Vec2 point :
             isLine(object.kind) ? std::span<const Vec2>(state.points) : corners) {
            extent.push_back(ground.surfaceAt(point));
        }
    }
    for (const MapTrack& track : map.tracks) {
        if ((*frame.scenario)[track.entity].kind != ObjectKind::Aircraft) {
            extent.insert(extent.end(), track.points.begin(), track.points.end());
        }
    }
    if (extent.empty()) {
        for (const Vec2 corner : Box{{}, ground.plan().size}.corners()) {
            extent.push_back(ground.surfaceAt(corner));
        }
    }
    return extent;
}

} // namespace

double PrintedMap::aspect() const {
    const std::vector<Vec3> extent = extentOfMap(*this);
    Vec3 low = extent.front();
    Vec3 high = low;
    for (const Vec3 point : extent) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    constexpr Meters margin = 30;
    return (high.x - low.x + margin) / (high.y - low.y + margin);
}

void PrintedMap::paint(QPainter& painter, QSizeF size, std::shared_ptr<const Frame> frame,
                       bool withTracks) const {
    constexpr Meters leastSpan = 40;
    Stage stage;
    stage.show(std::move(frame), false);
    Camera camera;
    camera.resize({size.width(), size.height()});
    camera.setTopDown(true);
    camera.fit(extentOfMap(*this), {camera.size() * 0.1, camera.size() * 0.9}, leastSpan);
    camera.keepOver(stage.ground());

    QWidget owner;
    const ViewActions actions(&owner);
    for (QAction* layer : {actions.paths, actions.waypoints, actions.shots, actions.sectors,
                           actions.cover, actions.health}) {
        layer->setChecked(false);
    }
    const Gestures gestures(stage, camera, {});
    OverlaySubject subject{stage, camera, gestures, actions};
    subject.bare = true;
    subject.tracks = withTracks ? tracks : std::span<const MapTrack>();

    Scenery scenery{.darkMap = theme().kind == ThemeKind::Dark};
    paintFloors(scenery.groundPaint, stage);
    paintBoxes(scenery.groundPaint, stage);
    painter.save();
    painter.setClipRect(QRectF({}, size), Qt::IntersectClip);
    paintMapSheet(painter, stage, camera, scenery);
    Overlay(Overlay::Output::ShapesOnly).paint(subject, painter);
    painter.restore();
}

} // namespace sandtable::ide
