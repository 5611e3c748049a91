#include "support/expression_cases.h"
#include "support/yard.h"

#include <gmock/gmock.h>

#include <random>

namespace sandtable {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string repeated(std::string_view text, int times) {
    std::string result;
    for (int time = 0; time < times; ++time) {
        result += text;
    }
    return result;
}

class Expressions : public testing::Test {
public:
    Yard yard;

    [[nodiscard]] std::string show(std::string_view source) const {
        return yard.show(yard.compile(source));
    }
    [[nodiscard]] Expression compiled(std::string_view source) const {
        return std::get<Expression>(yard.compile(source));
    }

    /// Assigns an expression to a variable over and over, and returns the fault that stops it.
    std::string faultOfLoop(std::string_view start, std::string_view source) {
        yard.slots.push_back({"grown", {}});
        yard.values.push_back(compiled(start).evaluate(yard.values, yard).value());
        const Expression step = compiled(source);
        for (int turn = 0; turn < 40; ++turn) {
            const Outcome next = step.evaluate(yard.values, yard);
            if (!next) {
                return next.fault().reason;
            }
            yard.values.back() = next.value();
        }
        return "no fault";
    }
};

TEST_F(Expressions, GiveTheirValuesAndFaults) {
    for (const auto& [source, expected] : expressionCases()) {
        EXPECT_EQ(show(source), expected) << source;
    }
}

TEST_F(Expressions, MistakesGetHints) {
    const std::vector<std::pair<std::string_view, std::string_view>> mistakes{
        {"scorse", "no variable 'scorse' (did you mean 'scores'?)"},
        {"yes == true", "(write True)"},
        {"enemy == null", "(write None)"},
        {"yes && yes", "(write 'and')"},
        {"yes AND yes", "lower case"},
        {"!yes", "(write 'not')"},
        {"n = 1", "(write '==' to compare)"},
        {"n => 1", "(write '>=')"},
        {"n < '5'", "(write 5 without quotes)"},
        {"n == '5'", "(write 5 without quotes)"},
        {"word == “a”", "straight quotes"},
        {"{n} > {zero}", "one pair of braces"},
        {"n < 5m", "'5m' is not a number"},
        {"word + n", "(write 'str(n)')"},
        {"not enemy", "(write 'enemy is not None')"},
        {"n is 7", "(write '==')"},
        {"self == post", "compare the distance"},
        {"distnce(self, post)", "(did you mean 'distance'?)"},
        {"distance(self)", "does not take 1 argument (write distance(a, b))"},
        {"distance(self, 5)", "expected a place, but '5' is a number"},
        {"distance(self, (1, 2))", "square brackets"},
        {"distance(self, Main Street)", "go in quotes"},
        {"time()", "no parentheses"},
        {"self.position()", "no parentheses"},
        {"self.positon", "(did you mean 'position'?)"},
        {"self.strength", "an entity has no property 'strength'"},
        {"event", "(write 'event.' and then a name)"},
        {"n ** 1.5", "whole number or 0.5"},
        {"None + 1", "does not work on None and a number"},
        {"[1, None]", "a list cannot hold None"},
        {"1 if yes", "expected 'else'"},
        {"'open", "no closing '"},
        {R"('\q')", "not an escape"},
        {R"('\ud800')", "hexadecimal digits"},
        {"1e999", "too large"},
        {"n\u00a0+ 1", "U+00A0"},
        {"", "expected a value, but the expression ends"},
    };
    for (const auto& [source, expected] : mistakes) {
        EXPECT_THAT(show(source), testing::AllOf(StartsWith("error: "), HasSubstr(expected)));
    }
}

TEST_F(Expressions, AnErrorsOffsetCountsCharacters) {
    const auto result = yard.compile("é {距離 + oops}", "text", Expression::Braces::Required);
    EXPECT_EQ(std::get<ExpressionError>(result).offset, 8);
}

TEST_F(Expressions, LengthAndDepthHaveLimits) {
    EXPECT_EQ(show(repeated("(", 90) + "n" + repeated(")", 90)), "7");
    for (const std::string_view opening : {"(", "[", "-", "not ", "1+", "2**", "abs("}) {
        EXPECT_THAT(show(repeated(opening, 2000) + "1"), HasSubstr("nests more than 100"));
    }
    EXPECT_THAT(show("self" + repeated(".x", 2000)), HasSubstr("nests more than 100"));
    EXPECT_THAT(show(repeated("yes or ", 2000) + "yes"), HasSubstr("longer than 10000 bytes"));
}

TEST_F(Expressions, TextCannotGrowWithoutEnd) {
    EXPECT_THAT(faultOfLoop("'ab'", "grown + grown"), HasSubstr("longer than 250000 bytes"));
}

TEST_F(Expressions, AListCannotGrowWithoutEnd) {
    EXPECT_THAT(faultOfLoop("scores", "grown + grown"), HasSubstr("more than 10000 items"));
}

TEST_F(Expressions, AListCannotBranchWithoutEnd) {
    EXPECT_THAT(faultOfLoop("1", "[grown, grown, grown]"), HasSubstr("more than 10000 items"));
}

TEST_F(Expressions, AListCannotNestWithoutEnd) {
    EXPECT_THAT(faultOfLoop("1", "[grown]"), HasSubstr("nests more than 16"));
}

TEST_F(Expressions, KnowWhatTheyUse) {
    const Expression expression = compiled("n + n + event.count > distance('Hut', post)");
    const ExpressionUses& uses = expression.uses();
    EXPECT_THAT(uses.variables, ElementsAre(0, 7));
    EXPECT_THAT(uses.builtins, ElementsAre(7, 6));
    ASSERT_EQ(uses.members.size(), 1);
    EXPECT_EQ(uses.members[0].name, "count");
    ASSERT_EQ(uses.objectNames.size(), 1);
    EXPECT_EQ(uses.objectNames[0].name, "Hut");
}

TEST_F(Expressions, KnowWhetherTheyReadWhereAnObjectStands) {
    for (const std::string_view source : {"spot.x", "'Hut'.y > 1", "self + post", "-event.at"}) {
        EXPECT_TRUE(compiled(source).uses().positions) << source;
    }
    for (const std::string_view source : {"post.x", "spot == self", "event.count + 1"}) {
        EXPECT_FALSE(compiled(source).uses().positions) << source;
    }
}

TEST_F(Expressions, AreConstantWithoutVariablesOrHost) {
    ASSERT_NE(compiled("60 * 5").constant(), nullptr);
    EXPECT_EQ(*compiled("60 * 5").constant(), Value(300.0));
    for (const std::string_view source : {"n", "time", "'Hut'.x", "1 / 0"}) {
        EXPECT_EQ(compiled(source).constant(), nullptr) << source;
    }
    EXPECT_TRUE(Expression().constant()->isNone());
}

TEST_F(Expressions, SayWhenTheyCannotFault) {
    const std::vector<bool> none(yard.slots.size(), false);
    const std::vector<bool> all(yard.slots.size(), true);
    for (const std::string_view source : {"n + 1 < 5 and not yes", "n / 2", "post.x", "n % 2"}) {
        EXPECT_FALSE(compiled(source).mayFault(none)) << source;
        EXPECT_TRUE(compiled(source).mayFault(all)) << source;
    }
    EXPECT_FALSE(compiled("n is None or n == 1").mayFault(all));
    EXPECT_TRUE(compiled("n if yes else None").mayGiveNone(none));
    EXPECT_FALSE(compiled("n + 1").mayGiveNone(all));
}

TEST_F(Expressions, RandomOnesKeepThePromisesOfTheChecker) {
    std::vector<bool> mayBeNone;
    mayBeNone.reserve(yard.values.size());
    for (const Value& value : yard.values) {
        mayBeNone.push_back(value.isNone());
    }
    std::mt19937 random(1); // NOLINT(cert-msc51-cpp)
    int sound = 0;
    for (int turn = 0; turn < 6000; ++turn) {
        const std::string source = randomExpression(random, 1 + (turn % 3));
        const auto result = yard.compile(source);
        const auto* expression = std::get_if<Expression>(&result);
        if (expression == nullptr) {
            continue;
        }
        ++sound;
        const Outcome outcome = expression->evaluate(yard.values, yard);
        if (!outcome) {
            EXPECT_TRUE(expression->mayFault(mayBeNone)) << source;
        } else if (outcome.value().isNone()) {
            EXPECT_TRUE(expression->mayGiveNone(mayBeNone)) << source;
        } else {
            const Outcome typed = convert(outcome.value(), expression->type(), yard);
            EXPECT_TRUE(typed && typed.value() == outcome.value()) << source;
        }
    }
    EXPECT_GT(sound, 1000);
}

TEST(VariableNames, AreIdentifiersInAnyScript) {
    for (const std::string_view name : {"post", "_a1", "größe", "距離", "class"}) {
        EXPECT_TRUE(isVariableName(name)) << name;
    }
    for (const std::string_view name : {"", "1a", "a b", "a-b", "not", "None", "a’", "\xff"}) {
        EXPECT_FALSE(isVariableName(name)) << name;
    }
}

} // namespace
} // namespace sandtable
