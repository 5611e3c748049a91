#include "compile/tree_program.h"
#include "debug/why/explainer.h"
#include "minds/tracer.h"
#include "model/tree_query.h"
#include "study/verification.h"
#include "support/choosing.h"
#include "support/random_choices.h"

namespace sandtable {
namespace {

/// All that A's `main` did, written down apart from the code under test.
class Ledger final : public Tracer {
public:
    explicit Ledger(Replay& replay) {
        while (!replay.finished()) {
            replay.step(this);
        }
        end = replay.tick();
    }

    bool begin(const Program& program, const WorldHost& host) override {
        now_ = host.view().world.tick;
        if (program.name.view() != "main") {
            return false;
        }
        tree = std::get<std::shared_ptr<const TreeProgram>>(program.body);
        return true;
    }
    void answered(const TracedNode& node, Status answer) override {
        answers.emplace(now_, node.label.address.string(), answer);
        if (!reached.emplace(node.index, now_).second) {
            lapped.emplace(node.index, now_);
        }
        touched.emplace(node.index, now_);
    }
    void halted(const TracedNode& node) override { touched.emplace(node.index, now_); }

    [[nodiscard]] std::size_t indexOf(const std::string& address) const {
        const auto isIt = [&](const Call& call) { return call.label.address.view() == address; };
        return static_cast<std::size_t>(std::ranges::find_if(tree->calls, isIt) -
                                        tree->calls.begin());
    }
    [[nodiscard]] bool holds(std::size_t above, std::size_t node) const {
        return node >= above && node < tree->nodes[above].end;
    }

