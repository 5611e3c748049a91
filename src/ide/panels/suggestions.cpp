#include "ide/panels/suggestions.h"

#include "compile/call_compiler.h"
#include "compile/refactor/project_edit.h"
#include "expr/convert.h"
#include "ide/look/text.h"
#include "ide/panels/vocabulary.h"
#include "model/reached_files.h"
#include "model/states_format.h"
#include "model/suffixes.h"
#include "model/tree_query.h"
#include "tasks/catalog.h"
#include "world/notices.h"

namespace sandtable::ide {
namespace {

bool canNameObjects(TypeKind kind) {
    return kind >= TypeKind::Position;
}

void addSceneVariables(const Session& session, Suggestions& suggestions) {
    if (const OpenDocument* scene = session.scene()) {
        for (const Json::Member& variable : scene->scene()->settings["variables"].members()) {
            suggestions.words.append("scene." + toQString(variable.key));
        }
    }
}

bool fitsAsObject(Type wanted, ObjectRef object, ObjectKind kind) {
    if (wanted.kind == TypeKind::Group) {
        return kind == ObjectKind::Person || kind == ObjectKind::Vehicle ||
               kind == ObjectKind::Aircraft || kind == ObjectKind::Unit;
    }
    return isConvertible({object.kind}, {wanted.kind});
}

/// As it is typed. Empty if the node raises none.
QString eventRaisedBy(const Node& node, const Catalog& catalog) {
    const NodeType* type = catalog.find(node.type);
    if (type == nullptr) {
        return {};
    }
    const auto named =
        std::ranges::find(type->parameters, Referent::RaisedEvent, &Parameter::names);
    return named != type->parameters.end() ? toQString(node.args[named->name].string()) : QString();
}

/// Calls `read` if `holder` names a tree or HTN that can be read, in use yet or not.
void readBehavior(Session& session, const std::string& reference, const Path& holder,
                  const std::function<void(const Project&, const Path&)>& read) {
    const Project& loaded = session.workspace().projectOf(holder);
    for (const Path& file : loaded.fileCandidates(reference, holder)) {
        std::optional<Project> withFile;
        if (std::error_code error;
            loaded.find(file) == nullptr && std::filesystem::is_regular_file(file, error)) {
            Diagnostics reportedOnUse;
            withFile.emplace(loaded).load(file, reportedOnUse);
        }
        const Project& project = withFile ? *withFile : loaded;
        if (isBehavior(project.find(file))) {
            read(project, file);
            return;
        }
        if (project.isBroken(file)) {
            return;
        }
    }
}

} // namespace

QStringList objectNames(const Session& session, std::span<const ObjectKind> kinds) {
    QStringList names;
    if (const Frame* frame = session.frame()) {
        for (const Object& object : frame->scenario->objects) {
            if (kinds.empty() || std::ranges::count(kinds, object.kind) > 0) {
                names.append(toQString(object.name));
            }
        }
    }
    return names;
}

Suggestions suggestionsFor(const Session& session, Type type, std::span<const Variable> variables) {
    Suggestions suggestions{.quoted = objectNames(session)};
    if (type == Type{TypeKind::Bool}) {
        suggestions.values = QStringList{"true", "false"};
    }
    for (const Variable& variable : variables) {
        const QString name = spellingOfVariable(variable.name, variable.shared);
        if (isConvertible(typeOf(variable), type)) {
            suggestions.values.append('{' + name + '}');
        }
    }
    Vocabulary(session.catalog(), variables).addTo(suggestions);
    addSceneVariables(session, suggestions);
    const Frame* frame = canNameObjects(type.kind) ? session.frame() : nullptr;
    for (std::size_t index = 0; frame != nullptr && index < frame->scenario->objects.size();
         ++index) {
        const Object& object = frame->scenario->objects[index];
        if (fitsAsObject(type, frame->scenario->refTo(ObjectId(index)), object.kind)) {
            suggestions.values.append(toQString(object.name));
        }
    }
    return suggestions;
}

QStringList eventNames(Session& session, const Path& holder) {
    QStringList names;
    const auto addThoseOf = [&](const Project& project) {
        for (const auto& [file, document] : project.documents()) {
            const Tree* tree = project.find<Tree>(file);
            for (const Node* node : tree != nullptr ? nodesOf(*tree) : std::vector<const Node*>()) {
                if (const QString name = eventRaisedBy(*node, session.catalog());
                    !name.isEmpty() && !name.contains('{')) {
                    names.append(name);
                }
            }
        }
    };
    addThoseOf(session.workspace().projectOf(holder));
    if (const OpenDocument* scene = session.scene()) {
        addThoseOf(session.workspace().projectOf(scene->path()));
    }
    names.sort();
    for (const HappeningType& happening : happeningTypes()) {
        names.append(toQString(happening.name.view()));
    }
    names.removeDuplicates();
    return names;
}

bool isUsuallyPicked(Type type) {
    return !type.list && (type.kind == TypeKind::Bool || canNameObjects(type.kind));
}

std::string referenceTo(const Path& file, const Path& holder) {
    const Path folder = holder.parent_path();
    const Path root = projectRootOf(holder);
    // In the order that a reference is looked up, up to the first folder with a file of that name.
    for (const Path& place :
         {folder, root, root / "trees", bundledFolder(), bundledFolder() / "trees"}) {
        std::error_code ignored;
        if (place == file.parent_path()) {
            return file.filename().string();
        }
        if (std::filesystem::exists(place / file.filename(), ignored)) {
            break;
        }
    }
    return file.lexically_relative(folder).string();
}

std::vector<NamedBehavior> namedBehaviors(Session& session, const Path& holder) {
    std::vector<Path> files = documentsUnder(projectRootOf(holder));
    for (const OpenDocument* document : session.workspace().documents()) {
        files.push_back(document->path());
    }
    // One that the project's own hides could be named only by a path on this machine.
    std::ranges::copy_if(
        documentsUnder(bundledFolder() / "trees"), std::back_inserter(files),
        [&](const Path& file) { return !referenceTo(file, holder).starts_with(".."); });
    const Project& project = session.workspace().projectOf(holder);
    std::vector<NamedBehavior> named;
    std::set<Path> seen{holder};
    for (const Path& file : files) {
        if (isBehaviorPath(file) && seen.insert(file).second) {
            named.push_back({file, referenceTo(file, holder), isLibraryFile(project, file)});
        }
    }
    return named;
}

QStringList behaviorFiles(Session& session, const Path& holder) {
    QStringList references;
    for (const NamedBehavior& behavior : namedBehaviors(session, holder)) {
        references.append(toQString(behavior.reference));
    }
    return references;
}

QString completedBehaviorFile(Session& session, const Path& holder, const QString& typed) {
    if (typed.isEmpty() || typed.endsWith(".json")) {
        return typed;
    }
    const QStringList matches = behaviorFiles(session, holder).filter(typed, Qt::CaseInsensitive);
    for (const char* ending : {treeSuffix, statesSuffix}) {
        if (matches.contains(typed + ending)) {
            return typed + ending;
        }
    }
    return matches.size() == 1 ? matches.front() : typed;
}

std::optional<std::vector<Variable>> variablesOfFile(Session& session, const std::string& reference,
                                                     const Path& holder) {
    std::optional<std::vector<Variable>> all;
    readBehavior(session, reference, holder, [&all](const Project& project, const Path& file) {
        const std::span<const Variable> variables = variablesOf(project, file);
        all.emplace(variables.begin(), variables.end());
    });
    return all;
}

std::string helpOnCalling(Session& session, const std::string& reference, const Path& holder) {
    std::string help;
    readBehavior(session, reference, holder, [&](const Project& project, const Path& file) {
        if (std::ranges::count(withSubtrees(project, std::span(&file, 1)), holder) > 0) {
            help = "That calls this tree, so this one cannot call it too.";
        } else if (const Tree* tree = project.find<Tree>(file)) {
            help = tree->description;
        }
    });
    return help;
}

FedChoices choicesOfFile(Session& session, const std::string& reference, const Path& holder) {
    FedChoices choices;
    readBehavior(session, reference, holder, [&](const Project& project, const Path& file) {
        choices = InputTracer(project, session.catalog()).fedIn(file);
    });
    return choices;
}

void offerChoices(FormRow& row, const FedChoices& choices, const std::string& input) {
    const auto found = choices.find(input);
    if (found == choices.end()) {
        return;
    }
    row.hasList = true;
    row.suggest = [usual = row.suggest, words = found->second->choices] {
        Suggestions suggestions = usual();
        for (qsizetype rank = 0; const std::string& word : words) {
            suggestions.values.insert(rank++, toQString(word));
        }
        return suggestions;
    };
}

QString spellingOfVariable(const std::string& name, const std::string& shared) {
    return toQString(shared.empty() ? name : "unit." + name);
}

QStringList dataFiles(Session& session, const Path& holder, DataKind kind) {
    std::vector<Path> files = session.workspace().projectFiles();
    std::ranges::copy(documentsUnder(bundledFolder() / "assets" / "profiles"),
                      std::back_inserter(files));
    QStringList references;
    for (const Path& file : files) {
        if (dataKindOf(file) == kind) {
            const bool goesByName =
                kind == DataKind::Profile && file.parent_path().filename() == "profiles";
            references.append(toQString(
                goesByName ? file.filename() : file.lexically_relative(holder.parent_path())));
        }
    }
    references.removeDuplicates();
    return references;
}

QStringList stateNames(Session& session, const Path& file, const NodeId& transition) {
    const Tree* tree = session.workspace().projectOf(file).find<Tree>(file);
    const Node* above = tree != nullptr ? parentOf(*tree, transition) : nullptr;
    above = above != nullptr && above->type == stateType ? parentOf(*tree, above->id) : above;
    QStringList names;
    for (const Node& child :
         above != nullptr ? std::span(above->children) : std::span<const Node>()) {
        if (child.type == stateType) {
            names.append(toQString(child.name));
        }
    }
    return names;
}

Type typeOf(const Variable& variable) {
    return parseType(variable.type).value_or(Type());
}

} // namespace sandtable::ide
