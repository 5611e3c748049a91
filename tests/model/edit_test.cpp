#include "core/json_text.h"
#include "core/random.h"
#include "model/documents.h"
#include "model/edit.h"

namespace sandtable {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Makes up changes, possible or not.
class RandomEditor {
public:
    explicit RandomEditor(Seed seed) : random_(seed, "editor", "edits") {}

    Edit editFor(const Document& document) {
        std::vector<Change> changes(1 + below(2));
        for (Change& change : changes) {
            const auto* tree = std::get_if<Tree>(&document);
            change = tree != nullptr ? changeFor(*tree) : changeFor(std::get<Scene>(document));
        }
        return {"Random", changes};
    }

private:
    std::size_t below(std::size_t count) { return random_.bits(draws_++) % count; }

    std::string oneOf(const std::vector<std::string>& words) { return words[below(words.size())]; }

    std::optional<Json> value() {
        return below(2) == 0 ? std::nullopt : std::optional<Json>(below(9));
    }

    Change changeFor(const Tree& tree) {
        std::vector<std::string> ids{"missing"};
        for (const Node* node : nodesOf(tree)) {
            ids.push_back(node->id);
        }
        const NodeId id = oneOf(ids);
        const std::vector places{NodePlace::root(), NodePlace::loose(below(3)),
                                 NodePlace::under(oneOf(ids), below(3)),
                                 NodePlace::under(oneOf(ids))};
        const std::string word = oneOf({"post", "calm", "target", "pace", "where", ""});
        FreshIds fresh(tree);
        const Node* copied = findNode(tree, id);
        const Node added =
            copyWithNewIds(copied != nullptr ? *copied : Node{.type = "Wait"}, fresh);
        const std::vector<Change> changes{
            InsertBranch{added, places[below(4)]},
            RemoveBranch{id},
            MoveBranch{id, places[below(4)]},
            MoveBranch{id, places[2]},
            SetNodeName{id, word},
            SetNodeComment{id, word},
            SetNodeType{id, word},
            SetArgument{id, word, value()},
            BindResult{id, word, oneOf({"", "calm"})},
            SetLayout{{{id, below(2) == 0 ? std::nullopt : std::optional(Vec2(3, 4))}}},
            AddVariable{{.name = word, .type = "number"}, below(3)},
            ChangeVariable{word,
                           {.name = oneOf({"post", "other"}), .type = "text", .initial = "a"}},
            RemoveVariable{word},
            SetDocumentName{word},
            SetDescription{word}};
        return changes[below(changes.size())];
    }

    Change changeFor(const Scene& /*scene*/) {
        const std::vector<std::string> names{"Squad", "A11", "A12", "Gate",    "Lane",
                                             "new 1", "a.b", "",    "Squad/A", "Gate/A"};
        const std::string name = oneOf(names);
        const std::vector<Change> changes{
            AddObject{{.name = name, .prefab = "car"}, below(6)},
            RemoveObject{name},
            RenameObject{name, oneOf(names)},
            SetObjectProperty{name, oneOf({"position", "parent", "health", "name"}), value()},
            SetObjectPrefab{name, oneOf({"", "truck"})},
            SetSetting{oneOf({"tick", "duration", "end", "objects"}), value()},
            SetDescription{name}};
        return changes[below(changes.size())];
    }

