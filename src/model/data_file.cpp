#include "model/data_file.h"

#include <array>

namespace sandtable {

std::optional<DataKind> dataKindOf(const Path& path) {
    for (const DataKind kind : dataKinds) {
        if (path.native().ends_with(suffixOf(kind))) {
            return kind;
        }
    }
    return std::nullopt;
}

std::string_view suffixOf(DataKind kind) {
    constexpr std::array suffixes{".human.json", ".rules.json", ".policy.json", ".training.json"};
    return suffixes.at(static_cast<std::size_t>(kind));
}

std::string_view formatOf(DataKind kind) {
    constexpr std::array formats{"sandtable-human", "sandtable-rules", "sandtable-policy",
                                 "sandtable-training"};
    return formats.at(static_cast<std::size_t>(kind));
}

} // namespace sandtable
