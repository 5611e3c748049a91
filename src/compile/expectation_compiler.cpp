#include "compile/expectation_compiler.h"

#include "compile/call_compiler.h"
#include "compile/event_functions.h"
#include "compile/scene_script.h"
#include "core/json_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sandtable {
namespace {

constexpr std::size_t maxExpectedSteps = 100;

/// In the order of Expectation::Kind.
constexpr std::array expectationKinds{"eventually", "always", "never", "in_order"};

std::string sourceOfTest(const Json& test) {
    return test.isString() ? test.string() : formatJsonLine(test);
}

std::string nameOfStep(const Json& step) {
    const std::string& name = step["name"].string();
    return name.empty() ? sourceOfTest(step.isObject() ? step["test"] : step) : name;
}

class ExpectationCompiler {
public:
    ExpectationCompiler(Linker& linker, const Path& file)
        : linker_(linker),
          file_(file),
          shownFile_(displayPath(file)),
          signatures_(signaturesForExpectations(linker.catalog())) {}

    /// Reports a value that is given and is no list.
    const Json::Array& list(const Json& holder, std::string_view key) {
        const Json& value = holder[key];
        if (!value.isNull() && !value.isArray()) {
            error(value, fmt::format("'{}' must be a list, not {}", key, value.kindName()));
        }
        return value.items();
    }

    double share(const Json& holder, double fallback) {
        const Json* share = holder.find("on_seeds");
        if (share != nullptr && (share->number() <= 0 || share->number() > 1)) {
            error(*share, "'on_seeds' must be a share above 0 and at most 1",
                  "for 18 seeds of 20, write 0.9");
        }
        return share != nullptr ? share->number() : fallback;
    }

    /// "seeds" or "first_seed".
    int wholeNumber(const Json& holder, std::string_view key, int most, int fallback) {
        const Json* given = holder.find(key);
        if (given == nullptr) {
            return fallback;
        }
        const double number = given->number();
        if (number < 1 || number > most || number != std::floor(number)) {
            error(*given, fmt::format("'{}' must be a whole number from 1 to {}", key, most));
            return fallback;
        }
        return static_cast<int>(number);
    }

    /// The scene's expectations that the variant does not drop.
    std::vector<const Json*> inherited(const Json& scene, const Json& variant) {
        std::vector<const Json*> kept;
        std::vector<std::string> names;
        const Json::Array& dropped = list(variant, "drop");
        for (const Json& entry : list(scene, "expect")) {
            names.push_back(nameOfExpectation(entry));
            if (std::ranges::count(dropped, names.back(), &Json::string) == 0) {
                kept.push_back(&entry);
            }
        }
        for (const Json& name : dropped) {
            if (std::ranges::count(names, name.string()) == 0) {
                error(name, fmt::format("the scene has no expectation '{}'", sourceOfTest(name)),
                      didYouMean(name.string(), names));
            }
        }
        return kept;
    }

    std::optional<Expectation> expectation(const Json& entry, double usualShare) {
        static const std::vector<std::string> keys{"eventually", "always",  "never",   "in_order",
                                                   "name",       "after",   "until",   "within",
                                                   "on_seeds",   "comment", "doctrine"};
        const Location where{shownFile_, entry.at};
        if (!checkKeys(entry, "an expectation", keys, where, linker_.diagnostics())) {
            return std::nullopt;
        }
        const auto isGiven = [&entry](const char* key) { return entry.find(key) != nullptr; };
        if (std::ranges::count_if(expectationKinds, isGiven) != 1) {
            error(entry, "an expectation needs exactly one of 'eventually', 'always', 'never' and "
                         "'in_order'");
            return std::nullopt;
        }
        const auto* kind = std::ranges::find_if(expectationKinds, isGiven);
        Expectation expectation{.name = nameOfExpectation(entry),
                                .kind =
                                    static_cast<Expectation::Kind>(kind - expectationKinds.begin()),
                                .after = test(entry.find("after")),
                                .until = test(entry.find("until")),
                                .within = within(entry),
                                .share = share(entry, usualShare),
                                .where = where,
                                .comment = entry["comment"].string(),
                                .doctrine = text(entry, "doctrine")};
        if (expectation.kind == Expectation::Kind::InOrder) {
            expectation.steps = steps(entry[*kind]);
        } else {
            expectation.test = *test(entry.find(*kind));
        }
        return expectation;
    }

private:
    void error(const Json& value, std::string message, Hint hint = {}) {
        linker_.diagnostics().error({shownFile_, value.at}, std::move(message), std::move(hint));
    }

