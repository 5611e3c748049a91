#pragma once

#include "ide/graph/diagram.h"

class QPainter;

namespace sandtable::ide {

/// What lies under the nodes of a state network: a card for each state, and the arrows.
void paintNetwork(QPainter& painter, const Diagram& diagram, double zoom);

} // namespace sandtable::ide
