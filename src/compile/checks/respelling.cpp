#include "compile/checks/respelling.h"

#include "compile/refactor/words.h"
#include "core/json_text.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <ranges>

namespace sandtable {
namespace {

bool continuesName(std::string_view text, std::size_t index) {
    if (index >= text.size()) {
        return false;
    }
    const auto byte = static_cast<unsigned char>(text[index]);
    return byte >= 0x80 || byte == '_' || std::isalnum(byte) != 0;
}

/// Where the word stands by itself in a text.
std::vector<std::size_t> placesOfWord(std::string_view text, std::string_view word) {
    std::vector<std::size_t> places;
    for (std::size_t at = word.empty() ? std::string_view::npos : text.find(word);
         at != std::string_view::npos; at = text.find(word, at + word.size())) {
        if ((at == 0 || !continuesName(text, at - 1)) && !continuesName(text, at + word.size())) {
            places.push_back(at);
        }
    }
    return places;
}

bool isInsideBraces(std::string_view text, std::size_t index) {
    const std::size_t brace = text.find_last_of("{}", index);
    return brace != std::string_view::npos && text[brace] == '{';
}

std::vector<std::string> documentNamesIn(std::initializer_list<Path> folders) {
    std::vector<std::string> names;
    for (const Path& folder : folders) {
        std::error_code error;
        for (std::filesystem::directory_iterator entry(folder, error), end;
             !error && entry != end && names.size() < maxProjectDocuments; entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            if (isBehaviorPath(name)) {
                names.push_back(name);
            }
        }
    }
    std::ranges::sort(names);
    return names;
}

std::optional<Word::Kind> kindOfWord(const Missing& missing) {
    switch (missing.kind) {
    case Missing::Kind::Variable: return Word::Kind::Variable;
    case Missing::Kind::Object: return Word::Kind::Text;
    default: return std::nullopt;
    }
}

/// Gathers the keys and texts that hold a name, and corrects those that a problem is about.
class Respeller {
public:
    Respeller(const Misspelling& misspelling, const Missing& missing)
        : misspelling_(misspelling), kind_(kindOfWord(missing)) {}

    void consider(std::string& name, TextPosition at) {
        if (name == misspelling_.typed) {
            sites_.push_back({at, &name, nullptr, misspelling_.meant});
        }
    }

    void consider(Json& value) {
        if (value.isString()) {
            if (std::string text = corrected(value.string()); text != value.string()) {
                sites_.push_back({value.at, nullptr, &value, std::move(text)});
            }
        } else if (value.isArray()) {
            std::ranges::for_each(value.editItems(), [this](Json& item) { consider(item); });
        } else if (value.isObject()) {
            const bool hasMeant = value.find(misspelling_.meant) != nullptr;
            for (Json::Member& member : value.editMembers()) {
                if (!hasMeant) {
                    consider(member.key, member.at);
                }
                if (member.key != "comment" && member.key != "description") {
                    consider(member.value);
                }
            }
        }
    }

    /// Corrects the one place in the file that `at` points to. What has been typed since has no
    /// position, and so all of that is corrected instead. False if there is nothing.
    bool apply(TextPosition at) {
        const bool someAreTyped =
            std::ranges::any_of(sites_, [](const Site& site) { return site.at.line == 0; });
        const Site* meant = lastOnLineUpTo(at);
        meant = meant != nullptr || someAreTyped ? meant : firstAfter(at);
        for (const Site& site : sites_) {
            if (meant != nullptr ? &site != meant : site.at.line > 0) {
                continue;
            }
            if (site.name != nullptr) {
                *site.name = site.corrected;
            } else {
                *site.value = site.corrected;
                site.value->at = site.at;
            }
        }
        return meant != nullptr || someAreTyped;
    }

private:
    /// A name or a value.
    struct Site {
        TextPosition at;
        std::string* name;
        Json* value;
        std::string corrected;
    };

    /// A problem may point into a text.
    [[nodiscard]] const Site* lastOnLineUpTo(TextPosition at) const {
        const Site* last = nullptr;
        for (const Site& site : sites_) {
            if (at.line > 0 && site.at.line == at.line && site.at.column <= at.column &&
                (last == nullptr || site.at.column > last->at.column)) {
                last = &site;
            }
        }
        return last;
    }

