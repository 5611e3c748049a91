#include "compile/htn_program.h"

#include "compile/checked_htn.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Gives every place where an HTN can be added a network of its own, and every place where a file
/// can be added a scope of its own, so that all of a behavior's memory is laid out beforehand.
class HtnAssembler {
public:
    HtnAssembler(Linker& linker, Text behavior) : linker_(linker), behavior_(std::move(behavior)) {}

    std::optional<HtnProgram> assemble(const Path& file) {
        if (const CheckedHtn* htn = checked(file);
            htn != nullptr && sizeOfFile(*htn, 0) > maxHtnSize) {
            linker_.diagnostics().error(
                {displayPath(file), htn->source->root.at, {}},
                fmt::format(
                    "with all that it adds, an HTN may have at most {} nodes, terms and variables",
                    maxHtnSize));
            return std::nullopt;
        }
        if (!addFile(file, "", {})) {
            return std::nullopt;
        }
        return std::move(program_);
    }

private:
    struct Caller {
        const CheckedHtn::Network* network = nullptr;
        std::string name;
    };

    /// Null if it is no HTN, or has errors.
    const CheckedHtn* checked(const Path& file) {
        const auto [entry, isNew] = files_.try_emplace(file);
        std::optional<CheckedHtn>& htn = entry->second;
        if (isNew && linker_.project().find<Htn>(file) != nullptr) {
            htn = checkHtn(linker_, file);
        }
        return htn ? &*htn : nullptr;
    }

    std::size_t sizeOfFile(const CheckedHtn& htn, std::size_t depth) {
        return htn.variables.size() + sizeOfNetwork(htn, 0, depth);
    }

    /// With all that it adds, but little more than the limit. Each network is counted once, since
    /// a few small files can add millions. A cycle, or too deep a chain, is left to `admit`.
    std::size_t sizeOfNetwork(const CheckedHtn& htn, std::size_t index, std::size_t depth) {
        const auto [known, isNew] = sizes_.try_emplace(&htn.networks[index], 0);
        if (!isNew || depth > maxHtnNesting) {
            return known->second;
        }
        std::size_t size = 0;
        for (const HtnStep& step : htn.networks[index].steps) {
            size += std::max<std::size_t>(1, step.calls.size()) + termsUnder(step.test);
            if (step.action == HtnAction::AddGoal && step.calls.empty()) {
                size += sizeOfNetwork(htn, step.target, depth + 1);
            } else if (step.action == HtnAction::AddGoal) {
                const CheckedHtn* added = checked(step.calls.front().argument("file").file);
                size += added != nullptr ? sizeOfFile(*added, depth + 1) : 0;
            }
        }
        return known->second = std::min(size, maxHtnSize + 1);
    }

    static std::size_t termsUnder(const HtnCheck& test) {
        std::size_t count = test.operands.size();
        for (const HtnCheck& operand : test.operands) {
            count += termsUnder(operand);
        }
        return count;
    }

    std::optional<std::size_t> addFile(const Path& file, std::string prefix,
                                       const Location& where) {
        if (linker_.project().find<Htn>(file) == nullptr) {
            linker_.diagnostics().error(
                where, fmt::format("add_goal needs an HTN, but {} is a tree", displayPath(file)),
                "export the tree, and name its .htn.json");
            return std::nullopt;
        }
        const CheckedHtn* htn = checked(file);
        if (htn == nullptr) {
            return std::nullopt;
        }
        program_.scopes.push_back(
            {{file, std::move(prefix), htn->variables, program_.variableCount},
             program_.networks.size(),
             htn->source->variables.size(),
             program_.timerCount,
             htn->source->pollInterval});
        program_.variableCount += htn->variables.size();
        program_.timerCount += htn->timerCount;

        return addNetwork(*htn, 0, program_.scopes.size() - 1, where);
    }

