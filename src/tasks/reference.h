#pragma once

#include "tasks/catalog.h"

/// The catalog, written out for programs and for people.
namespace sandtable {

/// A list with an object for each node type.
Json toJson(const Catalog& catalog);

/// The manual's page on nodes and built-ins, in Markdown.
std::string referenceFor(const Catalog& catalog);

} // namespace sandtable
