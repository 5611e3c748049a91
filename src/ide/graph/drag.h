#pragma once

#include <QPointF>
#include <QString>

class QPainter;

namespace sandtable::ide {

/// A gesture from the pointer's first move to its release, in the diagram's coordinates. It ends
/// with `drop` or `cancel`, or with neither if the diagram is replaced meanwhile.
class GraphDrag {
public:
    virtual ~GraphDrag() = default;

    virtual void moveTo(QPointF point) = 0;
    virtual void drop() = 0;
    virtual void cancel() {}

    /// Over the diagram.
    virtual void paint(QPainter& painter) const = 0;
    /// What letting go would do, in a few words.
    [[nodiscard]] virtual QString advice() const { return {}; }
};

} // namespace sandtable::ide
