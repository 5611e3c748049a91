#pragma once

#include <QWidget>
#include <set>
#include <string>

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
    std::set<std::string> seen_; ///< The clients since it began to listen.
};

} // namespace sandtable::ide
