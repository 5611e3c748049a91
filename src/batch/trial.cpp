#include "batch/trial.h"

#include "core/hash.h"
#include "minds/places.h"
#include "minds/tracer.h"
#include "model/tree_query.h"
#include "study/expectations.h"
#include "study/probe.h"
#include "world/digest.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace sandtable {
namespace {

/// Notes which nodes anyone has started.
class CoverageTracer final : public Tracer {
public:
    explicit CoverageTracer(const Programs& programs) : programs_(programs) {
        for (const Program& program : programs.all) {
            started_.emplace_back(program.nodes.size());
        }
    }

    bool begin(const Program& /*program*/, const WorldHost& host) override {
        thinking_ = started_[host.view().behavior->program.index()];
        return true;
    }
    void entered(const TracedNode& node, bool /*fresh*/) override { thinking_[node.index] = 1; }

    [[nodiscard]] std::map<std::string, std::string> byTree(const Study& study) const {
        std::map<Path, std::set<NodeId>> started;
        for (std::size_t program = 0; program < started_.size(); ++program) {
            for (std::size_t mark = 0; mark < started_[program].size(); ++mark) {
                PlaceInFile place = locateNode(programs_.all[program], mark);
                if (std::set<NodeId>& ids = started[place.file]; started_[program][mark] != 0) {
                    ids.insert(std::move(place.name));
                }
            }
        }
        std::map<std::string, std::string> coverage;
        for (const auto& [file, ids] : started) {
            if (const auto* tree = study.project.find<Tree>(file); tree != nullptr && tree->root) {
                std::string& flags = coverage[study.portableNameOf(file)];
                for (const Node* node : nodesOf(*tree->root)) {
                    flags += ids.contains(node->id) ? '1' : '0';
                }
            }
        }
        return coverage;
    }

private:
    const Programs& programs_;
    std::vector<std::vector<char>> started_; ///< By program and mark.
    std::span<char> thinking_;
};

/// Takes one run's measures, and notes who fell.
class RunMeter {
public:
    RunMeter(const Study& study, const Setup& setup, const World& world)
        : measures_(study.measures), host_(*setup.catalog, {*setup.scenario, world}) {
        result_.measures.resize(measures_.size());
        for (const Measure& measure : measures_.first(study.plan.measures.size())) {
            probes_.emplace_back(measure.test, setup);
        }
        observe(openingEvents(world));
    }

    void observe(std::span<const Event> events) {
        const Scenario& scenario = host_.view().scenario;
        const World& world = host_.view().world;
        result_.endTime = scenario.timeAt(world.tick);
        for (std::size_t each = 0; each < probes_.size(); ++each) {
            probes_[each].note(events, host_);
            if (measures_[each].kind == Measure::Kind::TimeUntil && !result_.measures[each] &&
                probes_[each].holds(host_)) {
                result_.measures[each] = result_.endTime;
            }
        }
        for (const Event& event : events) {
            if (event.kind == EventKind::Death) {
                const Object& dead = scenario[event.entity];
                result_.casualties.push_back({dead.name,
                                              sideNames()[static_cast<std::size_t>(dead.side)],
                                              result_.endTime, world.body(event.entity).position});
            }
        }
    }

    RunResult finish(std::span<const Verdict> verdicts) {
        for (std::size_t each = 0; each < measures_.size(); ++each) {
            if (measures_[each].kind != Measure::Kind::TimeUntil) {
                result_.measures[each] = valueAtEnd(each, verdicts);
            }
        }
        const auto first = std::ranges::min_element(verdicts, {}, [](const Verdict& verdict) {
            return std::pair(verdict.passed, verdict.tick);
        });
        if (first != verdicts.end() && !first->passed) {
            const Scenario& scenario = host_.view().scenario;
            result_.status = RunResult::Status::Failed;
            result_.expectation = first->expectation->name;
            result_.cause = explain(*first);
            result_.subject = first->subject ? scenario[first->subject].name : "";
            result_.failedTick = first->tick;
            result_.failedAt = scenario.timeAt(first->tick);
        }
        result_.stateHash = formatHash(hashOf(host_.view().world));
        return std::move(result_);
    }

private:
    [[nodiscard]] std::optional<double> valueAtEnd(std::size_t measure,
                                                   std::span<const Verdict> verdicts) const {
        const auto met = std::ranges::count(verdicts, true, &Verdict::passed);
        switch (measures_[measure].kind) {
        case Measure::Kind::AllMet: return met == std::ssize(verdicts) ? 1 : 0;
        case Measure::Kind::CountMet: return static_cast<double>(met);
        case Measure::Kind::OneMet: return verdicts[measures_[measure].expectation].passed ? 1 : 0;
        default: break;
        }
        const Outcome outcome = probes_[measure].valueIn(host_);
        if (outcome && outcome.value().isBool()) {
            return outcome.value().boolean() ? 1 : 0;
        }
        // Statistics square their numbers.
        constexpr double largest = 1e100;
        const bool isNumber =
            outcome && outcome.value().isNumber() && std::abs(outcome.value().number()) < largest;
        return isNumber ? std::optional(outcome.value().number()) : std::nullopt;
    }

    std::span<const Measure> measures_;
    WorldHost host_;
    std::vector<Probe> probes_; ///< For the first of the measures, which are expressions.
    RunResult result_;
};

RunResult resultOfNoRun(const Study& study, std::string cause) {
    return {.status = RunResult::Status::Error,
            .cause = std::move(cause),
            .measures = std::vector<std::optional<double>>(study.measures.size())};
}

RunResult simulateTrial(const Study& study, const std::shared_ptr<const Setup>& setup,
                        const RunOptions& options, const std::function<bool()>& stopped) {
    Simulation simulation(setup, options);
    World world = simulation.begin(setup->changes.seed);
    bool isOver = simulation.isOver(world);
    Examiner examiner(*setup, world, isOver);
    RunMeter meter(study, *setup, world);
    CoverageTracer coverage(*setup->programs);
    while (!isOver) {
        const std::span<const Event> events = simulation.step(world, {}, &coverage);
        isOver = simulation.isOver(world) || stopped();
        examiner.observe(events, isOver);
        meter.observe(events);
    }
    RunResult result = meter.finish(examiner.verdicts());
    result.coverage = coverage.byTree(study);
    return result;
}

} // namespace

RunResult runTrial(const Study& study, const SceneChanges& changes, const RunOptions& options,
                   const std::function<bool()>& stopped) {
    Diagnostics diagnostics;
    const auto setup =
        compileScene(study.project, study.scene, study.sample->catalog, diagnostics, changes);
    if (!setup) {
        return resultOfNoRun(study, firstErrorOf(diagnostics));
    }
    try {
        return simulateTrial(study, setup, options, stopped);
    } catch (const std::exception& failure) {
        return resultOfNoRun(study, std::string("the run broke off: ") + failure.what());
    }
}

} // namespace sandtable
