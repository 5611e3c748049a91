#pragma once

#include "compile/setup.h"
#include "remote/switchboard.h"
#include "sim/directive.h"
#include "world/world.h"

#include <chrono>
#include <map>
#include <set>

namespace sandtable {

/// The run between two ticks.
struct RunMoment {
    const Setup& setup;
    const World& world;
};

/// The server's side of one client that has said hello: what it has claimed, been told and ordered.
///
/// It is sent no new percepts until it has answered the last, so a slow client has no backlog.
class AgentLink {
public:
    AgentLink(Switchboard& switchboard, Switchboard::Line line, std::string name, Tick period)
        : switchboard_(&switchboard), line_(line), name_(std::move(name)), period_(period) {}

    [[nodiscard]] Switchboard::Line line() const { return line_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::set<ObjectId>& claimed() const { return claimed_; }
    [[nodiscard]] bool owesReply() const { return asked_ && !claimed_.empty(); }
    /// Whether its last reply was late, or is overdue. Its entities then run their own behaviors.
    [[nodiscard]] bool isStalled() const { return isStalled_; }

    void claim(std::span<const ObjectId> entities, const RunMoment& now);
    void release(std::span<const ObjectId> entities, const RunMoment& now);
    void takeReply(const Json& reply, const RunMoment& now);
    /// In real time its queries may take only a share of each tick.
    void answer(const Json& query, const RunMoment& now, bool isRealTime);
    /// Counts a message against what a client may send between two ticks. False if it is too much.
    bool admit(const Json& message, bool isRealTime);
    void refillAllowance() {
        spent_ = 0;
        asking_ = {};
    }

    /// Once after each tick. With no `patience` it never stalls.
    void follow(const RunMoment& now, bool isRewound, std::optional<Tick> patience);
    void sendPerceptsIfDue(const RunMoment& now);

    /// What it has said since the last call, after taking over whoever it should have.
    std::vector<Directive> takeDirectives(const RunMoment& now);

private:
    std::optional<Fault> takeOrder(const Json& order, ObjectId entity, const RunMoment& now);
    void report(ObjectId entity, Json feedback);
    void sendClaims(const Scenario& scenario);
    void send(Json message) { switchboard_->send(line_, std::move(message)); }

    Switchboard* switchboard_;
    Switchboard::Line line_;
    std::string name_;
    Tick period_;
    std::set<ObjectId> claimed_;
    std::size_t spent_ = 0;
    std::chrono::duration<double> asking_{};

    std::optional<Tick> asked_; ///< The tick of the percepts that it has yet to answer.
    bool isLate_ = false;       ///< Whether that answer can no longer count.
    bool isStalled_ = false;
    bool isRewound_ = false;
    std::optional<Tick> told_; ///< The tick of the last percepts.
    std::optional<std::uint64_t> toldLayout_;
    std::map<ObjectId, Json::Array> feedback_;
    std::vector<Directive> directives_;
};

} // namespace sandtable
