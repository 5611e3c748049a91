#include "core/json_text.h"
#include "expr/lexer.h"
#include "expr/python.h"
#include "model/suffixes.h"
#include "model/task_file.h"
#include "transfer/export/adapter.h"
#include "transfer/export/htn_usage.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace sandtable {
namespace {

/// ASCII, since the user's file may be in any encoding, and safe between triple quotes.
std::string docstringText(std::string_view text) {
    static const std::map<char32_t, std::string_view> spellings{
        {U'“', "'"},       {U'”', "'"}, {U'’', "'"}, {U'…', "..."}, {U'–', "-"},
        {U'°', "degrees"}, {'"', "'"},  {'\\', "/"}, {'\n', " "}};
    std::string ascii;
    while (!text.empty()) {
        const auto [character, bytes] = firstCharacter(text);
        if (const auto spelling = spellings.find(character); spelling != spellings.end()) {
            ascii += spelling->second;
        } else if (character >= ' ' && character < 0x7F) {
            ascii += text[0];
        } else {
            ascii += fmt::format("U+{:04X}", static_cast<std::uint32_t>(character));
        }
        text.remove_prefix(bytes);
    }
    return ascii;
}

/// Breaks a line at spaces, and starts each further line with `indent`.
std::string wrappedLine(std::string_view line, std::string_view indent) {
    constexpr std::size_t width = 96;
    std::string wrapped;
    std::size_t room = width;
    while (line.size() > room) {
        const std::size_t space = line.rfind(' ', room);
        if (space == std::string_view::npos || space < indent.size()) {
            break;
        }
        wrapped += fmt::format("{}\n{}", line.substr(0, space), indent);
        line.remove_prefix(space + 1);
        room = width - indent.size();
    }
    return wrapped + std::string(line) + "\n";
}

/// Each line as a Python comment, in ASCII. No line end or other control character can end one.
std::string asComments(std::string_view text) {
    std::string comments;
    while (!text.empty()) {
        const auto [character, bytes] = firstCharacter(text);
        comments += comments.empty() || comments.ends_with('\n') ? "    # " : "";
        if (character == '\n' && comments.ends_with(' ')) {
            comments.back() = '\n';
        } else if (character == '\n' || character == '\t' ||
                   (character >= ' ' && character < 0x7F)) {
            comments += text[0];
        } else if (!text.starts_with("\r\n")) {
            comments += fmt::format("U+{:04X}", static_cast<std::uint32_t>(character));
        }
        text.remove_prefix(bytes);
    }
    return comments.empty() || comments.ends_with('\n') ? comments : comments + '\n';
}

class StubWriter {
public:
    StubWriter(std::string name, std::string_view summary) : name_(std::move(name)) {
        text_ = wrappedLine(R"(    """)" + docstringText(summary), "    ") + "\n";
    }

    void parameter(std::string declaration) { parameters_.push_back(std::move(declaration)); }
    void line(std::string_view text) {
        text_ += wrappedLine("    " + docstringText(text), "        ");
    }

    void quote(std::string_view source) { comments_ = asComments(source); }

