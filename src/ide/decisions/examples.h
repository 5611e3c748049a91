#pragma once

#include <string>

namespace sandtable::ide {

class Session;

/// What new data files begin as.
std::string exampleProfile(const std::string& name);
std::string exampleRules();

/// Shows the training of the selected LearnedSelector, or else of the shown tree's first, and
/// drafts one if the project has none.
void openTraining(Session& session);

} // namespace sandtable::ide
