#include "model/object_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sandtable {
namespace {

bool isBlank(const Json& value) {
    return !value.isNumber() && !value.boolean() && value.string().empty() &&
           value.items().empty() && value.members().empty();
}

bool lists(const std::vector<std::string>& keys, std::string_view key) {
    return std::ranges::find(keys, key) != keys.end();
}

} // namespace

std::string insteadOf(std::string_view key, const Json& object) {
    const std::vector<std::string> wanted{std::string(key)};
    for (const Json::Member& member : object.members()) {
        if (member.key != key && !nearestName(member.key, wanted).empty()) {
            return fmt::format(", which is spelled '{}' here", member.key);
        }
    }
    return {};
}

ObjectReader::ObjectReader(const Json& json, std::string_view what, std::string file,
                           Diagnostics& diagnostics)
    : json_(json), what_(what), file_(std::move(file)), diagnostics_(diagnostics) {
    if (!json.isObject()) {
        error(json.at, fmt::format("{} must be an object, not {}", what, json.kindName()));
    }
}

const Json& ObjectReader::any(std::string_view key) {
    asked_.emplace_back(key);
    return json_[key];
}

const Json& ObjectReader::take(std::string_view key, bool (Json::*isKind)() const,
                               std::string_view kind) {
    static const Json absent;
    const Json& value = any(key);
    if (value.isNull() || (value.*isKind)()) {
        return value;
    }
    error(value.at, fmt::format("'{}' must be {}, not {}", key, kind, value.kindName()));
    return absent;
}

const Json& ObjectReader::object(std::string_view key) {
    return take(key, &Json::isObject, "an object");
}

const Json::Array& ObjectReader::list(std::string_view key) {
    return take(key, &Json::isArray, "a list").items();
}

std::string ObjectReader::text(std::string_view key) {
    return take(key, &Json::isString, "text").string();
}

bool ObjectReader::flag(std::string_view key) {
    return take(key, &Json::isBool, "true or false").boolean();
}

std::string ObjectReader::requiredText(std::string_view key) {
    const Json& value = json_[key];
    if (json_.isObject() && (value.isNull() || (value.isString() && value.string().empty()))) {
        error(json_.at, fmt::format("{} needs a '{}'{}", what_, key, insteadOf(key, json_)));
    }
    return text(key);
}

void ObjectReader::header() {
    any("format");
    any("version");
}

Json ObjectReader::rest() const {
    Json others;
    for (const Json::Member& member : json_.members()) {
        if (!lists(asked_, member.key)) {
            others.editMembers().push_back(member);
        }
    }
    return others;
}

Json ObjectReader::unknownAndUnwelcome() {
    Json others = unknown();
    for (const auto& [key, value, at] : others.members()) {
        const bool isNote = key.starts_with("x-") || key.starts_with('$') || key == "comment";
        if (!isNote && nearestName(key, asked_).empty()) {
            diagnostics_.warning({file_, at, subject_},
                                 fmt::format("{} has no key '{}'; it is ignored", what_, key),
                                 fmt::format("its keys are {}; begin one of your own with 'x-'",
                                             fmt::join(asked_, ", ")));
        }
    }
    return others;
}

Json ObjectReader::unknown() {
    Json others = rest();
    for (const Json::Member& member : others.members()) {
        if (Hint hint = didYouMean(member.key, asked_); !hint.empty()) {
            diagnostics_.warning(
                {file_, member.at, subject_},
                fmt::format("{} has no key '{}'; it is ignored", what_, member.key),
                std::move(hint));
        }
    }
    return others;
}

KeyOrder ObjectReader::order() const {
    KeyOrder order;
    for (const Json::Member& member : json_.members()) {
        order.keys.push_back(member.key);
        if (isBlank(member.value)) {
            order.blank.push_back(member.key);
        }
    }
    return order;
}

void ObjectReader::error(TextPosition at, std::string message, Hint hint) {
    diagnostics_.error({file_, at, subject_}, std::move(message), std::move(hint));
}

void ObjectWriter::header(std::string_view format) {
    add("format", format);
    add("version", formatVersion);
}

void ObjectWriter::add(std::string_view key, Json value) {
    members_.push_back({std::string(key), std::move(value), {}});
}

void ObjectWriter::addIfSet(std::string_view key, Json value) {
    if (!isBlank(value) || lists(order_.blank, key)) {
        add(key, std::move(value));
    }
}

void ObjectWriter::addAll(const Json& members) {
    members_.insert(members_.end(), members.members().begin(), members.members().end());
}

bool ObjectWriter::fileHad(std::string_view key) const {
    return lists(order_.keys, key);
}

Json ObjectWriter::finish() {
    std::map<std::string_view, std::size_t> rankInFile;
    for (const std::string& key : order_.keys) {
        rankInFile.emplace(key, rankInFile.size() + 1);
    }
    std::multimap<std::size_t, Json::Member*> ranked;
    std::size_t rank = 0;
    for (Json::Member& member : members_) {
        if (const auto found = rankInFile.find(member.key); found != rankInFile.end()) {
            rank = found->second;
        }
        ranked.emplace(rank, &member);
    }
    Json::Object sorted;
    sorted.reserve(ranked.size());
    for (const auto& entry : ranked) {
        sorted.push_back(std::move(*entry.second));
    }
    members_.clear();
    return sorted;
}

void setMember(Json& object, std::string_view key, const std::optional<Json>& value) {
    if (value) {
        object.set(key, *value);
    } else if (object.find(key) != nullptr && object.erase(key) && object.members().empty()) {
        object = Json();
    }
}

} // namespace sandtable
