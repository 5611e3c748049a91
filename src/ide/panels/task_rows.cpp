#include "ide/panels/task_rows.h"

#include "core/json_text.h"
#include "expr/convert.h"
#include "expr/expression.h"
#include "ide/look/text.h"
#include "ide/panels/expression_rows.h"
#include "ide/panels/fix_buttons.h"
#include "ide/panels/pages.h"
#include "ide/panels/script/starter_dialog.h"
#include "ide/panels/suggestions.h"
#include "ide/panels/value_text.h"
#include "model/object_format.h"
#include "model/state_edit.h"
#include "tasks/catalog.h"

#include <QCoreApplication>
#include <cmath>

namespace sandtable::ide {
namespace {

/// Where a value sits in a node: an argument, an entry of one, or a result's binding.
struct NodeField {
    Json Node::* part = &Node::args;
    std::string name;
    std::optional<std::string> entry;

    [[nodiscard]] std::string key() const {
        return (part == &Node::args ? "args." : "out.") + name + (entry ? '.' + *entry : "");
    }

    [[nodiscard]] const Json* in(const Node& node) const {
        return entry ? (node.*part)[name].find(*entry) : (node.*part).find(name);
    }

    [[nodiscard]] Node set(Node node, const std::optional<Json>& value) const {
        setMember(node.*part, name, entry ? withMember((node.*part)[name], *entry, value) : value);
        return node;
    }
};

/// Always returns no refusal, as editDocument does.
QString setField(const InspectedNode& at, const NodeField& field,
                 const std::optional<Json>& value) {
    at.revise((value ? "Set " : "Clear ") + field.entry.value_or(field.name),
              [&](Node& node) { node = field.set(node, value); });
    return {};
}

std::optional<Diagnostic> problemOfField(const InspectedNode& at, const NodeField& field,
                                         const Node& typed) {
    FieldProblems problems = checkNode(*at.session, at.file, typed);
    addMissingObjects(*at.session, at.file, typed, problems);
    const auto found = problems.find(field.key());
    return found == problems.end() ? std::nullopt : std::optional(found->second);
}

/// Gives a node another file, and drops the inputs and outputs that this one does not have.
QString setFile(const InspectedNode& at, const NodeType& type, const NodeField& field,
                const QString& reference) {
    using Form = Parameter::Form;
    const std::optional<Json> file = valueFromText(reference, {TypeKind::Text});
    const auto ports = file ? variablesOfFile(*at.session, file->string(), at.file) : std::nullopt;
    at.revise("Set " + field.name, [&](Node& node) {
        node = field.set(node, file);
        for (const Parameter& parameter : type.parameters) {
            Json kept = node.args[parameter.name];
            if (ports && kept.isObject() && parameter.form != Form::Fields) {
                std::erase_if(kept.editMembers(), [&ports](const Json::Member& given) {
                    return std::ranges::count(*ports, given.key, &Variable::name) == 0;
                });
                setMember(node.args, parameter.name,
                          kept.members().empty() ? std::nullopt : std::optional(kept));
            }
        }
    });
    return {};
}

QString rangeInWords(const Range& range) {
    if (!std::isfinite(range.least) || !std::isfinite(range.most)) {
        return {};
    }
    return QObject::tr("From %1 to %2 %3")
        .arg(toQString(formatNumber(range.least)), toQString(formatNumber(range.most)),
             toQString(range.unit));
}

class TaskRows {
    Q_DECLARE_TR_FUNCTIONS(TaskRows)

public:
    explicit TaskRows(InspectedNode task)
        : session_(*task.session),
          type_(session_.catalog().find(task.node.type)),
          at_(std::make_shared<InspectedNode>(std::move(task))) {}

    FormRows build() {
        if (type_ != nullptr) {
            addArguments();
            addResults();
        } else if (keptElementOf(node())) {
            addAttributes();
        }
        addStrays();
        for (FormRow& row : rows_) {
            widenIfLong(row);
        }
        return std::move(rows_);
    }

private:
    [[nodiscard]] const Node& node() const { return at_->node; }

    FormRow& addField(const NodeField& field, Type type, const QString& label,
                      const std::string& help, bool mayCompute = true) {
        FormRow row{.key = field.key(),
                    .label = label,
                    .text = textOfValue(field.in(node()), type),
                    .help = toQString(help),
                    .hasList = isUsuallyPicked(type)};
        const auto read = [at = at_, type, mayCompute](const QString& text) {
            return mayCompute ? argumentFromText(*at->session, text, type, at->variables)
                              : valueFromText(text, type);
        };
        row.commit = [at = at_, field, read](const QString& text) {
            return setField(*at, field, read(text));
        };
        row.check = [at = at_, field, read](const QString& text) {
            const auto problem = problemOfField(*at, field, field.set(at->node, read(text)));
            return problem ? textOfProblem(*problem) : QString();
        };
        row.fixesForTyped = [at = at_, field, read](const QString& text) {
            const Node typed = field.set(at->node, read(text));
            const auto problem = problemOfField(*at, field, typed);
            return problem ? fixButtonsFor(*at->session, at->file, typed, *problem)
                           : std::vector<RowButton>();
        };
        row.suggest = [at = at_, type] {
            Suggestions suggestions = suggestionsFor(*at->session, type, at->variables);
            suggestions.needsNoBraces = type != Type{TypeKind::Text};
            return suggestions;
        };
        offerPicking(row, session_, type);
        return rows_.emplace_back(std::move(row));
    }