    RandomStream random_;
    std::uint64_t draws_ = 0;
};

TEST(Edit, RandomEditsUndoToTheSameFileAndRedoToTheSameToo) {
    for (Seed seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Document document = documentFrom(seed % 2 == 0 ? handTypedTree : handTypedScene);
        RandomEditor editor(seed);
        std::vector texts{formatDocument(document)};
        std::vector<Edit> history;
        for (int step = 0; step < 40; ++step) {
            if (const auto inverse = applyEdit(editor.editFor(document), document).inverse) {
                history.push_back(*inverse);
                texts.push_back(formatDocument(document));
            } else {
                ASSERT_EQ(formatDocument(document), texts.back());
            }
        }
        ASSERT_NE(texts.back(), texts.front());
        ASSERT_EQ(formatDocument(documentFrom(texts.back())), texts.back());

        for (std::size_t step = history.size(); step-- > 0;) {
            history[step] = applyEdit(history[step], document).inverse.value_or(Edit());
            ASSERT_EQ(formatDocument(document), texts[step]);
        }
        for (std::size_t step = 0; step < history.size(); ++step) {
            ASSERT_TRUE(applyEdit(history[step], document));
            ASSERT_EQ(formatDocument(document), texts[step + 1]);
        }
    }
}

TEST(Edit, IdsAreWrittenAtTheFirstStructuralEdit) {
    Document document = documentFrom(handTypedTree);
    ASSERT_TRUE(applyEdit(Edit(SetArgument{"n4_", "seconds", Json(3)}), document));
    EXPECT_THAT(formatDocument(document), Not(HasSubstr("\"n5\"")));

    ASSERT_TRUE(applyEdit(Edit(MoveBranch{"n5", NodePlace::under("n1", 0)}), document));
    const Tree reopened = std::get<Tree>(documentFrom(formatDocument(document)));
    EXPECT_EQ(findNode(reopened, "n5")->type, "Teleport");
    EXPECT_EQ(placeOf(reopened, "n5"), NodePlace::under("n1", 0));
}

TEST(Edit, AnImpossibleEditSaysWhyAndChangesNothing) {
    const Document original = documentFrom(handTypedTree);
    const std::vector<std::pair<Change, std::string>> cases{
        {MoveBranch{"n1", NodePlace::under("n4")}, "under itself"},
        {MoveBranch{"n6", NodePlace::root()}, "already has a root"},
        {InsertBranch{{.id = "n2", .type = "Wait"}, NodePlace::loose()}, "is taken"},
        {AddVariable{{.name = "post", .type = "text"}}, "already a variable"},
        {RemoveObject{"Hut"}, "this kind of document"}};
    for (const auto& [change, why] : cases) {
        Document document = original;
        EXPECT_THAT(applyEdit({"Two", {RemoveBranch{"n5"}, change}}, document).refusal,
                    HasSubstr(why));
        EXPECT_EQ(document, original);
    }
}

TEST(Edit, ATreeCannotGrowTooDeepToReopen) {
    Document document = Tree{.root = Node{.id = "0", .type = "Inverter"}};
    const auto growUnder = [&](std::size_t parent) {
        const Node node{.id = std::to_string(parent + 1), .type = "Inverter"};
        return applyEdit(Edit(InsertBranch{node, NodePlace::under(std::to_string(parent))}),
                         document);
    };
    for (std::size_t level = 0; level + 1 < maxTreeDepth; ++level) {
        ASSERT_TRUE(growUnder(level));
    }
    EXPECT_THAT(growUnder(maxTreeDepth - 1).refusal, HasSubstr("levels deep"));
    EXPECT_EQ(documentFrom(formatDocument(document)), document);
}

TEST(Edit, MovingANodeOnTheCanvasLeavesTheOrderAlone) {
    Document document = documentFrom(handTypedTree);
    const std::optional<Node> before = std::get<Tree>(document).root;
    ASSERT_TRUE(
        applyEdit(Edit(SetLayout{{{"n2", Vec2(900, 0)}, {"n5", Vec2(-900, 0)}}}), document));
    EXPECT_EQ(std::get<Tree>(document).root, before);
}

TEST(Edit, EditingAPastedBranchLeavesTheOriginal) {
    Document document = documentFrom(handTypedTree);
    const Tree& tree = std::get<Tree>(document);
    FreshIds ids(tree);
    std::map<NodeId, NodeId> renamed;
    const Node copy = copyWithNewIds(*findNode(tree, "n2"), ids, &renamed);
    ASSERT_TRUE(applyEdit({"Paste",
                           {InsertBranch{copy, NodePlace::under("n1")},
                            SetArgument{renamed.at("n4"), "pace", Json("walk")}}},
                          document));
    EXPECT_EQ(findNode(tree, "n4")->args["pace"].string(), "run");
    EXPECT_EQ(findNode(tree, renamed.at("n4"))->args["pace"].string(), "walk");
}

TEST(Edit, ReferencesFollowARenamedObject) {
    Document document = documentFrom(handTypedScene);
    ASSERT_TRUE(applyEdit(Edit(RenameObject{"A11", "Sgt. O'Neil"}), document));
    const Scene& scene = std::get<Scene>(document);
    EXPECT_EQ(findObject(scene, "Squad")->properties["commander"].string(), "Sgt. O'Neil");
    EXPECT_EQ(formatJsonLine(findObject(scene, "A12")->properties),
              R"({"parent":"Squad","comment":"A11","behaviors":[{"file":"A11","args":{)"
              R"("lead":"Sgt. O'Neil","gap":"{distance('Sgt. O\\'Neil', \"A111\")}"}}]})");
    EXPECT_EQ(scene.settings["variables"]["friends"].items()[0].string(), "Sgt. O'Neil");
    EXPECT_EQ(scene.settings["expect"].items()[0]["always"].string(), "alive(\"Sgt. O'Neil\")");
    EXPECT_THAT(scene.settings["end"].string(), HasSubstr("Neil"));
    EXPECT_THAT(formatJsonLine(scene.settings["variants"]), Not(HasSubstr("A11")));
    EXPECT_NE(scene.settings["variants"]["far"]["set"].find("\"Sgt. O'Neil\".position.0"), nullptr);
}

TEST(Edit, LinksToADeletedObjectGoWithIt) {
    Document document = documentFrom(handTypedScene);
    ASSERT_TRUE(applyEdit({"Delete", {RemoveObject{"A11"}, RemoveObject{"Gate"}}}, document));
    const Scene& scene = std::get<Scene>(document);
    EXPECT_EQ(formatJsonLine(findObject(scene, "Squad")->properties), R"({"second":"A12"})");
    EXPECT_EQ(formatJsonLine(findObject(scene, "Lane")->properties), R"({"points":[[5,5]]})");
}

TEST(Edit, NewObjectsGetFreeNames) {
    const Scene scene{.objects = {{.name = "Hut"}, {.name = "Hut 2"}}};
    EXPECT_EQ(freshObjectName(scene, "Car"), "Car");
    EXPECT_EQ(freshObjectName(scene, "Hut"), "Hut 3");
    EXPECT_EQ(freshObjectName(scene, "Hut 2"), "Hut 3");
}

} // namespace
} // namespace sandtable
