#pragma once

#include "ide/pilots/player.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace sandtable::ide {

/// The controls for taking over an entity, and playing it.
class PlayerPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlayerPanel(Session& session, QWidget* parent = nullptr);

    /// Takes over the selected entity, or hands back the driven one.
    void toggle();

private:
    QWidget* makeOwnControls();
    QWidget* makeOrders();
    void showFrame();

    Session& session_;
    Player player_;
    QPushButton* toggle_;
    QPushButton* save_;
    QLabel* standing_;
    QLabel* unheeded_;
    QComboBox* stance_;
    std::vector<QPushButton*> modes_; ///< By ClickMode.
    QWidget* own_;
    QWidget* orders_;
};

} // namespace sandtable::ide
