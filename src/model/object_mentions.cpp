#include "model/object_mentions.h"

#include "core/text_literal.h"
#include "model/object_format.h"
#include "model/property_path.h"

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

constexpr std::array linkProperties{"parent",  "commander", "second", "key",
                                    "carrier", "weapons",   "nets",   "scatter_in"};

std::string withoutLast(std::string text) {
    text.pop_back();
    return text;
}

/// Replaces the text literals that are exactly the old name, or a member's.
void renameInExpression(Json& expression, const Renaming& renaming) {
    if (!expression.isString()) {
        return;
    }
    std::string text = expression.string();
    for (std::size_t start = text.find_first_of("'\""); start != std::string::npos;) {
        const char quote = text[start];
        std::size_t end = start + 1;
        while (end < text.size() && text[end] != quote) {
            end += text[end] == '\\' ? 2 : 1;
        }
        std::size_t length = end + 1 - start;
        const std::string written = text.substr(start, length);
        // A member's name goes on after the old one, and that part stays as it is written.
        const std::string old = withoutLast(textLiteral(renaming.from, quote));
        if (written.size() > old.size() && written.starts_with(old) && written.ends_with(quote) &&
            renaming.appliedTo(renaming.from + withoutLast(written.substr(old.size())))) {
            const std::string fresh = withoutLast(textLiteral(renaming.to, quote));
            text.replace(start, old.size(), fresh);
            length = length - old.size() + fresh.size();
        }
        start = text.find_first_of("'\"", start + length);
    }
    const TextPosition at = expression.at;
    expression = text;
    expression.at = at;
}

/// A value is a name, an `{expression}`, or a list or object of values.
void renameInValue(Json& value, const Renaming& renaming) {
    if (value.isArray()) {
        for (Json& item : value.editItems()) {
            renameInValue(item, renaming);
        }
    } else if (value.isObject()) {
        for (Json::Member& member : value.editMembers()) {
            renameInValue(member.value, renaming);
        }
    } else if (const auto name = renaming.appliedTo(value.string()); name && value.isString()) {
        const TextPosition at = value.at;
        value = *name;
        value.at = at;
    } else if (value.string().starts_with('{')) {
        renameInExpression(value, renaming);
    }
}

void renameInBehaviors(Json& behaviors, const Renaming& renaming) {
    if (behaviors.isArray()) {
        for (Json& entry : behaviors.editItems()) {
            renameInBehaviors(entry, renaming);
        }
    } else if (Json* args = behaviors.find("args")) {
        renameInValue(*args, renaming);
    }
}

void renameInProperty(std::span<const std::string> steps, Json& value, const Renaming& renaming) {
    const std::string& property = steps.front();
    if (property == "behaviors" && steps.size() <= 2) {
        renameInBehaviors(value, renaming);
    } else if (property == "behaviors"
                   ? steps[2] == "args"
                   : property == "points" || std::ranges::count(linkProperties, property) > 0) {
        renameInValue(value, renaming);
    }
}

void renameInExpectations(Json& holder, const Renaming& renaming) {
    if (!holder["expect"].isArray()) {
        return;
    }
    for (Json& expectation : holder.find("expect")->editItems()) {
        for (const char* key : {"eventually", "always", "never", "after", "until"}) {
            if (Json* test = expectation.find(key)) {
                renameInExpression(*test, renaming);
            }
        }
        if (expectation["in_order"].isArray()) {
            for (Json& step : expectation.find("in_order")->editItems()) {
                Json* test = step.find("test");
                renameInExpression(test != nullptr ? *test : step, renaming);
            }
        }
    }
}

void renameInCues(Json& part, std::string_view key, const Renaming& renaming);

/// In the "set" of a variant, or of a cue's step.
void renameInChanges(Json& holder, const Renaming& renaming) {
    if (!holder["set"].isObject()) {
        return;
    }
    Json renamed = Json::Object{};
    for (Json::Member change : holder["set"].members()) {
        if (std::optional<PropertyPath> path = parsePropertyPath(change.key)) {
            if (path->object == "scene" && path->steps.front() == "director") {
                renameInCues(change.value, path->steps.back(), renaming);
            } else if (path->object == "scene" || path->steps.front() == "position" ||
                       change.value.string().starts_with('{')) {
                renameInValue(change.value, renaming);
            } else {
                renameInProperty(path->steps, change.value, renaming);
            }
            if (const auto name = renaming.appliedTo(path->object)) {
                path->object = *name;
                change.key = toString(*path);
            }
        }
        // A leftover change for a deleted object of the new name must not make a key twice.
        renamed.erase(change.key);
        renamed.editMembers().push_back(std::move(change));
    }
    holder.set("set", std::move(renamed));
}

