#pragma once

class QMainWindow;

namespace sandtable::ide {

/// Lists every key that the window's menus have, and what the mouse does.
void showKeys(QMainWindow& window);

void showAbout(QMainWindow& window);

} // namespace sandtable::ide
