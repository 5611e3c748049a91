#pragma once

#include "core/files.h"
#include "model/data_file.h"
#include "model/htn.h"
#include "model/scene.h"
#include "model/task_file.h"
#include "model/tree.h"

#include <variant>

namespace sandtable {

using Document = std::variant<Tree, Htn, Scene, Prefab, TaskFile, DataFile>;

/// Reads any of our documents, going by its "format". This checks shape only, and lets unfinished
/// work through, so that it can be opened and mended. `file` names it in diagnostics. A task
/// or data file is known by that name alone, and is taken as it is.
std::optional<Document> parseDocument(std::string_view text, const std::string& file,
                                      Diagnostics& diagnostics);

/// The canonical text: equal documents give equal bytes.
std::string formatDocument(const Document& document);

/// The file's name less `.tree.json`, `.scene.json` and the like.
std::string stemOf(const Path& path);

/// Whether the name ends as one of our documents' does.
bool isDocumentPath(const Path& path);
/// A task's or a data file's, which are kept as text.
bool isTextPath(const Path& path);
/// A tree's or a state network's.
bool isTreePath(const Path& path);
/// One of those, or an HTN's.
bool isBehaviorPath(const Path& path);

/// Whether an entity can run it. False for null.
bool isBehavior(const Document* document);

/// Null unless it is a task or a data file.
const std::string* textIn(const Document& document);

} // namespace sandtable
