#pragma once

#include "core/files.h"
#include "interop/dis/pdu.h"
#include "model/project_file.h"

#include <span>
#include <vector>

namespace sandtable::dis {

/// Which prefab stands for which type of entity, and which weapon for which munition.
struct TypeTable {
    struct Row {
        EntityType type{};
        std::string name;
        Location where{};
    };
    using Rows = std::vector<Row>;

    Rows entities;
    Rows munitions;

    /// One that no row fits is an item.
    [[nodiscard]] Row rowForEntity(const EntityType& type) const;

    /// The project's rows, and then the library's. Nothing if either file has errors.
    static std::optional<TypeTable> load(const Path& projectRoot, Diagnostics& diagnostics);
};

/// The row that fits in the most fields, and of those the first. A zero in a row fits anything.
const TypeTable::Row* rowFor(const TypeTable::Rows& rows, const EntityType& type);
/// The type of the first row of the first of these names that has one.
std::optional<EntityType> typeNamed(const TypeTable::Rows& rows,
                                    std::span<const std::string> names);

/// Sets these rows in the project's own table, whose other rows and comments stay.
bool saveEntityRows(const Path& projectRoot, const TypeTable::Rows& rows, Diagnostics& diagnostics);

} // namespace sandtable::dis
