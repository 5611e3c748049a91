#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace sandtable::ide {

class Session;

/// Starts and stops listening for outside agents, and lists those that are connected.
class AgentsPanel : public QWidget {
    Q_OBJECT

public:
    explicit AgentsPanel(Session& session, QWidget* parent = nullptr);

private:
    void toggle();
    void showStatus();

    Session& session_;
    QComboBox* mode_;
    QSpinBox* port_;
    QPushButton* listen_;
    QLabel* standing_;
    QLineEdit* access_;
    QLabel* clients_;
};

} // namespace sandtable::ide