    std::optional<std::size_t> addNetwork(const CheckedHtn& htn, std::size_t index,
                                          std::size_t scope, const Location& where) {
        const CheckedHtn::Network& source = htn.networks[index];
        const HtnNode& root = *source.nodes.front();
        const std::string& nestedName = root.name.empty() ? root.id : root.name;
        callers_.push_back({&source, index == 0 ? htn.file.filename().string() : nestedName});
        HtnNetwork network{source.steps, {}, scope, program_.stepCount};
        for (HtnStep& step : network.steps) {
            place(step, program_.scopes[scope].prefix);
        }
        if (!admit(where.file.empty() ? Location{displayPath(htn.file), root.at, {}} : where)) {
            return std::nullopt;
        }
        const std::size_t number = program_.networks.size();
        program_.networks.emplace_back();
        program_.stepCount += network.steps.size();
        for (std::size_t i = 0; i < network.steps.size(); ++i) {
            if (HtnStep& step = network.steps[i]; step.action == HtnAction::AddGoal) {
                const Location at{displayPath(htn.file), source.nodes[i]->at, step.id};
                const std::optional<std::size_t> added =
                    step.calls.empty() ? addNetwork(htn, step.target, scope, at)
                                       : addFile(step.calls.front().argument("file").file,
                                                 step.label.address.string() + '/', at);
                if (!added) {
                    return std::nullopt;
                }
                step.target = *added;
                network.addGoals.push_back(i);
            }
        }
        program_.networks[number] = std::move(network);
        callers_.pop_back();
        return number;
    }

    /// Whether the newest caller may be added; reports it at `where` if not.
    bool admit(const Location& where) {
        const auto first = std::ranges::find(callers_, callers_.back().network, &Caller::network);
        std::string problem;
        if (first + 1 != callers_.end()) {
            problem = "an HTN may not add itself: " + first->name;
            std::for_each(first + 1, callers_.end(),
                          [&](const Caller& caller) { problem += " -> " + caller.name; });
        } else if (callers_.size() > maxHtnNesting) {
            problem = fmt::format("HTNs may nest at most {} deep", maxHtnNesting);
        }
        if (!problem.empty()) {
            linker_.diagnostics().error(where, problem);
        }
        return problem.empty();
    }

    void place(HtnStep& step, const std::string& prefix) {

        step.label.address = prefix + step.label.address.string();
        step.label.behavior = behavior_;
        for (Call& call : step.calls) {
            call = call.within(behavior_, prefix);
        }
        if (step.hasTest()) {
            place(step.test, prefix);
        }
    }

    void place(HtnCheck& test, const std::string& prefix) {

        test.term = program_.termCount++;
        if (test.call) {
            test.call = test.call->within(behavior_, prefix);
        }
        for (HtnCheck& operand : test.operands) {
            place(operand, prefix);
        }
    }

    Linker& linker_;
    Text behavior_;
    HtnProgram program_;
    std::map<Path, std::optional<CheckedHtn>> files_;
    std::vector<Caller> callers_; ///< Outermost first.
    std::map<const CheckedHtn::Network*, std::size_t> sizes_;
};

bool hasResult(const HtnStep& step) {
    return step.type == HtnNodeType::InterruptGoal
               ? step.placesOrder()
               : step.type != HtnNodeType::Goal || step.hasTest();
}

void listCallsIn(const HtnCheck& test, std::vector<const Call*>& calls) {
    if (test.call) {
        calls.push_back(&*test.call);
    }
    for (const HtnCheck& operand : test.operands) {
        listCallsIn(operand, calls);
    }
}

void indexHtn(const HtnProgram& htn, Program& program) {
    for (const ProgramScope& scope : htn.scopes) {
        program.scopes.push_back(&scope);
    }
    program.nodes.resize(htn.stepCount);
    for (const HtnNetwork& network : htn.networks) {
        std::size_t mark = network.firstStep;
        for (const HtnStep& step : network.steps) {
            program.nodes[mark++] = {&htn.scopes[network.scope], step.id, &step.label,
                                     hasResult(step)};
            for (const Call& call : step.calls) {
                program.calls.push_back(&call);
            }
            listCallsIn(step.test, program.calls);
        }
    }
}

} // namespace

std::optional<Program> buildHtnProgram(Linker& linker, const Path& file) {
    const Htn& htn = *linker.project().find<Htn>(file);
    const Text name = htn.name.empty() ? stemOf(file) : htn.name;
    std::optional<HtnProgram> body = HtnAssembler(linker, name).assemble(file);
    if (!body) {
        return std::nullopt;
    }
    std::vector<DeclaredVariable> variables = body->scopes.front().variables;
    variables.resize(htn.variables.size());
    Program program{file, name, std::move(variables),
                    std::make_shared<const HtnProgram>(std::move(*body))};
    indexHtn(*program.as<HtnProgram>(), program);
    return program;
}

} // namespace sandtable
