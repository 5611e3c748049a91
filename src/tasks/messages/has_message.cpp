#include "tasks/messages/inbox.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct HasMessage : MessageFilter {
    bool think(Actor& self) const { return findIn(self.world(), self.id()).has_value(); }
};

} // namespace

NodeType declareHasMessage() {
    return filtered(condition<HasMessage>("HasMessage"))
        .help("Succeeds if such a message is in the inbox, and leaves it there.")
        .caption("“{message}” received[ from {from}]?")
        .changesOn(Signal::InboxChanged);
}

} // namespace sandtable
