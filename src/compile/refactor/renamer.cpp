#include "compile/refactor/renamer.h"

#include "compile/refactor/node_walk.h"
#include "compile/refactor/ports.h"
#include "compile/refactor/scene_walk.h"
#include "model/edit.h"
#include "world/scenario.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sandtable {
namespace {

/// The functions whose second argument may be a behavior's name.
constexpr std::array<std::string_view, 5> askingOfBehaviors{"running", "completed", "started",
                                                            "succeeded", "failed"};

std::string titleIn(const Document& document) {
    if (const auto* tree = std::get_if<Tree>(&document)) {
        return tree->name;
    }
    const auto* htn = std::get_if<Htn>(&document);
    return htn != nullptr ? htn->name : std::get<Prefab>(document).name;
}

void retitle(Document& document, const std::string& title) {
    applyEdit(Edit(SetDocumentName{title}), document);
}

/// Whether an expectation that quotes this name could mean anything but the behavior in `file`.
bool namesSomethingElse(const Project& project, const Catalog& catalog, const Path& file,
                        const std::string& name) {
    const auto isSoNamed = [&name](const auto* node) { return node->name == name; };
    return catalog.find(name) != nullptr ||
           std::ranges::any_of(project.documents(), [&](const auto& entry) {
               const Document* document = entry.second.get();
               if (const auto* scene = std::get_if<Scene>(document)) {
                   return findObject(*scene, name) != nullptr;
               }
               const auto* tree = std::get_if<Tree>(document);
               const auto* htn = std::get_if<Htn>(document);
               return (tree != nullptr && (std::ranges::any_of(nodesOf(*tree), isSoNamed) ||
                                           (entry.first != file && tree->name == name))) ||
                      (htn != nullptr && entry.first != file && htn->name == name);
           });
}

bool hasCounted(const Scene* scene, const std::string& name) {
    const SceneObject* object = scene != nullptr ? findObject(*scene, name) : nullptr;
    return object != nullptr && !object->properties["count"].isNull();
}

/// A prefab's name is a kind of its objects, and a counted object's of its members.
bool namesKind(const Project& project, const ProjectSymbol& symbol) {
    return symbol.kind == ProjectSymbol::Kind::Prefab ||
           (symbol.kind == ProjectSymbol::Kind::Object &&
            hasCounted(project.find<Scene>(symbol.file), symbol.name));
}

/// Whether other objects than the symbol's may be of that kind. An object's namesakes in other
/// scenes are not others, since they are renamed with it if they share a tree.
bool isKindOfOthers(const Project& project, const ProjectSymbol& symbol, const std::string& kind) {
    const auto givesKind = [&](const auto& entry) {
        const auto* scene = std::get_if<Scene>(entry.second.get());
        const auto* prefab = std::get_if<Prefab>(entry.second.get());
        if (scene == nullptr && prefab == nullptr) {
            return false;
        }
        bool gives = scene != nullptr
                         ? symbol.kind == ProjectSymbol::Kind::Prefab && hasCounted(scene, kind)
                         : entry.first != symbol.file && stemOf(entry.first) == kind;
        Document walked = *entry.second;
        forEachSceneText(walked, [&](const Json& text, std::string_view key) {
            gives = gives || (key == "tags" && text.string() == kind);
        });
        return gives;
    };
    return std::ranges::count(objectKindNames(), kind) > 0 ||
           std::ranges::any_of(project.documents(), givesKind);
}

void forEachSoughtKind(Document& document, const Catalog& catalog,
                       const std::function<void(Json&)>& visit) {
    forEachNode(document, [&](Node& node) {
        forEachArgument(node, catalog, [&](Json& value, const Parameter& parameter) {
            if (parameter.names == Referent::Kind) {
                visit(value);
            }
        });
    });
}

/// Text is taken for an object's name wherever an object or a place may stand.
bool mayNameObject(Type type) {
    return type.kind != TypeKind::Text && type.kind != TypeKind::Number &&
           type.kind != TypeKind::Bool;
}

Type declaredType(const Document* holder, std::string_view variable) {
    const Variable* found = holder != nullptr ? findDeclaration(*holder, variable) : nullptr;
    return found != nullptr ? parseType(found->type).value_or(Type{}) : Type{};
}

} // namespace