    /// A field for the name of the variable that takes a value of that type.
    void addVariableField(const NodeField& field, Type type, const QString& label,
                          const std::string& help, bool shared = false) {
        offerVariables(addField(field, {TypeKind::Text}, label, help), *at_, type, shared);
    }

    void addArguments() {
        using Form = Parameter::Form;
        for (const Parameter& parameter : type_->parameters) {
            switch (parameter.form) {
            case Form::Variable:
            case Form::UnitVariable:
                addVariableField({.name = parameter.name}, {}, labelFor(parameter.name),
                                 parameter.help, parameter.form == Form::UnitVariable);
                break;
            case Form::Inputs:
            case Form::InputLists:
            case Form::Outputs:
            case Form::Fields: break;
            default: addValue(parameter); break;
            }
        }
        for (const Parameter& parameter : type_->parameters) {
            if (parameter.form == Form::Fields) {
                addFields(parameter);
            } else if (parameter.form == Form::Inputs || parameter.form == Form::InputLists ||
                       parameter.form == Form::Outputs) {
                addPorts(parameter);
            }
        }
    }

    [[nodiscard]] const std::string& argumentOfForm(Parameter::Form form) const {
        const Parameter* found = type_->findParameter(form);
        return node().args[found == nullptr ? "" : found->name].string();
    }

    [[nodiscard]] Type typeOfField(const Parameter& parameter) const {
        if (parameter.form == Parameter::Form::Assigned) {
            const std::string name = argumentOfForm(Parameter::Form::Variable) +
                                     argumentOfForm(Parameter::Form::UnitVariable);
            const auto found = std::ranges::find(at_->variables, name, &Variable::name);
            const Type written = found == at_->variables.end() ? Type() : typeOf(*found);
            return {written.kind, written.list || parameter.type.list};
        }
        return parameter.form == Parameter::Form::Expression ? Type{TypeKind::Text}
                                                             : parameter.type;
    }

    void addValue(const Parameter& parameter) {
        const Type type = typeOfField(parameter);
        FormRow& row = addField({.name = parameter.name}, type, labelFor(parameter.name),
                                parameter.help, parameter.form != Parameter::Form::Constant);
        row.help = (row.help + '\n' + rangeInWords(parameter.range)).trimmed();
        row.unit = toQString(parameter.range.unit);
        row.placeholder =
            parameter.required
                ? toQString(
                      toString(parameter.form == Parameter::Form::Assigned ? type : parameter.type))
            : parameter.initial.isNull() ? tr("optional")
                                         : textOfValue(&parameter.initial, type);
        if (parameter.form == Parameter::Form::File) {
            row.kind = FormRow::Kind::WideLine;
            row.placeholder = tr("choose a tree");
            row.hasList = true;
            row.commit = [at = at_, type = type_, name = parameter.name](const QString& text) {
                return setFile(*at, *type, {.name = name},
                               completedBehaviorFile(*at->session, at->file, text.trimmed()));
            };
            // The file is read only once it is entered, so until then it would seem to be missing.
            row.check = nullptr;
            row.suggest = [at = at_] { return Suggestions{behaviorFiles(*at->session, at->file)}; };
            return;
        }
        if (offerOwnNames(row, parameter)) {
            return;
        }
        if (parameter.names == Referent::Event || parameter.names == Referent::RaisedEvent) {
            row.hasList = true;
            row.suggest = [at = at_] { return Suggestions{eventNames(*at->session, at->file)}; };
            return;
        }
        if (parameter.form == Parameter::Form::Expression) {
            row.placeholder = tr("an expression, such as time > 10");
            offerConditions(row, {.name = parameter.name});
        }
        if ((type.kind == TypeKind::Text && parameter.choices.empty()) ||
            parameter.form == Parameter::Form::Assigned) {
            row.kind = FormRow::Kind::WideLine;
        }
        row.hasList = row.unit.isEmpty() && (row.hasList || !parameter.choices.empty());
        row.suggest = [usual = row.suggest, &parameter] {
            Suggestions suggestions =
                parameter.form == Parameter::Form::Constant ? Suggestions() : usual();
            suggestions.isExpression = parameter.form == Parameter::Form::Expression;
            if (suggestions.isExpression || !parameter.choices.empty()) {
                suggestions.values.clear();
            } else if (parameter.type.kind == TypeKind::Text) {
                suggestions.values = suggestions.values.filter("{");
            }
            for (const std::string& choice : parameter.choices) {
                suggestions.values.append(toQString(choice));
            }
            return suggestions;
        };
    }

