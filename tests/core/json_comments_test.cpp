#include "core/json_comments.h"
#include "core/json_text.h"

#include <gmock/gmock.h>

#include <functional>
#include <random>

namespace sandtable {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view annotated = R"(// A sentry.
{
 "name": "a // b", // Not "c".
 "root": {"type": "Sequence", "children": [
   /* Walk
      first. */
   {"type": "MoveTo"},
   {"type": "Wait", "args": {"seconds": 1}}, // Long enough.
   {"type": "Selector", "children": []}]}}
// The end.
)";

Json jsonOf(std::string_view text) {
    Diagnostics diagnostics;
    const std::optional<Json> json = parseJson(text, "file", diagnostics);
    EXPECT_TRUE(json) << toString(diagnostics) << text;
    return json.value_or(Json());
}

Recommented afterEditingChildren(const std::function<void(Json::Array&)>& edit) {
    Json json = jsonOf(annotated);
    edit(json.find("root")->find("children")->editItems());
    Recommented saved = withCommentsOf(annotated, formatJson(json));
    EXPECT_EQ(jsonOf(saved.text), json);
    return saved;
}

TEST(JsonComments, StayWithWhatWasEdited) {
    const Recommented saved =
        afterEditingChildren([](Json::Array& nodes) { nodes[1].find("args")->set("seconds", 5); });
    EXPECT_EQ(saved.text, R"(// A sentry.
{
  "name": "a // b", // Not "c".
  "root": {
    "type": "Sequence",
    "children": [
      /* Walk
      first. */
      {"type": "MoveTo"},
      {"type": "Wait", "args": {"seconds": 5}}, // Long enough.
      {"type": "Selector", "children": []}
    ]
  }
}
// The end.
)");
    EXPECT_EQ(withCommentsOf(saved.text, formatJson(jsonOf(saved.text))).text, saved.text);
}

TEST(JsonComments, FollowWhatHasMovedAndGainedAnId) {
    const Recommented saved = afterEditingChildren([](Json::Array& nodes) {
        nodes[1].set("id", "n3");
        nodes[2].find("children")->push(nodes[1]);
        nodes.erase(nodes.begin() + 1);
        std::swap(nodes[0], nodes[1]);
    });
    EXPECT_THAT(saved.dropped, ElementsAre());
    EXPECT_THAT(saved.text, HasSubstr(R"("id": "n3"} // Long enough.)"));
    EXPECT_THAT(saved.text, HasSubstr("first. */\n      {\"type\": \"MoveTo\"}"));
}

TEST(JsonComments, AreListedIfWhatTheyDescribeIsGone) {
    const auto remove = [](Json::Array& nodes) { nodes.erase(nodes.begin() + 1); };
    EXPECT_THAT(afterEditingChildren(remove).dropped, ElementsAre("// Long enough."));
}

TEST(JsonComments, LineEndsAreKeptAndOtherTextIsLeftAlone) {
    EXPECT_EQ(withCommentsOf("{ // a\r\n\"b\": 1}\r\n", "{\n  \"b\": 2\n}\n").text,
              "{ // a\r\n  \"b\": 2\r\n}\r\n");
    EXPECT_EQ(withCommentsOf("x = 1 / 2", "x = 1 / 3\n").text, "x = 1 / 3\n");
}

TEST(JsonComments, NoneIsLostAndNoValueChangesWhereverTheyStand) {
    const std::string plain = formatJson(jsonOf(annotated));
    const std::size_t afterName = plain.find("\"root\"");
    for (unsigned seed = 0; seed < 200; ++seed) {
        std::mt19937 random(seed);
        std::string text;
        std::vector<std::string> marks;
        for (std::size_t i = 0; i < plain.size(); ++i) {
            text += plain[i];
            if (i > afterName && std::string_view("{}[],:\n").find(plain[i]) < 7 &&
                random() % 4 == 0) {
                marks.push_back("é<" + std::to_string(i) + ">\"");
                text += random() % 2 ? "// " + marks.back() + "\n" : "/*" + marks.back() + "\n*/";
            }
        }
        const Recommented saved = withCommentsOf(text, plain);
        ASSERT_EQ(jsonOf(saved.text), jsonOf(plain)) << text;
        for (const std::string& mark : marks) {
            ASSERT_THAT(saved.text, HasSubstr(mark)) << text;
        }
    }
}

TEST(JsonComments, ALineCommentEndsAtAReturnOrANulToo) {
    for (const char end : {'\r', '\0'}) {
        Diagnostics diagnostics;
        const Json list =
            parseJson(std::string("[//") + end + "1, \"a\"]", "f", diagnostics).value_or(Json());
        ASSERT_EQ(list.items().size(), 2) << toString(diagnostics);
        EXPECT_EQ(list.items()[1].at.column, 8);
    }
}

TEST(JsonComments, WhatFollowsTheParsersEndIsNoComment) {
    using namespace std::string_view_literals;
    constexpr std::string_view original = "// Kept.\0[1]\0 / junk"sv;
    const std::string saved = withCommentsOf(original, formatJson(jsonOf(original))).text;
    EXPECT_THAT(saved, HasSubstr("// Kept."));
    EXPECT_EQ(jsonOf(saved), jsonOf(original));
}

} // namespace
} // namespace sandtable
