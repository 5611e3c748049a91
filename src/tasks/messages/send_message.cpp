#include "tasks/messages/addressing.h"
#include "tasks/task_builder.h"
#include "world/radio.h"

namespace sandtable {
namespace {

struct SendMessage : Addressing {
    Text message;
    Fields data;
    Seconds lasts = 300;

    void act(Performer& self) const {
        World& world = self.world();
        const ObjectId used = netToUse(self.scenario());
        const Tick life = 1 + self.scenario().ticksIn(lasts);
        const Message sent{.name = message,
                           .sender = self.id(),
                           .data = data,
                           .expiresAt = used ? life : world.tick + life,
                           .audience = to.value};
        for (const ObjectId listener : announce(self, message, toJson(data, self.host()))) {
            if (used) {
                transmit(self.scenario(), world, {.to = listener, .net = used, .message = sent},
                         self.events());
            } else {
                putInInbox(world, listener, sent);
            }
        }
    }
};

} // namespace

NodeType declareSendMessage() {
    return instantAction<SendMessage>("SendMessage")
        .help(
            "Puts a message in others' inboxes, where it waits until it is taken or expires. They "
            "can read it on the next tick, unless a radio net delays or loses it.")
        .caption("Send “{message}” to {to}[ on {net}]")
        .arg<Group>(&SendMessage::to, "to",
                    "Who gets it. A unit or a net means everyone in or on it but the sender.")
        .audience()
        .arg(&SendMessage::message, "message", "The message's name.")
        .option(&SendMessage::data, "data", "Named values to send with it.")
        .written(Parameter::Form::Fields)
        .option(&SendMessage::lasts, "lasts", "How long it waits unread.",
                seconds(0.001, longestWait))
        .option<Entity>(&SendMessage::net, "net", netHelp);
}

} // namespace sandtable
