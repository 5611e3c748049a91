#include "compile/refactor/typed_mentions.h"

#include "compile/checks/respelling.h"
#include "core/json_text.h"
#include "model/project_file.h"
#include "model/study_path.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

/// In a path, an expression or a value, and not in its own settings or as a key of the format.
bool planHasWord(const Json& part, std::string_view word, bool keysAreNames = false) {
    static constexpr std::array<std::string_view, 9> ofThePlan{
        "format", "name", "description", "comment", "scene", "variant", "method", "policy", "csv"};
    const auto hasIt = [&](const Json::Member& member) {
        if (keysAreNames) {
            return hasWord(member.key, word) || planHasWord(member.value, word, true);
        }
        return std::ranges::count(ofThePlan, member.key) == 0 &&
               planHasWord(member.value, word, member.key == "set" || member.key == "args");
    };
    return hasWord(part.string(), word) || std::ranges::any_of(part.members(), hasIt) ||
           std::ranges::any_of(part.items(), [&](const Json& item) {
               return planHasWord(item, word, keysAreNames);
           });
}

/// By itself, or as the start of a member's name such as "Civilian#2" or "Team/Leader".
bool quotesName(std::string_view text, std::string_view name) {
    return std::ranges::any_of(
        std::array{"''", "'#", "'/", "\"\"", "\"#", "\"/"}, [&](const char* around) {
            return text.find(fmt::format("{}{}{}", around[0], name, around[1])) !=
                   std::string_view::npos;
        });
}

bool typedFileHas(const Path& file, std::string_view text, ProjectSymbol::Kind kind,
                  const std::string& name) {
    using enum ProjectSymbol::Kind;
    const std::string word = kind == SceneVariable ? "scene." + name : name;
    const std::optional<DataKind> data = dataKindOf(file);
    if (isTaskPath(file)) {
        return kind != Variable &&
               (quotesName(text, name) || (kind == SceneVariable && hasWord(text, word)));
    }
    if (data == DataKind::Rules) {
        return kind == Variable && quotesName(text, name);
    }
    if ((data && (data != DataKind::Training || kind == Variable)) ||
        (file.filename() == typeTableName && kind != Prefab)) {
        return false;
    }
    if (data &&
        (kind == Behavior || kind == Prefab)) { // A training names those only in expressions.
        return text.find(fmt::format("'{}'", name)) != std::string_view::npos ||
               text.find(fmt::format(R"(\"{}\")", name)) != std::string_view::npos;
    }
    Diagnostics ignored;
    const std::optional<Json> json = parseJson(text, {}, ignored);
    return json ? planHasWord(*json, word) : hasWord(text, word);
}

} // namespace

bool typedFileMentions(const Path& file, std::string_view text, const ProjectSymbol& symbol,
                       const std::string& title) {
    return typedFileHas(file, text, symbol.kind, symbol.name) ||
           (symbol.kind == ProjectSymbol::Kind::Behavior && !title.empty() &&
            typedFileHas(file, text, symbol.kind, title));
}

} // namespace sandtable
