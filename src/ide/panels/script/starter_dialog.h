#pragma once

#include "ide/panels/setting.h"

namespace sandtable::ide {

class Session;

/// Fills in a ready-made expectation, at first the one of that title, and hands it to `take`.
void askForExpectation(Session& session, const QString& title,
                       const std::function<void(const Json&)>& take);

enum class ConditionOf : std::uint8_t { Scene, Behavior };

/// The same for a condition, whose expression goes to `set`.
void askForCondition(Session& session, const SettingSetter& set,
                     ConditionOf owner = ConditionOf::Scene);

} // namespace sandtable::ide
