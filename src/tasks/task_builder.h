#pragma once

#include "tasks/actor.h"
#include "tasks/argument_types.h"
#include "tasks/performer.h"

#include <algorithm>
#include <cassert>

/// Declares a task from a struct: its members are the arguments, state and results, and its member
/// functions the code. Which of these it defines depends on its kind (see TaskCode):
///
///     bool think(Actor&);            conditions, queries and instant actions
///     std::string explain(Actor&);   conditions and queries: "B11 is 612 m away"
///     void act(Performer&);          instant actions
///     Progress start(Performer&);    lasting actions, as are the next three
///     Progress advance(Performer&);
///     void stop(Performer&);
///     void collect(Actor&);
///
/// The struct is made anew from the world for every call, so only declared members carry over.
namespace sandtable {

constexpr Range meters(double least, double most) {
    return {least, most, "m"};
}
constexpr Range seconds(double least, double most) {
    return {least, most, "s"};
}
constexpr Range degrees(double least, double most) {
    return {least, most, "°"};
}
constexpr Range wholeNumbers(double least, double most) {
    return {least, most, "", true};
}

/// The longest that any node waits: eleven and a half days.
inline constexpr Seconds longestWait = 1e6;

template <class Task>
class TaskBuilder {
public:
    TaskBuilder(std::string name, NodeKind kind) {
        type_.type = std::move(name);
        type_.kind = kind;
    }

    TaskBuilder& help(std::string text) { return with(type_.help, std::move(text)); }
    TaskBuilder& caption(std::string text) { return with(type_.caption, std::move(text)); }
    TaskBuilder& holds(Channel channel) { return with(type_.channel, channel); }
    TaskBuilder& changesOn(Signals signals) { return with(type_.signals, signals); }
    TaskBuilder& polled() { return with(type_.polled, true); }
    TaskBuilder& mayFail() { return with(type_.mayFail, true); }
    TaskBuilder& neverFails() { return with(type_.neverFails, true); }
    TaskBuilder& drawsAtRandom() { return with(type_.drawsAtRandom, true); }
    TaskBuilder& openResults() { return with(type_.openResults, true); }

    /// An argument that must be given.
    template <class T>
    TaskBuilder& arg(T Task::* member, const char* name, const char* help, Range range = {}) {
        assert(members_.size() == type_.parameters.size() && "arguments come before state");
        range.whole = range.whole || std::is_same_v<T, int>;
        type_.parameters.push_back(
            {.name = name, .help = help, .type = Stored<T>::type, .range = range});
        bind(member);
        return *this;
    }

    /// An argument that defaults to the member's initializer.
    template <class T>
    TaskBuilder& option(T Task::* member, const char* name, const char* help, Range range = {}) {
        arg(member, name, help, range);
        type_.parameters.back().required = false;
        if constexpr (!std::is_same_v<T, Fields>) {
            type_.parameters.back().initial = literalOf(Stored<T>::store(Task{}.*member));
        }
        return *this;
    }

    /// An optional argument that is one of `names`, which are in the order of the enumeration.
    /// The member may be a std::optional, for a choice with no default.
    template <class T>
    TaskBuilder& choice(T Task::* member, const char* name, const char* help,
                        std::span<const std::string> names) {
        const std::vector<std::string> choices(names.begin(), names.end());
        const std::optional initial = Task{}.*member;
        using Enum = typename decltype(initial)::value_type;
        type_.parameters.push_back(
            {.name = name,
             .help = help,
             .type = {TypeKind::Text},
             .required = false,
             .initial = initial ? Json(choices[static_cast<std::size_t>(*initial)]) : Json(),
             .choices = choices});
        members_.push_back({[member, choices](Task& task, const Value& value) {
            if (value.isText()) {
                const auto found = std::ranges::find(choices, value.text().view());
                task.*member = static_cast<Enum>(found - choices.begin());
            }
        }});
        return *this;
    }

    /// Changes how the argument just declared is written.
    TaskBuilder& written(Parameter::Form form) { return with(type_.parameters.back().form, form); }

    /// Says what the text argument just declared names, so that a typo in it gets a warning.
    TaskBuilder& naming(Referent referent) { return with(type_.parameters.back().names, referent); }

    /// Says that the task does not command the group just declared, which may then be anyone.
    TaskBuilder& audience() { return with(type_.parameters.back().audience, true); }

    /// Says that either the option just declared or that other one must be given, but not both.
    TaskBuilder& insteadOf(std::string other) {
        return with(type_.parameters.back().insteadOf, std::move(other));
    }

