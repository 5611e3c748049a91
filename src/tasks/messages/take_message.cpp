#include "tasks/messages/inbox.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct TakeMessage : MessageFilter {
    Entity sender;

    bool think(Actor& self) {
        const auto index = findIn(self.world(), self.id());
        if (!index) {
            return false;
        }
        sender.id = self.world().agent(self.id()).inbox[*index].sender;
        return self.takeMessage(*index);
    }
};

} // namespace

NodeType declareTakeMessage() {
    return filtered(instantAction<TakeMessage>("TakeMessage"))
        .help("Takes the oldest such message out of the inbox, or fails if there is none. Its data "
              "can be bound to variables by name, or read as `event.NAME`.")
        .caption("Take “{message}”[ from {from}]")
        .result(&TakeMessage::sender, "sender", "Who sent it.")
        .openResults()
        .changesOn(Signal::InboxChanged)
        .mayFail();
}

} // namespace sandtable
