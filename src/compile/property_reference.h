#pragma once

#include "compile/object_properties.h"

/// The tables of properties, written out for programs and for people.
namespace sandtable {

/// The "properties" of a JSON Schema for an object with those of the table.
Json schemaOf(std::span<const ObjectProperty> table);

/// The manual's page on the properties of objects, in Markdown.
std::string objectReference();

} // namespace sandtable
