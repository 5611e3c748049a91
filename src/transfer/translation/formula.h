#pragma once

#include "model/htn.h"

#include <memory>
#include <set>

namespace sandtable {

/// What something reads or writes: variables by name, and the things named below.
using Footprint = std::set<std::string>;

/// The entity's inbox, and the data of the message last taken from it.
inline constexpr const char* inboxFootprint = "#inbox";

inline std::string timerFootprint(const std::string& timer) {
    return "#timer " + timer;
}

bool overlap(const Footprint& left, const Footprint& right);

/// A combination of questions whose answers are not known until the walk: conditions, expressions
/// and timers. A question is the same as another only if one is a copy of the other, and whoever
/// asks it twice must see to it that nothing writes in between what it reads.
class Formula {
public:
    explicit Formula(bool value) : kind_(value ? Kind::All : Kind::Any) {}
    Formula(HtnTest question, Footprint reads);

    /// An expression over the data map.
    static Formula expression(std::string text, Footprint reads);

    [[nodiscard]] bool is(bool value) const { return *this == Formula(value); }
    [[nodiscard]] std::size_t termCount() const;
    void addReadsTo(Footprint& reads) const;
    [[nodiscard]] HtnTest toTest() const;

    Formula operator!() const;
    friend Formula operator&(const Formula& left, const Formula& right) {
        return join(Kind::All, left, right);
    }
    friend Formula operator|(const Formula& left, const Formula& right) {
        return join(Kind::Any, left, right);
    }
    bool operator==(const Formula&) const = default;

private:
    enum class Kind : std::uint8_t { All, Any, Yes, No };
    struct Question {
        HtnTest test;
        Footprint reads;
    };

    static Formula join(Kind kind, const Formula& left, const Formula& right);
    [[nodiscard]] Formula given(const Formula& fact) const;

    Kind kind_;
    std::shared_ptr<const Question> question_; ///< For Yes and No.
    std::vector<Formula> operands_;            ///< For All and Any. With none, true and false.
};

HtnTest simpleTest(HtnTest::Kind kind, std::string subject = {});
HtnTest negated(HtnTest test);

/// An All or an Any, with no needless nesting.
HtnTest joined(HtnTest::Kind kind, std::vector<HtnTest> operands);

} // namespace sandtable
