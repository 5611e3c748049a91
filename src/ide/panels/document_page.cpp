#include "compile/object_properties.h"
#include "core/json_text.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/node_problems.h"
#include "ide/panels/note_rows.h"
#include "ide/panels/pages.h"
#include "ide/panels/script/script_form.h"
#include "ide/panels/setting.h"
#include "ide/panels/value_text.h"
#include "model/htn_format.h"
#include "tasks/catalog.h"

#include <fmt/format.h>

#include <QCoreApplication>

namespace sandtable::ide {
namespace {

/// The title, the problems of no node or object, the name and the description.
FormRows identityRows(Session& session, const Path& file, const std::string& kind,
                      const std::string& name, const std::string& description) {
    FormRows rows{{.kind = FormRow::Kind::Title,
                   .key = kind,
                   .label = toQString(name.empty() ? stemOf(file) : name),
                   .help = toQString(displayPath(file)),
                   .icon = icon(kind, &Theme::accent)}};
    for (const Diagnostic& problem : problemsOf(session, file, {})) {
        rows.push_back(problemRow(kind + ".problem " + std::to_string(rows.size()), problem));
    }
    rows.push_back({.key = kind + ".name",
                    .label = QObject::tr("Name"),
                    .text = toQString(name),
                    .placeholder = toQString(stemOf(file))});
    rows.back().commit = [&session, file](const QString& text) {
        return editDocument(session, file, Edit(SetDocumentName{toStdString(text.trimmed())}));
    };
    rows.push_back({.kind = FormRow::Kind::Paragraph,
                    .key = kind + ".description",
                    .label = QObject::tr("Description"),
                    .text = toQString(description)});
    rows.back().commit = [&session, file](const QString& text) {
        return editDocument(session, file, Edit(SetDescription{toStdString(text)}));
    };
    return rows;
}

class ScenePage {
    Q_DECLARE_TR_FUNCTIONS(ScenePage)

public:
    ScenePage(Session& session, Path file, const Scene& scene)
        : session_(session),
          file_(std::move(file)),
          settings_(scene.settings),
          rows_(identityRows(session, file_, "scene", scene.name,
                             settings_["description"].string())) {}

    FormRows build(FoldedSections& folded) {
        rows_.push_back(headingRow("clock", tr("Clock")));
        for (const ObjectProperty& setting : clockSettings()) {
            addSetting(setting, settings_, setterOf(setting.name));
        }
        ScriptForm script(session_, file_, folded);
        addEndRow(script);
        std::ranges::move(script.takeRows(), std::back_inserter(rows_));
        addSection("terrain", tr("Terrain"), terrainSettings());
        addSection("visibility", tr("Visibility"), visibilitySettings());
        addExpectationRows(script, script.settings("Edit the expectations"));
        addVariantRows(script);
        addCueRows(script, script.settings("Edit the cues"));
        std::ranges::move(script.takeRows(), std::back_inserter(rows_));
        return std::move(rows_);
    }

private:
    [[nodiscard]] SettingSetter setterOf(const std::string& key) const {
        return [&session = session_, file = file_, key](const std::optional<Json>& value) {
            editDocument(session, file, Edit(SetSetting{key, value}));
        };
    }

    void addSetting(const ObjectProperty& setting, const Json& holder, const SettingSetter& set) {
        const Json* given = holder.find(setting.name);
        rows_.push_back(
            propertyRow(session_, setting, given != nullptr ? *given : setting.initial, set));
    }

    void addSection(const char* key, const QString& title, std::span<const ObjectProperty> table) {
        rows_.push_back(headingRow(key, title));
        const Json& section = settings_[key];
        for (const ObjectProperty& setting : table) {
            addSetting(setting, section,
                       [set = setterOf(key), section,
                        name = setting.name](const std::optional<Json>& value) {
                           set(withMember(section, name, value));
                       });
        }
    }

    Session& session_;
    Path file_;
    const Json& settings_;
    FormRows rows_;
};

} // namespace

FormRows treeRows(Session& session, const Path& file, const Tree& tree) {
    FormRows rows = identityRows(session, file, "tree", tree.name, tree.description);
    std::ranges::move(treeNoteRows(session, file, tree), std::back_inserter(rows));
    return rows;
}

FormRows htnDocumentRows(Session& session, const Path& file, const Htn& htn) {
    FormRows rows = identityRows(session, file, "htn", htn.name, htn.description);
    rows.push_back({.key = "poll_interval",
                    .label = QObject::tr("Poll every"),
                    .text = htn.pollInterval > 0 ? toQString(formatNumber(htn.pollInterval)) : "",
                    .help = QObject::tr("How long after a walk the poll trigger fires."),
                    .unit = htn.pollInterval > 0 ? "s" : "",
                    .placeholder = QObject::tr("tick")});
    rows.back().commit = [&session, file](const QString& text) {
        const Json interval = valueFromText(text, {TypeKind::Number}).value_or(Json(0));
        return interval.isNumber() && isPollInterval(interval.number())
                   ? editDocument(session, file, Edit(SetPollInterval{interval.number()}))
                   : textOfProblem({.message = pollIntervalRule()});
    };
    if (!htn.source.empty()) {
        rows.push_back(
            noteRow("source", QObject::tr("Translated from %1.").arg(toQString(htn.source))));
    }
    return rows;
}

FormRows sceneRows(Session& session, const Path& file, const Scene& scene, FoldedSections& folded) {
    return ScenePage(session, file, scene).build(folded);
}

FormRows htnRows(const Session& session, const Htn& htn, const NodeId& id) {
    const std::vector<const HtnNode*> nodes = nodesOf(htn);
    const auto found = std::ranges::find(nodes, id, &HtnNode::id);
    const HtnNode* node = found == nodes.end() ? nullptr : *found;
    const std::string& title = node == nullptr      ? htn.name
                               : node->name.empty() ? node->id
                                                    : node->name;
    FormRows rows{{.kind = FormRow::Kind::Title,
                   .key = "htn",
                   .label = toQString(title),
                   .icon = icon("htn", &Theme::accent)}};
    const auto add = [&rows](const QString& heading, const std::string& text) {
        if (!text.empty()) {
            rows.push_back(headingRow("htn heading " + std::to_string(rows.size()), heading));
            rows.push_back(noteRow("htn text " + std::to_string(rows.size()), toQString(text)));
        }
    };
    if (node == nullptr) {
        add(QObject::tr("Description"), htn.description);
        add(QObject::tr("Translated from"), htn.source);
        return rows;
    }
    add(QObject::tr("Step"),
        captionOf(*node, [&session](const std::string& task, const Json& args) {
            const NodeType* type = session.catalog().find(task);
            return type != nullptr ? captionOf(*type, args) : task;
        }));
    add(QObject::tr("Replan triggers"), fmt::format("{}", fmt::join(node->triggers, ", ")));
    add(QObject::tr("Comment"), node->comment);
    return rows;
}

} // namespace sandtable::ide
