#include "transfer/own_htn.h"

#include "model/document.h"
#include "model/htn_query.h"

namespace sandtable {

std::vector<OwnHtn> ownHtnsOf(Translation translation, const Path& path) {
    std::vector<OwnHtn> files;
    std::map<std::string, std::string> newNames;
    for (Translation::File& file : translation.files) {
        const std::string oldName = htnFileNameOf(file);
        const Path own = files.empty() ? path : path.parent_path() / (stemOf(path) + '_' + oldName);
        newNames[oldName] = own.filename().string();
        file.htn.source.clear();
        files.push_back({own, std::move(file.htn)});
    }
    for (OwnHtn& file : files) {
        for (HtnNode* node : nodesOf(file.htn)) {
            // Events would otherwise name the tree's nodes, and not its own.
            node->source.clear();
            for (HtnTest* term : termsOf(node->test)) {
                term->source.clear();
            }
            const auto renamed = newNames.find(node->args["file"].string());
            if (renamed != newNames.end() && node->action != HtnAction::Set) {
                node->args.set("file", renamed->second);
            }
        }
    }
    return files;
}

} // namespace sandtable
