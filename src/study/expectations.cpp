#include "study/expectations.h"

#include "core/json_text.h"
#include "study/probe.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Follows one expectation through a run.
class ExpectationCheck {
public:
    ExpectationCheck(const Expectation& expectation, const Setup& setup, const WorldHost& host,
                     const Setbacks& setbacks)
        : expectation_(expectation), host_(host), setbacks_(setbacks) {
        verdict_.expectation = &expectation;
        verdict_.seed = host.view().world.seed;
        verdict_.steps.resize(expectation.steps.size());
        probes_.reserve(expectation.steps.size() + 1);
        for (const ExpectedStep& step : expectation.steps) {
            probes_.emplace_back(step.test, setup);
        }
        if (probes_.empty()) {
            probes_.emplace_back(expectation.test, setup);
        }
        if (expectation.after) {
            after_.emplace(*expectation.after, setup);
        }
        if (expectation.until) {
            until_.emplace(*expectation.until, setup);
        }
    }

    [[nodiscard]] bool decided() const { return decided_; }
    [[nodiscard]] const Verdict& verdict() const { return verdict_; }

    void observe(std::span<const Event> events, bool runIsOver) {
        std::ranges::for_each(probes_, [&](Probe& probe) { probe.note(events, host_); });
        if (until_) {
            until_->note(events, host_);
        }
        if (!began_ && !begin(events, runIsOver)) {
            return;
        }
        switch (expectation_.kind) {
        case Expectation::Kind::Eventually: awaitTest(runIsOver); break;
        case Expectation::Kind::InOrder: awaitSteps(runIsOver); break;
        default: guard(runIsOver);
        }
    }

private:
    [[nodiscard]] Tick now() const { return host_.view().world.tick; }
    [[nodiscard]] std::string secondsAt(Tick tick) const {
        return formatNumber(host_.view().scenario.timeAt(tick)) + " s";
    }
    [[nodiscard]] bool isLastTickOf(std::optional<Seconds> span, Tick from) const {
        return span && host_.view().scenario.timeAt(now() + 1 - from) > *span;
    }
    [[nodiscard]] std::string lackOf(const Probe& probe) const {
        const Outcome value = probe.ask(host_);
        return value ? "" : ": " + value.fault().reason;
    }

    bool begin(std::span<const Event> events, bool runIsOver) {
        if (after_) {
            after_->note(events, host_);
        }
        if (!after_ || after_->holds(host_)) {
            began_ = now();
        } else if (runIsOver) {
            pass(fmt::format("nothing was checked, because its trigger {} never held{}",
                             after_->source(), lackOf(*after_)));
        }
        return began_.has_value();
    }

    /// Says how the wait has ended, if it has: "when the run ended at 5 s".
    [[nodiscard]] std::optional<std::string> deadline(bool runIsOver) const {
        if (isLastTickOf(expectation_.within, *began_)) {
            return after_ ? fmt::format("at {}, {} after its trigger", secondsAt(now()),
                                        secondsAt(now() - *began_))
                          : "after " + secondsAt(now());
        }
        if (until_ && until_->holds(host_)) {
            return fmt::format("when {} held at {}", until_->source(), secondsAt(now()));
        }
        return runIsOver ? std::optional("when the run ended at " + secondsAt(now()))
                         : std::nullopt;
    }

    void awaitTest(bool runIsOver) {
        const Probe& test = probes_.front();
        if (test.holds(host_)) {
            pass();
        } else if (const auto when = deadline(runIsOver)) {
            fail(test,
                 fmt::format("{} was still not true {}{}", test.source(), *when, lackOf(test)));
        }
    }

    void guard(bool runIsOver) {
        if (until_ && until_->holds(host_)) {
            pass(now() > *began_
                     ? ""
                     : fmt::format("nothing was checked, because {} held from the first",
                                   until_->source()));
            return;
        }
        const Probe& test = probes_.front();
        const Outcome value = test.ask(host_);
        if (!value) {
            fail(test, fmt::format("{} had no value at {}{}", test.source(), secondsAt(now()),
                                   lackOf(test)));
        } else if (const bool holds = value.value().boolean();
                   holds != (expectation_.kind == Expectation::Kind::Always)) {
            fail(test, fmt::format("{} was {} at {}", test.source(), holds, secondsAt(now())));
        } else if (isLastTickOf(expectation_.within, *began_)) {
            pass();
        } else if (runIsOver) {
            pass(expectation_.within
                     ? fmt::format("only {} of its {} s were checked, because the run ended",
                                   secondsAt(now() - *began_), formatNumber(*expectation_.within))
                     : "");
        }
    }

    [[nodiscard]] std::string stepTitle(std::size_t step) const {
        return fmt::format("step {} '{}'", step + 1, expectation_.steps[step].name);
    }

