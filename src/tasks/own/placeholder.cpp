#include "tasks/own/placeholder.h"

#include "core/json_text.h"
#include "expr/expression.h"
#include "tasks/own/declaration.h"
#include "tasks/own/task_call.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Its expressions are over the task's arguments.
struct Placeholder {
    Expression duration;
    Expression outcome;
    std::optional<Expression> chance;
    std::vector<Expression> results;

    std::variant<Progress, Fault> operator()(TaskCall& call) const {
        if (call.moment() == TaskCall::Moment::Start) {
            const Outcome time = valueOf(duration, call);
            if (!time) {
                return time.fault();
            }
            const Scenario& scenario = call.host().view().scenario;
            const Seconds bounded = std::clamp(time.value().number(), 0.0, scenario.duration + 1);
            call.state() = {{"ticks_left", static_cast<double>(scenario.ticksIn(bounded))}};
            return Progress::running();
        }
        if (call.moment() == TaskCall::Moment::Tick) {
            Value& left = call.state().front().value;
            left = left.number() - 1;
            return left.number() > 0 ? Progress::running() : conclude(call);
        }
        return call.moment() == TaskCall::Moment::Run ? conclude(call) : Progress::done();
    }

    static Outcome valueOf(const Expression& expression, const TaskCall& call) {
        Outcome value = expression.evaluate(call.arguments(), call.host());
        if (value && value.value().isNone()) {
            return Fault{fmt::format("'{}' is None", expression.source())};
        }
        return value;
    }

    [[nodiscard]] std::variant<Progress, Fault> conclude(TaskCall& call) const {
        const Outcome succeeds = valueOf(outcome, call);
        const Outcome odds = chance ? valueOf(*chance, call) : Outcome(Value(1.0));
        if (!succeeds || !odds) {
            return (succeeds ? odds : succeeds).fault();
        }
        if (!succeeds.value().boolean()) {
            return Progress::failed("it is a placeholder, whose outcome is failure");
        }
        if (chance && call.draw().value().number() >= odds.value().number()) {
            return Progress::failed("it is a placeholder, and the chance went against it");
        }
        for (std::size_t i = 0; i < results.size(); ++i) {
            const Outcome value = results[i].evaluate(call.arguments(), call.host());
            if (!value) {
                return value.fault();
            }
            call.results().push_back({call.type().results[i].name, value.value()});
        }
        return Progress{Status::Success, "it is a placeholder, whose outcome is success"};
    }
};

class PlaceholderReader {
public:
    PlaceholderReader(NodeType& type, const Catalog& catalog, Diagnostics& diagnostics)
        : type_(type),
          json_(type.origin->declaration),
          catalog_(catalog),
          diagnostics_(diagnostics) {
        for (const Parameter& parameter : type.parameters) {
            arguments_.push_back({parameter.name, parameter.type});
        }
    }

    Placeholder read() {
        if (json_["format"].string() != placeholderFormat) {
            error(json_, "this is not a placeholder",
                  R"(a .task.json file begins {"format": "sandtable-task", "version": 1)");
        }
        if (const Json* version = json_.find("version"); version && version->number() != 1) {
            error(*version,
                  version->isNumber()
                      ? "this release reads format version 1, not " + formatJsonLine(*version)
                      : "'version' must be a number, not " + formatJsonLine(*version));
        }
        Placeholder placeholder{.duration = readDuration(), .outcome = readOutcome()};
        if (const Json* chance = json_.find("chance")) {
            placeholder.chance = compile(*chance, {TypeKind::Number});
            if (chance->number() < 0 || chance->number() > 1) {
                error(*chance, "'chance' must be from 0 to 1");
            } else if (type_.onlyAsks()) {
                error(*chance, "a condition cannot answer by chance", "make it an instant_action");
            }
        }
        for (std::size_t i = 0; i < type_.results.size(); ++i) {
            const Json& result = json_["results"].items()[i];
            if (result.find("value") == nullptr) {
                error(result,
                      fmt::format("the result '{}' needs a 'value'", type_.results[i].name));
            }
            placeholder.results.push_back(compile(result["value"], type_.results[i].type));
        }
        if (const Json* events = json_.find("changes_on")) {
            error(*events, "a placeholder needs no 'changes_on': that follows from its outcome");
        }
        type_.polled = type_.onlyAsks() && readsWorld_;
        return placeholder;
    }

private:
    void error(const Json& at, std::string message, Hint hint = {}) {
        diagnostics_.error({displayPath(type_.origin->file), at.at}, std::move(message),
                           std::move(hint));
    }

    Expression compile(const Json& source, Type wanted) {
        const auto compiled =
            Expression::compile(source, wanted, {arguments_, catalog_.signatures()});
        if (const auto* mistake = std::get_if<ExpressionError>(&compiled)) {
            error(source, mistake->message, mistake->hint);
            return {};
        }
        const auto& expression = std::get<Expression>(compiled);
        readsWorld_ =
            readsWorld_ || expression.uses().positions || !expression.uses().builtins.empty();
        return expression;
    }

    Expression readDuration() {
        const Json* duration = json_.find("duration");
        if (duration == nullptr) {
            return compile(Json(0), {TypeKind::Number});
        }
        if (type_.kind != NodeKind::Lasting) {
            error(*duration, "only a lasting action has a 'duration'");
        } else if (duration->number() < 0) {
            error(*duration, "'duration' cannot be negative");
        }
        return compile(*duration, {TypeKind::Number});
    }

    Expression readOutcome() {
        const Json& outcome = json_["outcome"];
        if (outcome.isBool() || outcome.string().starts_with('{')) {
            return compile(outcome, {TypeKind::Bool});
        }
        if (!outcome.isNull() && outcome.string() != "success" && outcome.string() != "failure") {
            error(outcome,
                  "'outcome' must be success, failure or {a test}, not " + formatJsonLine(outcome));
        }
        return compile(Json(outcome.string() != "failure"), {TypeKind::Bool});
    }

    NodeType& type_;
    const Json& json_;
    const Catalog& catalog_;
    Diagnostics& diagnostics_;
    std::vector<VariableSlot> arguments_;
    bool readsWorld_ = false;
};

} // namespace

std::optional<NodeType> readPlaceholder(TaskOrigin origin, const Catalog& catalog,
                                        Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    const std::vector<std::string> keys{"$schema",  "format",  "version",
                                        "duration", "outcome", "chance"};
    const auto json = parseJson(origin.source, displayPath(origin.file), diagnostics);
    auto type = json ? readDeclaration(*json, std::move(origin), keys, diagnostics) : std::nullopt;
    if (!type) {
        return std::nullopt;
    }
    implement(*type, PlaceholderReader(*type, catalog, diagnostics).read());
    type->code.placesOrders = false;
    return diagnostics.errorCount() == errors ? type : std::nullopt;
}

} // namespace sandtable
