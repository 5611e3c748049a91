#pragma once

#include "core/files.h"
#include "model/tree.h"

#include <QObject>

namespace sandtable::ide {

/// The one selection, which every panel shows. Session keeps its parts in step with the run.
class Selection : public QObject {
    Q_OBJECT

public:
    /// What was selected last, and so what the inspector shows.
    enum class Focus : std::uint8_t { Document, Nodes, Object, Prefab };

    /// The tree or HTN in the graph. May be empty.
    [[nodiscard]] const Path& document() const { return document_; }
    /// In that document.
    [[nodiscard]] const std::vector<NodeId>& nodes() const { return nodes_; }

    /// The names of scene objects, each once, in the order in which they were selected.
    [[nodiscard]] const std::vector<std::string>& objects() const { return objects_; }
    /// The last of them, which the graph and the camera follow. Empty if there is none.
    [[nodiscard]] const std::string& object() const { return object_; }
    [[nodiscard]] bool hasObject(const std::string& name) const;

    /// The entity or unit that was selected last, whose behaviors the frames show.
    [[nodiscard]] const std::string& entity() const { return entity_; }
    /// Which of its behaviors the graph shows. Empty if the document is none of them.
    [[nodiscard]] const std::string& behavior() const { return behavior_; }
    /// Which call of a subtree in that behavior, as in CallView.
    [[nodiscard]] const std::string& prefix() const { return prefix_; }

    /// The file of the prefab that was selected last. May be empty.
    [[nodiscard]] const Path& prefab() const { return prefab_; }

    [[nodiscard]] Focus focus() const { return focus_; }

    void selectNodes(std::vector<NodeId> nodes);
    /// Empty selects none. The entity stays, unless this is one.
    void selectObject(const std::string& name);
    void selectPrefab(const Path& file);
    void selectObjects(const std::vector<std::string>& names);

    // For Session. Others use its showDocument, showCall and jumpTo.
    void setEntity(const std::string& name);
    void setCall(const Path& document, const std::string& behavior, const std::string& prefix);

Q_SIGNALS:
    /// After each of the others.
    void changed();

    void documentChanged();
    void nodesChanged();
    /// Also when the same object is selected again.
    void objectSelected();
    /// The entity, the behavior or the prefix.
    void callChanged();

private:
    Path document_;
    std::vector<NodeId> nodes_;
    std::vector<std::string> objects_;
    std::string object_;
    std::string entity_;
    std::string behavior_;
    std::string prefix_;
    Path prefab_;
    Focus focus_ = Focus::Document;
};

} // namespace sandtable::ide
