#pragma once

#include "tasks/catalog.h"

namespace sandtable {

/// Lets expressions read a world, through a catalog's built-ins.
class WorldHost final : public Host {
public:
    WorldHost(const Catalog& catalog, Viewpoint view) : catalog_(catalog), view_(view) {}

    [[nodiscard]] const Viewpoint& view() const { return view_; }
    [[nodiscard]] const Catalog& catalog() const { return catalog_; }

    [[nodiscard]] std::optional<ObjectRef> find(std::string_view name) const override;
    [[nodiscard]] std::string_view nameOf(ObjectId object) const override;
    [[nodiscard]] Vec2 positionOf(ObjectId object) const override;
    [[nodiscard]] std::optional<Vec2> locate(std::string_view typed) const override;
    [[nodiscard]] Outcome call(std::size_t builtin,
                               std::span<const Value> arguments) const override;

private:
    const Catalog& catalog_;
    Viewpoint view_;
};

} // namespace sandtable
