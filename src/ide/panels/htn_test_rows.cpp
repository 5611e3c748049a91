#include "ide/look/text.h"
#include "ide/panels/htn_node_editing.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/value_text.h"
#include "model/htn_query.h"
#include "model/htn_test_text.h"
#include "tasks/catalog.h"

namespace sandtable::ide {
namespace {

using AtHtnNode = std::shared_ptr<const InspectedHtnNode>;

/// The rest are edited in the test's text.
constexpr std::size_t mostConditionsWithRows = 12;
/// A test that its field would cut off shows under it too.
constexpr qsizetype mostLettersInField = 26;
constexpr qsizetype mostLettersInNote = 1000;

bool canBeAsked(const NodeType* type) {
    return type != nullptr && type->onlyAsks();
}

std::variant<HtnTest, std::string> readTypedTest(const Session& session, const QString& text) {
    return parseHtnTest(toStdString(text), [&session](std::string_view name) {
        return canBeAsked(session.catalog().find(name));
    });
}

/// As a tree's node would ask it.
Node nodeAsking(const HtnTest& term, const NodeId& id) {
    if (term.kind == HtnTest::Kind::Task) {
        return {.id = id, .type = term.subject, .args = term.args};
    }
    return {.id = id, .type = "Condition", .args = Json::Object{{"test", term.subject, {}}}};
}

QString problemOfTypedTest(const InspectedHtnNode& at, const QString& text) {
    const auto read = readTypedTest(*at.session, text);
    if (const auto* problem = std::get_if<std::string>(&read)) {
        return textOfProblem({.message = *problem});
    }
    for (const HtnTest* term : termsOf(std::get<HtnTest>(read))) {
        if (term->kind != HtnTest::Kind::Task && term->kind != HtnTest::Kind::Expression) {
            continue;
        }
        const FieldProblems problems =
            checkNode(*at.session, at.file, nodeAsking(*term, at.node.id));
        if (!problems.empty()) {
            return textOfProblem(problems.begin()->second);
        }
    }
    return {};
}

Suggestions suggestionsForTest(const InspectedHtnNode& at) {
    Suggestions suggestions = suggestionsFor(*at.session, {}, at.variables);
    suggestions.isExpression = true;
    suggestions.values = {"true", "false", "idle"};
    const QStringList goals = at.namesOf(ordersTask);
    for (const QString& goal : goals) {
        for (const auto kind :
             {HtnTest::Kind::Running, HtnTest::Kind::Succeeded, HtnTest::Kind::Failed}) {
            suggestions.values.append(
                toQString(textOf(HtnTest{.kind = kind, .subject = toStdString(goal)})));
        }
    }
    suggestions.words += goals;
    suggestions.quoted += goals;
    suggestions.words +=
        {"idle", "running", "succeeded", "failed", "finished", "expired", "at_least"};
    for (const NodeType& type : at.session->catalog().types()) {
        if (canBeAsked(&type)) {
            suggestions.words.append(toQString(type.type));
        }
    }
    return suggestions;
}

FormRow testTextRow(const AtHtnNode& at) {
    FormRow row{.kind = FormRow::Kind::WideLine,
                .key = "test",
                .label = at->node.action == HtnAction::Finish ? QObject::tr("Succeed if")
                                                              : QObject::tr("Test"),
                .text = toQString(textOf(at->node.test)),
                .help = QObject::tr(
                    "Join these with and, or, not and brackets:\n"
                    "an expression: watches < 3\n"
                    "a condition: HasMessage(message=\"recall\")\n"
                    "the held goal: running(Walk), succeeded(Walk), failed(Walk), finished(Walk), "
                    "in(Patrol), idle\n"
                    "a timer: expired(rest)\n"
                    "a count: at_least(2, a, b, c)"),
                .hasList = true};
    row.check = [at](const QString& text) { return problemOfTypedTest(*at, text); };
    row.suggest = [at] { return suggestionsForTest(*at); };
    row.commit = [at](const QString& text) {
        auto read = readTypedTest(*at->session, text);
        if (const auto* problem = std::get_if<std::string>(&read)) {
            return textOfProblem({.message = *problem});
        }
        at->revise("Set test", [&test = std::get<HtnTest>(read)](HtnNode& node) {
            keepNotes(node.test, test);
            node.test = test;
        });
        return QString();
    };
    return row;
}

/// `place` is the condition's among the terms of the test.
FormRows conditionRows(const AtHtnNode& at, std::size_t place) {
    const HtnTest& term = *termsOf(at->node.test)[place];
    const auto reviseTerm = [at, place, task = term.subject](
                                const std::string& step, const std::function<void(HtnTest&)>& how) {
        at->revise(step, [&](HtnNode& node) {
            const std::vector<HtnTest*> terms = termsOf(node.test);
            if (place < terms.size() && terms[place]->subject == task) {
                how(*terms[place]);
            }
        });
    };
    FormRows rows =
        taskRows({at->session, at->file, nodeAsking(term, at->node.id), at->variables,
                  [reviseTerm](const std::string& step, const InspectedNode::Revision& revision) {
                      reviseTerm(step, [&](HtnTest& revised) {
                          Node task{.args = revised.args};
                          revision(task);
                          revised.args = task.args;
                      });
                  }});
    // In a test, the results of a query go nowhere.
    std::erase_if(rows, [](const FormRow& row) {
        return row.key == "results" || row.key == "add.out" || row.key.starts_with("out.");
    });
    rows.insert(rows.begin(), headingRow("condition", toQString(term.subject)));
    const NodeType* type = at->session->catalog().find(term.subject);
    rows.front().help = type != nullptr ? toQString(type->help) : QString();
    rows.push_back({.key = "name",
                    .label = QObject::tr("Shown as"),
                    .text = toQString(term.name),
                    .placeholder = QObject::tr("optional")});
    rows.back().commit = [reviseTerm](const QString& text) {
        reviseTerm("Rename condition",
                   [&](HtnTest& revised) { revised.name = toStdString(text.trimmed()); });
        return QString();
    };
    widenIfLong(rows.back());
    return rows;
}

} // namespace

FormRows testRows(const AtHtnNode& at, FieldProblems& problems) {
    FormRows rows{testTextRow(at)};
    const QString text = rows.front().text;
    rows.push_back(noteRow(
        "whole test", text.size() > mostLettersInField ? text.left(mostLettersInNote) : QString()));
    const std::vector<const HtnTest*> terms = termsOf(at->node.test);
    std::size_t conditions = 0;
    for (std::size_t place = 0; place < terms.size(); ++place) {
        if (terms[place]->kind != HtnTest::Kind::Task || ++conditions > mostConditionsWithRows) {
            continue;
        }
        const std::string prefix = "condition " + std::to_string(conditions) + '.';
        for (FormRow& row : conditionRows(at, place)) {
            row.key.insert(0, prefix);
            rows.push_back(std::move(row));
        }
        for (const auto& [field, problem] :
             checkNode(*at->session, at->file, nodeAsking(*terms[place], at->node.id))) {
            problems.emplace(field.empty() ? "test" : prefix + field, problem);
        }
    }
    return rows;
}

} // namespace sandtable::ide
