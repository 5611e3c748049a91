#include "compile/idioms/abort_types.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/abort_choice.h"
#include "ide/panels/fix_buttons.h"
#include "ide/panels/note_rows.h"
#include "ide/panels/own_task_rows.h"
#include "ide/panels/pages.h"
#include "ide/panels/task_rows.h"
#include "ide/panels/value_text.h"
#include "tasks/catalog.h"

namespace sandtable::ide {
namespace {

QIcon iconOfNodeKind(NodeKind kind) {
    switch (kind) {
    case NodeKind::Composite: return icon("branch", &Theme::composite);
    case NodeKind::Decorator: return icon("repeat", &Theme::decorator);
    case NodeKind::Subtree: return icon("tree", &Theme::subtree);
    case NodeKind::Goal: return icon("goal", &Theme::goal);
    case NodeKind::Condition:
    case NodeKind::Query: return icon("condition", &Theme::condition);
    default: return icon("action", &Theme::action);
    }
}

InspectedNode inspect(Session& session, const Path& file, const Tree& tree, Node node) {
    node.children.clear();
    auto revise = [&session, file, id = node.id](const std::string& step,
                                                 const InspectedNode::Revision& revision) {
        const OpenDocument* document = session.workspace().find(file);
        const Tree* now = document != nullptr ? document->tree() : nullptr;
        if (const Node* current = now != nullptr ? findNode(*now, id) : nullptr) {
            Node revised = *current;
            revision(revised);
            editDocument(session, file, {step, {ReplaceNode{std::move(revised)}}});
        }
    };
    return {&session, file, std::move(node), tree.variables, std::move(revise)};
}

FormRow nodeTypeRow(Session& session, const Path& file, const Node& node) {
    FormRow row{
        .key = "type", .label = QObject::tr("Type"), .text = toQString(node.type), .hasList = true};
    row.commit = [&session, file, id = node.id](const QString& text) {
        const std::string type = toStdString(text.trimmed());
        if (session.catalog().find(type) != nullptr) {
            return editDocument(session, file, Edit(SetNodeType{id, type}));
        }
        const std::vector<std::string> types =
            namesAmong(session.catalog().types(), &NodeType::type);
        return textOfProblem(
            {.message = "there is no such type of node", .hint = didYouMean(type, types)});
    };
    row.suggest = [&session, children = std::ssize(node.children)] {
        Suggestions suggestions;
        for (const NodeType& type : session.catalog().types()) {
            if (children <= type.mostChildren) {
                suggestions.values.append(toQString(type.type));
            }
        }
        return suggestions;
    };
    widenIfLong(row);
    return row;
}

} // namespace

FormRows nodeRows(Session& session, const Path& file, const Tree& tree, const Node& node) {
    const NodeType* type = session.catalog().find(node.type);
    FormRows rows{
        {.kind = FormRow::Kind::Title,
         .key = "title",
         .label = toQString(node.name.empty() ? node.type : node.name),
         .icon = type != nullptr ? iconOfNodeKind(type->kind) : icon("error", &Theme::error)}};
    if (type != nullptr) {
        rows.push_back(noteRow("help", toQString(type->help)));
    }
    std::ranges::move(ownTaskRows(session, node), std::back_inserter(rows));
    const std::size_t afterTitle = rows.size();
    const InspectedNode inspected = inspect(session, file, tree, node);
    std::ranges::move(taskRows(inspected), std::back_inserter(rows));
    if (const auto aborts = abortTypeOf(tree, node.id, session.catalog())) {
        rows.push_back(abortTypeRow(session, file, node.id, *aborts));
    }
    rows.push_back(headingRow("node", QObject::tr("Node")));
    rows.push_back(nodeNameRow(session, file, node));
    rows.push_back(nodeTypeRow(session, file, node));
    rows.push_back(nodeCommentRow(session, file, node));
    rows.push_back(nodeDoctrineRow(session, file, node));

    FieldProblems problems = checkNode(session, file, inspected.node);
    addProjectProblems(session, file, inspected.node, problems);
    addMissingObjects(session, file, inspected.node, problems);
    placeProblems(rows, afterTitle, problems, [&](const Diagnostic& problem) {
        return fixButtonsFor(session, file, inspected.node, problem);
    });
    return rows;
}

} // namespace sandtable::ide
