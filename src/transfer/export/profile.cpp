#include "transfer/export/profile.h"

#include "compile/data/data_reader.h"
#include "core/json_text.h"
#include "model/object_format.h"
#include "world/signal.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

std::optional<Json> readProfileJson(const Path& path, Diagnostics& diagnostics) {
    const auto text = readTextFile(path, diagnostics);
    return text ? parseJson(*text, displayPath(path), diagnostics) : std::nullopt;
}

/// The part of XML's rule for names that every parser agrees on.
bool isXmlName(std::string_view name) {
    const auto starts = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    };
    const auto continues = [&](char c) {
        return starts(c) || (c >= '0' && c <= '9') || c == '-' || c == '.';
    };
    return !name.empty() && starts(name[0]) && std::ranges::all_of(name, continues) &&
           name != "xmlns";
}

void renameSection(Json& names, const Json& changes, bool events, ObjectReader& reader) {
    for (const auto& [key, name, at] : changes.members()) {
        if (names.find(key) == nullptr && !(events && parseSignal(key))) {
            reader.error(at, fmt::format("there is no '{}' to rename", key),
                         hintToChoose(key, keysIn(names)));
        } else if (name.string().empty()) {
            reader.error(name.at,
                         fmt::format("the name for '{}' must be text, and not empty", key));
        } else if (!events && !isXmlName(name.string())) {
            reader.error(name.at, fmt::format("'{}' cannot be a name in XML", name.string()),
                         "start with a letter, and use only A to Z, digits, '_', '-' and '.'");
        } else {
            names.set(key, name);
        }
    }
}

/// Those of the changed names that another key of their section has too.
std::vector<Json> sharedNamesIn(const Json& names, const Json& changes) {
    std::vector<Json> shared;
    for (const Json::Member& change : changes.members()) {
        if (std::ranges::count(names.members(), change.value, &Json::Member::value) > 1) {
            shared.push_back(change.value);
        }
    }
    return shared;
}

void applyProfile(Json& names, const Json& changes, const Path& path, Diagnostics& diagnostics) {
    ObjectReader reader(changes, "a target profile", displayPath(path), diagnostics);
    if (const Json& format = reader.any("format"); !format.isNull() && format != names["format"]) {
        reader.error(format.at, R"(a target profile's "format" is "sandtable-profile")");
    }
    if (const Json& version = reader.any("version");
        !version.isNull() && version != names["version"]) {
        reader.error(version.at, fmt::format("this release reads version {} of the profile, not {}",
                                             formatVersion, formatJsonLine(version)));
    }
    const std::string name = reader.text("name");
    names.set("name", name.empty() ? std::string(profileFileName) : name);
    for (const std::string_view section : {"elements", "attributes", "events"}) {
        Json renamed = names[section];
        renameSection(renamed, reader.object(section), section == "events", reader);
        names.set(section, std::move(renamed));
    }
    for (const Json& shared : sharedNamesIn(names["attributes"], changes["attributes"])) {
        reader.error(shared.at, fmt::format("two attributes are named '{}'", shared.string()));
    }
    // Unlike that, this is sound XML, and may be what a site needs.
    for (const Json& shared : sharedNamesIn(names["elements"], changes["elements"])) {
        diagnostics.warning(
            {displayPath(path), shared.at},
            fmt::format("two elements are named '{}'", shared.string()),
            "the goal tracker cannot tell them apart, so it will not run this export");
    }
    reader.unknown();
}

} // namespace

std::optional<TargetProfile> TargetProfile::load(const Path& folder, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    auto names =
        readProfileJson(bundledFolder() / "assets/profiles/combatxxi.profile.json", diagnostics);
    const Path own = folder / profileFileName;
    std::error_code ignored;
    if (names && !folder.empty() && std::filesystem::exists(own, ignored)) {
        if (const auto changes = readProfileJson(own, diagnostics)) {
            applyProfile(*names, *changes, own, diagnostics);
        }
    }
    if (!names || diagnostics.errorCount() > errors) {
        return std::nullopt;
    }
    TargetProfile profile;
    profile.names_ = std::move(*names);
    return profile;
}

std::string TargetProfile::find(std::string_view section, std::string_view key) const {
    const std::string& name = names_[section][key].string();
    return name.empty() ? std::string(key) : name;
}

} // namespace sandtable