    void awaitSteps(bool runIsOver) {
        const std::vector<ExpectedStep>& steps = expectation_.steps;
        while (next_ < steps.size() && probes_[next_].holds(host_)) {
            verdict_.steps[next_++] = now();
        }
        if (next_ == steps.size()) {
            pass();
            return;
        }
        for (std::size_t later = next_ + 1; later < steps.size(); ++later) {
            if (!steps[later].ignoresEarlier && probes_[later].holds(host_)) {
                verdict_.steps[later] = now();
                fail(probes_[later],
                     fmt::format("{} came too early, at {}, before {}", stepTitle(later),
                                 secondsAt(now()), stepTitle(next_)));
                return;
            }
        }
        const Tick turnBegan = next_ > 0 ? *verdict_.steps[next_ - 1] : *began_;
        const std::optional<std::string> when =
            isLastTickOf(steps[next_].within, turnBegan)
                ? fmt::format("at {}, {} into its turn", secondsAt(now()),
                              secondsAt(now() - turnBegan))
                : deadline(runIsOver);
        if (when) {
            const Probe& test = probes_[next_];
            fail(test, fmt::format("{} never came: {} was still not true {}{}", stepTitle(next_),
                                   test.source(), *when, lackOf(test)));
        }
    }

    void pass(std::string warning = {}) {
        decided_ = true;
        verdict_.passed = true;
        verdict_.tick = now();
        verdict_.warning = std::move(warning);
    }

    void fail(const Probe& culprit, std::string reason) {
        decided_ = true;
        verdict_.tick = now();
        verdict_.reason = std::move(reason);
        verdict_.values = culprit.values(host_);
        verdict_.subject = culprit.subject(host_);
        verdict_.setbacks = setbacks_.latest();
    }

    const Expectation& expectation_;
    const WorldHost& host_;
    const Setbacks& setbacks_;
    std::vector<Probe> probes_; ///< The test, or each step's.
    std::optional<Probe> after_;
    std::optional<Probe> until_;
    std::optional<Tick> began_;
    std::size_t next_ = 0; ///< The step whose turn it is.
    bool decided_ = false;
    Verdict verdict_;
};

std::vector<Verdict> verdictsOfNoRun(const Setup& setup, Seed seed, const Diagnostics& why) {
    std::vector<Verdict> verdicts;
    verdicts.reserve(setup.expectations.size());
    for (const Expectation& expectation : setup.expectations) {
        verdicts.push_back({.expectation = &expectation,
                            .reason = "the scene cannot run: " + firstErrorOf(why),
                            .steps = std::vector<std::optional<Tick>>(expectation.steps.size()),
                            .seed = seed});
    }
    return verdicts;
}

} // namespace

std::vector<Event> openingEvents(const World& world) {
    std::vector<Event> events;
    for (std::size_t entity = 0; entity < world.agents.size(); ++entity) {
        for (const Behavior& behavior : world.agents[entity].behaviors) {
            events.push_back(
                {0, EventKind::BehaviorStarted, ObjectId(entity), {.behavior = behavior.name}});
        }
    }
    return events;
}

std::string firstErrorOf(const Diagnostics& diagnostics) {
    const auto error = std::ranges::find(diagnostics.all(), Severity::Error, &Diagnostic::severity);
    return error != diagnostics.all().end() ? error->message : std::string();
}

struct Examiner::Parts {
    WorldHost host;
    Setbacks setbacks{};
    std::vector<ExpectationCheck> checks{};
};

Examiner::Examiner(const Setup& setup, const World& world, bool runIsOver)
    : parts_(std::make_unique<Parts>(Parts{WorldHost(*setup.catalog, {*setup.scenario, world})})) {
    parts_->checks.reserve(setup.expectations.size());
    for (const Expectation& expectation : setup.expectations) {
        parts_->checks.emplace_back(expectation, setup, parts_->host, parts_->setbacks);
    }
    observe(openingEvents(world), runIsOver);
}

Examiner::~Examiner() = default;

void Examiner::observe(std::span<const Event> events, bool runIsOver) {
    parts_->setbacks.note(events);
    for (ExpectationCheck& check : parts_->checks) {
        if (!check.decided()) {
            check.observe(events, runIsOver);
        }
    }
}

bool Examiner::hasDecidedAll() const {
    return std::ranges::all_of(parts_->checks, &ExpectationCheck::decided);
}

std::vector<Verdict> Examiner::verdicts() const {
    std::vector<Verdict> verdicts;
    std::ranges::transform(parts_->checks, std::back_inserter(verdicts),
                           &ExpectationCheck::verdict);
    return verdicts;
}

std::vector<Verdict> checkExpectations(const std::shared_ptr<const Setup>& setup, Seed seed,
                                       const RunOptions& options,
                                       const std::function<bool()>& interrupted) {
    Diagnostics diagnostics;
    const std::shared_ptr<const Setup> drawn = drawnFor(setup, seed, diagnostics);
    if (!drawn) {
        return verdictsOfNoRun(*setup, seed, diagnostics);
    }
    Simulation simulation(drawn, options);
    World world = simulation.begin(seed);
    const auto isOver = [&] { return simulation.isOver(world) || (interrupted && interrupted()); };
    Examiner examiner(*drawn, world, isOver());
    while (!examiner.hasDecidedAll()) {
        const std::span<const Event> events = simulation.step(world);
        examiner.observe(events, isOver());
    }
    std::vector<Verdict> verdicts = examiner.verdicts();
    for (std::size_t each = 0; each < verdicts.size(); ++each) {
        verdicts[each].expectation = &setup->expectations[each];
    }
    return verdicts;
}

std::string explain(const Verdict& verdict) {
    if (verdict.passed) {
        return verdict.warning;
    }
    return verdict.values.empty()
               ? verdict.reason
               : fmt::format("{}; {}", verdict.reason, fmt::join(verdict.values, ", "));
}

} // namespace sandtable
