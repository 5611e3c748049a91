#include "ide/panels/vocabulary.h"

#include "compile/event_functions.h"
#include "expr/convert.h"
#include "ide/look/text.h"
#include "ide/panels/suggestions.h"

#include <algorithm>
#include <array>

namespace sandtable::ide {
namespace {

struct LanguageWord {
    const char* word;
    const char* usage;
    const char* help;
};

constexpr auto languageWords = std::to_array<LanguageWord>({
    {"abs(", "abs(number) → number", "The number without its sign."},
    {"ceil(", "ceil(number) → number", "Rounds up."},
    {"floor(", "floor(number) → number", "Rounds down."},
    {"len(", "len(list or text) → number", "How many items or characters it has."},
    {"max(", "max(a, b, …) → number", "The greatest of the numbers, or of one list."},
    {"min(", "min(a, b, …) → number", "The least of the numbers, or of one list."},
    {"round(", "round(number, digits) → number", "The nearest. The digits may be left out."},
    {"sqrt(", "sqrt(number) → number", "The square root."},
    {"str(", "str(value) → text", "Any value as text."},
    {"sum(", "sum(list) → number", "The total."},
    {"True", "True: bool", "Yes."},
    {"False", "False: bool", "No."},
    {"None", "None", "No value. Ask for it with “is None”."},
});

WordNote noteOn(const Variable& variable) {
    const QString role = variable.input ? QObject::tr("An input.") : QObject::tr("A variable.");
    return {toQString(variable.name + ": " + variable.type),
            variable.help.empty() ? role : toQString(variable.help)};
}

WordNote noteOn(const Signature& builtin) {
    const QString result = toQString(toString(builtin.result));
    const QString help = toQString(builtin.help).remove('`');
    if (builtin.form != Signature::Form::Function) {
        return {toQString(builtin.name) + ": " + result, help};
    }
    QStringList parameters;
    for (const Signature::Parameter& parameter : builtin.parameters) {
        parameters.append(toQString(parameter.name + ": " + toString(parameter.type)));
    }
    return {toQString(builtin.name) + '(' + parameters.join(", ") + ") → " + result, help};
}

} // namespace

Vocabulary::Vocabulary(const Catalog& catalog, std::span<const Variable> variables,
                       bool countsEvents)
    : variables_(variables.begin(), variables.end()),
      builtins_(countsEvents
                    ? signaturesForExpectations(catalog)
                    : std::vector(catalog.signatures().begin(), catalog.signatures().end())) {}

bool Vocabulary::knows(const QString& name) const {
    const std::string word = toStdString(name);
    const auto isCalledSo = [&word](const Signature& builtin) {
        return builtin.name == word && builtin.form != Signature::Form::Property;
    };
    return std::ranges::count(variables_, word, &Variable::name) > 0 ||
           std::ranges::any_of(builtins_, isCalledSo);
}

std::variant<Expression, ExpressionError> Vocabulary::compile(const QString& text,
                                                              Type wanted) const {
    std::vector<VariableSlot> declared;
    declared.reserve(variables_.size());
    for (const Variable& variable : variables_) {
        declared.push_back({variable.name, typeOf(variable), variable.shared});
    }
    return Expression::compile(toStdString(text), wanted, {declared, builtins_},
                               Expression::Braces::Optional);
}

void Vocabulary::addTo(Suggestions& suggestions) const {
    const auto add = [&suggestions](const QString& word, const WordNote& note) {
        // Of a function with several forms, the fullest shows.
        if (!suggestions.notes.contains(word)) {
            suggestions.words.append(word);
        }
        if (note.usage.size() > suggestions.notes.value(word).usage.size()) {
            suggestions.notes.insert(word, note);
        }
    };
    for (const Variable& variable : variables_) {
        add(spellingOfVariable(variable.name, variable.shared), noteOn(variable));
    }
    const qsizetype firstBuiltin = suggestions.words.size();
    for (const Signature& builtin : builtins_) {
        const QString name = toQString(builtin.name);
        if (builtin.form == Signature::Form::Function) {
            add(name + (builtin.parameters.empty() ? "()" : "("), noteOn(builtin));
        } else if (builtin.form == Signature::Form::Name) {
            add(name, noteOn(builtin));
        } else if (builtin.form == Signature::Form::Namespace) {
            add(name + '.', {name + ".NAME", noteOn(builtin).help});
        }
    }
    for (const LanguageWord& own : languageWords) {
        add(own.word, {toQString(own.usage), toQString(own.help)});
    }
    std::sort(suggestions.words.begin() + firstBuiltin, suggestions.words.end());
    suggestions.membersOf = [self = *this](const QString& owner) { return self.membersOf(owner); };
}

Glossary Vocabulary::membersOf(const QString& owner) const {
    const auto compiled = compile(owner, {});
    const auto* expression = std::get_if<Expression>(&compiled);
    Glossary members;
    if (expression == nullptr) {
        return members;
    }
    const Type type = expression->type();
    for (const Signature& builtin : builtins_) {
        if (builtin.form == Signature::Form::Property &&
            isConvertible(type, builtin.parameters.front().type)) {
            members.insert(toQString(builtin.name), noteOn(builtin));
        }
    }
    if (isConvertible(type, {TypeKind::Position})) {
        members.insert("x", {"x: number", QObject::tr("Meters east.")});
        members.insert("y", {"y: number", QObject::tr("Meters north.")});
    }
    for (const Variable& variable : variables_) {
        if (!variable.shared.empty() && type == Type{TypeKind::Unit}) {
            members.insert(toQString(variable.name), noteOn(variable));
        }
    }
    return members;
}

} // namespace sandtable::ide
