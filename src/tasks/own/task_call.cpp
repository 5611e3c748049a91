#include "tasks/own/task_call.h"

#include "expr/convert.h"
#include "tasks/actor.h"
#include "tasks/draws.h"
#include "tasks/own/world_call.h"
#include "tasks/performer.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

using Moment = TaskCall::Moment;

std::size_t weightOf(const Value& value) {
    constexpr std::size_t ofAnyValue = 16;
    std::size_t bytes = ofAnyValue + (value.isText() ? value.text().view().size() : 0);
    for (const Value& item : value.isList() ? value.items() : std::span<const Value>()) {
        bytes += weightOf(item);
    }
    return bytes;
}

/// Runs a TaskBody as a node. An order's slots are its arguments, its state and its results.
class OwnTask {
public:
    OwnTask(NodeType type, TaskBody body) : type_(std::move(type)), body_(std::move(body)) {}

    bool think(Actor& actor, std::span<const Value> arguments) const {
        WorldCall call(Moment::Run, type_, actor.host(), arguments, nullptr,
                       [&actor] { return actor.draw("task"); });
        const auto ending = run(call);
        if (const auto* fault = std::get_if<Fault>(&ending)) {
            actor.blame(*fault);
            return false;
        }
        for (const WorldCall::Request& request : call.requests()) {
            actor.perform(request.task, *request.arguments);
        }
        const auto& progress = std::get<Progress>(ending);
        if (progress.status == Status::Success) {
            handOver(call.results(), actor);
        } else if (type_.kind == NodeKind::Instant && !progress.reason.empty()) {
            actor.blame({progress.reason});
        }
        return progress.status == Status::Success;
    }

    [[nodiscard]] std::string explain(const Actor& actor, std::span<const Value> arguments) const {
        WorldCall call(Moment::Run, type_, actor.host(), arguments, nullptr, [] { return 0.0; });
        const auto ending = run(call);
        const auto* progress = std::get_if<Progress>(&ending);
        return progress != nullptr ? progress->reason : std::string();
    }

    Progress step(Moment moment, Performer& self, std::span<Value> slots) const {
        const WorldHost host = self.host();
        const std::size_t count = type_.parameters.size();
        WorldCall call(moment, type_, host, slots.first(count), &self.order(),
                       [&self] { return nextDraw(self, "task"); });
        call.state() = toFields(slots[count]);
        call.results() = toFields(slots[count + 1]);
        const auto ending = run(call);
        if (const auto* fault = std::get_if<Fault>(&ending)) {
            self.log(EventKind::NodeFault, Json::Object{{"reason", fault->reason}});
            return Progress::failed(fault->reason);
        }
        slots[count] = toValue(call.state());
        slots[count + 1] = toValue(call.results());
        for (const WorldCall::Request& request : call.requests()) {
            if (const Order* earlier = call.childOf(request.task)) {
                self.release(earlier->id);
            }
            if (request.arguments) {
                self.place(request.task, *request.arguments);
            }
        }
        Progress progress = std::get<Progress>(ending);
        if (progress.status != Status::Failure) {
            progress.reason.clear();
        } else if (progress.reason.empty()) {
            progress.reason = type_.type + " gave no reason";
        }
        return progress;
    }

    static void handOver(const Fields& results, Actor& actor) {
        for (const Field& result : results) {
            actor.setResult(result.name.view(), result.value);
        }
    }

private:
    std::variant<Progress, Fault> run(WorldCall& call) const {
        auto ending = body_(call);
        const auto* progress = std::get_if<Progress>(&ending);
        if (progress == nullptr) {
            return ending;
        }
        if (weightOf(toValue(call.state())) > maxTaskStateBytes ||
            weightOf(toValue(call.results())) > maxTaskStateBytes) {
            return misuse(fmt::format("its state or results exceed {} bytes", maxTaskStateBytes));
        }
        if (progress->status == Status::Success && call.moment() != Moment::Stop) {
            if (auto fault = conformResults(call)) {
                return *fault;
            }
        }
        return ending;
    }

    /// Leaves each declared result, in the declared order and of the declared type.
    std::optional<Fault> conformResults(WorldCall& call) const {
        for (const Field& given : call.results()) {
            if (std::ranges::count(type_.results, given.name.view(), &ResultSpec::name) == 0) {
                return misuse(fmt::format("it declares no result '{}'", given.name.view()));
            }
        }
        Fields results;
        for (const ResultSpec& declared : type_.results) {
            const Value* given = findField(call.results(), declared.name);
            const Outcome value =
                convert(given != nullptr ? *given : Value(), declared.type, call.host());
            const bool mayBeNone = Signature{.result = declared.type}.mayGiveNone();
            if (!value || (value.value().isNone() && !mayBeNone)) {
                return misuse(fmt::format("the result '{}': {}", declared.name,
                                          value ? "it was not set" : value.fault().reason));
            }
            results.push_back({declared.name, value.value()});
        }
        call.results() = std::move(results);
        return std::nullopt;
    }

    [[nodiscard]] Fault misuse(std::string_view cause) const {
        const Path& file = type_.origin->file;
        return {fmt::format("{}: {}", file.empty() ? type_.type : file.filename().string(), cause)};
    }

    NodeType type_;
    TaskBody body_;
};

} // namespace

void implement(NodeType& type, TaskBody body) {
    const auto task = std::make_shared<const OwnTask>(type, std::move(body));
    TaskCode& code = type.code;
    if (type.kind != NodeKind::Lasting) {
        code.think = [task](Actor& actor, std::span<const Value> slots) {
            return task->think(actor, slots);
        };
        if (type.kind != NodeKind::Instant) {
            code.explain = [task](Actor& actor, std::span<const Value> slots) {
                return task->explain(actor, slots);
            };
        }
        return;
    }
    code.placesOrders = true;
    code.initialState = {toValue({}), toValue({})};
    code.start = [task](Performer& self, std::span<Value> slots) {
        return self.resuming() ? Progress::running() : task->step(Moment::Start, self, slots);
    };
    code.advance = [task](Performer& self, std::span<Value> slots) {
        return task->step(Moment::Tick, self, slots);
    };
    code.stop = [task](Performer& self, std::span<const Value> slots) {
        std::vector last(slots.begin(), slots.end());
        task->step(Moment::Stop, self, last);
    };
    if (!type.results.empty()) {
        code.collect = [](Actor& actor, std::span<const Value> slots) {
            OwnTask::handOver(toFields(slots.back()), actor);
        };
    }
}

} // namespace sandtable
