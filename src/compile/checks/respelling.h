#pragma once

#include "model/edit.h"
#include "model/project.h"

/// Corrects a misspelled name at the place that a diagnostic points to.
namespace sandtable {

/// The tree or HTN on disk that a reference which leads nowhere may have meant. Empty if none.
std::string nearestBehaviorFile(const std::string& reference, const Project& project,
                                const Path& holder);

/// Changes the node, the object or the settings that the problem points to. Nothing if the name is
/// not there.
std::optional<Edit> respell(const Document& document, const Diagnostic& problem,
                            const Misspelling& misspelling);

/// Whether the word stands by itself in a text, or anywhere in a node's arguments or results.
bool hasWord(std::string_view text, std::string_view word);
bool mentionsWord(const Node& node, std::string_view word);

} // namespace sandtable
