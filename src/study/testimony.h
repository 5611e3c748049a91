#pragma once

#include "compile/setup.h"
#include "core/growing_file.h"
#include "minds/witness.h"

#include <map>

namespace sandtable {

/// Writes down what each behavior of a run senses and does, in the terms of an export's adapter.
/// assets/export/replay.py reads it.
///
/// Each line is one thought, in JSON. Keys with nothing to tell are left out.
///
///     behavior, tick   Which one thinks, by a number that lasts through changes of command
///     quiet            How many thoughts just before this one had nothing to tell
///     start, entity    Its file and inputs, at first; who runs it, whenever that changes
///     events, ended    The signals that it got, and its orders that have ended
///     senses           [function, arguments, answer], for each answer that differs from the last
///     deeds            Orders and instant actions, with the senses and events that each caused
///     cancelled        The orders that it took back while they ran
///     goal, result     The Goal node that it reached, and whether it ended in success
class Testimony final : public Witness {
public:
    /// `files` gives each program's XML, by ProgramId. Those not `heard` are passed over.
    Testimony(const Setup& setup, std::vector<std::string> files, std::vector<bool> heard,
              GrowingFile& out);

    /// Writes the quiet thoughts that remain.
    void close();

    [[nodiscard]] std::size_t behaviors() const { return behaviors_; }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// For each function of an adapter, its kind and an answer to what a run never asked.
    static Json functionsOf(const Catalog& catalog);

private:
    struct Placed {
        std::size_t number = 0;
        const NodeType* type = nullptr;
        NodeLabel label;
        bool running = true;
    };
    struct Answer {
        Json value;
        Tick askedAt = -1;
    };
    struct Life {
        std::size_t number = 0;
        ObjectId entity;
        Tick lastThought = 0;
        std::size_t quiet = 0;
        std::size_t ordersPlaced = 0;
        std::map<OrderId, Placed> orders;
        std::map<std::string, Answer> answers;
    };
    /// A unit's behavior gets a new id from each commander, so it is known by how it was given.
    using LifeKey = std::tuple<ObjectId, BehaviorId, ProgramId, Tick, ObjectId>;

    void begin(const WorldHost& host) override;
    void end(Status status) override;
    void found(std::string_view result, const Value& value) override;
    void ran(const Call& call, std::span<const Value> arguments, bool succeeded) override;
    void placed(const Call& call, std::span<const Value> arguments, OrderId order) override;
    void collected(OrderId order) override;
    void released(OrderId order) override;
    void reachedGoal(const NodeLabel& goal) override;
    void drew() override { drew_ = true; }
    void chose(const Call& call, std::size_t count, const Value& weights,
               const Value& number) override;

    [[nodiscard]] std::optional<ObjectRef> find(std::string_view name) const override;
    [[nodiscard]] std::string_view nameOf(ObjectId object) const override;
    [[nodiscard]] Vec2 positionOf(ObjectId object) const override;
    [[nodiscard]] std::optional<Vec2> locate(std::string_view typed) const override;
    [[nodiscard]] Outcome call(std::size_t builtin,
                               std::span<const Value> arguments) const override;

    [[nodiscard]] LifeKey keyOfThinker() const;
    void noteStart();
    void noteNews(bool resumed);
    void noteAnswer(std::string function, Json arguments, Json answer) const;
    Json& addDeed(std::string function, Json arguments, const NodeLabel& label);
    void addInstant(std::string function, Json arguments, const NodeLabel& label, bool succeeded);
    [[nodiscard]] Json encode(const Value& value) const;
    [[nodiscard]] Json encodeArguments(const Call& call, std::span<const Value> arguments) const;
    Json takeResults();
    void write(Life& life, Json thought);
    void flushQuiet(Life& life);

    const Setup& setup_;
    std::vector<std::string> files_;
    std::vector<bool> heard_;
    GrowingFile& out_;
    std::map<LifeKey, Life> lives_;
    std::size_t behaviors_ = 0;
    std::size_t bytes_ = 0;

    // The thought under way. A host's questions are const, and yet they must be noted.
    const WorldHost* host_ = nullptr;
    Life* life_ = nullptr; ///< Null if the behavior is not heard.
    mutable Json thought_;
    Json results_;
    Signals signals_;
    bool drew_ = false;
};

} // namespace sandtable