bool isBuiltInProperty(const Catalog& catalog, std::string_view name) {
    return name == "x" || name == "y" ||
           std::ranges::any_of(catalog.signatures(), [name](const Signature& builtin) {
               return builtin.form == Signature::Form::Property && builtin.name == name;
           });
}

std::string titleFromStem(std::string_view stem, std::string_view between) {
    std::string title;
    bool startsWord = true;
    for (const char letter : stem) {
        if (letter == '_' || letter == ' ') {
            startsWord = true;
        } else if (std::exchange(startsWord, false)) {
            title += title.empty() ? "" : between;
            title +=
                letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        } else {
            title += letter;
        }
    }
    return title;
}

Renamer::Renamer(const Project& project, const Catalog& catalog, ProjectSymbol symbol,
                 std::string name)
    : project_(project),
      catalog_(catalog),
      symbol_(std::move(symbol)),
      name_(std::move(name)),
      own_{symbol_.name, name_},
      kindFollows_(namesKind(project, symbol_) && !isKindOfOthers(project, symbol_, symbol_.name)) {
    if (const auto* scene = project.find<Scene>(symbol_.file);
        scene != nullptr && symbol_.kind == ProjectSymbol::Kind::Object) {
        own_ = renamingIn(*scene, symbol_.name, name_);
    }

    if (!symbol_.isFile()) {
        return;
    }
    const std::string title = titleIn(*project.find(symbol_.file));
    if (title.empty() || title == symbol_.name) {
        title_ = {symbol_.name, name_};
    } else if (title == titleFromStem(symbol_.name)) {
        title_ = {title, titleFromStem(name_)};
    } else if (title == titleFromStem(symbol_.name, " ")) {
        title_ = {title, titleFromStem(name_, " ")};
    }
    if (symbol_.kind == ProjectSymbol::Kind::Behavior && !title_.from.empty() &&
        (namesSomethingElse(project, catalog, symbol_.file, title_.from) ||
         namesSomethingElse(project, catalog, symbol_.file, title_.to))) {
        title_ = {};
    }
}

Document Renamer::renamed(const Path& file) const {
    Document document = *project_.find(file);
    const Respelling respelling = respellingIn(file);
    forEachNode(document, [&](Node& node) {
        respellExpressions(node, catalog_, respelling);
        respellTargets(node, catalog_, respelling);
    });
    for (Variable* variable : declarationsIn(document)) {
        respell(variable->initial, false, respelling);
    }
    if (symbol_.kind != ProjectSymbol::Kind::Object) {
        respellSceneExpressions(document, respelling);
    }
    if (kindFollows_) {
        forEachSoughtKind(document, catalog_, [this](Json& kind) { renameLiteral(kind, Type{}); });
    }
    switch (symbol_.kind) {
    case ProjectSymbol::Kind::Variable:
    case ProjectSymbol::Kind::SharedVariable: renameVariable(document, file); break;
    case ProjectSymbol::Kind::SceneVariable: renameSceneVariable(document); break;
    case ProjectSymbol::Kind::Object: renameObject(document, file); break;
    case ProjectSymbol::Kind::Behavior: renameBehavior(document, file); break;
    case ProjectSymbol::Kind::Prefab: renamePrefab(document, file); break;
    }
    return document;
}

std::vector<Path> Renamer::filesWithChangedSearches() const {
    if (!namesKind(project_, symbol_) ||
        (kindFollows_ && !isKindOfOthers(project_, symbol_, name_))) {
        return {};
    }
    std::vector<Path> files;
    for (const Path& file : ownFilesFirst(project_)) {
        Document walked = *project_.find(file);
        bool seeksIt = false;
        forEachSoughtKind(walked, catalog_, [&](const Json& kind) {
            seeksIt = seeksIt || kind.string() == symbol_.name || kind.string() == name_;
        });
        if (seeksIt && !isLibraryFile(project_, file)) {
            files.push_back(file);
        }
    }
    return files;
}

std::string Renamer::renamedExpression(std::string_view text, const Path& file) const {
    return respelled(text, true, respellingIn(file));
}