    /// The states of a transition's network, or the files that a choice can be made by.
    bool offerOwnNames(FormRow& row, const Parameter& parameter) const {
        if (type_->control == Control::Transition && parameter.name == "to") {
            row.suggest = [at = at_] {
                return Suggestions{stateNames(*at->session, at->file, at->node.id)};
            };
        } else if (type_->control == Control::Choice && parameter.name == "file") {
            const DataKind kind =
                type_->type == "FuzzySelector" ? DataKind::Rules : DataKind::Policy;
            row.kind = FormRow::Kind::WideLine;
            row.placeholder = '*' + toQString(suffixOf(kind));
            row.check = nullptr;
            row.suggest = [at = at_, kind] {
                return Suggestions{dataFiles(*at->session, at->file, kind)};
            };
        } else {
            return false;
        }
        row.hasList = true;
        return true;
    }

    void offerConditions(FormRow& row, const NodeField& field) const {
        const auto set = [at = at_, field](const std::optional<Json>& test) {
            setField(*at, field, test);
        };
        if (session_.frame() == nullptr) {
            return;
        }
        row.button = {"condition", tr("Choose a condition…"), [&session = session_, set] {
                          askForCondition(session, set, ConditionOf::Behavior);
                      }};
        if (row.text.isEmpty()) {
            row.fixes = {row.button};
        }
    }

    /// The inputs or outputs of the file that the node names.
    void addPorts(const Parameter& parameter) {
        const bool outputs = parameter.form == Parameter::Form::Outputs;
        std::vector<Variable> ports =
            variablesOfFile(session_, argumentOfForm(Parameter::Form::File), at_->file)
                .value_or(std::vector<Variable>());
        std::erase_if(ports,
                      [&](const Variable& port) { return outputs ? !port.output : !port.input; });
        if (!ports.empty()) {
            addHeading(parameter);
        }
        const FedChoices choices =
            parameter.form == Parameter::Form::Inputs
                ? choicesOfFile(session_, argumentOfForm(Parameter::Form::File), at_->file)
                : FedChoices();
        for (const Variable& port : ports) {
            const NodeField field{.name = parameter.name, .entry = port.name};
            Type type = typeOf(port);
            if (outputs) {
                addVariableField(field, type, toQString(port.name), port.help);
                continue;
            }
            type.list = type.list || parameter.form == Parameter::Form::InputLists;
            addField(field, type, toQString(port.name), port.help).placeholder =
                port.initial.isNull() || type != typeOf(port) ? toQString(toString(type))
                                                              : textOfValue(&port.initial, type);
            offerChoices(rows_.back(), choices, port.name);
        }
    }

    void addHeading(const Parameter& parameter) {
        rows_.push_back(headingRow("args." + parameter.name, labelFor(parameter.name)));
        rows_.back().help = toQString(parameter.help);
    }

    void addFields(const Parameter& parameter) {
        addHeading(parameter);
        for (const Json::Member& entry : node().args[parameter.name].members()) {
            addRemovable({.name = parameter.name, .entry = entry.key});
        }
        addNameField("add." + parameter.name, [at = at_, &parameter](const std::string& name) {
            const NodeField field{.name = parameter.name, .entry = name};
            return field.in(at->node) != nullptr ? tr("There is such a field already.")
                                                 : setField(*at, field, Json(0));
        });
    }

    void addNameField(std::string key, const std::function<QString(const std::string&)>& add) {
        rows_.push_back(
            {.key = std::move(key), .label = tr("Add field"), .placeholder = tr("its name")});
        rows_.back().commit = [add](const QString& text) {
            return text.trimmed().isEmpty() ? QString() : add(toStdString(text.trimmed()));
        };
    }

    void addRemovable(const NodeField& field, Type type = {}) {
        const QString name = toQString(field.entry.value_or(field.name));
        addField(field, type, name, {}).button = {
            "close", tr("Remove %1").arg(name),
            [at = at_, field] { setField(*at, field, std::nullopt); }};
    }

    void addResults() {
        if (type_->results.empty() && !type_->openResults) {
            return;
        }
        rows_.push_back(headingRow("results", tr("Store results in")));
        for (const ResultSpec& result : type_->results) {
            addVariableField({&Node::out, result.name}, result.type, labelFor(result.name),
                             result.help);
        }
        if (type_->openResults) {
            for (const Json::Member& binding : node().out.members()) {
                if (!hasRow("out." + binding.key)) {
                    addVariableField({&Node::out, binding.key}, {}, toQString(binding.key), {});
                }
            }
            addNameField("add.out", [at = at_](const std::string& name) {
                return setField(*at, {&Node::out, name}, Json(name));
            });
        }
    }

