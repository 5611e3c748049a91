#include "model/project_file.h"

#include "core/json_comments.h"
#include "core/json_text.h"
#include "core/utf8.h"
#include "model/document.h"
#include "model/file_header.h"
#include "model/object_format.h"
#include "model/project.h"
#include "model/study_path.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace sandtable {
namespace {

constexpr std::string_view projectFormat = "sandtable-project";

/// A link that leads nowhere counts, and is then reported as unreadable.
bool hasProjectFile(const Path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(
        std::filesystem::symlink_status(folder / projectFileName, ignored));
}

std::string readProjectField(ObjectReader& reader, const Json& json, std::string_view key) {
    std::string text = reader.text(key);
    if (const std::string objection = objectionToProjectField(text); !objection.empty()) {
        reader.error(json[key].at, fmt::format("'{}' {}", key, objection));
    }
    return text;
}

} // namespace

std::string objectionToProjectField(std::string_view text) {
    const auto isControl = [](unsigned char byte) { return byte < ' ' || byte == 0x7F; };
    const auto holds = [text](std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    if (std::ranges::any_of(text, isControl) ||
        std::ranges::any_of(std::array{"\u0085", "\u2028", "\u2029", "\uFFFE", "\uFFFF"}, holds)) {
        return "must be one line, with no control characters";
    }
    return std::cmp_greater(countCharacters(text), maxProjectFieldLength)
               ? fmt::format("can have at most {} characters", maxProjectFieldLength)
               : "";
}

std::optional<ProjectFile> parseProjectFile(std::string_view text, const std::string& file,
                                            Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    const std::optional<Json> json = parseJson(text, file, diagnostics);
    if (!json) {
        return std::nullopt;
    }
    ObjectReader reader(*json, "the file", file, diagnostics);
    if (!hasHeader(reader, *json, projectFormat)) {
        return std::nullopt;
    }
    ProjectFile content{readProjectField(reader, *json, "name"),
                        readProjectField(reader, *json, "marking"), reader.unknown(),
                        reader.order()};
    // A warning would let everything go out unmarked.
    for (const Json::Member& member : content.unknown.members()) {
        if (Hint hint = didYouMean(member.key, std::array{std::string("marking")});
            content.marking.empty() && !hint.empty()) {
            reader.error(member.at, fmt::format("'{}' would mark nothing", member.key),
                         std::move(hint));
        }
    }
    return diagnostics.errorCount() == errors ? std::optional(std::move(content)) : std::nullopt;
}

std::string formatProjectFile(const ProjectFile& content) {
    ObjectWriter writer(content.order);
    writer.header(projectFormat);
    writer.addIfSet("name", content.name);
    writer.addIfSet("marking", content.marking);
    writer.addAll(content.unknown);
    return formatJson(writer.finish());
}

std::optional<ProjectFile> readProjectFile(const Path& root, Diagnostics& diagnostics) {
    if (!hasProjectFile(root)) {
        return ProjectFile{};
    }
    const Path file = root / projectFileName;
    const std::optional<std::string> text = readTextFile(file, diagnostics);
    return text ? parseProjectFile(*text, displayPath(file), diagnostics) : std::nullopt;
}

bool writeProjectFile(const Path& root, const ProjectFile& content, Diagnostics& diagnostics) {
    const Path file = root / projectFileName;
    Diagnostics ignored;
    const std::string before = readTextFile(file, ignored).value_or("");
    const auto [text, dropped] = withCommentsOf(before, formatProjectFile(content));
    if (!dropped.empty()) {
        diagnostics.error({displayPath(file)},
                          fmt::format("that would remove the comment {}", dropped.front()));
        return false;
    }
    return parseProjectFile(text, displayPath(file), diagnostics) &&
           writeFile(file, text, diagnostics);
}

std::optional<Path> markedRootOf(const Path& path) {
    for (Path folder = normalPath(path); folder.has_filename(); folder = folder.parent_path()) {
        if (hasProjectFile(folder)) {
            return folder;
        }
    }
    return std::nullopt;
}

bool liesInInnerProject(const Path& path, const Path& root) {
    const std::optional<Path> own = markedRootOf(path);
    return own && *own != root && liesUnder(*own, root);
}

bool isSourcePath(const Path& path) {
    const std::string name = path.filename().string();
    return isDocumentPath(path) || isStudyPath(path) || name == projectFileName ||
           name == debugFileName || name == typeTableName;
}

std::string markingOf(const Path& path, Diagnostics& diagnostics) {
    const std::optional<Path> root = path.empty() ? std::nullopt : markedRootOf(path);
    const auto content = root ? readProjectFile(*root, diagnostics) : std::nullopt;
    return content ? content->marking : "";
}

std::string markingOfAll(std::span<const Path> paths, Diagnostics& diagnostics) {
    std::vector<std::string> markings;
    for (const Path& path : paths) {
        std::string marking = markingOf(path, diagnostics);
        if (!marking.empty() && std::ranges::count(markings, marking) == 0) {
            markings.push_back(std::move(marking));
        }
    }
    return fmt::format("{}", fmt::join(markings, " / "));
}

} // namespace sandtable
