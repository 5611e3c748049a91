#pragma once

class QMainWindow;

namespace sandtable::ide {

/// Opens the manual at its tutorial, in a window that can stay beside the IDE.
void showTutorial(QMainWindow& window);

/// Lists every key that the window's menus have, and what the mouse does.
void showKeys(QMainWindow& window);

void showAbout(QMainWindow& window);

} // namespace sandtable::ide
