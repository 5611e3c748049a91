#include "ide/panels/own_task_rows.h"

#include "ide/look/text.h"
#include "model/suffixes.h"
#include "tasks/catalog.h"

namespace sandtable::ide {

FormRows ownTaskRows(Session& session, const Node& node) {
    FormRow row{.kind = FormRow::Kind::Reading, .key = "ownTask", .label = QObject::tr("Task")};
    const Node bare{.id = node.id, .type = node.type, .args = node.args, .out = node.out};
    if (const Path file = session.fileOfTask(node.type); !file.empty()) {
        row.text = file.native().ends_with(luaTaskSuffix) ? QObject::tr("Lua script")
                                                          : QObject::tr("Placeholder");
        row.button = {"open", QObject::tr("Open %1").arg(toQString(file.filename())),
                      [&session, bare] { session.openTaskOf(bare.id, bare.type); }};
    } else if (session.catalog().find(node.type) == nullptr && node.children.empty()) {
        row.text = QObject::tr("Make a placeholder");
        row.button = {"add", QObject::tr("Make a placeholder for it"),
                      [&session, bare] { emit session.placeholderWanted(bare); }};
    } else {
        return {};
    }
    return {row};
}

const char* iconOfTextFile(const Path& file) {
    if (const std::optional<DataKind> kind = dataKindOf(file)) {
        constexpr std::array icons{"dials", "choice", "table", "curve"};
        return icons.at(static_cast<std::size_t>(*kind));
    }
    return file.native().ends_with(luaTaskSuffix) ? "code" : "mock";
}

} // namespace sandtable::ide
