#pragma once

#include "tasks/own/task_call.h"

namespace sandtable {

/// A TaskCall on a world. It changes nothing but its own members, and lists what was ordered.
class WorldCall final : public TaskCall {
public:
    /// An action to order, or without arguments an order to cancel.
    struct Request {
        TaskId task;
        std::optional<std::vector<Value>> arguments;
    };

    /// `order` is null unless the task is a lasting action.
    WorldCall(Moment moment, const NodeType& type, const WorldHost& host,
              std::span<const Value> arguments, const Order* order,
              std::function<double()> nextDraw);

    [[nodiscard]] Moment moment() const override { return moment_; }
    [[nodiscard]] const NodeType& type() const override { return type_; }
    [[nodiscard]] const WorldHost& host() const override { return host_; }
    [[nodiscard]] std::span<const Value> arguments() const override { return arguments_; }
    [[nodiscard]] Seconds elapsed() const override;
    [[nodiscard]] Fields& state() override { return state_; }
    [[nodiscard]] Fields& results() override { return results_; }

    Outcome read(Signature::Form form, std::string_view name,
                 std::span<const Value> arguments) override;
    std::variant<Answer, Fault> ask(std::string_view type, const Fields& arguments) override;
    std::variant<Answer, Fault> order(std::string_view type, const Fields& arguments) override;
    std::variant<Answer, Fault> statusOf(std::string_view type) override;
    std::optional<Fault> cancel(std::string_view type) override;
    Outcome draw() override;

    [[nodiscard]] const std::vector<Request>& requests() const { return requests_; }

    /// The order of that type which this task placed in an earlier call, if it still has one.
    [[nodiscard]] const Order* childOf(TaskId task) const;

private:
    [[nodiscard]] std::variant<TaskId, Fault> findTask(std::string_view type) const;
    [[nodiscard]] std::variant<TaskId, Fault> findLasting(std::string_view type) const;
    std::optional<Fault> admitQuestion(std::string_view name, Signals signals, bool polled);
    std::optional<Fault> request(Request request);
    std::variant<Answer, Fault> think(const NodeType& type, std::span<const Value> slots);

    Moment moment_;
    const NodeType& type_;
    const WorldHost& host_;
    std::span<const Value> arguments_;
    const Order* order_;
    std::function<double()> nextDraw_;
    Fields state_;
    Fields results_;
    std::vector<Request> requests_;
    std::size_t questions_ = 0;
};

} // namespace sandtable
