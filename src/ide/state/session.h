#pragma once

#include "ide/state/run_control.h"
#include "ide/state/selection.h"

namespace sandtable::ide {

class BreakControl;
class DebugSettings;
class Recordings;
class ScenePicker;
class ShownTransfer;

/// A place in a run. A part that is left out stays as it is.
struct Moment {
    std::optional<Tick> tick;
    std::string entity;
    std::string behavior;
    std::string address;   ///< Of a node, as in NodeLabel.
    std::string failure{}; ///< Why that failed. If it names a script's line, the script opens.
};

/// All that the IDE knows, with no widgets. A panel shows it, and tells it what the user did.
///
/// Selecting an entity turns the graph to its foremost behavior, and to the next when that has
/// gone. Once the user chooses or edits a document, it stays, and is live whenever the entity runs
/// it.
class Session : public QObject {
    Q_OBJECT

public:
    Session();
    ~Session() override;

    [[nodiscard]] Workspace& workspace() { return workspace_; }
    [[nodiscard]] Selection& selection() { return selection_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] RunControl& run() { return run_; }
    [[nodiscard]] ShownTransfer& transfer() { return *transfer_; }
    [[nodiscard]] Recordings& recordings() { return *recordings_; }
    [[nodiscard]] DebugSettings& debugSettings() { return *debugSettings_; }
    [[nodiscard]] BreakControl& breaks() { return *breaks_; }
    [[nodiscard]] ScenePicker& picker() { return *picker_; }
    [[nodiscard]] const Catalog& catalog() const { return *workspace_.catalog(); }

    /// Null until a scene has loaded. `Playback::frameChanged` announces the next.
    [[nodiscard]] const Frame* frame() const { return playback_.frame().get(); }

    /// The scene being run. May be null.
    [[nodiscard]] OpenDocument* scene() const;
    /// The tree or HTN in the graph. Null if there is none, or it is a translation made for a run.
    [[nodiscard]] OpenDocument* shown() const;
    /// The same, but a translation too.
    [[nodiscard]] const Document* shownContent() const;

    /// What the graph shows of the selected entity, in the frame. Either may be null. In a run as
    /// HTNs the graph shows the tree, and the call is that of its translation.
    [[nodiscard]] const BehaviorView* behavior() const;
    [[nodiscard]] const CallView* call() const;

    /// Opens a document or a project's folder, or begins to open a recording or a study. A failure
    /// emits `failed`, and changes nothing.
    bool open(const Path& path);
    /// The same for a new tree or scene.
    bool create(const Path& path, Document content);
    /// Closes a tree or HTN, and drops any unsaved changes.
    void close(OpenDocument& document);

    /// Puts a tree or HTN in the graph, live if the selected entity is running it.
    void showDocument(const Path& path);
    void showCall(const std::string& behavior, const std::string& prefix);
    /// Goes into the file that a node of the shown document refers to.
    void enter(const NodeId& node, const std::string& reference);

    /// The task or data file whose tab is in front of the graph. Empty if the graph is on show.
    [[nodiscard]] const Path& shownTask() const { return shownTask_; }
    void showTask(const Path& file);
    /// Empty unless the project has a file for that type of node.
    [[nodiscard]] Path fileOfTask(const std::string& type) const;
    /// Opens the file of a node of the shown document, at the line where it failed if it has.
    bool openTaskOf(const NodeId& node, const std::string& type);

    void jumpTo(const Moment& moment);
    void jumpTo(const Event& event);
    void jumpTo(const Diagnostic& problem);

    // Undoable. False if refused, which a notice explains.
    bool editShown(const Edit& edit);
    bool editScene(const Edit& edit);

    /// At tick 0, or if the property is not live, edits the scene; otherwise gives a command.
    /// No value goes back to the prefab's.
    void setObjectProperty(const std::string& object, const std::string& property,
                           const std::optional<Json>& value);
    /// Whether setObjectProperty would give a command just now.
    [[nodiscard]] bool wouldCommand(std::string_view property) const;

