#include "compile/variable_renaming.h"
#include "core/json_text.h"

#include <gtest/gtest.h>

namespace sandtable {
namespace {

TEST(VariableRenaming, ChangesEveryUseAndNothingElse) {
    const auto treeWith = [](const std::string& name) {
        std::string text =
            R"json({"format": "sandtable-tree", "variables": {"@": {"type": "number"}},
          "root": {"type": "Sequence", "name": "min", "children": [
            {"type": "Condition", "args": {"test": "min(@, mine) > scene.min and 'min' != \"{min\""}},
            {"type": "Set", "args": {"variable": "@", "value": ["{@+1}", "min"]}},
            {"type": "Log", "args": {"message": "it's min {{min}} {@} é{@ }"}},
            {"type": "Subtree", "args": {"file": "{min}", "inputs": {"min": "{@}"}, "outputs": {"min": "@"}}}],
          "out": {"min": "@"}}})json";
        for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) {
            text.replace(at, 1, name);
        }
        Diagnostics diagnostics;
        return parseDocument(text, "", diagnostics).value_or(Tree());
    };
    Document document = treeWith("min");
    ASSERT_TRUE(applyEdit(
        variableRenaming(std::get<Tree>(document), *standardCatalog(), "min", "größe"), document));
    EXPECT_EQ(formatDocument(document), formatDocument(treeWith("größe")));
}

TEST(VariableRenaming, FollowsASharedVariableAsAMemberOfUnits) {
    const auto treeWith = [](const std::string& name) {
        std::string text = R"json({"format": "sandtable-tree",
          "variables": {"@": {"type": "number", "shared": "squad"}},
          "root": {"type": "SetUnitVariable",
                   "args": {"variable": "@", "value": "{unit.@ + unit.parent.@ + scene.step}"}}})json";
        for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) {
            text.replace(at, 1, name);
        }
        Diagnostics diagnostics;
        return parseDocument(text, "", diagnostics).value_or(Tree());
    };
    Document document = treeWith("step");
    ASSERT_TRUE(applyEdit(
        variableRenaming(std::get<Tree>(document), *standardCatalog(), "step", "phase"), document));
    EXPECT_EQ(formatDocument(document), formatDocument(treeWith("phase")));
}

} // namespace
} // namespace sandtable
