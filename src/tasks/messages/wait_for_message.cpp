#include "tasks/messages/inbox.h"
#include "tasks/task_builder.h"

namespace sandtable {
namespace {

/// The order only claims the message, and the mind takes it on the next tick. So if the node is
/// interrupted in between, the message is still there for whoever asks next.
struct WaitForMessage : MessageFilter {
    Entity sender;

    Progress advance(Performer& self) {
        const auto index = findIn(self.world(), self.id());
        if (!index) {
            return Progress::running();
        }
        Agent& agent = self.world().agent(self.id());
        Message& found = agent.inbox[*index];
        const auto data = dataFor(found, self.order().wanted, self.host());
        if (const auto* fault = std::get_if<Fault>(&data)) {
            return Progress::failed(fault->reason);
        }
        found.reservedFor = self.order().id;
        found.reservedUntil = self.world().tick + 1;
        agent.nextSignals |= Signal::InboxChanged;
        sender.id = found.sender;
        return Progress::done();
    }

    static void collect(Actor& self) {
        const std::vector<Message>& inbox = self.world().agent(self.id()).inbox;
        const auto claimed = std::ranges::find(inbox, self.order(), &Message::reservedFor);
        if (claimed != inbox.end()) {
            self.takeMessage(static_cast<std::size_t>(claimed - inbox.begin()));
        }
    }
};

} // namespace

NodeType declareWaitForMessage() {
    return filtered(lastingAction<WaitForMessage>("WaitForMessage"))
        .help("Waits for such a message, and takes it; one that came early counts. Its data can be "
              "bound to variables by name, or read as `event.NAME`.")
        .caption("Wait for “{message}”[ from {from}]")
        .result(&WaitForMessage::sender, "sender", "Who sent it.")
        .openResults();
}

} // namespace sandtable