    /// Those of another tool's element, which are only text here.
    void addAttributes() {
        if (!node().args.members().empty()) {
            rows_.push_back(headingRow("attributes", tr("Attributes")));
        }
        for (const Json::Member& attribute : node().args.members()) {
            addRemovable({.name = attribute.key}, {TypeKind::Text});
        }
    }

    [[nodiscard]] bool hasRow(const std::string& key) const {
        return std::ranges::count(rows_, key, &FormRow::key) > 0;
    }

    /// Whatever the file has that the declaration does not, so that it can be removed.
    void addStrays() {
        std::vector<NodeField> strays;
        for (const Json::Member& argument : node().args.members()) {
            const bool isDeclared =
                type_ != nullptr && type_->findParameter(argument.key) != nullptr;
            if (!isDeclared || !argument.value.isObject()) {
                strays.push_back({.name = argument.key});
                continue;
            }
            for (const Json::Member& entry : argument.value.members()) {
                strays.push_back({.name = argument.key, .entry = entry.key});
            }
        }
        for (const Json::Member& binding : node().out.members()) {
            strays.push_back({&Node::out, binding.key});
        }
        std::erase_if(strays, [this](const NodeField& field) { return hasRow(field.key()); });
        if (!strays.empty()) {
            rows_.push_back(headingRow("strays", tr("Not recognized")));
        }
        for (const NodeField& field : strays) {
            addRemovable(field);
        }
    }

    Session& session_;
    const NodeType* type_;
    std::shared_ptr<const InspectedNode> at_;
    FormRows rows_;
};

} // namespace

FormRows taskRows(InspectedNode task) {
    return TaskRows(std::move(task)).build();
}

void offerVariables(FormRow& row, const InspectedNode& at, Type type, bool shared) {
    row.placeholder = QObject::tr("variable");
    row.hasList = true;
    row.suggest = [variables = at.variables, type, shared] {
        Suggestions suggestions;
        for (const Variable& variable : variables) {
            if (variable.shared.empty() != shared && isConvertible(type, typeOf(variable))) {
                suggestions.values.append(toQString(variable.name));
            }
        }
        return suggestions;
    };
    const std::string name = toStdString(row.text);
    // In a tree, declaring it is among the fixes of the problem.
    if (at.session->workspace().projectOf(at.file).find<Htn>(at.file) != nullptr &&
        isVariableName(name) && std::ranges::count(at.variables, name, &Variable::name) == 0) {
        const Variable variable{.name = name,
                                .type = type.kind == TypeKind::Any ? "number" : toString(type),
                                .shared = shared ? "unit" : ""};
        row.button = {"add",
                      QObject::tr("Declare %1 as %2").arg(row.text, toQString(variable.type)),
                      [session = at.session, file = at.file, variable] {
                          editDocument(*session, file, Edit(AddVariable{variable}));
                      }};
    }
}

FormRow nodeNameRow(Session& session, const Path& file, const Node& node) {
    FormRow row{.key = "name",
                .label = QObject::tr("Name"),
                .text = toQString(node.name),
                .placeholder = QObject::tr("optional")};
    row.commit = [&session, file, id = node.id](const QString& text) {
        const Tree* tree = session.workspace().projectOf(file).find<Tree>(file);
        const std::string name = toStdString(text.trimmed());
        return editDocument(session, file,
                            tree != nullptr ? renaming(*tree, id, name)
                                            : Edit(SetNodeName{id, name}));
    };
    widenIfLong(row);
    return row;
}

FormRow nodeCommentRow(Session& session, const Path& file, const Node& node) {
    FormRow row{.kind = FormRow::Kind::Paragraph,
                .key = "comment",
                .label = QObject::tr("Comment"),
                .text = toQString(node.comment)};
    row.commit = [&session, file, id = node.id](const QString& text) {
        return editDocument(session, file, Edit(SetNodeComment{id, toStdString(text)}));
    };
    return row;
}

void placeProblems(FormRows& rows, std::size_t general, const FieldProblems& problems,
                   const FixSource& fixesOf) {
    for (const auto& [field, problem] : problems) {
        const auto row = std::ranges::find(rows, field, &FormRow::key);
        FormRow* blamed = row != rows.end() ? &*row : nullptr;
        placeProblem(rows, blamed, general, problem);
        FormRow& holder = blamed != nullptr ? *blamed : rows[general - 1];
        if (fixesOf && holder.fixes.empty()) {
            holder.fixes = fixesOf(problem);
        }
    }
}

} // namespace sandtable::ide
