#include "support/yard.h"

#include <gmock/gmock.h>

namespace sandtable {
namespace {

class Arguments : public testing::Test {
public:
    Yard yard;

    [[nodiscard]] Yard::Compiled compile(std::string_view json, std::string_view type) const {
        return yard.compile(Yard::json(json), type, Expression::Braces::Required);
    }
    [[nodiscard]] std::string show(std::string_view json, std::string_view type) const {
        return yard.show(compile(json, type));
    }
    [[nodiscard]] Value valueOf(std::string_view json, std::string_view type) const {
        return std::get<Expression>(compile(json, type)).evaluate(yard.values, yard).value();
    }
};

TEST_F(Arguments, OnlyAStringThatIsOnePairOfBracesIsAnExpression) {
    EXPECT_EQ(valueOf(R"("{n + 1}")", "any"), Value(8.0));
    EXPECT_EQ(valueOf(R"("n + 1")", "any"), Value("n + 1"));
    EXPECT_EQ(valueOf(R"("{n} and {n}")", "any"), Value("7 and 7"));
    EXPECT_EQ(valueOf(R"("{{n}} {{{n}}}")", "any"), Value("{n} {7}"));
    EXPECT_EQ(valueOf(R"("{'}' + '{'}")", "any"), Value("}{"));
    EXPECT_EQ(valueOf(R"("")", "text"), Value(""));
}

TEST_F(Arguments, BracesAreOptionalInATest) {
    for (const char* source : {"n > 1", "{n > 1}", " {n > 1} "}) {
        EXPECT_EQ(yard.show(yard.compile(source, "bool")), "True");
    }
    EXPECT_EQ(yard.show(yard.compile(false, "bool")), "False");
}

TEST_F(Arguments, AnyValueBecomesText) {
    EXPECT_EQ(valueOf(R"("{post}")", "text"), Value("[0, 40]"));
    EXPECT_EQ(valueOf(R"("It's {self}: {unset}, {team}")", "text"),
              Value("It's A11: None, [A11, Squad]"));
    EXPECT_EQ(valueOf(R"("{unset}")", "text"), Value());
}

TEST_F(Arguments, APlaceIsAPositionOrAName) {
    EXPECT_EQ(valueOf(R"([1, "{n}"])", "place"), Value(Vec2{1, 7}));
    EXPECT_EQ(valueOf(R"("Hut")", "position"), Value(Vec2{0, 20}));
    EXPECT_TRUE(valueOf(R"("Hut")", "place").isObject());
    EXPECT_EQ(valueOf(R"("{'Hut' if yes else [1, 2]}")", "position"), Value(Vec2{0, 20}));
    EXPECT_EQ(valueOf("[[0, 0], \"Hut\"]", "list[position]").items()[1], Value(Vec2{0, 20}));
}

TEST_F(Arguments, TextMayNameAnObjectAtRunTime) {
    EXPECT_TRUE(valueOf(R"("A{n + 4}")", "entity").isObject());
    EXPECT_EQ(show(R"("A{n}")", "entity"), "fault: no object is named 'A7', in 'A{n}'");
    EXPECT_EQ(show(R"("Squad")", "route"), "fault: 'Squad' is a unit, not a route");
}

TEST_F(Arguments, AGroupIsAlwaysAList) {
    EXPECT_EQ(show(R"("Squad")", "group"), "[Squad]");
    EXPECT_EQ(show(R"(["Hut", "{self}"])", "group"), "[Hut, A11]");
    EXPECT_THAT(show(R"("Main Street")", "group"), testing::HasSubstr("is a route, not a group"));
    EXPECT_THAT(show(R"(["Hut", 5])", "group"), testing::StartsWith("error: expected an entity"));
}

TEST_F(Arguments, NoneFitsEveryType) {
    for (const std::string_view type : {"number", "text", "place", "group", "list[entity]"}) {
        EXPECT_EQ(valueOf("null", type), Value());
        EXPECT_EQ(valueOf(R"("{None}")", type), Value());
    }
}

TEST_F(Arguments, AWrongTypeGetsAHint) {
    EXPECT_EQ(show(R"("10")", "number"),
              "error: expected a number, but '10' is text (write 10 without quotes)");
    EXPECT_EQ(show(R"("n")", "number"),
              "error: expected a number, but 'n' is text (write \"{n}\" to use the variable)");
    EXPECT_THAT(show(R"("n + 1")", "number"), testing::HasSubstr("goes in braces: \"{n + 1}\""));
    EXPECT_THAT(show(R"("{n} + 1")", "number"), testing::HasSubstr("one pair of braces"));
    EXPECT_THAT(show("5", "text"), testing::HasSubstr("put it in quotes"));
    EXPECT_THAT(show("[1, 2, 3]", "place"), testing::HasSubstr("two numbers"));
    EXPECT_THAT(show(R"({"x": 1})", "place"), testing::HasSubstr("JSON object"));
    EXPECT_THAT(show(R"("a { b")", "text"), testing::HasSubstr("write '{{'"));
    EXPECT_THAT(show(R"("a } b")", "text"), testing::HasSubstr("write '}}'"));
}

TEST_F(Arguments, AVariableTypedAsAnObjectsNameIsNoted) {
    const Expression expression = std::get<Expression>(compile(R"("post")", "place"));
    ASSERT_EQ(expression.uses().objectNames.size(), 1);
    EXPECT_THAT(expression.uses().objectNames[0].hint, testing::HasSubstr("{post}"));
}

TEST_F(Arguments, AnErrorInAListPointsAtItsItem) {
    EXPECT_EQ(std::get<ExpressionError>(compile("[1,\n true]", "list[number]")).at.line, 2);
}

TEST_F(Arguments, ValuesSurviveJson) {
    for (std::size_t index = 0; index < yard.values.size(); ++index) {
        const Json json = toJson(yard.values[index], yard);
        EXPECT_EQ(fromJson(json, yard.slots[index].type, yard).value(), yard.values[index]);
    }
    EXPECT_EQ(fromJson("{n}", {TypeKind::Text}, yard).value(), Value("{n}"));
    EXPECT_FALSE(fromJson(5, {TypeKind::Text}, yard));
}

TEST(Types, ReadAsTheyAreWritten) {
    EXPECT_EQ(parseType("list[entity]"), (Type{TypeKind::Entity, true}));
    EXPECT_EQ(toString({TypeKind::Entity, true}), "list[entity]");
    for (const std::string_view wrong : {"int", "none", "list[]", "list[list[text]]", "list["}) {
        EXPECT_EQ(parseType(wrong), std::nullopt) << wrong;
    }
}

} // namespace
} // namespace sandtable
