#include "ide/graph/node_choices.h"
#include "ide/graph/proposals/clipboard.h"
#include "ide/graph/proposals/reshaping.h"
#include "model/htn_format.h"
#include "model/htn_query.h"
#include "model/htn_tree_form.h"

#include <gtest/gtest.h>

#include <random>

namespace sandtable::ide {
namespace {

std::optional<Proposal> anyGestureOn(const Htn& htn, const Catalog& catalog, std::mt19937& random) {
    const Tree form = treeFormOf(htn);
    const std::vector<const HtnNode*> nodes = everyNodeOf(htn);
    const std::vector<NodeChoice> choices = htnChoices(catalog);
    const Node& fresh = choices[random() % (random() % 2 == 0 ? 2 : choices.size())].node;
    const std::vector selected{nodes[random() % nodes.size()]->id};
    const NodeId& id = selected.front();
    const HtnNode& other = *nodes[random() % nodes.size()];
    switch (random() % 16) {
    case 0: return proposeAddingLoose(form, fresh, {3, 4});
    case 1: return proposeWrapping(form, id, choices[random() % 2].node);
    case 2: return proposeUnwrapping(form, catalog, id);
    case 3:
        return takesChildren(other) ? proposeConnecting(form, selected, other.id) : std::nullopt;
    case 4: return proposeDisconnecting(form, selected);
    case 5: return proposeRooting(form, id);
    case 6: return proposeNesting(form, id);
    case 7: return proposeDeleting(form, selected);
    case 8: return proposeDuplicating(form, catalog, selected);
    case 9: return proposePasting(form, catalog, other.id, formatBranches(form, catalog, selected));
    case 10: return proposeRetyping(form, catalog, id, fresh);
    case 11: return proposeInserting(form, catalog, fresh, {id, random() % 2 == 0});
    case 12: return proposeMovingOntoEdge(form, catalog, id, {other.id});
    default: return proposeAdding(form, catalog, id, {&fresh, 1}, "Add");
    }
}

TEST(HtnProposals, EveryGestureIsAcceptedAndLeavesAFileThatReadsBack) {
    const auto catalog = standardCatalog();
    std::size_t mostNested = 0;
    for (unsigned seed = 1; seed <= 12; ++seed) {
        std::mt19937 random(seed);
        Document document = Htn();
        const Htn& htn = std::get<Htn>(document);
        deriveIds(std::get<Htn>(document));
        for (int step = 0; step < 50; ++step) {
            const Proposal proposal = anyGestureOn(htn, *catalog, random).value_or(Proposal());
            ASSERT_EQ(applyEdit(proposal.edit, document).refusal, "") << proposal.edit.description;
            for (const NodeId& id : proposal.selection.value_or(std::vector<NodeId>())) {
                ASSERT_NE(findNode(htn, id), nullptr) << proposal.edit.description;
            }
            Diagnostics diagnostics;
            ASSERT_TRUE(parseDocument(formatDocument(document), "", diagnostics) == document)
                << toString(diagnostics) << formatDocument(document);
            mostNested = std::max(mostNested, htn.nested.size());
        }
    }
    EXPECT_GT(mostNested, 1);
}

TEST(HtnProposals, TreesAndHtnsDoNotTakeEachOthersNodes) {
    const Tree form = treeFormOf(Htn{.root = {.id = "top"}});
    const Tree tree{.root = Node{.id = "top", .type = "Sequence"}};
    const std::vector<NodeId> top{"top"};
    const auto catalog = standardCatalog();
    const auto pastes = [&](const Tree& from, const Tree& into) {
        return proposePasting(into, *catalog, "top", formatBranches(from, *catalog, top))
            .has_value();
    };
    EXPECT_TRUE(pastes(form, form));
    EXPECT_FALSE(pastes(form, tree));
    EXPECT_FALSE(pastes(tree, form));
}

} // namespace
} // namespace sandtable::ide
