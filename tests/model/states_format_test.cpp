#include "model/document.h"
#include "model/state_edit.h"
#include "model/tree_query.h"

#include <gmock/gmock.h>

namespace sandtable {
namespace {

using testing::HasSubstr;

constexpr std::string_view sentryNetwork = R"({"format": "sandtable-states", "version": 1,
  "name": "Sentry", "mine": 7,
  "states": [
    {"id": "watch", "name": "Watch", "comment": "All night.", "run": {"type": "HoldPosition"},
     "transitions": [{"id": "spot", "to": "Fight", "priority": 2, "if": {"type": "CanSeeEnemy"}}]},
    {"id": "fight", "name": "Fight", "run": {"type": "Engage"}}],
  "transitions": [{"id": "hit", "to": "Fight", "when": "self.stress > 0.5", "interrupts": true}]})";

Document parsedNetwork(std::string_view text) {
    Diagnostics diagnostics;
    const auto document = parseDocument(text, "sentry.states.json", diagnostics);
    EXPECT_EQ(toString(diagnostics), "");
    return document.value_or(Document());
}

TEST(StatesFormat, IsWrittenAsItIsRead) {
    const std::string written = formatDocument(parsedNetwork(sentryNetwork));
    EXPECT_EQ(formatDocument(parsedNetwork(written)), written);
    for (const char* kept : {"sandtable-states", "\"states\"", "\"mine\": 7", "All night.",
                             "\"priority\": 2", "CanSeeEnemy", "\"interrupts\": true"}) {
        EXPECT_THAT(written, HasSubstr(kept));
    }
    EXPECT_THAT(written, testing::Not(HasSubstr("\"root\"")));
}

TEST(DataFiles, OneWithTheWrongEndingIsToldTheRightOne) {
    Diagnostics diagnostics;
    EXPECT_FALSE(
        parseDocument(R"({"format": "sandtable-human", "version": 1})", "a.JSON", diagnostics));
    EXPECT_THAT(toString(diagnostics), HasSubstr("must end in '.human.json'"));
}

TEST(StatesFormat, AnUnfinishedNetworkIsSavedWhole) {
    Tree tree = std::get<Tree>(parsedNetwork(sentryNetwork));
    tree.root->children.push_back({.id = "stray", .type = "Wait"});
    const Tree again = std::get<Tree>(parsedNetwork(formatDocument(tree)));
    EXPECT_TRUE(again.isNetwork);
    EXPECT_EQ(nodesOf(again).size(), nodesOf(tree).size());
    EXPECT_EQ(formatDocument(again), formatDocument(tree));
}

TEST(StatesFormat, TransitionsFollowAStateToItsNewName) {
    Document document = parsedNetwork(sentryNetwork);
    applyEdit(renaming(std::get<Tree>(document), "fight", "Shoot"), document);
    EXPECT_THAT(formatDocument(document), testing::Not(HasSubstr("Fight")));
    EXPECT_EQ(transitionsTo(std::get<Tree>(document), "fight").size(), 2);
}

} // namespace
} // namespace sandtable
