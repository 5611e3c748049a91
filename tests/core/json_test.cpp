#include "core/json_text.h"

#include <gmock/gmock.h>

namespace sandtable {
namespace {

using testing::HasSubstr;

Json parsed(std::string_view text) {
    Diagnostics diagnostics;
    const auto json = parseJson(text, "f", diagnostics);
    EXPECT_EQ(toString(diagnostics), "");
    return json.value_or(Json());
}

std::string refusal(std::string_view text) {
    Diagnostics diagnostics;
    EXPECT_FALSE(parseJson(text, "f", diagnostics));
    return toString(diagnostics);
}

TEST(Json, KnowsWhereEachValueStood) {
    const Json json = parsed("{\r\n \"é\": [1.5e3,true], // one\n /* \"two\" */ \"b\\\"\": null}");
    const auto place = [](TextPosition at) { return std::pair(at.line, at.column); };
    EXPECT_EQ(place(json["é"].at), std::pair(2, 7));
    EXPECT_EQ(place(json["é"].items()[1].at), std::pair(2, 14));
    EXPECT_EQ(place(json.members()[1].at), std::pair(3, 14));
    EXPECT_EQ(place(json.members()[1].value.at), std::pair(3, 21));
}

TEST(Json, NamesTheSlipsThatPeopleMake) {
    EXPECT_THAT(refusal("[1,\n 2,\n]"), HasSubstr("f:3:1: error: a trailing comma"));
    EXPECT_THAT(refusal("{“a”: 1}"), HasSubstr("f:1:2: error: curly quotes"));
    EXPECT_THAT(refusal("{'a': 1}"), HasSubstr("f:1:2: error: single quotes"));
    EXPECT_THAT(refusal(R"({"a": 1, "a": 2})"), HasSubstr("f:1:10: error: the key 'a' is given"));
    EXPECT_THAT(refusal("{\"a\": 1\n \"b\": 2}"), HasSubstr("a comma may be missing"));
    EXPECT_THAT(refusal(R"({"a": True})"), HasSubstr("true, false and null"));
    EXPECT_THAT(refusal(R"({a: 1})"), HasSubstr("need double quotes"));
    EXPECT_THAT(refusal(R"(["trees\go"])"), HasSubstr("backslash"));
    EXPECT_THAT(refusal("[\"caf\xE9\"]"), HasSubstr("not UTF-8"));
    EXPECT_THAT(refusal("[NaN]"), HasSubstr("must be finite"));
    EXPECT_THAT(refusal("```json\n{}\n```"), HasSubstr("code fence"));
    EXPECT_THAT(refusal("[1e999]"), HasSubstr("too large"));
    EXPECT_THAT(refusal(R"({"a": [1)"), HasSubstr("ends too soon"));
    EXPECT_THAT(refusal(" \n"), HasSubstr("empty"));
}

TEST(Json, RefusesNestingPastItsLimit) {
    const auto nested = [](std::size_t n) { return std::string(n, '[') + std::string(n, ']'); };
    EXPECT_TRUE(parsed(nested(maxJsonDepth)).isArray());
    EXPECT_THAT(refusal(nested(1'000'000)), HasSubstr("nested more than 512 deep"));
}

TEST(Json, EveryCutOfAFileIsALocatedError) {
    const std::string text = R"({"a": [1, -2.5e1, "x\"é"], /* c */ "b": {"c": null}})";
    for (std::size_t size = 0; size < text.size(); ++size) {
        EXPECT_THAT(refusal(text.substr(0, size)), testing::StartsWith("f:1:")) << size;
    }
}

TEST(Json, IsWrittenCanonicallyAndReadsBack) {
    const std::string text = R"({
  "z": "tab\there \"quoted\" \u0001 é",
  "position": [0.1, -40],
  "objects": [
    {"name": "A", "size": [1, 2]},
    {}
  ],
  "empty": []
}
)";
    EXPECT_EQ(formatJson(parsed(text)), text);
    EXPECT_EQ(parsed(formatJsonLine(parsed(text))), parsed(text));
}

TEST(Json, TellsCommentsFromSlashesInText) {
    EXPECT_FALSE(hasJsonComments(R"({"file": "a\"//b"})"));
    EXPECT_TRUE(hasJsonComments(R"({"file": "a\\" /* why */})"));
}

TEST(Json, CanBeAssignedAPartOfItself) {
    Json json = parsed(R"({"a": {"b": [1]}})");
    json = json["a"];
    EXPECT_EQ(formatJsonLine(json), R"({"b":[1]})");
}

} // namespace
} // namespace sandtable
