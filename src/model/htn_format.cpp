#include "model/htn_format.h"

#include "model/htn_query.h"
#include "model/htn_spelling.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {

std::string_view toString(HtnNodeType type) {
    return htnTypeNames[static_cast<std::size_t>(type)];
}

std::string_view toString(HtnAction action) {
    return htnActionForms[static_cast<std::size_t>(action)].name;
}

std::string_view toString(HtnTest::Kind kind) {
    return htnTestKeys[static_cast<std::size_t>(kind)];
}

bool isPollInterval(Seconds interval) {
    return interval >= 0 && interval <= longestPollInterval;
}

std::string pollIntervalRule() {
    return fmt::format("the poll interval must be a number of seconds from 0 to {}",
                       longestPollInterval);
}

void deriveIds(Htn& htn) {
    const std::vector<HtnNode*> nodes = everyNodeOf(htn);
    std::set<NodeId> taken;
    for (const HtnNode* node : nodes) {
        taken.insert(node->id);
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (NodeId& id = nodes[i]->id; id.empty()) {
            for (id = derivedHtnId(i); !taken.insert(id).second;) {
                id += '_';
            }
        }
    }
}

std::vector<std::string> referencesOf(const Htn& htn) {
    std::vector<std::string> files;
    for (const HtnNode* node : everyNodeOf(htn)) {
        if (const Json& file = node->args["file"];
            file.isString() && node->action != HtnAction::Set) {
            files.push_back(file.string());
        }
    }
    return files;
}

} // namespace sandtable
