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

    /// By which a saved layout knows them.
    [[nodiscard]] QStringList names() const;

    [[nodiscard]] const char* manualPageOf(const QDockWidget& dock) const {
        return manualPages_.at(&dock);
    }

    /// The one of that class.
    template <class Panel>
    [[nodiscard]] Panel& panel() const {
        return *qobject_cast<Panel*>(panelOf(Panel::staticMetaObject));
    }

    /// Shows a panel, in front of any that share its place.
    static void reveal(QWidget& panel);

    /// The first height of the bottom panels suits a few lines. This makes room for more.
    void makeRoomFor(QWidget& panel);

    void showProblems();
    /// Also brings their panel forward.
    void runTests();
    /// Also gives it the focus.
    void showInspector();

Q_SIGNALS:
    void placeRequested(const std::string& prefab);

private:
    /// Where a panel first stands. Those that share a berth are tabs, the first in front.
    enum class Berth : std::uint8_t { UpperLeft, LowerLeft, UpperRight, LowerRight, Bottom };

    void add(QWidget* panel, const char* name, const QString& title, Berth berth,
             const char* manualPage = "panels.md");
    [[nodiscard]] QWidget* panelOf(const QMetaObject& type) const;
    void fitTitleBars();

    QMainWindow& window_;
    std::vector<QDockWidget*> docks_;
    std::map<Berth, std::vector<QDockWidget*>> berths_;
    std::map<const QDockWidget*, const char*> manualPages_;
};

} // namespace sandtable::ide
