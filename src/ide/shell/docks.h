#pragma once

#include "ide/state/session.h"

class QDockWidget;
class QMainWindow;
class QMenu;

namespace sandtable::ide {

/// The panels round the graph and the scene, and where they stand.
class Docks : public QObject {
    Q_OBJECT

public:
    Docks(Session& session, QMainWindow& window);

    /// Puts every panel back in its first place, at its first size.
    void reset();

    /// A switch for each panel.
    void fill(QMenu& menu) const;

    void showProblems();
    /// Also brings their panel forward.
    void runTests();
    /// Also gives it the focus.
    void showInspector();

Q_SIGNALS:
    void placeRequested(const std::string& prefab);

private:
    QDockWidget* add(const char* name, const QString& title, QWidget* panel);
    [[nodiscard]] std::array<QDockWidget*, 7> all() const;
    void fitTitleBars();
    void makeRoomForResults();

    QMainWindow& window_;
    QDockWidget* project_;
    QDockWidget* hierarchy_;
    QDockWidget* inspector_;
    QDockWidget* variables_;
    QDockWidget* events_;
    QDockWidget* problems_;
    QDockWidget* tests_;
};

} // namespace sandtable::ide
