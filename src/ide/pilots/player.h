#pragma once

#include "ide/state/scene_picker.h"
#include "sim/player_orders.h"

#include <QObject>

namespace sandtable::ide {

class Session;

/// Turns what the user wants of the entity that he has taken over into commands.
class Player : public QObject {
    Q_OBJECT

public:
    Player(Session& session, QObject* parent);

    /// Whom he drives at the playhead, going by the selection if that is several. Empty for nobody.
    [[nodiscard]] std::string driven() const;
    /// Whom the selection offers. Empty for nobody.
    [[nodiscard]] std::string candidate() const;
    /// The unit that the driven entity commands. Empty for none.
    [[nodiscard]] std::string unitLed() const;
    [[nodiscard]] std::optional<ClickMode> mode() const { return mode_; }

    void takeOver();
    void handBack();
    /// Every click has that meaning, until Esc or another tool ends it.
    void setMode(ClickMode mode);
    /// Stops moving, firing and looking.
    void halt();
    void order(const std::string& id, const std::string& task, Json args);
    void commandUnit(const std::string& what, int pair);
    /// Adds a variant to the scene that plays the run again, up to the playhead.
    void saveAsTest();

Q_SIGNALS:
    void modeChanged();

private:
    void give(std::vector<Directive> directives);
    void click(ClickMode mode, const Picked& picked);

    Session& session_;
    std::optional<ClickMode> mode_;
    bool drove_ = false; ///< In the last frame.
};

} // namespace sandtable::ide