    /// Whether the user has stepped into this run, which an edit of the scene would end.
    [[nodiscard]] bool hasCommands() const {
        return (frame() && !frame()->commands.empty()) || run_.hasBranches();
    }
    /// Placing or removing an object then goes ahead only if `agrees` does. It may be empty.
    void askBeforeDroppingCommands(std::function<bool()> agrees) { agrees_ = std::move(agrees); }
    /// Asks that, if there is anything to drop. Call it just before such an edit.
    [[nodiscard]] bool mayDropCommands();

    /// Gives a notice if the variant hides an edit of that property.
    void warnIfOverridden(const std::string& object, const std::string& property);
    /// Of a line, as the scene gives them, with the names of waypoints; or else as its prefab does.
    [[nodiscard]] Json pointsOf(const std::string& object) const;

    /// A road, route or area moves whole, so that its first point is at `position`.
    void moveObject(const std::string& object, Vec2 position);
    void movePoint(const std::string& object, std::size_t index, Vec2 position);
    /// With no point for a unit, one for most objects, and several for a road, route or area.
    void placeObject(const std::string& prefab, std::span<const Vec2> points);

    /// In the trees that the scene runs too. Returns why not, as a sentence, or nothing.
    [[nodiscard]] QString renameObject(const std::string& object, const std::string& name);

    /// The command that would set a variable of `call`, which must be there.
    [[nodiscard]] SetVariable settingOf(const std::string& name, Json value = {}) const;
    /// At tick 0 edits the scene; later gives a command.
    void setSceneVariable(const std::string& name, const Json& value);

Q_SIGNALS:
    /// A plain sentence for the status bar.
    void notice(const QString& text);
    void failed(const QString& what, const sandtable::Diagnostics& diagnostics);
    /// By the user, with `open`.
    void opened(const sandtable::Path& path);
    void created(const sandtable::Path& path);
    // A panel asks the window for these. `name` is as `findSymbol` takes it.
    void usagesRequested(const sandtable::Path& file, const std::string& name);
    void renameRequested(const sandtable::Path& file, const std::string& name,
                         const std::string& proposed = {});
    void studyRequested(const sandtable::Path& file);
    void shownTaskChanged();
    /// The user has followed a problem. Its file is open, and its subject selected.
    void problemChosen(const sandtable::Diagnostic& problem);
    /// The user wants a placeholder for a node whose type does not exist.
    void placeholderWanted(const sandtable::Node& node);

private:
    bool openFolder(const Path& folder);
    void turnGraphTo(const Path& folder, const std::vector<Path>& files);
    void present(OpenDocument& document);
    void enterScene(OpenDocument& scene, const OpenedRecording* recording = nullptr);
    void enterRecording(const OpenedRecording& recording);
    void showAnyDocumentBut(const OpenDocument* unwanted);
    void followEdit(const Path& path);
    void followMove(const Path& from, const Path& to);
    bool openFailedScript(const std::string& reason);
    void followObject();
    void followFrame();
    void followEntity();
    void finishJump(const Moment& moment);
    void selectCallOf(const Path& path);
    void select(const BehaviorView& behavior, const CallView& call);
    [[nodiscard]] bool frameShowsEntity() const;

    Workspace workspace_;
    Selection selection_;
    Playback playback_;
    RunControl run_{workspace_, playback_};
    std::unique_ptr<ShownTransfer> transfer_;
    std::unique_ptr<Recordings> recordings_;
    std::unique_ptr<DebugSettings> debugSettings_;
    std::unique_ptr<BreakControl> breaks_;
    std::unique_ptr<ScenePicker> picker_;
    std::function<bool()> agrees_;
    Path shownTask_;

    bool following_ = false;      ///< Whether the graph turns to the entity's running behavior.
    bool wantsCommander_ = false; ///< Whether a scene has been opened, and has yet to load.
    bool awaitsObject_ = false;   ///< Whether the selected object may be new to the next frame.
    bool awaitsEntity_ = false;   ///< Whether the frames still show the previous entity.
    std::optional<Moment> jump_;  ///< Waiting for its frame.
    std::set<Path> followedInto_; ///< Documents that were opened for a run, not by the user.
};

} // namespace sandtable::ide
