#include "transfer/export/assignments.h"

#include "compile/opening_world.h"
#include "core/csv.h"
#include "expr/convert.h"
#include "expr/python.h"
#include "tasks/world_host.h"
#include "transfer/export/node_names.h"
#include "transfer/findings/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

constexpr std::string_view atTheStart = "start";

class AssignmentList {
public:
    AssignmentList(const Setup& setup, const Survey& survey)
        : setup_(setup),
          survey_(survey),
          world_(openingWorld(setup, 1)),
          host_(*setup.catalog, {*setup.scenario, world_}) {}

    std::vector<Assignment> build() {
        for (const OpeningBehavior& behavior : setup_.behaviors) {
            addOpening(behavior);
        }
        for (const Cue& cue : setup_.cues) {
            for (const CueStep& step : cue.steps) {
                if (step.kind == CueStep::Kind::Order) {
                    addOrdered(cue, step);
                }
            }
        }
        for (const SurveyedHtn& htn : survey_.htns) {
            for (const SurveyedHtn::Step& step : htn.steps) {
                addGiven(htn, step);
            }
        }
        return std::move(rows_);
    }

private:
    [[nodiscard]] const SurveyedHtn& htnOf(ProgramId program) const {
        return *std::ranges::find(survey_.htns, setup_.programFiles[program.index()],
                                  [](const SurveyedHtn& htn) { return htn.file.source; });
    }

    Assignment& add(const SurveyedHtn& htn, std::string when, Json priority) {
        return rows_.emplace_back(Assignment{.when = std::move(when),
                                             .htn = exportedNameOf(htn.htn),
                                             .file = xmlFileNameOf(htn.htn.file),
                                             .priority = std::move(priority),
                                             .arguments = Json::Object{}});
    }

    void addOpening(const OpeningBehavior& behavior) {
        Assignment& row = add(htnOf(behavior.program), std::string(atTheStart), behavior.priority);
        const Object& object = (*setup_.scenario)[behavior.object];
        row.to = object.name;
        row.runsOn = object.commander ? (*setup_.scenario)[object.commander].name : object.name;
        const auto inputs = inputsOf(behavior, setup_, world_);
        for (const Field& input : std::get<std::vector<Field>>(inputs)) {
            row.arguments.set(input.name.view(), toJson(input.value, host_));
        }
    }

    /// A long expression is kept only abridged, so it is given as the Python that it exports to.
    [[nodiscard]] Json valueOf(const Expression& expression) const {
        if (expression.uses().builtins.empty() && !expression.uses().positions) {
            if (const Outcome value = expression.evaluate({}, host_)) {
                return toJson(value.value(), host_);
            }
        }
        const std::string_view source = expression.source();
        return fmt::format("{{{}}}",
                           source.find("…") == std::string_view::npos
                               ? std::string(source)
                               : toPython(expression, {{}, setup_.catalog->signatures()}, {}).text);
    }

    static std::string namesIn(const Json& group) {
        WordList names;
        for (const Json& member : group.items()) {
            names.add(member.string());
        }
        return group.isString() ? group.string() : names.all();
    }

    static std::string runnerIn(bool everyone) {
        return everyone ? "each member" : "each, or a unit's commander";
    }

    void addOrdered(const Cue& cue, const CueStep& step) {
        Assignment& row = add(
            htnOf(step.program),
            fmt::format("cue '{}'{}", cue.name.view(), cue.active ? "" : " (off)"), step.priority);
        row.to = namesIn(valueOf(step.who));
        row.runsOn = runnerIn(step.toEveryone);
        for (const Argument::Entry& input : step.values) {
            row.arguments.set(input.name.view(), valueOf(input.value));
        }
    }