    /// A member that lasts from one call of an order to the next, and so rewinds.
    template <class T>
    TaskBuilder& state(T Task::* member) {
        bind(member);
        type_.code.initialState.push_back(Stored<T>::store(Task{}.*member));
        return *this;
    }

    /// A member that `"out"` can bind, and that is written when the task succeeds.
    template <class T>
    TaskBuilder& result(T Task::* member, const char* name, const char* help) {
        type_.results.push_back({name, help, Stored<T>::type});
        state(member);
        members_.back().result = name;
        return *this;
    }

    operator NodeType() const {
        NodeType type = type_;
        const auto layout = std::make_shared<const Layout>(members_, type_.parameters.size());
        addThinking(type, layout);
        addActing(type.code, layout);
        return type;
    }

private:
    struct Member {
        std::function<void(Task&, const Value&)> load;
        std::function<Value(const Task&)> store;
        std::string result;
    };

    /// Carries the struct's members to and from an order's slots.
    class Layout {
    public:
        Layout(std::vector<Member> members, std::size_t arguments)
            : members_(std::move(members)), arguments_(arguments) {}

        [[nodiscard]] Task load(std::span<const Value> slots) const {
            Task task{};
            for (std::size_t i = 0; i < slots.size(); ++i) {
                members_[i].load(task, slots[i]);
            }
            return task;
        }
        [[nodiscard]] Progress update(std::span<Value> slots, const auto& step) const {
            Task task = load(slots);
            Progress progress = step(task);
            for (std::size_t i = arguments_; i < slots.size(); ++i) {
                slots[i] = members_[i].store(task);
            }
            return progress;
        }
        void handOverResults(const Task& task, Actor& actor) const {
            for (const Member& member : members_) {
                if (!member.result.empty()) {
                    actor.setResult(member.result, member.store(task));
                }
            }
        }

    private:
        std::vector<Member> members_;
        std::size_t arguments_;
    };
    using SharedLayout = std::shared_ptr<const Layout>;

    template <class T>
    TaskBuilder& with(T& setting, T value) {
        setting = std::move(value);
        return *this;
    }

    template <class T>
    void bind(T Task::* member) {
        members_.push_back(
            {[member](Task& task, const Value& value) { task.*member = Stored<T>::load(value); },
             [member](const Task& task) { return Stored<T>::store(task.*member); }});
    }

    static void addThinking(NodeType& type, const SharedLayout& layout) {
        if constexpr (requires { &Task::think; }) {
            type.code.think = [layout](Actor& actor, std::span<const Value> slots) {
                Task task = layout->load(slots);
                const bool succeeded = task.think(actor);
                if (succeeded) {
                    layout->handOverResults(task, actor);
                }
                return succeeded;
            };
        }
        if constexpr (requires { &Task::explain; }) {
            type.code.explain = [layout](Actor& actor, std::span<const Value> slots) {
                return layout->load(slots).explain(actor);
            };
        }
        constexpr bool collects = requires { &Task::collect; };
        if (collects || (type.kind == NodeKind::Lasting && !type.results.empty())) {
            type.code.collect = [layout](Actor& actor, std::span<const Value> slots) {
                Task task = layout->load(slots);
                if constexpr (collects) {
                    task.collect(actor);
                }
                layout->handOverResults(task, actor);
            };
        }
    }

    static void addActing(TaskCode& code, const SharedLayout& layout) {
        if constexpr (requires { &Task::act; }) {
            code.act = [layout](Performer& performer, std::span<const Value> slots) {
                layout->load(slots).act(performer);
            };
        }
        if constexpr (requires { &Task::start; }) {
            code.start = [layout](Performer& performer, std::span<Value> slots) {
                return layout->update(slots, [&](Task& task) { return task.start(performer); });
            };
        }
        if constexpr (requires { &Task::advance; }) {
            code.advance = [layout](Performer& performer, std::span<Value> slots) {
                return layout->update(slots, [&](Task& task) { return task.advance(performer); });
            };
        }
        if constexpr (requires { &Task::stop; }) {
            code.stop = [layout](Performer& performer, std::span<const Value> slots) {
                layout->load(slots).stop(performer);
            };
        }
    }

    NodeType type_;
    std::vector<Member> members_;
};

template <class Task>
TaskBuilder<Task> condition(std::string name) {
    return {std::move(name), NodeKind::Condition};
}

template <class Task>
TaskBuilder<Task> query(std::string name) {
    return {std::move(name), NodeKind::Query};
}

template <class Task>
TaskBuilder<Task> instantAction(std::string name) {
    return {std::move(name), NodeKind::Instant};
}

template <class Task>
TaskBuilder<Task> lastingAction(std::string name) {
    return {std::move(name), NodeKind::Lasting};
}

} // namespace sandtable
