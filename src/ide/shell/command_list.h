#pragma once

#include <QDialog>
#include <QPointer>
#include <vector>

class QLineEdit;
class QMenuBar;
class QTreeWidget;

namespace sandtable::ide {

/// A command, and the menus that lead to it: "Scene › Layers › Paths".
struct MenuCommand {
    QString menu;
    QString title;
    QString keys;
    QPointer<QAction> action;
};

/// In the order of the menus.
std::vector<MenuCommand> commandsIn(const QMenuBar& bar);

/// Lists every command of the menus that can run now, narrowing as the user types.
class CommandList : public QDialog {
    Q_OBJECT

public:
    CommandList(const QMenuBar& bar, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void narrow(const QString& typed);
    void runCurrent();

    std::vector<MenuCommand> commands_;
    QLineEdit* search_;
    QTreeWidget* list_;
};

} // namespace sandtable::ide