/// `part` is a director, a cue, a step or anything between, and stands under `key`.
void renameInCues(Json& part, std::string_view key, const Renaming& renaming) {
    constexpr std::array<std::string_view, 13> values{
        "entity", "object", "spawn", "remove", "kill", "order", "stop",
        "to",     "from",   "about", "at",     "args", "data"};
    if (key == "when") {
        renameInExpression(part, renaming);
    } else if (std::ranges::count(values, key) > 0) {
        renameInValue(part, renaming);
    } else if (part.isArray()) {
        for (Json& item : part.editItems()) {
            renameInCues(item, {}, renaming);
        }
    } else if (part.isObject() && key != "set") {
        renameInChanges(part, renaming);
        for (Json::Member& member : part.editMembers()) {
            renameInCues(member.value, member.key, renaming);
        }
    }
}

/// In what both a scene and its variants have.
void renameInScript(Json& holder, const Renaming& renaming) {
    renameInExpectations(holder, renaming);
    if (Json* director = holder.find("director")) {
        renameInCues(*director, {}, renaming);
    }
}

} // namespace

std::optional<std::string> Renaming::appliedTo(std::string_view name) const {
    if (!name.starts_with(from)) {
        return std::nullopt;
    }
    const std::string_view rest = name.substr(from.size());
    const bool isMember = hasMembers && rest.size() > 1 && rest.front() == '#' &&
                          rest.find_first_not_of("0123456789", 1) == std::string_view::npos;
    const bool isPrefixed = hasPrefixed && rest.starts_with('/');
    return rest.empty() || isMember || isPrefixed ? std::optional(to + std::string(rest))
                                                  : std::nullopt;
}

Renaming renamingIn(const Scene& scene, const std::string& from, const std::string& to) {
    // Its prefab may give it a count. A name with a number is a member's, unless an object has it.
    const auto isNumbered = [&](const SceneObject& other) {
        return other.name.starts_with(from + '#');
    };
    const auto isPrefixed = [&](const SceneObject& other) {
        return other.name.starts_with(from + '/');
    };
    return {from, to, std::ranges::none_of(scene.objects, isNumbered),
            std::ranges::any_of(scene.objects, isPrefixed)};
}

std::string clashOf(const Renaming& renaming, const Scene& scene) {
    for (const SceneObject& object : scene.objects) {
        if (const auto name = renaming.appliedTo(object.name);
            name && *name != object.name && findObject(scene, *name) != nullptr) {
            return *name;
        }
    }
    return {};
}

Json renamedInProperties(const Json& properties, const Renaming& renaming) {
    Json renamed = properties;
    if (renamed.isObject()) {
        for (Json::Member& member : renamed.editMembers()) {
            renameInProperty({&member.key, 1}, member.value, renaming);
        }
    }
    return renamed;
}

Json withoutLinksTo(const Json& properties, const std::string& object) {
    Json kept = properties;
    for (const char* property : linkProperties) {
        if (kept[property] == Json(object)) {
            setMember(kept, property, std::nullopt);
        }
    }
    for (const char* list : {"points", "nets"}) {
        if (kept[list].isArray()) {
            std::erase(kept.find(list)->editItems(), Json(object));
        }
    }
    return kept;
}

Json renamedInSettings(const Json& settings, const Renaming& renaming) {
    Json renamed = settings;
    if (Json* variables = renamed.find("variables")) {
        renameInValue(*variables, renaming);
    }
    if (Json* end = renamed.find("end")) {
        renameInExpression(*end, renaming);
    }
    renameInScript(renamed, renaming);
    if (renamed["variants"].isObject()) {
        for (Json::Member& variant : renamed.find("variants")->editMembers()) {
            renameInScript(variant.value, renaming);
            renameInChanges(variant.value, renaming);
            if (Json* without = variant.value.find("without")) {
                renameInValue(*without, renaming);
            }
        }
    }
    return renamed;
}

} // namespace sandtable
