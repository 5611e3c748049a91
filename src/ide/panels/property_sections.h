#pragma once

#include "world/scenario.h"

#include <set>
#include <span>
#include <string>
#include <string_view>

/// How the inspector sorts an object's many properties.
namespace sandtable::ide {

/// In the order shown.
std::span<const std::string_view> propertySections();

/// The first section takes whatever no other claims.
std::string_view sectionOf(std::string_view property, ObjectKind kind);

/// The sections that the user has folded. They still show what the object sets itself.
using FoldedSections = std::set<std::string, std::less<>>;

} // namespace sandtable::ide