Respelling Renamer::respellingIn(const Path& file) const {
    const bool isTitle = symbol_.kind == ProjectSymbol::Kind::Behavior;
    return [this, file, isTitle](const Word& word) -> std::optional<std::string> {
        auto spelling = (isTitle ? title_ : own_).appliedTo(word.spelling);
        return spelling && !word.spelling.empty() && meansSymbol(word, file) ? spelling
                                                                             : std::nullopt;
    };
}

bool Renamer::meansSymbol(const Word& word, const Path& file) const {
    const Document* holder = file.empty() ? nullptr : project_.find(file);
    switch (symbol_.kind) {
    case ProjectSymbol::Kind::Variable:
        return word.kind == Word::Kind::Variable && file == symbol_.file;
    case ProjectSymbol::Kind::SharedVariable: return meansShared(word, holder);
    case ProjectSymbol::Kind::SceneVariable: return word.owner == "scene";
    case ProjectSymbol::Kind::Object: return meansObject(word, holder);
    case ProjectSymbol::Kind::Behavior:
        return word.previous == "behavior" ||
               (word.argument == 1 && std::ranges::count(askingOfBehaviors, word.function) > 0);
    case ProjectSymbol::Kind::Prefab: break;
    }
    return word.previous == "weapon";
}

bool Renamer::meansShared(const Word& word, const Document* holder) const {
    if (word.kind == Word::Kind::Text) {
        return (word.function == "unit_variable" && word.argument == 1) ||
               word.previous == "variable";
    }
    const Variable* declared = holder != nullptr ? findDeclaration(*holder, symbol_.name) : nullptr;
    if (word.kind != Word::Kind::Member || word.owner == "scene" || word.owner == "event" ||
        (holder != nullptr && (declared == nullptr || declared->shared.empty()))) {
        return false;
    }
    return word.owner == "unit" || word.owner == "parent" ||
           declaredType(holder, word.owner) == Type{TypeKind::Unit} ||
           !isBuiltInProperty(catalog_, word.spelling);
}

bool Renamer::meansObject(const Word& word, const Document* holder) const {
    const auto takesPlainText = [&word](const Signature& builtin) {
        if (builtin.name != word.function || word.argument >= builtin.parameters.size()) {
            return false;
        }
        const Signature::Parameter& parameter = builtin.parameters[word.argument];
        return !mayNameObject(parameter.type) && parameter.name != "weapon";
    };
    return word.kind == Word::Kind::Text &&
           mayNameObject(declaredType(holder, word.comparedWith)) &&
           std::ranges::none_of(catalog_.signatures(), takesPlainText);
}

bool Renamer::ownsDeclaration(const Path& file) const {
    const Variable* declared = findDeclaration(*project_.find(file), symbol_.name);
    return symbol_.kind == ProjectSymbol::Kind::Variable
               ? file == symbol_.file
               : declared != nullptr && !declared->shared.empty();
}

void Renamer::renameVariable(Document& document, const Path& file) const {
    for (Variable* variable : declarationsIn(document)) {
        if (variable->name == symbol_.name && ownsDeclaration(file)) {
            variable->name = name_;
        }
    }
    forEachPorts(project_, catalog_, file, document, [this](const Path& callee, Json& ports, bool) {
        if (callee == symbol_.file) {
            renameKey(ports);
        }
    });
}

void Renamer::renameSceneVariable(Document& document) const {
    auto* scene = std::get_if<Scene>(&document);
    if (Json* variables = scene != nullptr ? scene->settings.find("variables") : nullptr) {
        renameKey(*variables);
    }
    if (scene != nullptr && findObject(*scene, "scene") == nullptr) {
        forEachChangePath(document, [this](PropertyPath& path) {
            if (path.object == "scene" && path.steps.front() == symbol_.name) {
                path.steps.front() = name_;
            }
        });
    }
}

void Renamer::renameObject(Document& document, const Path& file) const {
    if (std::holds_alternative<Scene>(document)) {
        applyEdit(Edit(RenameObject{symbol_.name, name_}), document);
    } else if (auto* prefab = std::get_if<Prefab>(&document)) {
        prefab->properties = renamedInProperties(prefab->properties, own_);
    }
    for (Variable* variable : declarationsIn(document)) {
        renameLiteral(variable->initial, parseType(variable->type).value_or(Type{}));
    }
    forEachNode(document, [&](Node& node) { renameObjectInNode(node, file); });
}

