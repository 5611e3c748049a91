#include "transfer/export/manifest.h"

#include "core/hash.h"
#include "core/json_text.h"
#include "model/htn_format.h"
#include "model/project_file.h"
#include "transfer/export/file_batch.h"
#include "transfer/export/profile.h"

#include <algorithm>

namespace sandtable {
namespace {

constexpr std::string_view manifestFormat = "sandtable-manifest";
constexpr int manifestVersion = 1;
constexpr std::string_view inLibrary = "library:";

std::map<std::string, std::string> textsOf(const Json& object) {
    std::map<std::string, std::string> texts;
    for (const Json::Member& member : object.members()) {
        texts[member.key] = member.value.string();
    }
    return texts;
}

Json objectOf(const std::map<std::string, std::string>& texts) {
    Json object = Json::Object{};
    for (const auto& [key, text] : texts) {
        object.editMembers().push_back({key, text});
    }
    return object;
}

ExportRecord recordFrom(const Json& json) {
    ExportRecord record{.options = {json["form"] == "plain" ? HtnForm::Plain : HtnForm::Exact,
                                    std::clamp(json["poll"].number(), 0.0, longestPollInterval)},
                        .variant = json["variant"].string(),
                        .sources = textsOf(json["sources"]),
                        .profile = json["profile"].string(),
                        .marking = json["marking"].string()};
    for (const Json& file : json["files"].items()) {
        record.files.insert(file.string());
    }
    return record;
}

Json jsonOfRecord(const ExportRecord& record) {
    Json json = Json::Object{{"form", record.options.form == HtnForm::Plain ? "plain" : "exact"},
                             {"poll", record.options.pollInterval},
                             {"variant", record.variant},
                             {"profile", record.profile},
                             {"sources", objectOf(record.sources)},
                             {"files", Json::Array(record.files.begin(), record.files.end())}};
    if (!record.marking.empty()) {
        json.set("marking", record.marking);
    }
    return json;
}

} // namespace

Manifest Manifest::read(const Path& folder, Diagnostics& diagnostics) {
    const Path path = folder / manifestFileName;
    if (std::error_code error; folder.empty() || !std::filesystem::exists(path, error)) {
        return {};
    }
    Diagnostics problems;
    const auto text = readTextFile(path, problems);
    const auto json = text ? parseJson(*text, displayPath(path), problems) : std::nullopt;
    if (!json || (*json)["format"] != manifestFormat || (*json)["version"] != manifestVersion) {
        const bool broken = !problems.all().empty();
        diagnostics.warning(broken ? problems.all().front().where : Location{displayPath(path)},
                            "the manifest is passed over: " +
                                (broken ? problems.all().front().message
                                        : "it is not one that this release can read"),
                            "the next export writes a new one");
        return {};
    }
    Manifest manifest{.files = textsOf((*json)["files"])};
    for (const Json::Member& entry : (*json)["exports"].members()) {
        manifest.exports[entry.key] = recordFrom(entry.value);
    }
    return manifest;
}

std::string Manifest::text() const {
    Json records = Json::Object{};
    for (const auto& [name, record] : exports) {
        records.set(name, jsonOfRecord(record));
    }
    return formatJson(Json::Object{{"format", manifestFormat},
                                   {"version", manifestVersion},
                                   {"exports", records},
                                   {"files", objectOf(files)}});
}

const ExportRecord* Manifest::find(const Path& source) const {
    const auto found = exports.find(source.filename().string());
    return found == exports.end() ? nullptr : &found->second;
}

std::string sourceNameOf(const Path& file, const Project& project) {
    if (!liesUnder(file, project.root()) && liesUnder(file, project.library())) {
        return std::string(inLibrary) + file.lexically_relative(project.library()).string();
    }
    return file.lexically_relative(project.root()).string();
}

std::string hashOfSource(const Document& document) {
    Document bare = document;
    if (auto* tree = std::get_if<Tree>(&bare)) {
        tree->layout.clear();
        tree->markup = {};
        tree->savesIds = true;
        tree->order = {};
    } else if (auto* htn = std::get_if<Htn>(&bare)) {
        htn->layout.clear();
        htn->markup = {};
        htn->order = {};
    }
    return formatHash(hashOf(formatDocument(bare)));
}

std::string hashOfExported(std::string_view content) {
    std::string text(content);
    std::erase(text, '\r');
    return formatHash(hashOf(text));
}

std::string hashOfProfileIn(const Path& folder) {
    const auto bytes = folder.empty() ? std::nullopt : bytesOf(folder / profileFileName);
    return bytes ? hashOfExported(*bytes) : "";
}

std::vector<std::string> changedSourcesOf(const ExportRecord& record, Project project,
                                          const Path& folder) {
    std::vector<std::string> changed;
    for (const auto& [name, hash] : record.sources) {
        const Path file = normalPath(name.starts_with(inLibrary)
                                         ? project.library() / name.substr(inLibrary.size())
                                         : project.root() / name);
        if (Diagnostics ignored; project.find(file) == nullptr && isDocumentPath(file)) {
            project.load(file, ignored);
        }
        if (const Document* now = project.find(file);
            now == nullptr || hashOfSource(*now) != hash) {
            changed.push_back(name);
        }
    }
    if (hashOfProfileIn(folder) != record.profile) {
        changed.emplace_back(profileFileName);
    }
    if (Diagnostics ignored; markingOf(project.root(), ignored) != record.marking) {
        changed.emplace_back(projectFileName);
    }
    return changed;
}

} // namespace sandtable