    /// Or it points to the start of the node or object that holds the name.
    [[nodiscard]] const Site* firstAfter(TextPosition at) const {
        const auto orderOf = [](TextPosition place) { return std::pair(place.line, place.column); };
        const Site* first = nullptr;
        for (const Site& site : sites_) {
            if (orderOf(site.at) > orderOf(at) &&
                (first == nullptr || orderOf(site.at) < orderOf(first->at))) {
                first = &site;
            }
        }
        return first != nullptr || sites_.size() != 1 ? first : sites_.data();
    }

    /// In a text with expressions in it, the words around them stay.
    [[nodiscard]] std::string corrected(const std::string& text) const {
        const bool hasBraces = text.find('{') != std::string::npos;
        if (kind_ && text != misspelling_.typed) {
            return respelled(text, !hasBraces, [this](const Word& word) {
                const bool isIt = word.kind == kind_ && word.spelling == misspelling_.typed;
                return isIt ? std::optional(misspelling_.meant) : std::nullopt;
            });
        }
        const std::vector<std::size_t> places = placesOfWord(text, misspelling_.typed);
        std::string result = text;
        for (const std::size_t place : std::views::reverse(places)) {
            if (!hasBraces || isInsideBraces(text, place)) {
                result.replace(place, misspelling_.typed.size(), misspelling_.meant);
            }
        }
        return result;
    }

    const Misspelling& misspelling_;
    std::optional<Word::Kind> kind_; ///< What it is in an expression, where that is known.
    std::vector<Site> sites_;
};

std::optional<Change> respellInTree(const Tree& tree, const Location& where, Respeller& respeller) {
    if (const Node* found = findNode(tree, where.subject)) {
        Node node = *found;
        node.children.clear();
        respeller.consider(node.type, node.at);
        respeller.consider(node.args);
        respeller.consider(node.out);
        return respeller.apply(where.position) ? std::optional<Change>(ReplaceNode{node})
                                               : std::nullopt;
    }
    for (Variable variable : tree.variables) {
        respeller.consider(variable.type, variable.at);
        respeller.consider(variable.initial);
        if (respeller.apply(where.position)) {
            return ChangeVariable{variable.name, variable};
        }
    }
    return std::nullopt;
}

std::optional<Change> respellInScene(const Scene& scene, const Location& where,
                                     Respeller& respeller) {
    Json settings = scene.settings;
    const SceneObject* found = findObject(scene, where.subject);
    SceneObject object = found != nullptr ? *found : SceneObject();
    respeller.consider(object.prefab, object.prefabAt);
    respeller.consider(object.properties);
    if (respeller.apply(where.position)) {
        return ReplaceObject{object.name, object};
    }
    respeller.consider(settings);
    return respeller.apply(where.position) ? std::optional<Change>(ReplaceSettings{settings})
                                           : std::nullopt;
}

} // namespace

std::string nearestBehaviorFile(const std::string& reference, const Project& project,
                                const Path& holder) {
    const std::vector<std::string> names =
        documentNamesIn({holder.parent_path(), project.root(), project.root() / "trees",
                         project.library() / "trees"});
    // By their stems, since the long ending that they share would make any two seem close.
    const auto stem = [](const std::string& name) { return name.substr(0, name.find('.')); };
    std::vector<std::string> stems;
    std::ranges::transform(names, std::back_inserter(stems), stem);
    const auto found = std::ranges::find(stems, nearestName(stem(reference), stems));
    const std::string near = found == stems.end() ? "" : *(names.begin() + (found - stems.begin()));
    return near == reference || dataKindOf(reference) ? std::string() : near;
}

std::optional<Edit> respell(const Document& document, const Diagnostic& problem,
                            const Misspelling& misspelling) {
    Respeller respeller(misspelling, problem.missing);
    std::optional<Change> change;
    if (const auto* tree = std::get_if<Tree>(&document)) {
        change = respellInTree(*tree, problem.where, respeller);
    } else if (const auto* scene = std::get_if<Scene>(&document)) {
        change = respellInScene(*scene, problem.where, respeller);
    }
    if (!change) {
        return std::nullopt;
    }
    return Edit("Use '" + misspelling.meant + "'", {*change});
}

bool hasWord(std::string_view text, std::string_view word) {
    return !placesOfWord(text, word).empty();
}

bool mentionsWord(const Node& node, std::string_view word) {
    return hasWord(formatJsonLine(node.args) + formatJsonLine(node.out), word);
}

} // namespace sandtable
