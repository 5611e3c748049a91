#include "model/document.h"

#include "core/json_text.h"
#include "model/htn_format.h"
#include "model/object_format.h"
#include "model/scene_format.h"
#include "model/states_format.h"
#include "model/suffixes.h"
#include "model/tree_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable {
namespace {

struct DocumentFormat {
    std::string_view name;
    std::string_view suffix;
    std::optional<Document> (*read)(const Json&, const std::string&, Diagnostics&);
};

template <auto Read>
std::optional<Document> readAsDocument(const Json& json, const std::string& file,
                                       Diagnostics& diagnostics) {
    return Read(json, file, diagnostics);
}

constexpr std::array documentFormats{
    DocumentFormat{treeFormat, treeSuffix, readAsDocument<readTree>},
    DocumentFormat{statesFormat, statesSuffix, readAsDocument<readStates>},
    DocumentFormat{htnFormat, htnSuffix, readAsDocument<readHtn>},
    DocumentFormat{sceneFormat, sceneSuffix, readAsDocument<readScene>},
    DocumentFormat{prefabFormat, prefabSuffix, readAsDocument<readPrefab>},
};

const DocumentFormat* formatBySuffix(std::string_view file) {
    const auto found = std::ranges::find_if(documentFormats, [&](const DocumentFormat& format) {
        return file.ends_with(format.suffix);
    });
    return found == documentFormats.end() ? nullptr : &*found;
}

const DocumentFormat* formatNamedIn(const Json& json, const std::string& file,
                                    Diagnostics& diagnostics) {
    const DocumentFormat* expected = formatBySuffix(file);
    const std::string hint =
        expected != nullptr ? fmt::format(R"(a {} file begins {{"format": "{}", "version": {})",
                                          expected->suffix, expected->name, formatVersion)
                            : "the formats are sandtable-tree, sandtable-states, sandtable-htn, "
                              "sandtable-scene and sandtable-prefab";
    const Json* name = json.find("format");
    if (name == nullptr) {
        diagnostics.error({file, json.at},
                          "this is not a Sandtable document: it has no 'format'" +
                              insteadOf("format", json),
                          hint);
        return nullptr;
    }
    for (const DataKind kind : dataKinds) {
        if (name->string() == formatOf(kind)) {
            diagnostics.error({file, name->at},
                              fmt::format("the name of a {} file must end in '{}'", name->string(),
                                          suffixOf(kind)));
            return nullptr;
        }
    }
    const auto found = std::ranges::find(documentFormats, name->string(), &DocumentFormat::name);
    if (found == documentFormats.end()) {
        diagnostics.error({file, name->at}, "unknown format " + formatJsonLine(*name), hint);
        return nullptr;
    }
    if (expected != nullptr && expected != &*found) {
        diagnostics.error(
            {file, name->at},
            fmt::format("the format '{}' does not match the file's name", found->name), hint);
        return nullptr;
    }
    return &*found;
}

bool isReadableVersion(const Json& json, const std::string& file, Diagnostics& diagnostics) {
    const Json* version = json.find("version");
    if (version == nullptr) {
        return true;
    }
    const double number = version->number();
    if (number < 1 || number != std::floor(number)) {
        diagnostics.error({file, version->at}, "'version' must be a whole number from 1, not " +
                                                   formatJsonLine(*version));
        return false;
    }
    if (number > formatVersion) {
        diagnostics.error({file, version->at},
                          fmt::format("format version {} is newer than this release, which reads "
                                      "up to version {}",
                                      formatNumber(number), formatVersion),
                          "open it with a newer Sandtable");
        return false;
    }
    return true;
}

std::string textOfContent(const TaskFile& task) {
    return task.text;
}

std::string textOfContent(const DataFile& data) {
    return data.text;
}

std::string textOfContent(const auto& content) {
    return formatJson(toJson(content));
}

} // namespace

std::optional<Document> parseDocument(std::string_view text, const std::string& file,
                                      Diagnostics& diagnostics) {
    if (isTaskPath(file)) {
        return TaskFile{std::string(text)};
    }
    if (dataKindOf(file)) {
        return DataFile{std::string(text)};
    }
    const std::optional<Json> json = parseJson(text, file, diagnostics);
    if (!json) {
        return std::nullopt;
    }
    const DocumentFormat* format = formatNamedIn(*json, file, diagnostics);
    if (format == nullptr || !isReadableVersion(*json, file, diagnostics)) {
        return std::nullopt;
    }
    return format->read(*json, file, diagnostics);
}

std::string formatDocument(const Document& document) {
    return std::visit([](const auto& content) { return textOfContent(content); }, document);
}

std::string stemOf(const Path& path) {
    if (isTextPath(path)) {
        return path.stem().stem().string();
    }
    const std::string name = path.filename().string();
    const DocumentFormat* format = formatBySuffix(name);
    return format != nullptr ? name.substr(0, name.size() - format->suffix.size())
                             : path.stem().string();
}

bool isDocumentPath(const Path& path) {
    return formatBySuffix(path.filename().string()) != nullptr || isTextPath(path);
}

bool isTextPath(const Path& path) {
    return isTaskPath(path) || dataKindOf(path);
}

bool isTreePath(const Path& path) {
    return path.native().ends_with(treeSuffix) || path.native().ends_with(statesSuffix);
}

bool isBehaviorPath(const Path& path) {
    return isTreePath(path) || path.native().ends_with(htnSuffix);
}

bool isBehavior(const Document* document) {
    return std::get_if<Tree>(document) != nullptr || std::get_if<Htn>(document) != nullptr;
}

const std::string* textIn(const Document& document) {
    if (const auto* task = std::get_if<TaskFile>(&document)) {
        return &task->text;
    }
    const auto* data = std::get_if<DataFile>(&document);
    return data != nullptr ? &data->text : nullptr;
}

} // namespace sandtable
