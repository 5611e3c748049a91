#include "ide/panels/expectation_rows.h"

#include "compile/event_functions.h"
#include "ide/look/text.h"
#include "ide/panels/suggestions.h"
#include "ide/state/session.h"

#include <QCoreApplication>

namespace sandtable::ide {
namespace {

/// What an expectation tests until the user has typed anything.
constexpr const char* firstTest = "time > 0";

Suggestions suggestionsForExpectation(const Session& session) {
    Suggestions suggestions = suggestionsFor(session, {}, {});
    suggestions.isExpression = true;
    const std::vector<Signature> all = signaturesForExpectations(session.catalog());
    for (const Signature& function :
         std::span(all).subspan(session.catalog().signatures().size())) {
        suggestions.words.append(toQString(function.name) + '(');
    }
    suggestions.words.removeDuplicates();
    for (const std::string& event : eventKindNames()) {
        suggestions.quoted.append(toQString(event));
    }
    return suggestions;
}

/// A step may be written as its test alone.
Json stepInFull(const Json& step) {
    return step.isObject() ? step : Json::Object{{"test", step}};
}

/// A test becomes the one step of an order, and an order's first step becomes the test.
Json withExpectationKind(Json expectation, const std::string& from, const std::string& to) {
    if (expectation.find(from) == nullptr) {
        expectation.set(from, firstTest);
    }
    for (Json::Member& member : expectation.editMembers()) {
        if (member.key != from) {
            continue;
        }
        member.key = to;
        if (to == "in_order") {
            member.value = Json::Array{stepInFull(member.value)};
        } else if (from == "in_order") {
            const Json::Array steps = member.value.items();
            member.value = steps.empty() ? Json(firstTest) : stepInFull(steps.front())["test"];
        }
    }
    return expectation;
}

class ExpectationForm {
    Q_DECLARE_TR_FUNCTIONS(ExpectationForm)

public:
    ExpectationForm(const Session& session, FormRows& rows) : session_(session), rows_(rows) {}

    void add(const std::string& key, const Json& expectation, const SettingSetter& set) {
        const Owner owner{key, expectation, set};
        const QStringList kinds{"eventually", "always", "never", "in_order"};
        const auto given = std::ranges::find_if(kinds, [&](const QString& kind) {
            return expectation.find(toStdString(kind)) != nullptr;
        });
        const std::string kind = toStdString(given == kinds.end() ? kinds.front() : *given);
        addField(owner, "name", TypeKind::Text,
                 {.kind = FormRow::Kind::BareLine,
                  .label = tr("Name of the expectation"),
                  .button = {"close", tr("Remove the expectation"), [set] { set(std::nullopt); }}});
        rows_.back().indented = false;
        rows_.push_back({.kind = FormRow::Kind::Choice,
                         .key = key + ".kind",
                         .label = tr("Holds"),
                         .text = toQString(kind),
                         .choices = kinds,
                         .indented = true});
        rows_.back().commit = [set, expectation, kind](const QString& text) {
            if (expectation.find(toStdString(text)) == nullptr) {
                set(withExpectationKind(expectation, kind, toStdString(text)));
            }
            return QString();
        };
        // The kind is the test's key, so it would go with a test or a last step that is removed.
        const SettingSetter setTest = [setMember = memberSetter(set, expectation, kind),
                                       kind](const std::optional<Json>& test) {
            const Json blank = kind == "in_order" ? Json(Json::Array{}) : Json("");
            setMember(test.value_or(blank));
        };
        if (kind == "in_order") {
            addSteps(key, expectation[kind], setTest);
        } else {
            FormRow row{.kind = FormRow::Kind::BareLine,
                        .key = key + ".test",
                        .label = tr("Test"),
                        .indented = true};
            row.suggest = suggester();
            rows_.push_back(
                rawRow(std::move(row), expectation.find(kind), {TypeKind::Text}, setTest));
        }
        addTest(owner, "after",
                {.label = tr("After"),
                 .help = tr("The trigger: the check starts when this first holds."),
                 .placeholder = tr("the start")});
        addTest(owner, "until",
                {.label = tr("Until"),
                 .help = tr("The check ends when this first holds."),
                 .placeholder = tr("the end")});
        addField(owner, "within", TypeKind::Number,
                 {.label = tr("Within"), .unit = "s", .placeholder = tr("the whole run")});
        addField(owner, "on_seeds", TypeKind::Number,
                 {.label = tr("On seeds"),
                  .help = tr("The share of the seeds on which it must hold, such as 0.9."),
                  .placeholder = tr("scene's share")});
    }

private:
    /// An expectation or a step.
    struct Owner {
        std::string key;
        Json value;
        SettingSetter set;
    };

