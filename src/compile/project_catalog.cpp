#include "compile/project_catalog.h"

#include "core/hash.h"
#include "model/suffixes.h"
#include "tasks/lua/lua_task.h"
#include "tasks/own/declaration.h"
#include "tasks/own/placeholder.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

bool isBuiltIn(const std::string& name, const Catalog& catalog) {
    const NodeType* type = catalog.find(name);
    return type != nullptr && !type->isFromProject() && !type->yieldsName;
}

std::optional<NodeType> readTaskFile(const Path& file, const TaskFile& content,
                                     const Catalog& catalog, Diagnostics& diagnostics) {
    if (content.text.size() > maxTaskFileBytes) {
        diagnostics.error({displayPath(file), {1, 1}},
                          fmt::format("a task's file may have at most {} bytes", maxTaskFileBytes));
        return std::nullopt;
    }
    TaskOrigin origin{.name = stemOf(file),
                      .file = file,
                      .source = content.text,
                      .version = hashOf(content.text)};
    return file.native().ends_with(luaTaskSuffix)
               ? readLuaTask(std::move(origin), catalog, diagnostics)
               : readPlaceholder(std::move(origin), catalog, diagnostics);
}

} // namespace

std::shared_ptr<const Catalog> catalogFor(const Project& project,
                                          std::shared_ptr<const Catalog> base) {
    const std::vector<Path> files = project.taskFiles();
    if (files.empty() && !base->hasProjectTasks()) {
        return base;
    }
    auto catalog = std::make_shared<Catalog>(base->withoutProjectTasks());
    for (const Path& file : files) {
        const std::string name = stemOf(file);
        const TaskFile& content = *project.find<TaskFile>(file);
        const NodeType* known = base->find(name);
        if (isBuiltIn(name, *base)) {
            continue;
        }
        Diagnostics problems;
        if (known != nullptr && known->origin && known->origin->file == file &&
            known->origin->source == content.text) {
            catalog->add(*known);
        } else if (auto type = readTaskFile(file, content, *catalog, problems)) {
            catalog->add(std::move(*type));
        } else {
            catalog->addBroken(name, std::move(problems));
        }
    }
    return catalog;
}

std::shared_ptr<const Catalog> catalogFor(const Project& project, const Catalog& base) {
    return catalogFor(project, std::shared_ptr<const Catalog>(&base, [](const Catalog*) {}));
}

void checkTaskFile(const Path& file, const TaskFile& content, const Catalog& catalog,
                   Diagnostics& diagnostics) {
    if (isBuiltIn(stemOf(file), catalog)) {
        diagnostics.error({displayPath(file), {1, 1}},
                          fmt::format("{} is built in, so this file is not used", stemOf(file)),
                          "give the file another name");
    }
    readTaskFile(file, content, catalog, diagnostics);
}

} // namespace sandtable
