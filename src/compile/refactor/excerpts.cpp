#include "compile/refactor/excerpts.h"

#include "compile/refactor/project_edit.h"
#include "core/json_text.h"
#include "model/htn_query.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace sandtable {
namespace {

constexpr std::string_view captionField = "caption";

class ExcerptList {
public:
    ExcerptList(const Path& file, const Catalog& catalog) : catalog_(catalog), next_{file} {}

    std::vector<Excerpt> take() { return std::move(excerpts_); }

    void addDocument(const Tree& tree) {
        enter({}, "Tree", {});
        addText("name", tree.name, true);
        addText("description", tree.description);
        addText("doctrine", tree.doctrine);
        addText("assumptions", tree.assumptions);
        addVariables(tree.variables);
        for (const Node* node : nodesOf(tree)) {
            const std::string caption = captionFor(node->type, node->args);
            enter(node->id, node->name.empty() ? caption : node->name, node->at);
            addText("name", node->name);
            addText("comment", node->comment);
            addText("doctrine", node->doctrine);
            addValue({}, node->args);
            addValue("out", node->out);
            addText("type", node->type);
            addText(captionField, caption);
        }
        addMarkup(tree.markup);
    }

    void addDocument(const Htn& htn) {
        enter({}, "HTN", {});
        addText("name", htn.name, true);
        addText("description", htn.description);
        addVariables(dataMapOf(htn));
        for (const HtnNode* node : everyNodeOf(htn)) {
            const std::string caption =
                captionOf(*node, [this](const auto& type, const Json& args) {
                    return captionFor(type, args);
                });
            enter(node->id, node->name.empty() ? caption : node->name, node->at);
            addText("name", node->name);
            addText("comment", node->comment);
            addValue({}, node->args);
            addValue("out", node->out);
            addText("result", node->result);
            for (const HtnTest* term : termsOf(node->test)) {
                addText("test", term->subject);
                addValue("test", term->args);
            }
            addText("task", node->task);
            addText(captionField, caption);
        }
        addMarkup(htn.markup);
    }

    void addDocument(const Scene& scene) {
        enter({}, "Scene", {});
        addText("name", scene.name);
        for (const SceneObject& object : scene.objects) {
            enter(object.name, object.name, object.at);
            addText("name", object.name);
            addText("prefab", object.prefab);
            addValue({}, object.properties);
        }
        for (const Json::Member& setting : scene.settings.members()) {
            addSetting(setting);
        }
    }

    void addDocument(const Prefab& prefab) {
        enter({}, "Prefab", prefab.baseAt);
        addText("name", prefab.name);
        addText("description", prefab.description);
        addText("extends", prefab.base);
        addValue({}, prefab.properties);
        addValue({}, prefab.group);
    }

    void addDocument(const TaskFile& task) { addLines(task.text); }
    void addDocument(const DataFile& data) { addLines(data.text); }

    void addLines(const std::string& text) {
        std::istringstream lines(text);
        int number = 0;
        for (std::string line; std::getline(lines, line);) {
            ++number;
            enter({}, fmt::format("Line {}", number), {number, 1});
            addText({}, line.erase(0, line.find_first_not_of(" \t")));
        }
    }

private:
    [[nodiscard]] std::string captionFor(const std::string& type, const Json& args) const {
        const NodeType* known = catalog_.find(type);
        return known != nullptr ? captionOf(*known, args) : type;
    }

    void enter(std::string subject, std::string place, TextPosition at) {
        next_.subject = std::move(subject);
        next_.place = std::move(place);
        next_.at = at;
    }

    void addText(std::string_view field, const std::string& text, bool evenIfEmpty = false) {
        if (evenIfEmpty || !text.empty()) {
            Excerpt& excerpt = excerpts_.emplace_back(next_);
            excerpt.field = field;
            excerpt.text = text;
        }
    }

    void addValue(const std::string& field, const Json& value) {
        const auto within = [&field](const std::string& key) {
            return field.empty() ? key : field + '.' + key;
        };
        const Json::Array& items = value.items();
        if (value.isObject()) {
            for (const Json::Member& member : value.members()) {
                addValue(within(member.key), member.value);
            }
        } else if (std::ranges::any_of(items, [](const Json& item) {
                       return item.isObject() || item.isString();
                   })) {
            for (std::size_t index = 0; index < items.size(); ++index) {
                addValue(within(std::to_string(index)), items[index]);
            }
        } else if (!value.isNull() ||
                   (!field.empty() && field != "out" && field != "test" && field != "default")) {
            addText(field, value.isString() ? value.string() : formatJsonLine(value), true);
            excerpts_.back().at = value.at.line > 0 ? value.at : next_.at;
        }
    }

