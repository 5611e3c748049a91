#include "core/json_text.h"
#include "model/documents.h"
#include "model/tree_query.h"

namespace sandtable {
namespace {

using testing::HasSubstr;

std::string problemsIn(const std::string& text, const std::string& file = "a.json") {
    Diagnostics diagnostics;
    const bool read = parseDocument(text, file, diagnostics).has_value();
    EXPECT_NE(read, diagnostics.hasErrors());
    return toString(diagnostics);
}

std::string reindented(const std::string& text) {
    Diagnostics diagnostics;
    return formatJson(parseJson(text, "", diagnostics).value_or(Json()));
}

TEST(Document, SavingKeepsEveryKeyInItsPlace) {
    const std::string prefab =
        prefabText(R"("properties": {"kind": "item"}, "extends": "a", "x": 1)");
    for (const std::string& text : {handTypedTree, handTypedScene, prefab}) {
        EXPECT_EQ(formatDocument(documentFrom(text)), reindented(text));
    }
}

TEST(Document, MissingIdsDeriveFromPositionAndAvoidGivenOnes) {
    const Tree tree = std::get<Tree>(documentFrom(handTypedTree));
    std::vector<NodeId> ids;
    for (const Node* node : nodesOf(tree)) {
        ids.push_back(node->id);
    }
    EXPECT_THAT(ids, testing::ElementsAre("n1", "n2", "n4", "n4_", "n5", "n6"));
}

TEST(Document, UnfinishedTreesReopenWhole) {
    Tree tree;
    EXPECT_EQ(documentFrom(formatDocument(tree)), Document(tree));
    tree.loose.push_back(
        {.id = "a", .type = "Sequence", .children = {{.id = "b", .type = "哨兵"}}});
    tree.layout["a"] = {1.5, -2};
    EXPECT_EQ(documentFrom(formatDocument(tree)), Document(tree));
}

TEST(Document, AMisspelledKeyGetsAWarningAndAnUnrelatedOneDoesNot) {
    EXPECT_EQ(problemsIn(handTypedTree), "");
    EXPECT_THAT(problemsIn(treeText("\n\"root\": {\"type\": \"Sequence\", \"childern\": []}")),
                testing::AllOf(HasSubstr("a.json:2:30: warning"), HasSubstr("'children'?")));
    EXPECT_THAT(problemsIn(sceneText(R"("duraton": 3)")), HasSubstr("did you mean 'duration'?"));
}

TEST(Document, SaysWhereAndWhyItCannotRead) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"{\"format\": \"sandtable-tree\",\n\"version\": 2}",
         "2:12: error: format version 2 is newer"},
        {R"({"format": "sandtable-tree", "version": "1"})", "1:41: error: 'version' must be"},
        {R"({"format": "tree"})", "1:12: error: unknown format"},
        {"[]", "1:1: error: this is not a Sandtable document"},
        {treeText("\n\"root\": {}"), "2:9: error: a node needs a 'type'"},
        {treeText("\n\"root\": {\"type\": \"A\", \"children\": [3]}"),
         "2:36: error: a node must be an object"},
        {treeText("\n\"root\": {\"type\": \"A\", \"args\": []}"),
         "2:31: error: 'args' must be an object"},
        {treeText(R"("root": {"type": "A", "id": "a/b"})"), "must not contain '/'"},
        {treeText("\"root\": {\"type\": \"A\", \"id\": \"x\"}, \"loose\": [\n{\"type\": \"B\", "
                  "\"id\": \"x\"}]"),
         "2:1: error: two nodes have the id 'x'"},
        {treeText(R"("variables": {"n": 3})"), "the variable 'n' must be declared by an object"},
        {treeText(R"("layout": {"n1": [1]})"), "must be [x, y]"},
        {sceneText("\"objects\": [{\"name\": \"A\"},\n{\"name\": \"A\"}]"),
         "2:1: error: two objects are named 'A'"},
        {sceneText(R"("objects": [{"prefab": "car"}])"), "needs a 'name'"},
        {prefabText(R"("extends": 3)"), "'extends' must be text"},
    };
    for (const auto& [text, problem] : cases) {
        EXPECT_THAT(problemsIn(text), HasSubstr(problem));
    }
    EXPECT_THAT(problemsIn(handTypedScene, "a.tree.json"),
                HasSubstr("does not match the file's name"));
}

TEST(Document, RefusesATreeDeeperThanTheLimit) {
    const auto nested = [](std::size_t depth) {
        std::string text = R"("root": )";
        for (std::size_t level = 0; level < depth; ++level) {
            text += R"({"type": "Inverter", "children": [)";
        }
        for (std::size_t level = 0; level < depth; ++level) {
            text += "]}";
        }
        return treeText(text);
    };
    EXPECT_EQ(problemsIn(nested(maxTreeDepth)), "");
    EXPECT_THAT(problemsIn(nested(maxTreeDepth + 1)), HasSubstr("levels deep"));
}

TEST(Document, KnowsItsFilesByName) {
    EXPECT_EQ(stemOf("trees/v1.2 übung.tree.json"), "v1.2 übung");
    EXPECT_TRUE(isDocumentPath("a.htn.json"));
    EXPECT_FALSE(isDocumentPath("package.json"));
}

} // namespace
} // namespace sandtable
