#pragma once

#include "compile/program.h"

/// Turns the places in a behavior's memory into the names that its files give them, and back.
namespace sandtable {

/// A node or a variable, in one call of its file.
struct PlaceInFile {
    Path file;
    std::string prefix; ///< As in CallView.
    std::string name;   ///< A node's id, or a variable's name.

    bool operator==(const PlaceInFile&) const = default;
};

PlaceInFile locateNode(const Program& program, std::size_t mark);
std::optional<std::size_t> findNode(const Program& program, std::string_view prefix,
                                    std::string_view id);

/// Nothing for a place that a node keeps for itself, such as a ForEach's list.
std::optional<PlaceInFile> locateVariable(const Program& program, std::size_t variable);

} // namespace sandtable