    std::optional<SceneTest> test(const Json* source) {
        if (source == nullptr) {
            return std::nullopt;
        }
        return SceneTest{
            sourceOfTest(*source),
            compileSceneTest(linker_, file_, *source, signatures_).value_or(Expression())};
    }

    std::string text(const Json& holder, std::string_view key) {
        const Json& value = holder[key];
        if (!value.isNull() && !value.isString()) {
            error(value, fmt::format("'{}' must be text, not {}", key, value.kindName()));
        }
        return value.string();
    }

    std::optional<Seconds> within(const Json& holder) {
        const Json* within = holder.find("within");
        if (within != nullptr && (!within->isNumber() || within->number() < 0)) {
            error(*within, "'within' must be a number of seconds, without quotes");
        }
        return within != nullptr ? std::optional(within->number()) : std::nullopt;
    }

    std::vector<ExpectedStep> steps(const Json& list) {
        static const std::vector<std::string> keys{"name", "test", "within", "ignore_earlier",
                                                   "comment"};
        if (list.items().empty() || list.items().size() > maxExpectedSteps) {
            error(list, fmt::format("'in_order' must be a list of 1 to {} steps", maxExpectedSteps),
                  R"(a step is {"name": "mounts", "test": "'A11'.mounted"})");
            return {};
        }
        std::vector<ExpectedStep> steps;
        for (const Json& step : list.items()) {
            if (!step.isString() &&
                !checkKeys(step, "a step", keys, {shownFile_, step.at}, linker_.diagnostics())) {
                continue;
            }
            if (const Json* flag = step.find("ignore_earlier");
                flag != nullptr && !flag->isBool()) {
                error(*flag, "'ignore_earlier' must be true or false");
            }
            if (const auto compiled = test(step.isString() ? &step : step.find("test"))) {
                steps.push_back(
                    {nameOfStep(step), *compiled, within(step), step["ignore_earlier"].boolean()});
            } else {
                error(step, "a step needs a 'test'");
            }
        }
        return steps;
    }

    Linker& linker_;
    Path file_;
    std::string shownFile_;
    std::vector<Signature> signatures_;
};

} // namespace

std::string nameOfExpectation(const Json& entry) {
    if (!entry["name"].string().empty()) {
        return entry["name"].string();
    }
    for (const char* kind : std::span(expectationKinds).first(3)) {
        if (const Json* test = entry.find(kind)) {
            return fmt::format("{} {}", kind, sourceOfTest(*test));
        }
    }
    std::vector<std::string> steps;
    std::ranges::transform(entry["in_order"].items(), std::back_inserter(steps), nameOfStep);
    return fmt::format("in order {}", fmt::join(steps, ", "));
}

void compileExpectations(Linker& linker, Setup& setup) {
    const Json& scene = linker.project().find<Scene>(setup.file)->settings;
    const Json& variant = scene["variants"][setup.changes.variant];
    ExpectationCompiler compiler(linker, setup.file);
    const auto counted = [&](std::string_view key, int most) {
        return compiler.wholeNumber(variant, key, most, compiler.wholeNumber(scene, key, most, 1));
    };
    setup.seeds = counted("seeds", maxSeeds);
    setup.firstSeed = static_cast<Seed>(counted("first_seed", maxFirstSeed));
    const double share = compiler.share(variant, compiler.share(scene, 1));

    std::vector<const Json*> entries = compiler.inherited(scene, variant);
    std::ranges::transform(compiler.list(variant, "expect"), std::back_inserter(entries),
                           [](const Json& entry) { return &entry; });
    for (const Json* entry : entries) {
        if (auto expectation = compiler.expectation(*entry, share)) {
            setup.expectations.push_back(std::move(*expectation));
        }
    }
}

} // namespace sandtable