    void addGiven(const SurveyedHtn& giver, const SurveyedHtn::Step& step) {
        const Call* call = step.step->calls.empty() ? nullptr : &step.step->calls.front();
        const SurveyedHtn* given = call == nullptr ? nullptr : survey_.calledBy(*call);
        if (given == nullptr || call->type->control != Control::Task) {
            return;
        }
        const Json& args = step.node->args;
        const auto argument = [&](std::string_view name) {
            const Parameter* parameter = call->type->findParameter(name);
            return parameter == nullptr || args.find(name) != nullptr ? args[name]
                                                                      : parameter->initial;
        };
        Assignment& row = add(
            *given,
            fmt::format("node '{}' of {}", giver.nameOf(step.origin), exportedNameOf(giver.htn)),
            argument("priority"));
        row.to = namesIn(args["to"]);
        row.runsOn = runnerIn(argument("in_unit").string() == "everyone");
        for (const Parameter& parameter : call->type->parameters) {
            const bool each = parameter.form == Parameter::Form::InputLists;
            if (each || parameter.form == Parameter::Form::Inputs) {
                for (const Json::Member& input : args[parameter.name].members()) {
                    row.arguments.set(input.key + (each ? " (one each)" : ""), input.value);
                }
            }
        }
    }

    const Setup& setup_;
    const Survey& survey_;
    World world_;
    WorldHost host_;
    std::vector<Assignment> rows_;
};

} // namespace

std::vector<Assignment> assignmentsOf(const Setup& setup, const Survey& survey) {
    return AssignmentList(setup, survey).build();
}

std::string formatAssignmentsCsv(std::span<const Assignment> assignments,
                                 const std::string& marking) {
    const auto line = [&marking](const std::array<Json, 8>& cells) {
        return csvLine(std::span(cells).first(cells.size() - (marking.empty() ? 1 : 0)));
    };
    std::string text(byteOrderMark);
    text += line({"entity", "runs_on", "when", "htn", "file", "priority", "arguments", "marking"});
    for (const Assignment& row : assignments) {
        text += line({row.to, row.runsOn, row.when, row.htn, row.file, row.priority, row.arguments,
                      marking});
    }
    return text;
}

std::vector<Finding> findingsOfScene(const Setup& setup, std::span<const Assignment> assignments) {
    std::vector<Finding> findings;
    const auto leaveOut = [&](std::string_view what, const WordList& names) {
        if (!names.empty()) {
            findings.push_back({Finding::Topic::LeftOut,
                                setup.file,
                                {},
                                fmt::format("{}: {}.", what, names.all())});
        }
    };
    findings.push_back({Finding::Topic::LeftOut,
                        setup.file,
                        {},
                        fmt::format("The terrain, the clock and the objects ({}). Build them in "
                                    "the target under the same names.",
                                    setup.scenario->objects.size())});
    WordList cues;
    for (const Cue& cue : setup.cues) {
        cues.add(cue.name.string());
    }
    leaveOut("The cues, though the HTNs that they give are exported", cues);
    WordList variables;
    for (const Field& variable : setup.sceneVariables) {
        variables.add(variable.name.string());
    }
    leaveOut("The scene's variables, which the adapter's scene_value must answer", variables);
    if (!setup.expectations.empty() || setup.end) {
        findings.push_back({Finding::Topic::LeftOut,
                            setup.file,
                            {},
                            "The scene's expectations, and any condition on which it ends."});
    }
    WordList variants;
    for (const std::string& variant : variantsOf(*setup.project.find<Scene>(setup.file))) {
        if (variant != setup.changes.variant) {
            variants.add(variant);
        }
    }
    leaveOut("The tables of the other variants", variants);

    std::set<std::string> busy;
    WordList sharing;
    for (const Assignment& row : assignments) {
        if (row.when == atTheStart && !busy.insert(row.runsOn).second) {
            sharing.add(row.runsOn);
        }
    }
    if (!sharing.empty()) {
        findings.push_back(
            Finding::reliance(setup.file, {}, "Priorities",
                              fmt::format("{} must run several HTNs at once, and where "
                                          "two orders need the same legs, weapon, eyes or voice, "
                                          "the higher priority suspends the lower.",
                                          sharing.brief())));
    }
    return findings;
}

} // namespace sandtable
