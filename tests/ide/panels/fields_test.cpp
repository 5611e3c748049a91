#include "ide/panels/completion.h"
#include "ide/panels/expression_rows.h"
#include "ide/panels/inspector_panel.h"
#include "ide/panels/panel_driver.h"
#include "ide/panels/problems_panel.h"
#include "ide/state/scene_picker.h"

#include <QComboBox>
#include <QPushButton>

namespace sandtable::ide {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class NodeFields : public PanelDriver<InspectorPanel> {
protected:
    /// Adds a node "new" to the end of the patrol, and selects it.
    void add(Node node) {
        node.id = "new";
        edit(treeFile, InsertBranch{std::move(node), NodePlace::under("all")});
        session.showDocument(treeFile);
        session.selection().selectNodes({"new"});
        catchUp();
    }

    std::vector<std::string> offeredAfter(const QString& typed) {
        const std::vector<Variable> variables{{.name = "foe", .type = "entity"}};
        std::vector<std::string> texts;
        for (const FieldCompletion& each :
             completionsFor(expressionSuggestions(session, variables), typed, typed)) {
            texts.push_back(toStdString(each.text + each.closing));
        }
        return texts;
    }
};

TEST_F(NodeFields, CompleteMembersByTypeAndObjectsWithTheirQuotes) {
    EXPECT_THAT(offeredAfter("1 < foe.heal"), ElementsAre("health"));
    EXPECT_THAT(offeredAfter("'Ann'.heal"), ElementsAre("health"));
    EXPECT_THAT(offeredAfter("len(unit.commander.posi"), ElementsAre("position"));
    EXPECT_THAT(offeredAfter("time."), IsEmpty());
    EXPECT_THAT(offeredAfter("distance(self, Hu"), ElementsAre("'Hut'"));
    EXPECT_THAT(offeredAfter("distance(self, 'Hu"), ElementsAre("Hut'"));
    EXPECT_THAT(offeredAfter("sq"), Contains("sqrt("));
}

TEST_F(NodeFields, ShowASignatureAndThenATypeErrorBeforeEnter) {
    add({.type = "Condition"});
    type("args.test", "distance(self, ");
    EXPECT_THAT(toStdString(find<QLabel>("args.test:usage")->text()), HasSubstr("→ number"));
    EXPECT_EQ(problemAt("args.test"), "");
    type("args.test", "distance(self, 'Hut')");
    EXPECT_THAT(problemAt("args.test"), HasSubstr("is a number"));
    type("args.test", "distance(self, 'Hat') > 1");
    EXPECT_THAT(problemAt("args.test"), HasSubstr("'Hut'"));
    EXPECT_EQ(argumentsOf("new"), "null");
}

TEST_F(NodeFields, NeedNoBraces) {
    const std::vector<Variable> variables{{.name = "post", .type = "place"},
                                          {.name = "Hut", .type = "place"},
                                          {.name = "posts", .type = "list[place]"}};
    const std::vector<std::tuple<const char*, const char*, const char*>> cases{
        {"place", "post", R"("{post}")"},
        {"place", "self.position + [0, 5]", R"("{self.position + [0, 5]}")"},
        {"place", "self.positon", R"("{self.positon}")"},
        {"place", "Hut", R"("Hut")"},
        {"place", "Hill 203", R"("Hill 203")"},
        {"place", "3, 4", "[3,4]"},
        {"number", "2 * 3", R"("{2 * 3}")"},
        {"number", "6", "6"},
        {"text", "post", R"("post")"},
        {"list[place]", "posts", R"("{posts}")"},
        {"list[entity]", "Ann, Bob", R"(["Ann","Bob"])"}};
    for (const auto& [typeName, typed, json] : cases) {
        EXPECT_EQ(
            formatJsonLine(*argumentFromText(session, typed, *parseType(typeName), variables)),
            json);
    }
}

TEST_F(NodeFields, DeclareAVariableWithoutBeingLeftInOneStep) {
    add({.type = "Wait"});
    const std::string before = formatDocument(tree());
    type("args.seconds", "pause * 2");
    click("Declare pause as number");
    EXPECT_EQ(argumentsOf("new"), R"({"seconds":"{pause * 2}"})");
    EXPECT_EQ(textIn("args.seconds"), "{pause * 2}");
    EXPECT_THAT(session.workspace().problems(), IsEmpty());
    session.shown()->history().undo();
    EXPECT_EQ(formatDocument(tree()), before);
}

TEST_F(NodeFields, AVariableThatIsNeverSetIsFixedUnderTheFieldThatReadsIt) {
    edit(treeFile, AddVariable{{.name = "pause", .type = "number"}});
    add({.type = "Wait", .args = Json::Object{{"seconds", "{pause * 2}"}}});
    EXPECT_THAT(problemAt("args.seconds"), HasSubstr("never set"));
    click("Give pause a default");
    EXPECT_EQ(problemAt("args.seconds"), "");
}

TEST_F(NodeFields, TakeAPlaceFromAClickInTheScene) {
    add({.type = "MoveTo"});
    for (const auto& [picked, json] :
         {std::pair(std::optional(Picked{"Hut"}), R"({"target":"Hut"})"),
          std::pair(std::optional(Picked{"", {3, 4.5}}), R"({"target":[3,4.5]})"),
          std::pair(std::optional<Picked>(), R"({"target":[3,4.5]})")}) {
        click("Pick Target in the scene");
        ASSERT_TRUE(session.picker().request());
        session.picker().answer(picked);
        catchUp();
        EXPECT_EQ(argumentsOf("new"), json);
    }
    click("Pick Target in the scene");
    session.selection().selectNodes({"rest"});
    EXPECT_FALSE(session.picker().request());
}

TEST_F(NodeFields, TheAttributesOfAKeptElementArePlainText) {
    add({.type = "btcpp:Retry", .args = Json::Object{{"tries", "3"}}});
    EXPECT_EQ(textIn("args.tries"), "3");
    enter("args.tries", "4");
    EXPECT_EQ(argumentsOf("new"), R"({"tries":"4"})");
}

TEST_F(NodeFields, AnotherFileDropsTheInputsThatItLacks) {
    add({.type = "Subtree",
         .args = Json::Object{{"file", "gone.tree.json"},
                              {"inputs", Json::Object{{"post", "Hut"}, {"speed", 2}}}}});
    enter("args.file", "sentry.tree.json");
    EXPECT_EQ(argumentsOf("new"), R"({"file":"sentry.tree.json","inputs":{"post":"Hut"}})");
}

TEST_F(NodeFields, AnAbortTypeRebuildsTheNodeOrSaysWhyNot) {
    add({.type = "Sequence",
         .children = {{.id = "if", .type = "CanSeeEnemy"}, {.id = "do", .type = "Engage"}}});
    const auto choose = [this](const QString& type) {
        auto* box = find<QComboBox>("abort");
        box->setCurrentText(type);
        emit box->textActivated(type);
        catchUp();
        return box->currentText();
    };
    EXPECT_EQ(choose("Lower Priority"), "None");
    EXPECT_THAT(problemAt("abort"), HasSubstr("Selector"));
    EXPECT_EQ(choose("Self"), "Self");
    EXPECT_EQ(findNode(tree(), "new")->type, "ReactiveSequence");
}

using ProblemFixes = PanelDriver<ProblemsPanel>;

TEST_F(ProblemFixes, AButtonInTheRowRemovesAnUnusedVariable) {
    panel.resize(900, 200);
    edit(treeFile, AddVariable{{.name = "spare", .type = "number"}});
    catchUp();
    click("Remove spare");
    EXPECT_EQ(findVariable(tree(), "spare"), nullptr);
    EXPECT_EQ(hint(), "No problems");
}

TEST_F(ProblemFixes, ARowKeepsItsFirstFixWholeRatherThanCutTwo) {
    panel.resize(900, 200);
    edit(treeFile, AddVariable{{.name = "buildings_along", .type = "number", .initial = 1}});
    edit(treeFile, ReplaceNode{{.id = "leg",
                                .type = "Condition",
                                .args = Json::Object{{"test", "{bildings_along > 2}"}}}});
    catchUp();
    QStringList shown;
    for (const QPushButton* button : panel.findChildren<QPushButton*>()) {
        if (button->isVisible()) {
            shown.append(button->accessibleName());
        }
    }
    EXPECT_EQ(shown.join(", ").toStdString(), "Use 'buildings_along'");
}

TEST_F(ProblemFixes, AMissingTreeIsCreatedUntilThatIsUndone) {
    panel.resize(900, 200);
    edit(treeFile, SetArgument{"leg", "file", "breach"});
    catchUp();
    click("Create breach.tree.json");
    const Path made = treeFile.parent_path() / "breach.tree.json";
    EXPECT_NE(session.workspace().find(made), nullptr);
    EXPECT_EQ(argumentsOf("leg"), R"({"file":"breach.tree.json"})");
    session.workspace().find(treeFile)->history().undo();
    catchUp();
    EXPECT_EQ(session.workspace().find(made), nullptr);
    EXPECT_EQ(argumentsOf("leg"), R"({"file":"breach"})");
}

} // namespace
} // namespace sandtable::ide
