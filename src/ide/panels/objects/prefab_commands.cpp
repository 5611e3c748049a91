#include "ide/panels/objects/prefab_commands.h"

#include "compile/model_reference.h"
#include "ide/look/text.h"
#include "ide/panels/form_dialog.h"
#include "ide/panels/suggestions.h"
#include "ide/state/joint_edit.h"
#include "model/suffixes.h"

#include <QRegularExpression>
#include <algorithm>

namespace sandtable::ide {
namespace {

bool isLibraryPrefab(const Path& file) {
    return file.parent_path() == normalPath(bundledFolder() / "assets" / "prefabs");
}

Path prefabPathInProject(Session& session, const std::string& name) {
    Workspace& workspace = session.workspace();
    const Path& root = session.scene() != nullptr
                           ? workspace.projectOf(session.run().scene()).root()
                           : workspace.root();
    const Path relative = Path("prefabs") / (name + prefabSuffix);
    const Path file = normalPath(root / relative);
    // A library prefab that is opened by itself makes the library's assets the project.
    return isLibraryPrefab(file) ? normalPath(bundledFolder() / relative) : file;
}

bool isOpenOrOnDisk(Session& session, const Path& file) {
    std::error_code ignored;
    return session.workspace().find(file) != nullptr || std::filesystem::exists(file, ignored);
}

/// What changes are made to: the prefab itself, or a new extension of the library's.
Prefab editableContentOf(const Path& file, const Prefab& prefab) {
    if (!isLibraryPrefab(file)) {
        return prefab;
    }
    return {.name = prefab.name, .description = prefab.description, .base = stemOf(file)};
}

/// The value of a scene's property, naming the same files from a prefab.
Json asPrefabWouldSay(const Project& project, const std::string& property, Json value,
                      const Path& scene, const Path& prefab) {
    if (property == "model") {
        const Path model = locateModel(project, value.string(), scene).file;
        if (!model.empty() && locateModel(project, value.string(), prefab).file != model) {
            return model.lexically_relative(prefab.parent_path()).string();
        }
    } else if (property == "behaviors" && value.isArray()) {
        for (Json& behavior : value.editItems()) {
            if (const auto file = project.resolve(behavior["file"].string(), scene)) {
                behavior.set("file", referenceTo(*file, prefab));
            }
        }
    }
    return value;
}

/// The scene and the prefab, with those properties moved from one's object to the other.
ProjectEdit movingOfOverrides(Session& session, const std::string& object,
                              const std::vector<std::string>& properties, const Path& file,
                              Prefab prefab) {
    const Path& sceneFile = session.run().scene();
    const Project& project = session.workspace().projectOf(sceneFile);
    Scene scene = *session.scene()->scene();
    SceneObject& instance = *std::ranges::find(scene.objects, object, &SceneObject::name);
    for (const std::string& name : properties) {
        if (const Json* value = instance.properties.find(name)) {
            prefab.properties.set(name, asPrefabWouldSay(project, name, *value, sceneFile, file));
            instance.properties.erase(name);
        }
    }
    if (project.resolvePrefab(instance.prefab, sceneFile) != file) {
        instance.prefab = stemOf(file);
    }
    return {{}, {{sceneFile, std::move(scene)}, {file, std::move(prefab)}}};
}

const SceneObject* writtenObject(const Session& session, const std::string& name) {
    return session.scene() != nullptr ? findObject(*session.scene()->scene(), name) : nullptr;
}

QString makePrefabFrom(Session& session, const std::string& object, const Json& answers) {
    static const QRegularExpression fitsAFile(R"(^[^./\\\p{C}][^/\\\p{C}]{0,59}$)");
    const SceneObject* written = writtenObject(session, object);
    const QString name = toQString(answers["name"].string()).trimmed();
    if (written == nullptr) {
        return QObject::tr("The scene no longer has %1.").arg(toQString(object));
    }
    if (!fitsAFile.match(name).hasMatch()) {
        return QObject::tr("A name has 1 to 60 letters, no slash, and no period in front.");
    }
    const Path& scene = session.run().scene();
    const Path file = prefabPathInProject(session, toStdString(name));
    if (isOpenOrOnDisk(session, file) ||
        session.workspace().projectOf(scene).resolvePrefab(stemOf(file), scene)) {
        return QObject::tr("There is a prefab “%1” already.").arg(name);
    }
    Prefab prefab{.name = stemOf(file),
                  .description = answers["description"].string(),
                  .base = written->prefab};
    // One that lies beside the scene cannot be found by its name from the prefabs folder.
    const Project& project = session.workspace().projectOf(scene);
    if (const auto base = project.resolvePrefab(prefab.base, scene);
        base && project.resolvePrefab(prefab.base, file) != base) {
        prefab.base = base->lexically_relative(file.parent_path()).string();
    }
    ProjectEdit edit = movingOfOverrides(session, object, overridesOf(*written), file, prefab);
    edit.description = "Make the prefab " + prefab.name;
    if (session.mayDropCommands() && applyJointly(session, edit)) {
        session.selection().selectPrefab(file);
    }
    return {};
}

} // namespace

bool belongsInPrefab(std::string_view property) {
    const ObjectProperty* known = findProperty(objectProperties(), property);
    return known != nullptr && known->type != PropertyType::Link &&
           known->type != PropertyType::Points && property != "position" && property != "heading" &&
           property != "floor";
}

std::vector<std::string> overridesOf(const SceneObject& object) {
    std::vector<std::string> names;
    for (const Json::Member& member : object.properties.members()) {
        if (belongsInPrefab(member.key)) {
            names.push_back(member.key);
        }
    }
    return names;
}

std::optional<Path> prefabFileOf(Session& session, const std::string& object) {
    const SceneObject* written = writtenObject(session, object);
    if (written == nullptr || written->prefab.empty()) {
        return std::nullopt;
    }
    const Project& project = session.workspace().projectOf(session.run().scene());
    std::optional<Path> file = project.resolvePrefab(written->prefab, session.run().scene());
    return file && project.find<Prefab>(*file) != nullptr ? file : std::nullopt;
}

Path editableFileOf(Session& session, const Path& prefab) {
    return isLibraryPrefab(prefab) ? prefabPathInProject(session, stemOf(prefab)) : prefab;
}

const Project& projectOfPrefab(Session& session, const Path& prefab) {
    const bool asOfScene = isLibraryPrefab(prefab) && session.scene() != nullptr;
    return session.workspace().projectOf(asOfScene ? session.run().scene() : prefab);
}

void openPrefab(Session& session, const Path& file) {
    const Path editable = editableFileOf(session, file);
    const Path shown = isOpenOrOnDisk(session, editable) ? editable : file;
    Diagnostics why;
    OpenDocument* document = session.workspace().open(shown, why);
    if (document == nullptr) {
        emit session.failed(QObject::tr("%1 could not be opened.").arg(toQString(shown.filename())),
                            why);
        return;
    }
    if (shown == editable) {
        session.workspace().activate(document);
    }
    session.selection().selectPrefab(shown);
}

void editPrefab(Session& session, const Path& file, const std::string& description,
                const std::function<Change(const Prefab&)>& change) {
    const Path editable = editableFileOf(session, file);
    Diagnostics ignored;
    OpenDocument* document =
        session.workspace().open(isOpenOrOnDisk(session, editable) ? editable : file, ignored);
    const Prefab* prefab =
        document != nullptr ? std::get_if<Prefab>(&document->content()) : nullptr;
    if (prefab == nullptr) {
        return;
    }
    if (document->path() == editable) {
        document->apply({description, {change(*prefab)}});
        if (file != editable && session.selection().focus() == Selection::Focus::Prefab) {
            session.selection().selectPrefab(editable);
        }
        return;
    }
    const Prefab extension = editableContentOf(file, *prefab);
    Document changed = extension;
    if (!applyEdit(Edit(change(extension)), changed) || std::get<Prefab>(changed) == extension) {
        return;
    }
    applyJointly(session, {description, {{editable, changed}}},
                 [&session, file, editable](bool undone) {
                     if (session.selection().focus() == Selection::Focus::Prefab) {
                         session.selection().selectPrefab(undone ? file : editable);
                     }
                 });
}

void applyOverrides(Session& session, const std::string& object,
                    const std::vector<std::string>& properties) {
    const std::optional<Path> file = prefabFileOf(session, object);
    if (!file || properties.empty()) {
        return;
    }
    const Prefab* prefab = session.workspace().projectOf(session.run().scene()).find<Prefab>(*file);
    const Path editable = editableFileOf(session, *file);
    ProjectEdit edit =
        movingOfOverrides(session, object, properties, editable, editableContentOf(*file, *prefab));
    edit.description = "Apply " + (properties.size() == 1 ? properties.front() : "overrides") +
                       " to " + stemOf(*file);
    if (applyJointly(session, edit)) {
        emit session.notice(QObject::tr("%1 has it now, and so has every instance that does not "
                                        "say otherwise.")
                                .arg(toQString(editable.filename())));
    }
}

void revertOverrides(Session& session, const std::vector<std::string>& objects) {
    Edit edit("Revert overrides", {});
    for (const std::string& name : objects) {
        if (const SceneObject* written = writtenObject(session, name);
            written != nullptr && !written->prefab.empty()) {
            for (const std::string& property : overridesOf(*written)) {
                edit.changes.emplace_back(SetObjectProperty{name, property, std::nullopt});
            }
        }
    }
    session.editScene(edit);
}

void askForNewPrefab(Session& session, const std::string& object) {
    const SceneObject* written = writtenObject(session, object);
    if (written == nullptr) {
        return;
    }
    QStringList moved;
    for (const std::string& property : overridesOf(*written)) {
        moved.append(labelFor(property).toLower());
    }
    const QString summary =
        QObject::tr("It goes in the project's prefabs folder, and %1 becomes its first instance.")
            .arg(toQString(object)) +
        (moved.isEmpty() ? "" : QObject::tr(" It takes over: %1.").arg(moved.join(", ")));
    const auto rows = [summary](const Setting& answers) {
        const Type text{TypeKind::Text};
        return FormRows{
            settingRow({.label = QObject::tr("Name")}, answers["name"], text),
            settingRow({.label = QObject::tr("Description")}, answers["description"], text),
            noteRow("summary", summary)};
    };
    const std::string proposed =
        toStdString(toQString(object).toLower().replace(' ', '_').replace('/', '_'));
    FormDialog::ask(session, {.title = QObject::tr("New Prefab"),
                              .acceptText = QObject::tr("Create"),
                              .answers = Json::Object{{"name", proposed}},
                              .rows = rows,
                              .accept =
                                  [&session, object](const Json& answers) {
                                      return makePrefabFrom(session, object, answers);
                                  },
                              .firstRow = "name"});
}

} // namespace sandtable::ide
