#include "study/tree_trace.h"

#include "minds/tracer.h"
#include "model/tree_query.h"
#include "sim/simulation.h"

#include <utility>

namespace sandtable {
namespace {

/// After the two nodes that start it again.
constexpr std::size_t placeOfTracedRoot = 2;

class LeafTracer final : public Tracer {
public:
    explicit LeafTracer(bool everyLeaf) : everyLeaf_(everyLeaf) {}

    bool begin(const Program& program, const WorldHost& /*host*/) override {
        traced_ = traced_ != nullptr ? traced_ : &program;
        return traced_ == &program; // Not a behavior that the tree has given.
    }

    void answered(const TracedNode& node, Status answer) override {
        if (node.index == placeOfTracedRoot) {
            status_ = answer;
        }
        if (isListed(node)) {
            ticked_.push(node.label.node.string() + ':' + letterOf(answer));
        }
    }

    void halted(const TracedNode& node) override {
        if (isListed(node)) {
            halted_.push(node.label.node.view());
        }
    }

    void end(Status answer) override { reachedGoal_ = answer != Status::Running; }

    [[nodiscard]] bool reachedGoal() const { return reachedGoal_; }

    Json takeLine() {
        return Json::Object{{"status", letterOf(reachedGoal_ ? Status::Success : status_)},
                            {"ticked", std::exchange(ticked_, Json::Array{})},
                            {"halted", std::exchange(halted_, Json::Array{})}};
    }

private:
    static std::string letterOf(Status status) {
        return {std::string_view("-RSF")[static_cast<std::size_t>(status)]};
    }

    [[nodiscard]] bool isListed(const TracedNode& node) const {
        const NodeType& type = *node.call->type;
        return type.control == Control::Scripted || type.origin ||
               (everyLeaf_ && type.control == Control::Task);
    }

    bool everyLeaf_;
    const Program* traced_ = nullptr;
    Status status_ = Status::Idle;
    bool reachedGoal_ = false;
    Json ticked_ = Json::Array{};
    Json halted_ = Json::Array{};
};

Tree startingOver(Tree tree) {
    FreshIds ids(tree);
    for (const char* type : {"ForceSuccess", "KeepRunningUntilFailure"}) {
        if (tree.root) {
            tree.root = Node{.id = ids.next(), .type = type, .children = {*tree.root}};
        }
    }
    return tree;
}

Scene bareGroundFor(const Path& file, const Tree& tree, const TraceRequest& request) {
    Json inputs = request.inputs.members();
    for (const Variable& variable : tree.variables) {
        if (variable.input && variable.initial.isNull() && inputs.find(variable.name) == nullptr) {
            inputs.set(variable.name, Json());
        }
    }
    const Json behavior =
        Json::Object{{"file", file.filename().string()}, {"args", std::move(inputs)}};
    return {.objects = {{.name = "Someone",
                         .properties = Json::Object{{"kind", "person"},
                                                    {"behaviors", Json::Array(1, behavior)}}}},
            .settings = Json::Object{{"duration", Scenario().tickLength * maxTracedTicks}}};
}

} // namespace

bool traceTree(Project project, const Path& file, const std::shared_ptr<const Catalog>& catalog,
               const TraceRequest& request, const std::function<bool(const Json&)>& take,
               Diagnostics& diagnostics) {
    const Tree tree = startingOver(*project.find<Tree>(file));
    const Path scene = file.parent_path() / "the bare ground of a trace";
    project.put(file, tree);
    project.put(scene, bareGroundFor(file, tree, request));
    const auto setup = compileScene(project, scene, catalog, diagnostics);
    if (!setup) {
        return false;
    }
    Simulation simulation(setup);
    World world = simulation.begin(1);
    LeafTracer tracer(request.everyLeaf);
    for (Tick tick = 0; tick < request.ticks; ++tick) {
        simulation.step(world, {}, &tracer);
        if (!take(tracer.takeLine())) {
            break;
        }
        if (tracer.reachedGoal()) {
            world = simulation.begin(1);
        }
    }
    return true;
}

} // namespace sandtable
