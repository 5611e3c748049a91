#include "ide/panels/node_problems.h"

#include "compile/call_compiler.h"
#include "compile/checks/respelling.h"
#include "model/htn_query.h"

namespace sandtable::ide {
namespace {

/// Stands each field of a node on a line of its own, so that a problem's line names its field.
class FieldLines {
public:
    explicit FieldLines(Node& node) {
        node.at = {};
        number(node.args, "args");
        number(node.out, "out");
    }

    [[nodiscard]] std::string fieldAt(int line) const {
        const auto index = static_cast<std::size_t>(line);
        return index < fields_.size() ? fields_[index] : std::string();
    }

    /// The field that holds exactly this text, or has it in quotes, or else as a word.
    [[nodiscard]] std::string fieldMentioning(const std::string& name) const {
        for (const auto& [field, text] : texts_) {
            if (text == name || text.find('\'' + name + '\'') != std::string::npos) {
                return field;
            }
        }
        for (const auto& [field, text] : texts_) {
            if (hasWord(text, name)) {
                return field;
            }
        }
        return {};
    }

private:
    void number(Json& value, const std::string& field) {
        fields_.push_back(field);
        standOn({static_cast<int>(fields_.size()) - 1, 1}, value, field);
    }

    void standOn(TextPosition line, Json& value, const std::string& field) {
        value.at = line;
        if (value.isString()) {
            texts_.emplace_back(field, value.string());
        } else if (value.isArray()) {
            for (Json& item : value.editItems()) {
                standOn(line, item, field);
            }
        } else if (value.isObject()) {
            for (Json::Member& member : value.editMembers()) {
                number(member.value, field + '.' + member.key);
                member.at = member.value.at;
            }
        }
    }

    std::vector<std::string> fields_{""};
    std::vector<std::pair<std::string, std::string>> texts_;
};

/// The field that must be filled in to end a problem. Empty if there is none.
std::string emptyFieldOf(const Diagnostic& problem, const NodeType& type) {
    if (problem.missing.kind == Missing::Kind::Input) {
        const Parameter* inputs = type.findParameter(Parameter::Form::Inputs);
        return inputs != nullptr ? "args." + inputs->name + '.' + problem.missing.name : "";
    }
    const std::string named = problem.lastQuoted();
    return type.findParameter(named) != nullptr ? "args." + named : "";
}

} // namespace

FieldProblems checkNode(Session& session, const Path& file, const Node& node) {
    const Project& project = session.workspace().projectOf(file);
    const auto* tree = project.find<Tree>(file);
    const auto* htn = project.find<Htn>(file);
    if (tree == nullptr && htn == nullptr) {
        return {};
    }
    Node probe = node;
    const FieldLines lines(probe);
    Diagnostics diagnostics;
    Linker linker(project, session.catalog(), diagnostics);
    CallCompiler(linker, file, tree != nullptr ? tree->variables : dataMapOf(*htn)).compile(probe);

    const NodeType* type = session.catalog().find(node.type);
    const std::string shown = displayPath(file);
    FieldProblems problems;
    for (const Diagnostic& problem : diagnostics.all()) {
        if (problem.where.file != shown || problem.where.subject != node.id) {
            continue;
        }
        std::string field = lines.fieldAt(problem.where.position.line);
        if (field.find('.') == std::string::npos) {
            field = type != nullptr ? emptyFieldOf(problem, *type) : "";
        }
        problems.emplace(field, problem);
    }
    return problems;
}

void addProjectProblems(Session& session, const Path& file, const Node& node,
                        FieldProblems& problems) {
    // While the check is under way, its list is of the node as it was before the last edit.
    if (session.workspace().isChecking()) {
        return;
    }
    Node probe = node;
    const FieldLines lines(probe);
    for (const Diagnostic& problem : problemsOf(session, file, node.id)) {
        const auto isKnown = [&](const auto& entry) {
            return entry.second.message == problem.message;
        };
        if (std::ranges::none_of(problems, isKnown)) {
            problems.emplace(lines.fieldMentioning(problem.lastQuoted()), problem);
        }
    }
}

void addMissingObjects(Session& session, const Path& file, const Node& node,
                       FieldProblems& problems) {
    const Project& project = session.workspace().projectOf(file);
    Node probe = node;
    const FieldLines lines(probe);
    Diagnostics ignored;
    Linker linker(project, session.catalog(), ignored);
    CallCompiler(linker, file, variablesOf(project, file)).compile(probe);
    for (const Linker::SceneName& use : linker.sceneNames()) {
        const std::string field = lines.fieldAt(use.where.position.line);
        if (use.referent == Referent::Object && use.where.subject == node.id &&
            !problems.contains(field)) {
            if (auto problem = problemOfObjectName(session, use.name, use.where)) {
                problems.emplace(field, std::move(*problem));
            }
        }
    }
}

std::optional<Diagnostic> problemOfObjectName(const Session& session, const std::string& name,
                                              const Location& where) {
    const Frame* frame = session.frame();
    if (frame == nullptr || session.scene() == nullptr || frame->scenario->find(name) ||
        (frame->scenario->earth && frame->scenario->earth->locate(name))) {
        return std::nullopt;
    }
    std::vector<std::string> names;
    std::ranges::transform(frame->scenario->objects, std::back_inserter(names), &Object::name);
    return Diagnostic{Severity::Warning,
                      where,
                      session.scene()->path().filename().string() + " has no object '" + name +
                          '\'',
                      didYouMean(name, names),
                      {Missing::Kind::Object, name}};
}

std::vector<Diagnostic> problemsOf(Session& session, const Path& file, const std::string& subject) {
    const std::string shown = displayPath(file);
    std::vector<Diagnostic> problems;
    for (const Diagnostic& problem : session.workspace().problems()) {
        if (problem.where.subject == subject && problem.where.file == shown) {
            problems.push_back(problem);
        }
    }
    return problems;
}

} // namespace sandtable::ide
