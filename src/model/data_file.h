#pragma once

#include "core/files.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sandtable {

enum class DataKind : std::uint8_t { Profile, Rules, Policy, Training };

/// A human profile, fuzzy rules, a learned policy or the plan of a training, as it was typed. What
/// the text means is its reader's business, so any text can be opened, mended and saved.
struct DataFile {
    std::string text;

    bool operator==(const DataFile&) const = default;
};

inline constexpr std::array dataKinds{DataKind::Profile, DataKind::Rules, DataKind::Policy,
                                      DataKind::Training};

/// Going by the end of its name.
std::optional<DataKind> dataKindOf(const Path& path);

/// ".human.json"
std::string_view suffixOf(DataKind kind);
/// "sandtable-human"
std::string_view formatOf(DataKind kind);

} // namespace sandtable