    [[nodiscard]] AdapterFunction finish(std::string purpose) const {
        std::vector<std::string> names;
        names.reserve(parameters_.size());
        for (const std::string& declaration : parameters_) {
            names.push_back(declaration.substr(0, declaration.find('=')));
        }
        return {name_, std::move(purpose),
                fmt::format("def {}({}):\n{}    \"\"\"\n{}    raise NotImplementedError({})\n",
                            name_, fmt::join(parameters_, ", "), text_, comments_,
                            pythonText(name_)),
                std::move(names)};
    }

private:
    std::string name_;
    std::vector<std::string> parameters_;
    std::string text_;
    std::string comments_;
};

std::string describeValues(const Parameter& parameter) {
    switch (parameter.form) {
    case Parameter::Form::File: return "the name of an exported .xml file";
    case Parameter::Form::UnitVariable:
        return "'LEVEL.NAME', to be read by unit_variable(shared_by(LEVEL), NAME)";
    case Parameter::Form::Fields:
    case Parameter::Form::Inputs: return "a dict";
    case Parameter::Form::InputLists: return "a dict of lists";
    default: break;
    }
    if (!parameter.choices.empty()) {
        return fmt::format("one of {}", fmt::join(parameter.choices, ", "));
    }
    const Range& range = parameter.range;
    std::string values = range.whole ? "whole number" : toString(parameter.type);
    if (std::isfinite(range.least) && std::isfinite(range.most)) {
        values += fmt::format(", {} to {}", formatNumber(range.least), formatNumber(range.most));
    }
    return range.unit.empty() ? values : fmt::format("{} {}", values, range.unit);
}

std::string defaultOf(const Parameter& parameter) {
    const auto compiled = Expression::compile(parameter.initial, parameter.type, {});
    const auto* initial = std::get_if<Expression>(&compiled);
    return initial != nullptr && initial->constant() != nullptr ? toPython(*initial, {}, {}).text
                                                                : "None";
}

void describeResults(StubWriter& stub, const NodeType& type) {
    stub.parameter("out=st.NO_OUT");
    stub.line(
        fmt::format("out: {}, pass out.give a dict of these results.",
                    type.kind == NodeKind::Lasting ? "In the order's collect()" : "On success"));
    for (const ResultSpec& result : type.results) {
        stub.line(
            fmt::format("    '{}' ({}): {}", result.name, toString(result.type), result.help));
    }
    if (type.openResults) {
        stub.line(
            "    And each field of the message's data. If out.give returns False, the data does "
            "not fit the node's variables: leave the message, and fail.");
    }
}

std::string describeAnswer(const NodeType& type) {
    if (type.kind == NodeKind::Lasting) {
        const std::string channel =
            type.channel == Channel::None
                ? ""
                : fmt::format(" It occupies the entity's {}.", toString(type.channel));
        return "Starts the action, and returns its order." + channel;
    }
    return type.kind == NodeKind::Condition || type.mayFail ? "Returns True or False."
                                                            : "Returns nothing.";
}

AdapterFunction stubForTask(const NodeType& type) {
    StubWriter stub(pythonName(type.type), type.help.empty() ? type.type + '.' : type.help);
    stub.parameter("goal");
    for (const bool required : {true, false}) {
        for (const Parameter& parameter : type.parameters) {
            if (parameter.required == required && parameter.form != Parameter::Form::Variable) {
                const std::string name = pythonName(parameter.name);
                stub.parameter(required ? name : name + "=" + defaultOf(parameter));
                stub.line(
                    fmt::format("{} ({}): {}", name, describeValues(parameter), parameter.help));
            }
        }
    }
    if (givesResults(type)) {
        describeResults(stub, type);
    }
    stub.line(describeAnswer(type));
    std::string purpose(toString(type.kind));
    std::ranges::replace(purpose, '_', ' ');
    if (type.isFromProject() && isScript(*type.origin)) {
        stub.line(fmt::format("In Sandtable it is the Lua script below. {} is the latest version.",
                              scriptFileNameOf(*type.origin)));
        stub.quote(type.origin->source);
        purpose += ", in Lua";
    } else if (type.isFromProject()) {
        stub.line("In Sandtable it is only a placeholder, so how it is done is yet to be decided.");
        purpose += ", a placeholder";
    }
    AdapterFunction function = stub.finish(std::move(purpose));
    function.origin = type.origin;
    return function;
}

std::set<std::string> keywordsOf(const Call& call) {
    std::set<std::string> keywords;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const Parameter& parameter = call.type->parameters[i];
        if (call.arguments[i].given && parameter.form != Parameter::Form::Variable) {
            keywords.insert(pythonName(parameter.name));
        }
    }
    if (!call.bindings.empty()) {
        keywords.insert("out");
    }
    return keywords;
}

/// Whether each form only adds parameters to the one before it.
bool onlyAddParameters(std::span<const Signature> forms) {
    const auto departs = [](const Signature& shorter, const Signature& longer) {
        return !std::ranges::equal(shorter.parameters,
                                   std::span(longer.parameters).first(shorter.parameters.size()),
                                   {}, &Signature::Parameter::name, &Signature::Parameter::name);
    };
    return std::ranges::adjacent_find(forms, departs) == forms.end();
}

void describeAddedParameters(StubWriter& stub, std::span<const Signature> forms) {
    std::size_t declared = 0;
    for (const Signature& form : forms) {
        const bool optional = &form != &forms.front();
        for (; declared < form.parameters.size(); ++declared) {
            const std::string parameter = pythonName(form.parameters[declared].name);
            stub.parameter(optional ? parameter + "=None" : parameter);
            stub.line(fmt::format("{} ({}){}", parameter, toString(form.parameters[declared].type),
                                  optional ? ": If given: " + form.help : ""));
        }
    }
}