    std::shared_ptr<const TreeProgram> tree;
    std::set<std::tuple<Tick, std::string, Status>> answers;
    std::set<std::pair<std::size_t, Tick>> reached;
    std::set<std::pair<std::size_t, Tick>> lapped; ///< Reached more than once.
    std::set<std::pair<std::size_t, Tick>> touched;
    Tick end = 0;

private:
    Tick now_ = 0;
};

void expectTrue(const Ledger& ledger, const Statement& statement) {
    const Pointer& about = statement.about;
    if (statement.answer != Status::Idle && about.behavior == "main" && !about.address.empty()) {
        EXPECT_TRUE(
            ledger.answers.contains({about.tick.value_or(0), about.address, statement.answer}))
            << statement.text;
    }
    for (const Statement& detail : statement.details) {
        expectTrue(ledger, detail);
    }
}

/// Whether, by the rules of the nodes, what the statement says keeps a tick from the node.
bool isACause(const Ledger& ledger, const Statement& statement, std::size_t node) {
    const std::vector<TreeProgram::Node>& nodes = ledger.tree->nodes;
    const std::size_t blamed = ledger.indexOf(statement.about.address);
    const Tick tick = statement.about.tick.value_or(0);
    if (ledger.holds(blamed, node)) {
        std::size_t toward = node;
        while (nodes[toward].parent != blamed) {
            toward = nodes[toward].parent;
        }
        return !ledger.reached.contains({toward, tick}) || ledger.lapped.contains({blamed, tick});
    }
    if (nodes[blamed].control == Control::Goal) {
        return true;
    }
    std::size_t parent = nodes[blamed].parent;
    if (nodes[blamed].control == Control::Transition && nodes[parent].control == Control::State) {
        parent = nodes[parent].parent;
    }
    if (!ledger.holds(parent, node)) {
        return false;
    }
    const bool yes = statement.answer == Status::Success;
    switch (nodes[parent].control) {
    case Control::Sequence:
    case Control::ReactiveSequence: return blamed < node && !yes;
    case Control::Selector:
    case Control::ReactiveSelector: return blamed < node && statement.answer != Status::Failure;
    case Control::AsyncSequence:
    case Control::AsyncSelector:
    case Control::TryCatch:
    case Control::SequenceWithMemory:
    case Control::Parallel: return blamed < node;
    case Control::Choice:
    case Control::States:
    case Control::WeightedRandom: return true;
    case Control::IfThenElse:
    case Control::WhileDoElse:
        return blamed == parent + 1 && (statement.answer == Status::Running ||
                                        yes != ledger.holds(nodes[blamed].end, node));
    default: return false;
    }
}

void expectARealCause(const Ledger& ledger, const Passage& passage, std::size_t node, Tick tick) {
    std::optional<Tick> lastRun;
    for (Tick each = 1; each <= tick; ++each) {
        lastRun = ledger.touched.contains({node, each}) ? each : lastRun;
    }
    const Statement& last = passage.statements.back();
    EXPECT_EQ(last.text == "It has never run.", !lastRun);
    EXPECT_EQ(last.about.tick, lastRun);
    for (const Statement& statement : passage.statements) {
        expectTrue(ledger, statement);
        const bool isOther =
            !statement.about.address.empty() && ledger.indexOf(statement.about.address) != node;
        EXPECT_TRUE(!isOther || isACause(ledger, statement, node)) << statement.text;
    }
    const Pointer& cause = passage.statements.front().about;
    if (ledger.reached.contains({0, tick}) && !cause.address.empty()) {
        EXPECT_EQ(ledger.indexOf(cause.address) == node, ledger.reached.contains({node, tick}));
    } else {
        EXPECT_THAT(passage.statements.front().text, testing::StartsWith("main has ended"));
    }
}

TEST(WhyNot, NamesARealCauseInRandomTrees) {
    int unreached = 0;
    for (Seed seed = 1; seed <= 60 && !HasFailure(); ++seed) {
        Trial trial(randomBehavior(seed).compile(), seed, {.keyframeInterval = 8});
        Replay replay(trial.finish().history());
        const Ledger ledger(replay);
        Explainer explainer;
        for (Tick tick = 2 + static_cast<Tick>(seed % 7); tick <= ledger.end; tick += 13) {
            for (std::size_t node = 0; node < ledger.tree->nodes.size(); ++node) {
                const std::string address = ledger.tree->calls[node].label.address.string();
                const auto answer = std::get<Explanation>(
                    explainer.answer(replay, {"A", tick, address, {}, "main"}));
                SCOPED_TRACE(fmt::format("seed {}, node {}: {}", seed, address, toText(answer)));
                expectARealCause(ledger, answer.passages.at(0), node, tick);
                unreached += ledger.reached.contains({node, tick}) ? 0 : 1;
            }
        }
    }
    EXPECT_GT(unreached, 2000);
}

/// Calls each question off at every point in turn. Returns how many points there were.
int callOffEachQuestion(const std::shared_ptr<const Setup>& setup, const Tree& tree) {
    Trial trial(setup, 1, {.keyframeInterval = 8});
    Replay replay(trial.runTo(2).history());
    std::vector<std::string> nodes{""};
    std::ranges::transform(nodesOf(tree), std::back_inserter(nodes), &Node::id);
    int points = 0;
    for (const std::string& node : nodes) {
        for (int patience = 0, left = -1; left < 0; ++patience, ++points) {
            left = patience;
            const auto answer =
                Explainer().answer(replay, {"A", std::max<Tick>(0, trial.tick() - 3), node},
                                   [&] { return --left < 0; });
            EXPECT_TRUE(left >= 0 || std::holds_alternative<Fault>(answer)) << node << patience;
        }
    }
    return points;
}

TEST(Why, GivesNoHalfAnswerWhereverItIsCalledOff) {
    std::vector<Sketch> sketches{tornBetween("{}"), fuzzyAt("25")};
    for (Seed seed = 1; seed <= 6; ++seed) {
        sketches.push_back(randomBehavior(seed));
    }
    int points = 0;
    for (const Sketch& sketch : sketches) {
        Diagnostics diagnostics;
        const auto setup = sketch.compile();
        for (const auto& [file, document] : setup->project.documents()) {
            if (const auto* tree = std::get_if<Tree>(document.get())) {
                points += callOffEachQuestion(setup, *tree);
                points += callOffEachQuestion(withHtns(*setup, diagnostics), *tree);
            }
        }
    }
    EXPECT_GT(points, 1000);
}

TEST(Why, AnswersTheSameWhateverItWasAskedBeforeForTreesAndHtns) {
    for (Seed seed = 1; seed <= 12; ++seed) {
        Diagnostics diagnostics;
        const auto trees = randomBehavior(seed).compile();
        for (const auto& setup : {trees, withHtns(*trees, diagnostics)}) {
            Trial trial(setup, seed, {.keyframeInterval = 8});
            Replay replay(trial.finish().history());
            const Outline main(*setup,
                               trial.world().agent(trial.id("A")).findBehavior("main")->program);
            Explainer seasoned;
            for (Tick step = 0; step < 8; ++step) {
                const Tick tick = step * 37 % (trial.furthest() + 1);
                const auto node = static_cast<std::size_t>(step * 5) % main.nodes().size();
                const WhyQuestion question{
                    "A", tick, step % 2 == 0 ? "" : main[node].address, {}, "main"};
                EXPECT_EQ(toText(std::get<Explanation>(seasoned.answer(replay, question))),
                          toText(std::get<Explanation>(Explainer().answer(replay, question))));
            }
        }
    }
}

} // namespace
} // namespace sandtable
