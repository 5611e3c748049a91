#include "ide/state/selection.h"

#include <algorithm>
#include <set>

namespace sandtable::ide {

void Selection::selectNodes(std::vector<NodeId> nodes) {
    const Focus focus = nodes.empty() ? Focus::Document : Focus::Nodes;
    if (nodes == nodes_ && focus == focus_) {
        return;
    }
    nodes_ = std::move(nodes);
    focus_ = focus;
    emit nodesChanged();
    emit changed();
}

bool Selection::hasObject(const std::string& name) const {
    return std::ranges::find(objects_, name) != objects_.end();
}

void Selection::selectObject(const std::string& name) {
    selectObjects({name});
}

void Selection::selectObjects(const std::vector<std::string>& names) {
    std::set<std::string_view> seen;
    std::vector<std::string> distinct;
    for (const std::string& name : names) {
        if (!name.empty() && seen.insert(name).second) {
            distinct.push_back(name);
        }
    }
    objects_ = std::move(distinct);
    object_ = objects_.empty() ? std::string() : objects_.back();
    if (!objects_.empty()) {
        focus_ = Focus::Object;
    } else if (focus_ == Focus::Object || focus_ == Focus::Prefab) {
        focus_ = nodes_.empty() ? Focus::Document : Focus::Nodes;
    }
    emit objectSelected();
    emit changed();
}

void Selection::selectPrefab(const Path& file) {
    prefab_ = file;
    focus_ = Focus::Prefab;
    emit changed();
}

void Selection::setEntity(const std::string& name) {
    if (name != entity_) {
        entity_ = name;
        emit callChanged();
        emit changed();
    }
}

void Selection::setCall(const Path& document, const std::string& behavior,
                        const std::string& prefix) {
    const bool otherDocument = document != document_;
    if (!otherDocument && behavior == behavior_ && prefix == prefix_) {
        return;
    }
    document_ = document;
    behavior_ = behavior;
    prefix_ = prefix;
    if (otherDocument) {
        nodes_.clear();
        focus_ = focus_ == Focus::Nodes ? Focus::Document : focus_;
        emit documentChanged();
        emit nodesChanged();
    }
    emit callChanged();
    emit changed();
}

} // namespace sandtable::ide
