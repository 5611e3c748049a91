#pragma once

#include "ide/state/scene_picker.h"
#include "sim/directive.h"

#include <QObject>

namespace sandtable::ide {

class Session;

/// Turns what the user wants of the entity that he has taken over into commands.
class Player : public QObject {
    Q_OBJECT

public:
    /// What a click in the scene means.
    enum class Aim : std::uint8_t { Walk, Run, Look, Fire };

    Player(Session& session, QObject* parent);

    /// Whom he drives at the playhead, going by the selection if that is several. Empty for nobody.
    [[nodiscard]] std::string driven() const;
    /// Whom the selection offers. Empty for nobody.
    [[nodiscard]] std::string candidate() const;
    /// The unit that the driven entity commands. Empty for none.
    [[nodiscard]] std::string unitLed() const;
    [[nodiscard]] std::optional<Aim> aim() const { return aim_; }

    void takeOver();
    void handBack();
    /// Every click has that meaning, until Esc or another tool ends it.
    void setAim(Aim aim);
    /// Stops moving, firing and looking.
    void halt();
    void order(const std::string& id, const std::string& task, Json args);
    /// Sends his unit the message that the library's FollowLeader obeys.
    void commandUnit(const std::string& what, int pair);
    /// Adds a variant to the scene that plays the run again, up to the playhead.
    void saveAsTest();

Q_SIGNALS:
    void aimChanged();

private:
    void give(std::vector<Directive> directives);
    void click(Aim aim, const Picked& picked);

    Session& session_;
    std::optional<Aim> aim_;
    bool drove_ = false; ///< In the last frame.
};

} // namespace sandtable::ide
