#include "compile/checks/declaring.h"

#include "compile/call_compiler.h"
#include "compile/checks/respelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sandtable {
namespace {

/// Of the nodes that use a name, the first few are enough to try a type on.
constexpr std::size_t mostTriedUses = 8;

/// What to try where no use states a type, the commonest first.
constexpr std::array triedTypes{"number", "bool", "place", "entity",       "unit",       "text",
                                "route",  "area", "group", "list[number]", "list[place]"};

/// Gathers what a tree's nodes say about a variable that it lacks.
class TypeInference {
public:
    TypeInference(const std::string& name, const Project& project, const Path& file,
                  const Catalog& catalog)
        : name_(name), project_(project), file_(file), catalog_(catalog) {
        for (const Node* node : nodesOf(*project.find<Tree>(file))) {
            const NodeType* type = catalog.find(node->type);
            if (type != nullptr && mentionsWord(*node, name)) {
                users_.push_back(node);
                study(*node, *type);
            }
        }
    }

    [[nodiscard]] bool isWritten() const { return isWritten_; }
    [[nodiscard]] bool isShared() const { return isShared_; }

    [[nodiscard]] std::string type() const {
        std::vector<std::string> candidates = stated_;
        candidates.insert(candidates.end(), triedTypes.begin(), triedTypes.end());
        return *std::ranges::min_element(candidates, {},
                                         [this](const auto& type) { return errorsWith(type); });
    }

private:
    void study(const Node& node, const NodeType& type) {
        using Form = Parameter::Form;
        for (const Json::Member& binding : node.out.members()) {
            const auto result = std::ranges::find(type.results, binding.key, &ResultSpec::name);
            noteWrite(binding.value, result != type.results.end() ? result->type : Type());
        }
        for (const Parameter& parameter : type.parameters) {
            const Json& given = node.args[parameter.name];
            if (parameter.form == Form::Variable || parameter.form == Form::UnitVariable) {
                isShared_ = isShared_ || (parameter.form == Form::UnitVariable && isName(given));
                noteWrite(given, typeAssignedBy(node, type));
            } else if (parameter.form == Form::Inputs || parameter.form == Form::Outputs) {
                studyPorts(node, given, parameter.form == Form::Outputs);
            } else if (given.string() == '{' + name_ + '}' && parameter.type != Type()) {
                stated_.push_back(toString(parameter.type));
            }
        }
    }

    void studyPorts(const Node& node, const Json& given, bool outputs) {
        const std::optional<Path> callee = project_.resolve(node.args["file"].string(), file_);
        for (const Variable& port : variablesOf(project_, callee.value_or(Path()))) {
            if (outputs) {
                noteWrite(given[port.name], parseType(port.type).value_or(Type()));
            } else if (given[port.name].string() == '{' + name_ + '}') {
                stated_.push_back(port.type);
            }
        }
    }

    [[nodiscard]] bool isName(const Json& value) const {
        return value.string() == name_ || value.string() == '{' + name_ + '}';
    }

    void noteWrite(const Json& target, Type type) {
        if (!isName(target)) {
            return;
        }
        isWritten_ = true;
        if (type.kind != TypeKind::Any && type.kind != TypeKind::None) {
            stated_.insert(stated_.begin(), toString(type));
        }
    }

    /// Of the value that a Set gives, or of the items of a ForEach.
    [[nodiscard]] Type typeAssignedBy(const Node& node, const NodeType& type) const {
        const Parameter* value = type.findParameter(Parameter::Form::Assigned);
        if (value == nullptr) {
            return {};
        }
        Diagnostics ignored;
        Linker linker(project_, catalog_, ignored);
        const Json& given = node.args[value->name];
        const auto expression = CallCompiler(linker, file_, variablesOf(project_, file_))
                                    .compile(given, {}, Expression::Braces::Required, node.id);
        const Type written = expression ? expression->type() : Type();
        if (!value->type.list && written == Type{TypeKind::Number, true} &&
            given.items().size() == 2) {
            return {TypeKind::Position};
        }
        return {written.kind, written.list && !value->type.list};
    }

    [[nodiscard]] std::size_t errorsWith(const std::string& type) const {
        std::vector<Variable> variables = project_.find<Tree>(file_)->variables;
        variables.push_back({.name = name_, .type = type, .shared = isShared_ ? "unit" : ""});
        Diagnostics diagnostics;
        Linker linker(project_, catalog_, diagnostics);
        CallCompiler compiler(linker, file_, variables);
        for (const Node* node : std::span(users_).first(std::min(users_.size(), mostTriedUses))) {
            compiler.compile(*node);
        }
        return diagnostics.errorCount();
    }

    const std::string& name_;
    const Project& project_;
    const Path& file_;
    const Catalog& catalog_;
    std::vector<const Node*> users_;
    std::vector<std::string>
        stated_; ///< The types that are written to it, then those wanted of it.
    bool isWritten_ = false;
    bool isShared_ = false;
};

} // namespace

std::vector<Fix> declarationsOf(const std::string& name, const Project& project, const Path& file,
                                const Catalog& catalog) {
    const Tree* tree = project.find<Tree>(file);
    if (tree == nullptr || !isVariableName(name) || findVariable(*tree, name) != nullptr) {
        return {};
    }
    const TypeInference inference(name, project, file, catalog);
    const std::string type = inference.type();
    const Variable plain{.name = name,
                         .type = type,
                         .initial = blankValueOf(parseType(type).value_or(Type())),
                         .shared = inference.isShared() ? "unit" : ""};
    std::vector<Fix> fixes{
        {file, {fmt::format("Declare {} as {}", name, type), {AddVariable{plain}}}}};
    if (!inference.isWritten()) {
        fixes.insert(fixes.begin(), {file,
                                     {fmt::format("Declare {} as an input ({})", name, type),
                                      {AddVariable{{.name = name, .type = type, .input = true}}}}});
    }
    return fixes;
}

Json blankValueOf(Type type) {
    if (type.list) {
        return Json::Array{};
    }
    switch (type.kind) {
    case TypeKind::Number: return 0;
    case TypeKind::Bool: return false;
    case TypeKind::Text: return "";
    default: return {};
    }
}

} // namespace sandtable