    [[nodiscard]] std::function<Suggestions()> suggester() const {
        return [&session = session_] { return suggestionsForExpectation(session); };
    }

    void addField(const Owner& owner, const std::string& member, TypeKind type, FormRow row) {
        row.key = row.key.empty() ? owner.key + '.' + member : row.key;
        row.indented = true;
        rows_.push_back(rawRow(std::move(row), owner.value.find(member), {type},
                               memberSetter(owner.set, owner.value, member)));
    }

    void addTest(const Owner& owner, const std::string& member, FormRow row) {
        row.suggest = suggester();
        addField(owner, member, TypeKind::Text, std::move(row));
    }

    void addSteps(const std::string& key, const Json& steps, const SettingSetter& set) {
        const std::size_t count = steps.items().size();
        for (std::size_t index = 0; index < count; ++index) {
            const Owner step{key + ".step " + std::to_string(index),
                             stepInFull(steps.items()[index]), itemSetter(set, steps, index)};
            addField(step, "name", TypeKind::Text,
                     {.label = tr("Step %1").arg(index + 1),
                      .placeholder = tr("its name"),
                      .button = {"close", tr("Remove step %1").arg(index + 1),
                                 [remove = step.set] { remove(std::nullopt); }}});
            addTest(
                step, "test",
                {.kind = FormRow::Kind::BareLine, .label = tr("Test of step %1").arg(index + 1)});
        }
        const auto append = [set = itemSetter(set, steps, count)](const std::optional<Json>& step) {
            if (step && step->find("test") != nullptr) {
                set(step);
            }
        };
        addTest({key + ".step " + std::to_string(count), Json(), append}, "test",
                {.kind = FormRow::Kind::BareLine,
                 .label = tr("Test of a new step"),
                 .placeholder = tr("Type the next step's test…")});
    }

    const Session& session_;
    FormRows& rows_;
};

} // namespace

FormRows expectationRows(const Session& session, const Json& settings,
                         const SettingSetter& setSeeds, const SettingSetter& setExpectations) {
    const Json& all = settings["expect"];
    const std::size_t count = all.items().size();
    const Json fresh = Json::Object{{"name", "expectation " + std::to_string(count + 1)},
                                    {"eventually", firstTest}};
    FormRows rows{
        headingRow("expect", QObject::tr("Expectations"),
                   {"add", QObject::tr("Add an expectation"),
                    [set = itemSetter(setExpectations, all, count), fresh] { set(fresh); }})};
    rows.back().help = QObject::tr("What the Tests panel checks in every run of this scene.");
    rows.push_back(rawRow({.key = "seeds",
                           .label = QObject::tr("Seeds"),
                           .help = QObject::tr("How many seeds the expectations are meant for."),
                           .placeholder = "1"},
                          settings.find("seeds"), {TypeKind::Number}, setSeeds));
    ExpectationForm form(session, rows);
    for (std::size_t index = 0; index < count; ++index) {
        form.add("expect." + std::to_string(index), all.items()[index],
                 itemSetter(setExpectations, all, index));
    }
    return rows;
}

} // namespace sandtable::ide
