#pragma once

#include "ide/state/session.h"

#include <QFrame>

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace sandtable::ide {

/// Says whose behavior the graph shows, with a chooser among that entity's behaviors and
/// breadcrumbs back out of subtrees.
class CallBar : public QFrame {
    Q_OBJECT

public:
    explicit CallBar(Session& session, QWidget* parent = nullptr);

private:
    struct Crumb {
        QString title;
        std::string prefix;
        QString place; ///< Among the entity's behaviors, if it has several: ", 1 of 2".

        bool operator==(const Crumb&) const = default;
    };

    void showCall();
    void showCrumbs(std::vector<Crumb> crumbs);
    void fillChooser(QMenu& menu);
    [[nodiscard]] QString stateText() const;

    Session& session_;
    QToolButton* entity_;
    QHBoxLayout* trail_;
    QLabel* state_;
    std::vector<Crumb> crumbs_;
};

} // namespace sandtable::ide
