#include "ide/decisions/examples.h"

#include "core/json_text.h"
#include "ide/state/session.h"
#include "model/object_format.h"
#include "model/study_path.h"

#include <fmt/format.h>

namespace sandtable::ide {
namespace {

std::string withHeader(DataKind kind, const Json& members) {
    ObjectWriter keys;
    keys.header(formatOf(kind));
    keys.addAll(members);
    return formatJson(keys.finish());
}

const Node* learnerOnShow(Session& session) {
    const auto* tree = std::get_if<Tree>(session.shownContent());
    const Node* found = nullptr;
    for (const Node* node : tree != nullptr ? nodesOf(*tree) : std::vector<const Node*>()) {
        if (node->type == "LearnedSelector" &&
            (found == nullptr || std::ranges::count(session.selection().nodes(), node->id) > 0)) {
            found = node;
        }
    }
    return found;
}

/// Empty if neither the project nor the library has one for a policy of that name.
Path trainingOf(Session& session, const Path& policy) {
    std::vector<Path> files = session.workspace().projectFiles();
    std::ranges::transform(session.workspace().documents(), std::back_inserter(files),
                           &OpenDocument::path);
    const auto trainsIt = [&](const Path& file) {
        if (dataKindOf(file) != DataKind::Training) {
            return false;
        }
        Diagnostics ignored;
        const OpenDocument* open = session.workspace().find(file);
        const std::string text =
            open != nullptr ? *textIn(open->content()) : readTextFile(file, ignored).value_or("");
        return Path(parseJson(text, {}, ignored).value_or(Json())["policy"].string()).filename() ==
               policy.filename();
    };
    const auto found = std::ranges::find_if(files, trainsIt);
    return found != files.end() ? *found : Path();
}

/// The selected entity, or else the scene's first.
std::string likelyTrainee(Session& session) {
    if (!session.selection().entity().empty() || session.frame() == nullptr) {
        return session.selection().entity();
    }
    const auto& objects = session.frame()->scenario->objects;
    const auto first = std::ranges::find_if(objects, &Object::canThink);
    return first != objects.end() ? first->name : std::string();
}

std::string draftTraining(Session& session, const Path& file, const Node& learner) {
    const Path& scene = session.run().scene();
    const bool isFoundByName = findForPlan(scene.filename().string(), file) == scene;
    Json plan = Json::Object{
        {"scene", (isFoundByName ? scene.filename() : scene.lexically_relative(file.parent_path()))
                      .string()}};
    if (const std::string& variant = session.run().settings().variant; !variant.empty()) {
        plan.set("variant", variant);
    }
    plan.set("policy", Path(learner.args["file"].string()).filename().string());
    plan.set("method", learner.args["observes"].members().empty() ? "evolution" : "q_learning");
    const std::string fallen = fmt::format("not alive({})", formatJsonLine(likelyTrainee(session)));
    plan.set("rewards",
             Json::Array{Json::Object{{"name", "is killed"}, {"when", fallen}, {"amount", -100}}});
    return withHeader(DataKind::Training, plan);
}

} // namespace

std::string exampleProfile(const std::string& name) {
    return withHeader(
        DataKind::Profile,
        Json::Object{{"name", name},
                     {"extends", "regular.human.json"},
                     {"attributes", Json::Object{{"boldness", 0.5}, {"experience", 0.5}}},
                     {"goals", Json::Object{{"safety", 0.6}, {"mission", 0.6}}}});
}

std::string exampleRules() {
    const auto falling = [](const char* unit, double end) {
        return Json::Object{{"unit", unit},
                            {"points", Json::Array{Json::Array{0, 1}, Json::Array{end, 0}}}};
    };
    return withHeader(
        DataKind::Rules,
        Json::Object{
            {"terms", Json::Object{{"near", falling("m", 500)}, {"recent", falling("s", 10)}}},
            {"courses",
             Json::Object{{"Take cover", Json::Object{{"rule", "recent(last_fire)"}}},
                          {"Return fire",
                           Json::Object{{"rule", "near(target) and not recent(last_fire)"}}}}}});
}

void openTraining(Session& session) {
    const Node* learner = learnerOnShow(session);
    const Path policy = learner != nullptr ? learner->args["file"].string() : "";
    if (dataKindOf(policy) != DataKind::Policy) {
        emit session.notice(QObject::tr(
            "Show a tree with a LearnedSelector, and give that a file such as mine.policy.json."));
    } else if (const Path known = trainingOf(session, policy); !known.empty()) {
        session.open(known);
    } else if (session.run().scene().empty()) {
        emit session.notice(QObject::tr("Open the scene to train it in."));
    } else {
        const Path file = session.workspace().root() / "studies" /
                          (stemOf(policy) + std::string(suffixOf(DataKind::Training)));
        session.create(file, DataFile{draftTraining(session, file, *learner)});
    }
}

} // namespace sandtable::ide
