#pragma once

#include "world/human_profile.h"

#include <QWidget>
#include <map>

class QLabel;
class QScrollArea;
class QSlider;
class QToolButton;

namespace sandtable::ide {

class EmptyHint;
class Session;

/// The selected person's attributes at the playhead. Turning a dial gives a command, so it rewinds.
class DialsPanel : public QWidget {
    Q_OBJECT

public:
    explicit DialsPanel(Session& session, QWidget* parent = nullptr);

private:
    struct Dial {
        QSlider* slider;
        QLabel* level;
    };

    void showFrame();
    void makeDials();
    /// Makes the levels that the user has set in this run those that the profile starts at.
    void saveToProfile();
    /// Gives each trait the level that `change` makes of it.
    void turnAll(const std::function<double(double)>& change);
    /// The last of each, up to the playhead.
    [[nodiscard]] std::map<std::string, double> levelsSet() const;

    Session& session_;
    QLabel* summary_;
    QScrollArea* scrolled_;
    QWidget* buttons_;
    QToolButton* save_;
    EmptyHint* hint_;
    std::shared_ptr<const HumanProfile> profile_;
    std::string person_;
    std::vector<Dial> dials_; ///< One for each attribute.
};

} // namespace sandtable::ide