void Renamer::renameObjectInNode(Node& node, const Path& file) const {
    const std::optional<Path> callee = project_.resolve(node.args["file"].string(), file);
    const Type assigned = declaredType(project_.find(file), node.args["variable"].string());
    forEachArgument(node, catalog_, [&](Json& value, const Parameter& parameter) {
        using enum Parameter::Form;
        const Parameter::Form form = parameter.form;
        if (form == Value || form == Constant || form == Assigned) {
            const bool isNamed =
                parameter.names == Referent::Object || parameter.names == Referent::Weapon;
            renameLiteral(value, isNamed ? Type{} : form == Assigned ? assigned : parameter.type);
        } else if ((form == Fields || form == Inputs || form == InputLists) && value.isObject()) {
            const Document* taker = callee && form != Fields ? project_.find(*callee) : nullptr;
            for (Json::Member& entry : value.editMembers()) {
                renameLiteral(entry.value, declaredType(taker, entry.key));
            }
        }
    });
}

void Renamer::renameBehavior(Document& document, const Path& file) const {
    const auto rename = [&](Json& value, bool isFile, bool isTitle) {
        if (isFile && project_.resolve(value.string(), file) == symbol_.file) {
            renameReference(value);
        } else if (isTitle && !title_.from.empty() && value.string() == title_.from) {
            replaceText(value, title_.to);
        }
    };
    forEachNode(document, [&](Node& node) {
        forEachArgument(node, catalog_, [&](Json& value, const Parameter& parameter) {
            rename(value, parameter.form == Parameter::Form::File,
                   parameter.names == Referent::Behavior);
        });
    });
    forEachSceneText(document, [&](Json& text, std::string_view key) {
        rename(text, key == "file", key == "behavior");
    });
    // With no name of its own a behavior goes by its file's, so it needs one to keep the old.
    if (file == symbol_.file && titleIn(document).empty() == title_.from.empty()) {
        retitle(document, title_.from.empty() ? symbol_.name : title_.to);
    }
}

void Renamer::renamePrefab(Document& document, const Path& file) const {
    const auto* scene = project_.find<Scene>(file);
    // A weapon is looked for from the scene, whichever document names it.
    const Path armory = scene != nullptr ? file : project_.root() / "scenes" / "any";
    const auto isThisWeapon = [&](const std::string& weapon) {
        return project_.resolvePrefab(weapon, armory) == symbol_.file && file != symbol_.file &&
               (scene == nullptr || findObject(*scene, weapon) == nullptr);
    };
    forEachSceneText(document, [&](Json& text, std::string_view key) {
        if ((key == "prefab" && project_.resolvePrefab(text.string(), file) == symbol_.file) ||
            (key == "weapons" && isThisWeapon(text.string()))) {
            renameReference(text);
        }
    });
    forEachChangePath(document, [&](PropertyPath& path) {
        if (path.object == symbol_.name && isThisWeapon(path.object)) {
            path.object = name_;
        }
    });
    forEachNode(document, [&](Node& node) {
        forEachArgument(node, catalog_, [&](Json& value, const Parameter& parameter) {
            if (parameter.names == Referent::Weapon && isThisWeapon(value.string())) {
                renameReference(value);
            }
        });
    });
    if (file == symbol_.file && !titleIn(document).empty() && !title_.to.empty()) {
        retitle(document, title_.to);
    }
}

void Renamer::renameLiteral(Json& value, Type type) const {
    if (value.isArray()) {
        for (Json& item : value.editItems()) {
            renameLiteral(item, type);
        }
    } else if (auto name = own_.appliedTo(value.string()); name && mayNameObject(type)) {
        replaceText(value, std::move(*name));
    }
}

void Renamer::renameKey(Json& object) const {
    if (object.find(symbol_.name) != nullptr) {
        object.erase(name_); // A leftover of the new name would make a key twice.
        std::ranges::find(object.editMembers(), symbol_.name, &Json::Member::key)->key = name_;
    }
}

/// Keeps the folders before the stem, and any ending after it.
void Renamer::renameReference(Json& reference) const {
    std::string text = reference.string();
    replaceText(reference, text.replace(text.rfind('/') + 1, symbol_.name.size(), name_));
}

} // namespace sandtable
