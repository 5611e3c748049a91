#pragma once

#include "support/ide_waiting.h"
#include "support/scratch_folder.h"

namespace sandtable::ide {

/// A session on a small project. Ann counts, walks 30 m north in a subtree, and waits; Bob, whom
/// she commands, has no behavior.
class PatrolProject : public testing::Test {
protected:
    void SetUp() override {
        QObject::connect(&session, &Session::notice,
                         [this](const QString& text) { notices += text.toStdString() + "\n"; });
        QObject::connect(&session, &Session::failed,
                         [this](const QString& /*what*/, const Diagnostics& diagnostics) {
                             failures += toString(diagnostics);
                         });
        ASSERT_TRUE(session.open(sceneFile));
        settle(session);
        ASSERT_TRUE(session.playback().canPlay());
    }

    void seek(Tick tick) {
        session.run().seek(tick);
        settle(session);
    }

    void edit(const Path& file, const Change& change) {
        Diagnostics diagnostics;
        OpenDocument* document = session.workspace().open(file, diagnostics);
        ASSERT_NE(document, nullptr);
        ASSERT_TRUE(document->apply(Edit(change)));
        settle(session);
    }

    [[nodiscard]] Json variable(std::string_view name) const {
        if (const CallView* call = session.call()) {
            const auto found = std::ranges::find(call->variables, name, &VariableView::name);
            return found == call->variables.end() ? Json() : found->value;
        }
        return {};
    }

    ScratchFolder folder;
    Path sceneFile = folder.write("scenes/yard.scene.json", R"({
        "format": "sandtable-scene", "version": 1, "name": "Yard", "duration": 600,
        "terrain": {"size": [100, 100]},
        "objects": [
          {"name": "Hut", "prefab": "building", "position": [20, 0], "size": [6, 6, 3]},
          {"name": "Team", "prefab": "team", "commander": "Ann"},
          {"name": "Bob", "prefab": "soldier", "parent": "Team", "position": [-10, 0]},
          {"name": "Ann", "prefab": "soldier", "parent": "Team", "position": [0, 0],
           "behaviors": [{"file": "patrol.tree.json"}]}],
        "variants": {"far": {"set": {"Ann.position": [0, -20]}}}})");
    Path treeFile = folder.write("trees/patrol.tree.json", R"({
        "format": "sandtable-tree", "version": 1, "name": "Patrol",
        "variables": {"count": {"type": "number", "default": 0}},
        "root": {"id": "all", "type": "Sequence", "children": [
          {"id": "count", "type": "Set", "args": {"variable": "count", "value": 1}},
          {"id": "leg", "type": "Subtree", "args": {"file": "leg.tree.json"}},
          {"id": "rest", "type": "Wait", "args": {"seconds": 1}}]}})");
    Path subtreeFile = folder.write("trees/leg.tree.json", R"({
        "format": "sandtable-tree", "version": 1, "name": "Leg",
        "root": {"id": "walk", "type": "MoveTo", "args": {"target": [0, 30]}}})");
    std::string notices;
    std::string failures;
    Session session;
};

} // namespace sandtable::ide
