#include "debug/trouble/lookout.h"

namespace sandtable {

bool Lookout::begin(const Program& /*program*/, const WorldHost& host) {
    thinker_ = host.view().self;
    lastRefusal_ = nullptr;
    return true;
}

void Lookout::end(Status answer) {
    if (answer == Status::Failure && lastRefusal_ != nullptr) {
        refusals_.push_back({thinker_, lastRefusal_->label});
    }
}

void Lookout::answered(const TracedNode& node, Status answer) {
    if (answer == Status::Failure && node.call != nullptr &&
        node.call->type->control == Control::Timeout) {
        timeouts_.push_back({thinker_, node.label});
    }
}

void Lookout::ran(const Call& call, std::span<const Value> arguments, bool succeeded) {
    if (!succeeded) {
        lastRefusal_ = &call;
    } else if (const Parameter* name =
                   call.type->readsMessages() ? newsParameterOf(*call.type) : nullptr) {
        const auto index = static_cast<std::size_t>(name - call.type->parameters.data());
        readings_.push_back({thinker_, call.label, arguments[index].text()});
    }
}

void Lookout::note(const Setup& setup, const World& world, std::span<const Event> events) {
    now_ = world.tick;
    const WatchedTick tick{setup, world, events, timeouts_, refusals_, readings_};
    oscillation_.note(tick, settled_);
    fights_.note(tick, settled_);
    failures_.note(tick, settled_);
    stuck_.note(tick, settled_);
    messages_.note(tick, settled_);
    waits_.note(tick);
    timeouts_.clear();
    refusals_.clear();
    readings_.clear();
}

std::vector<Warning> Lookout::warnings(const Scenario& scenario) const {
    Warnings all = settled_;
    messages_.addOpen(scenario, now_, all);
    waits_.addOpen(scenario, now_, all);
    return all.list();
}

} // namespace sandtable
