#include "interop/dis/type_table.h"

#include "core/json_comments.h"
#include "core/json_text.h"
#include "model/file_header.h"

#include <algorithm>

namespace sandtable::dis {
namespace {

constexpr std::string_view typeTableFormat = "sandtable-dis-types";

void readRows(ObjectReader& reader, const char* key, const std::string& file,
              TypeTable::Rows& rows) {
    for (const auto& [written, name, at] : reader.object(key).members()) {
        const std::optional<EntityType> type = parseEntityType(written);
        if (!type) {
            reader.error(at, fmt::format("'{}' is no DIS type", written),
                         "write up to seven numbers, as in 1:1:225:6");
        } else if (name.string().empty()) {
            reader.error(at, fmt::format("'{}' needs a name, as text", written));
        } else {
            rows.push_back({*type, name.string(), {file, at}});
        }
    }
}

void readTable(const Path& path, TypeTable& table, Diagnostics& diagnostics) {
    const std::string file = displayPath(path);
    const std::optional<std::string> text = readTextFile(path, diagnostics);
    if (const std::optional<Json> json =
            text ? parseJson(*text, file, diagnostics) : std::nullopt) {
        ObjectReader reader(*json, "a table of DIS types", file, diagnostics);
        if (hasHeader(reader, *json, typeTableFormat)) {
            readRows(reader, "entities", file, table.entities);
            readRows(reader, "munitions", file, table.munitions);
            reader.unknown();
        }
    }
}

} // namespace

std::optional<TypeTable> TypeTable::load(const Path& projectRoot, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    TypeTable table;
    if (std::error_code ignored; std::filesystem::exists(projectRoot / typeTableName, ignored)) {
        readTable(projectRoot / typeTableName, table, diagnostics);
    }
    readTable(bundledFolder() / "assets" / typeTableName, table, diagnostics);
    return diagnostics.errorCount() == errors ? std::optional(std::move(table)) : std::nullopt;
}

TypeTable::Row TypeTable::rowForEntity(const EntityType& type) const {
    const Row* found = rowFor(entities, type);
    return found != nullptr ? *found : Row{.name = "item"};
}

const TypeTable::Row* rowFor(const TypeTable::Rows& rows, const EntityType& type) {
    const TypeTable::Row* best = nullptr;
    const auto zerosIn = [](const TypeTable::Row* row) { return std::ranges::count(row->type, 0); };
    for (const TypeTable::Row& row : rows) {
        const bool fits = std::ranges::equal(
            row.type, type, [](auto wanted, auto given) { return wanted == 0 || wanted == given; });
        if (fits && (best == nullptr || zerosIn(&row) < zerosIn(best))) {
            best = &row;
        }
    }
    return best;
}

std::optional<EntityType> typeNamed(const TypeTable::Rows& rows,
                                    std::span<const std::string> names) {
    for (const std::string& name : names) {
        if (const auto found = std::ranges::find(rows, name, &TypeTable::Row::name);
            found != rows.end()) {
            return found->type;
        }
    }
    return std::nullopt;
}

bool saveEntityRows(const Path& projectRoot, const TypeTable::Rows& rows,
                    Diagnostics& diagnostics) {
    const Path path = projectRoot / typeTableName;
    std::error_code ignored;
    const Json blank = Json::Object{{"format", typeTableFormat}, {"version", 1}};
    std::optional<std::string> text = formatJson(blank);
    if (std::filesystem::exists(path, ignored)) {
        text = readTextFile(path, diagnostics);
    }
    if (!text) {
        return false;
    }
    std::optional<Json> json = parseJson(*text, displayPath(path), diagnostics);
    if (!json) {
        return false;
    }
    Json entities = (*json)["entities"];
    for (const TypeTable::Row& row : rows) {
        const auto& members = entities.members();
        const auto same = std::ranges::find_if(members, [&row](const Json::Member& member) {
            return parseEntityType(member.key) == row.type;
        });
        entities.set(same != members.end() ? same->key : toString(row.type), row.name);
    }
    json->set("entities", std::move(entities));
    return writeFile(path, withCommentsOf(*text, formatJson(*json)).text, diagnostics);
}

} // namespace sandtable::dis
