#include "train/training.h"

#include "compile/data/data_reader.h"
#include "compile/decisions/decision.h"
#include "compile/decisions/decision_writer.h"
#include "compile/disabled_branches.h"
#include "compile/tree_program.h"
#include "core/json_text.h"
#include "model/study_path.h"
#include "model/suffixes.h"
#include "model/tree_query.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class TrainingLoader {
public:
    TrainingLoader(TrainingPlan plan, Diagnostics& diagnostics)
        : training_{.plan = std::move(plan)}, diagnostics_(diagnostics) {}

    std::optional<Training> load(const TrainingSources& sources) {
        const std::size_t errors = diagnostics_.errorCount();
        const std::optional<Path> scene = findForPlan(plan().scene.string(), plan().file);
        if (!scene || !scene->native().ends_with(sceneSuffix)) {
            error(plan().scene, fmt::format("cannot find the scene '{}'", plan().scene.string()),
                  "it is not beside this file, in the project or in the library");
            return std::nullopt;
        }
        project_ = Project::around(*scene);
        for (const auto& [path, document] : sources.documents) {
            project_.put(path, document);
        }
        if (!project_.load(*scene, diagnostics_) || !findLearner(*scene)) {
            return std::nullopt;
        }
        if (plan().method == LearningMethod::Weights) {
            carryOnFrom(sources.folder);
        }
        project_.put(training_.policyFile, DataFile{formatPolicy(training_.first)});
        training_.setup = compileScene(project_, *scene, standardCatalog(), diagnostics_,
                                       {.variant = plan().variant, .seed = plan().seedOfRun(0)});
        if (training_.setup) {
            compileRewards();
            checkThatItRuns();
        }
        return training_.setup && diagnostics_.errorCount() == errors
                   ? std::optional(std::move(training_))
                   : std::nullopt;
    }

private:
    [[nodiscard]] const TrainingPlan& plan() const { return training_.plan; }

    /// The first node that uses the policy says what its actions and states are.
    bool findLearner(const Path& scene) {
        const std::string& wanted = plan().policy.string();
        const Path besidePlan = normalPath(plan().file.parent_path() / wanted);
        std::map<Path, std::pair<const Tree*, const Node*>> learners;
        std::vector<std::string> names;
        for (const auto& [file, document] : project_.documents()) {
            const auto* tree = std::get_if<Tree>(document.get());
            for (const Node* node : tree != nullptr && tree->root ? nodesOf(*tree->root)
                                                                  : std::vector<const Node*>()) {
                if (node->type != "LearnedSelector") {
                    continue;
                }
                const std::string& reference = node->args["file"].string();
                const std::vector<Path> places = project_.fileCandidates(reference, file);
                if (places.empty()) {
                    continue; // It names no file yet.
                }
                names.push_back(reference);
                const Path policy = project_.resolve(reference, file).value_or(places.front());
                if (policy == besidePlan || reference == wanted ||
                    policy.native().ends_with('/' + wanted)) {
                    learners.emplace(policy, std::pair(tree, node));
                }
            }
        }
        const auto found = learners.size() == 1 ? learners.begin() : learners.find(besidePlan);
        if (found == learners.end()) {
            error(plan().policy,
                  fmt::format("{} LearnedSelector in {} has a file '{}'",
                              learners.empty() ? "no" : "more than one", scene.filename().string(),
                              wanted),
                  learners.empty() ? hintFrom(wanted, names) : "write its folder too");
            return false;
        }
        training_.policyFile = found->first;
        begin(*found->second.first, *found->second.second);
        return true;
    }

    void begin(const Tree& tree, const Node& learner) {
        Policy& policy = training_.first;
        policy.method = plan().method;
        const auto leftOut = leftOutOf(tree, *standardCatalog());
        for (const Node& child : learner.children) {
            if (!leftOut.contains(child.id) &&
                std::ranges::count(policy.actions, nameAsChoice(child)) == 0) {
                policy.actions.push_back(nameAsChoice(child));
            }
        }
        switch (policy.method) {
        case LearningMethod::QLearning: policy.observes = learner.args["observes"]; break;
        case LearningMethod::Evolution: policy.sequence = {0}; break;
        case LearningMethod::Weights: policy.weights.assign(policy.actions.size(), 1); break;
        }
    }

    void carryOnFrom(const Path& folder) {
        const Path copy = normalPath(folder / training_.policyFile.filename());
        std::error_code ignored;
        const Path file = !folder.empty() && std::filesystem::exists(copy, ignored) &&
                                  project_.load(copy, diagnostics_)
                              ? copy
                              : training_.policyFile;
        const auto* data = project_.find<DataFile>(file);
        const auto earlier =
            data != nullptr ? readPolicy(data->text, file, diagnostics_) : std::nullopt;
        if (earlier && earlier->method == plan().method &&
            std::ranges::is_permutation(earlier->actions, training_.first.actions)) {
            training_.first = *earlier;
        } else if (earlier) {
            diagnostics_.warning(
                {displayPath(file), earlier->actionsAt},
                "this is of another method or for other actions, so the weights begin afresh");
        }
    }

    void compileRewards() {
        const auto compile = [this](const Json& source, TypeKind kind) {
            Json text = source.isString()
                            ? source
                            : Json(source.isBool() ? asLiteral(source) : formatJsonLine(source));
            text.at = source.at;
            return compileSceneValue(*training_.setup, text, {kind}, plan().file, diagnostics_);
        };
        for (const TrainingPlan::Reward& reward : plan().rewards) {
            const auto when =
                reward.when.isNull() ? std::nullopt : compile(reward.when, TypeKind::Bool);
            if (const auto amount = compile(reward.amount, TypeKind::Number)) {
                training_.rewards.push_back({when, *amount});
            }
        }
    }

    void checkThatItRuns() {
        const auto usesIt = [this](const Program& program) {
            const auto* tree = program.as<TreeProgram>();
            return tree != nullptr &&
                   std::ranges::count(tree->decisions, training_.policyFile, &Decision::policy) > 0;
        };
        if (std::ranges::none_of(training_.setup->programs->all, usesIt)) {
            error(plan().policy, "nobody in the scene is given a tree that uses this policy",
                  "give it to somebody, or name the 'variant' that does");
        }
    }

    void error(const Json& value, std::string message, Hint hint) {
        diagnostics_.error({displayPath(plan().file), value.at}, std::move(message),
                           std::move(hint));
    }

    Training training_;
    Project project_;
    Diagnostics& diagnostics_;
};

} // namespace

std::shared_ptr<const Setup> Training::setupWith(const Policy& policy,
                                                 Diagnostics& diagnostics) const {
    Project project = setup->project;
    project.put(policyFile, DataFile{formatPolicy(policy)});
    return relink(*setup, project, {}, diagnostics);
}

std::optional<Training> loadTraining(const Path& file, Diagnostics& diagnostics,
                                     const TrainingSources& sources) {
    const auto open = sources.documents.find(normalPath(file));
    const std::optional<std::string> text =
        open != sources.documents.end() ? *textIn(open->second) : readTextFile(file, diagnostics);
    std::optional<TrainingPlan> plan =
        text ? readTrainingPlan(*text, file, diagnostics) : std::nullopt;
    return plan ? TrainingLoader(std::move(*plan), diagnostics).load(sources) : std::nullopt;
}

} // namespace sandtable