void describeEachForm(StubWriter& stub, std::span<const Signature> forms) {
    stub.parameter("*arguments");
    stub.line("arguments: One of these.");
    for (const Signature& form : forms) {
        std::vector<std::string> parameters;
        parameters.reserve(form.parameters.size());
        for (const Signature::Parameter& parameter : form.parameters) {
            parameters.push_back(fmt::format("{} ({})", parameter.name, toString(parameter.type)));
        }
        stub.line(fmt::format("    {}: {}", fmt::join(parameters, ", "), form.help));
    }
}

/// Built-ins that differ only in their number of arguments share a function.
AdapterFunction stubForBuiltin(const std::string& name, const Catalog& catalog) {
    std::vector<Signature> forms;
    std::ranges::copy_if(catalog.signatures(), std::back_inserter(forms),
                         [&](const Signature& form) { return adapterNameOf(form) == name; });
    std::ranges::stable_sort(forms, {},
                             [](const Signature& form) { return form.parameters.size(); });
    const Signature& shortest = forms.front();
    const bool property = shortest.form == Signature::Form::Property;
    StubWriter stub(name, property
                              ? fmt::format("`.{}` of {}. {}", shortest.name,
                                            describe(shortest.parameters[0].type), shortest.help)
                              : shortest.help);
    stub.parameter("goal");
    if (onlyAddParameters(forms)) {
        describeAddedParameters(stub, forms);
    } else {
        describeEachForm(stub, forms);
    }
    stub.line(fmt::format("Returns {}{}, or raises st.Fault.", describe(shortest.result),
                          shortest.mayGiveNone() ? " or None" : ""));
    return stub.finish("built-in");
}

std::vector<AdapterFunction> stubsForObjects() {
    StubWriter kind("object_kind", "Looks up an object of the scenario by its name.");
    kind.parameter("name");
    kind.line("Returns 'entity', 'unit', 'route' or 'area', or None if there is no such object. "
              "Buildings, items and waypoints are entities, and roads are routes.");
    StubWriter position("object_position", "Where an object is now.");
    position.parameter("thing");
    position.line("thing: An st.Object.");
    position.line("Returns an st.Position.");
    std::vector functions{kind.finish("objects"), position.finish("objects")};
    for (AdapterFunction& function : functions) {
        function.usages.insert({.positional = 1});
    }
    return functions;
}

} // namespace

bool isScript(const TaskOrigin& origin) {
    return origin.file.native().ends_with(luaTaskSuffix);
}

std::string scriptFileNameOf(const TaskOrigin& origin) {
    return origin.name + ".lua";
}

std::vector<AdapterFunction> adapterFunctionsFor(std::span<const CheckedHtn> htns,
                                                 const Catalog& catalog) {
    std::map<std::string, AdapterFunction> byName;
    const auto addBuiltinsOf = [&](const Expression& expression) {
        for (const std::size_t builtin : expression.uses().builtins) {
            const Signature& form = catalog.signatures()[builtin];
            const std::string name = adapterNameOf(form);
            if (!byName.contains(name)) {
                byName[name] = stubForBuiltin(name, catalog);
            }
            byName[name].usages.insert({.positional = 1 + form.parameters.size()});
        }
    };
    for (const CheckedHtn& htn : htns) {
        for (const DeclaredVariable& variable : htn.variables) {
            addBuiltinsOf(variable.initial);
        }
        for (const Call* call : callsOf(htn)) {
            const std::string name = pythonName(call->type->type);
            if (needsAdapter(*call->type)) {
                if (!byName.contains(name)) {
                    byName[name] = stubForTask(*call->type);
                }
                byName[name].usages.insert({.keywords = keywordsOf(*call)});
            }
            for (const Expression* expression : expressionsOf(*call)) {
                addBuiltinsOf(*expression);
            }
        }
    }
    std::vector<AdapterFunction> functions = stubsForObjects();
    functions.reserve(functions.size() + byName.size());
    for (auto& entry : byName) {
        functions.push_back(std::move(entry.second));
    }
    return functions;
}

std::vector<std::string> adapterNamesFor(const Call& call, const Catalog& catalog) {
    std::vector<std::string> names;
    if (needsAdapter(*call.type)) {
        names.push_back(pythonName(call.type->type));
    }
    for (const Expression* expression : expressionsOf(call)) {
        for (const std::size_t builtin : expression->uses().builtins) {
            names.push_back(adapterNameOf(catalog.signatures()[builtin]));
        }
    }
    return names;
}

} // namespace sandtable
