#include "expr/type.h"

#include <array>

namespace sandtable {
namespace {

struct KindWords {
    std::string_view spelling;
    std::string_view one;
    std::string_view many;
};

/// In the order of TypeKind.
constexpr std::array<KindWords, 12> kindWords{{
    {"any", "any value", "values"},
    {"none", "None", "Nones"},
    {"bool", "True or False", "bools"},
    {"number", "a number", "numbers"},
    {"text", "text", "texts"},
    {"position", "a position", "positions"},
    {"entity", "an entity", "entities"},
    {"unit", "a unit", "units"},
    {"route", "a route", "routes"},
    {"area", "an area", "areas"},
    {"place", "a place", "places"},
    {"group", "a group of entities or units", "groups"},
}};

const KindWords& wordsFor(TypeKind kind) {
    return kindWords.at(static_cast<std::size_t>(kind));
}

} // namespace

std::string toString(Type type) {
    const std::string spelling(wordsFor(type.kind).spelling);
    return type.list ? "list[" + spelling + "]" : spelling;
}

std::optional<Type> parseType(std::string_view text) {
    constexpr std::string_view opening = "list[";
    const bool list = text.starts_with(opening) && text.ends_with(']');
    if (list) {
        text = text.substr(opening.size(), text.size() - opening.size() - 1);
    }
    for (std::size_t index = 0; index < kindWords.size(); ++index) {
        const auto kind = static_cast<TypeKind>(index);
        if (kindWords.at(index).spelling == text && kind != TypeKind::None) {
            return Type{kind, list};
        }
    }
    return std::nullopt;
}

std::string describe(Type type) {
    if (!type.list) {
        return std::string(wordsFor(type.kind).one);
    }
    return type.kind == TypeKind::Any ? "a list"
                                      : "a list of " + std::string(wordsFor(type.kind).many);
}

bool isObjectKind(TypeKind kind) {
    return kind == TypeKind::Entity || kind == TypeKind::Unit || kind == TypeKind::Route ||
           kind == TypeKind::Area;
}

} // namespace sandtable
