#pragma once

#include "model/document.h"
#include "model/htn_edit.h"
#include "model/prefab_edit.h"
#include "model/scene_edit.h"
#include "model/tree_edit.h"

namespace sandtable {

// Of a document of any kind.
struct SetDocumentName {
    std::string name;
};

struct SetDescription {
    std::string description;
};

/// Of a TaskFile or a DataFile.
struct SetText {
    std::string text;
};

using Change =
    std::variant<SetDocumentName, SetDescription, SetText, SetPrefabProperties, SetPrefabBase,
                 InsertBranch, RemoveBranch, MoveBranch, SetNodeName, SetNodeComment,
                 SetNodeDoctrine, SetNodeDisabled, SetNodeType, SetArgument, BindResult,
                 ReplaceNode, SetLayout, SetMarkup, SetDoctrine, SetAssumptions, AddVariable,
                 ChangeVariable, RemoveVariable, SetSavesIds, SetPollInterval, SetMemory,
                 RestoreHtn, AddObject, RemoveObject, RenameObject, SetObjectProperty,
                 SetObjectPrefab, ReplaceObject, SetSetting, ReplaceSettings>;

/// One step of a document's history: changes that are made in order, all of them or none.
struct Edit {
    Edit() = default;
    /// Described after the change: "Set seconds", "Delete Hut".
    explicit Edit(Change change);
    Edit(std::string text, std::vector<Change> steps);

    std::string description; ///< For the Undo menu. Plain text.
    std::vector<Change> changes;
};

struct EditResult {
    /// Gives back the document as it was, byte for byte, and has the same description.
    std::optional<Edit> inverse;
    /// Why there is no inverse, and nothing has changed: "a node cannot go under itself".
    std::string refusal;

    explicit operator bool() const { return inverse.has_value(); }
};

EditResult applyEdit(const Edit& edit, Document& document);

} // namespace sandtable
