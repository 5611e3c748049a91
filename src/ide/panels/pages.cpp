#include "ide/panels/pages.h"

#include "compile/object_properties.h"
#include "ide/look/text.h"
#include "ide/panels/scene_objects.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/value_text.h"

namespace sandtable::ide {
namespace {

Type typedAs(PropertyType type) {
    switch (type) {
    case PropertyType::Text:
    case PropertyType::Choice:
    case PropertyType::Color: return {TypeKind::Text};
    case PropertyType::Link: return {TypeKind::Entity};
    case PropertyType::Tags: return {TypeKind::Entity, true};
    default: return {};
    }
}

QString objectionToValue(const ObjectProperty& property, const std::optional<Json>& value) {
    Diagnostics diagnostics;
    return !value || value->isNull() || checkProperty(property, *value, {}, diagnostics)
               ? QString()
               : textOfProblem(diagnostics.all().front());
}

/// Under the row's field, after any that is there.
void attachProblem(FormRow& row, const Diagnostic& problem) {
    row.isWarning =
        problem.severity == Severity::Warning && (row.problem.isEmpty() || row.isWarning);
    row.problem += (row.problem.isEmpty() ? "" : "\n") + textOfProblem(problem);
}

} // namespace

QString editDocument(Session& session, const Path& file, const Edit& edit) {
    if (OpenDocument* document = session.workspace().find(file)) {
        document->apply(edit);
    }
    return {};
}

FormRow problemRow(std::string key, const Diagnostic& problem) {
    FormRow row = noteRow(std::move(key), {});
    attachProblem(row, problem);
    return row;
}

void placeProblem(FormRows& rows, FormRow* blamed, std::size_t& general,
                  const Diagnostic& problem) {
    if (blamed != nullptr) {
        attachProblem(*blamed, problem);
        return;
    }
    rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(general),
                problemRow("problem " + std::to_string(general), problem));
    ++general;
}

FormRow propertyRow(Session& session, const ObjectProperty& property, const Json& value,
                    const std::function<void(const std::optional<Json>&)>& set) {
    const Type type = typedAs(property.type);
    const bool isBlank = value.isNull() || (value.isArray() && value.items().empty());
    FormRow row{.key = property.name,
                .label = labelFor(property.name),
                .text = textOfValue(isBlank ? nullptr : &value, type),
                .help = toQString(property.help),
                .unit = toQString(property.range.unit)};
    row.commit = [&session, &property, type, set](const QString& text) {
        const std::optional<Json> located =
            property.type == PropertyType::Position ? placeOnEarthIn(session, text) : std::nullopt;
        const std::optional<Json> typed = located ? located : valueFromText(text, type);
        QString objection = objectionToValue(property, typed);
        if (located && !session.frame()->scenario->ground->contains(
                           {located->items()[0].number(), located->items()[1].number()})) {
            objection = QObject::tr("That place is outside the scene.");
        } else if (property.type == PropertyType::Position && typed && typed->isString() &&
                   session.frame() != nullptr && session.frame()->scenario->earth) {
            objection = QObject::tr("Give meters east and north, or a place on earth: %1.")
                            .arg(placeOnEarthHint);
        }
        if (objection.isEmpty()) {
            set(typed);
        }
        return objection;
    };
    if (property.type == PropertyType::Flag) {
        row.kind = FormRow::Kind::Check;
    } else if (property.type == PropertyType::Choice) {
        row.kind = FormRow::Kind::Choice;
        for (const std::string& choice : property.choices) {
            row.choices.append(toQString(choice));
        }
    } else if (property.type == PropertyType::Link) {
        row.hasList = true;
        row.placeholder =
            property.name == "commander" ? QObject::tr("first by name") : QObject::tr("none");
        row.suggest = [&session, &property] {
            return Suggestions{objectNames(session, property.targets)};
        };
    } else if (property.name == "profile") {
        row.hasList = true;
        row.placeholder = QObject::tr("none");
        row.suggest = [&session] {
            return Suggestions{dataFiles(session, session.run().scene(), DataKind::Profile)};
        };
        row.commit = [commit = row.commit](const QString& text) {
            const bool isStem = !text.trimmed().isEmpty() && !text.contains('.');
            return commit(isStem ? text.trimmed() + toQString(suffixOf(DataKind::Profile)) : text);
        };
    } else if (property.type == PropertyType::Color) {
        row.placeholder = "#rrggbb";
    }
    return row;
}

} // namespace sandtable::ide
