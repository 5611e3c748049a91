#include "model/edit.h"

#include "model/undo.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sandtable {
namespace {

struct ChangeDescriber {
    using Text = std::string;

    Text operator()(const SetDocumentName& /*change*/) const { return "Rename"; }
    Text operator()(const SetDescription& /*change*/) const { return "Edit description"; }
    Text operator()(const SetText& /*change*/) const { return "Edit text"; }
    Text operator()(const InsertBranch& change) const { return "Add " + change.branch.type; }
    Text operator()(const RemoveBranch& /*change*/) const { return "Delete node"; }
    Text operator()(const MoveBranch& change) const {
        return change.place.kind == NodePlace::Kind::Loose ? "Disconnect node" : "Connect node";
    }
    Text operator()(const SetNodeName& /*change*/) const { return "Rename node"; }
    Text operator()(const SetNodeComment& /*change*/) const { return "Edit comment"; }
    Text operator()(const SetNodeDoctrine& /*change*/) const { return "Edit doctrine"; }
    Text operator()(const SetNodeDisabled& change) const {
        return change.disabled ? "Disable branch" : "Enable branch";
    }
    Text operator()(const SetNodeType& change) const { return "Change to " + change.type; }
    Text operator()(const SetArgument& change) const { return set(change.name, change.value); }
    Text operator()(const BindResult& change) const { return "Bind " + change.result; }
    Text operator()(const ReplaceNode& /*change*/) const { return "Edit node"; }
    Text operator()(const SetLayout& /*change*/) const { return "Move nodes"; }
    Text operator()(const SetMarkup& /*change*/) const { return "Annotate"; }
    Text operator()(const SetDoctrine& /*change*/) const { return "Edit doctrine"; }
    Text operator()(const SetAssumptions& /*change*/) const { return "Edit assumptions"; }
    Text operator()(const AddVariable& change) const { return "Add " + change.variable.name; }
    Text operator()(const ChangeVariable& change) const { return "Change " + change.name; }
    Text operator()(const RemoveVariable& change) const { return "Delete " + change.name; }
    Text operator()(const SetSavesIds& /*change*/) const { return "Save ids"; }
    Text operator()(const SetPollInterval& /*change*/) const { return "Set poll interval"; }
    Text operator()(const SetMemory& change) const { return "Change " + change.variable; }
    Text operator()(const RestoreHtn& /*change*/) const { return "Edit HTN"; }
    Text operator()(const AddObject& change) const { return "Add " + change.object.name; }
    Text operator()(const RemoveObject& change) const { return "Delete " + change.object; }
    Text operator()(const RenameObject& change) const { return "Rename " + change.object; }
    Text operator()(const SetObjectProperty& change) const {
        return set(change.property + " of " + change.object, change.value);
    }
    Text operator()(const SetObjectPrefab& change) const {
        return "Set prefab of " + change.object;
    }
    Text operator()(const ReplaceObject& change) const { return "Edit " + change.object; }
    Text operator()(const SetSetting& change) const { return set(change.key, change.value); }
    Text operator()(const ReplaceSettings& /*change*/) const { return "Edit settings"; }
    Text operator()(const SetPrefabProperties& /*change*/) const { return "Edit properties"; }
    Text operator()(const SetPrefabBase& /*change*/) const { return "Set what it extends"; }

    static Text set(const Text& what, const std::optional<Json>& value) {
        return (value ? "Set " : "Reset ") + what;
    }
};

struct ChangeMaker {
    template <class Kind>
        requires requires(Kind content) { content.text; }
    Undo operator()(const SetText& change, Kind& content) const {
        return Undo::by(SetText{std::exchange(content.text, change.text)});
    }

    template <class Kind>
        requires requires(Kind content) { content.name; }
    Undo operator()(const SetDocumentName& change, Kind& content) const {
        return Undo::by(SetDocumentName{std::exchange(content.name, change.name)});
    }

    template <class Kind>
        requires requires(Kind content) { content.description; }
    Undo operator()(const SetDescription& change, Kind& content) const {
        return Undo::by(SetDescription{std::exchange(content.description, change.description)});
    }

    Undo operator()(const SetDescription& change, Scene& scene) const {
        const auto value =
            change.description.empty() ? std::nullopt : std::optional<Json>(change.description);
        return makeChange(SetSetting{"description", value}, scene);
    }

    template <class AnyChange, class Kind>
    Undo operator()(const AnyChange& change, Kind& content) const {
        if constexpr (requires { makeChange(change, content); }) {
            return makeChange(change, content);
        } else {
            return Undo::refused("this kind of document cannot be changed in that way");
        }
    }
};

bool movesNodes(const Change& change) {
    return std::holds_alternative<InsertBranch>(change) ||
           std::holds_alternative<RemoveBranch>(change) ||
           std::holds_alternative<MoveBranch>(change) || std::holds_alternative<SetLayout>(change);
}

/// Makes changes until one is refused. The undoing changes gather in `undone`, last first.
std::string makeChanges(const std::vector<Change>& changes, Document& document,
                        std::vector<Change>& undone) {
    for (const Change& change : changes) {
        Undo undo = std::visit(ChangeMaker{}, change, document);
        if (!undo.refusal.empty()) {
            return undo.refusal;
        }
        undone.insert(undone.end(), std::make_move_iterator(undo.changes.rbegin()),
                      std::make_move_iterator(undo.changes.rend()));
    }
    return {};
}

} // namespace

Edit::Edit(Change change) : description(std::visit(ChangeDescriber{}, change)) {
    changes.push_back(std::move(change));
}

Edit::Edit(std::string text, std::vector<Change> steps)
    : description(std::move(text)), changes(std::move(steps)) {}

EditResult applyEdit(const Edit& edit, Document& document) {
    if (Htn* htn = std::get_if<Htn>(&document)) {
        Undo undo = makeChanges(edit.changes, *htn);
        if (!undo.refusal.empty()) {
            return {std::nullopt, std::move(undo.refusal)};
        }
        return {Edit(edit.description, std::move(undo.changes)), {}};
    }
    std::vector<Change> inverse;
    const Tree* tree = std::get_if<Tree>(&document);
    if (tree != nullptr && !tree->savesIds && std::ranges::any_of(edit.changes, movesNodes)) {
        makeChanges({SetSavesIds{true}}, document, inverse);
    }
    std::string refusal = makeChanges(edit.changes, document, inverse);
    std::ranges::reverse(inverse);
    if (refusal.empty()) {
        return {Edit(edit.description, std::move(inverse)), {}};
    }
    std::vector<Change> redo;
    [[maybe_unused]] const std::string failure = makeChanges(inverse, document, redo);
    assert(failure.empty());
    return {std::nullopt, std::move(refusal)};
}

} // namespace sandtable