    void addVariables(const std::vector<Variable>& variables) {
        for (const Variable& variable : variables) {
            enter({}, "Variable " + variable.name, variable.at);
            addText("name", variable.name);
            addValue("default", variable.initial);
            addText("help", variable.help);
        }
    }

    void addMarkup(const Markup& markup) {
        for (const Annotation& annotation : markup.annotations) {
            enter(annotation.nodes.empty() ? "" : annotation.nodes.front(),
                  annotation.kind == Annotation::Kind::Frame ? "Frame" : "Comment", {});
            addText({}, annotation.text);
        }
    }

    void addSetting(const Json::Member& setting) {
        const Json& value = setting.value;
        if ((setting.key == "expect" || setting.key == "director") && value.isArray()) {
            for (const Json& item : value.items()) {
                enter({},
                      fmt::format("{} {}", setting.key == "expect" ? "Expectation" : "Cue",
                                  item["name"].string()),
                      item.at);
                addValue({}, item);
            }
        } else if (setting.key == "variants" || setting.key == "variables") {
            const bool isVariant = setting.key == "variants";
            for (const Json::Member& member : value.members()) {
                enter({}, (isVariant ? "Variant " : "Variable ") + member.key, member.at);
                addText("name", member.key);
                addValue(isVariant ? "" : "default", member.value);
            }
        } else {
            enter({}, "Scene", setting.at);
            addValue(setting.key, value);
        }
    }

    const Catalog& catalog_;
    Excerpt next_;
    std::vector<Excerpt> excerpts_;
};

/// The part of a field that the user named: "post" of "behaviors.0.args.post".
std::string chosenKeyIn(const std::string& field) {
    for (const std::string_view holder :
         {"inputs.", "each.", "outputs.", "args.", "data.", "set."}) {
        if (const std::size_t at = field.find(holder); at != std::string::npos) {
            return field.substr(at + holder.size());
        }
    }
    return {};
}

} // namespace

std::string Excerpt::line() const {
    std::string line = field.empty() || field == captionField ? text : field + ": " + text;
    std::ranges::replace(line, '\n', ' ');
    return line;
}

std::vector<Excerpt> excerptsOf(const Document& document, const Path& file,
                                const Catalog& catalog) {
    ExcerptList list(file, catalog);
    std::visit([&list](const auto& content) { list.addDocument(content); }, document);
    return list.take();
}

std::vector<Rewording> rewordingsBetween(const Document& before, const Document& after,
                                         const Path& file, const Catalog& catalog) {
    std::vector<Rewording> rewordings;
    if (before == after) {
        return rewordings;
    }
    const std::vector<Excerpt> old = excerptsOf(before, file, catalog);
    const std::vector<Excerpt> now = excerptsOf(after, file, catalog);
    for (std::size_t index = 0; index < std::min(old.size(), now.size()); ++index) {
        if (old[index].field != captionField &&
            (old[index].field != now[index].field || old[index].text != now[index].text)) {
            rewordings.push_back({old[index], now[index].line()});
        }
    }
    return rewordings;
}

std::vector<Excerpt> searchProject(const Project& project, const Catalog& catalog,
                                   const std::function<bool(const std::string&)>& matches) {
    std::vector<Excerpt> found;
    for (const Path& file : ownFilesFirst(project)) {
        for (Excerpt& excerpt : excerptsOf(*project.find(file), file, catalog)) {
            const bool isFoundAlready = excerpt.field == captionField && !found.empty() &&
                                        found.back().file == file &&
                                        found.back().subject == excerpt.subject;
            if (!isFoundAlready && (matches(excerpt.text) || matches(chosenKeyIn(excerpt.field)))) {
                found.push_back(std::move(excerpt));
            }
            if (found.size() == maxSearchResults) {
                return found;
            }
        }
    }
    return found;
}

std::vector<Path> ownFilesFirst(const Project& project) {
    std::vector<Path> files;
    for (const auto& [path, document] : project.documents()) {
        if (document) {
            files.push_back(path);
        }
    }
    std::ranges::stable_partition(files,
                                  [&](const Path& file) { return !isLibraryFile(project, file); });
    return files;
}

} // namespace sandtable
