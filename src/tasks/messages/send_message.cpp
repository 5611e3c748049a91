#include "tasks/task_builder.h"
#include "world/command_chain.h"

namespace sandtable {
namespace {

struct SendMessage {
    Group to;
    Text message;
    Fields data;
    Seconds lasts = 300;

    void act(Performer& self) const {
        World& world = self.world();
        const Value sender = self.scenario().refTo(self.id());
        const bool toSelf = std::ranges::count(to.value.items(), sender) > 0;
        Json names = Json::Array{};
        for (const ObjectId recipient : entitiesOf(self.scenario(), world, to.value)) {
            if (!isPresent(world, recipient) || (recipient == self.id() && !toSelf)) {
                continue;
            }
            Agent& agent = world.agent(recipient);
            if (agent.inbox.size() == maxInbox) {
                agent.inbox.erase(agent.inbox.begin());
            }
            agent.inbox.push_back(
                {message, self.id(), data, world.tick + 1 + self.scenario().ticksIn(lasts)});
            agent.nextSignals |= Signal::InboxChanged;
            names.push(self.scenario()[recipient].name);
        }
        self.log(EventKind::MessageSent, Json::Object{{"message", message.view()},
                                                      {"to", names},
                                                      {"data", toJson(data, self.host())}});
    }
};

} // namespace

NodeType declareSendMessage() {
    return instantAction<SendMessage>("SendMessage")
        .help(
            "Puts a message in others' inboxes, where it waits until it is taken or expires. They "
            "can read it on the next tick.")
        .caption("Send “{message}” to {to}")
        .arg(&SendMessage::to, "to", "Who gets it. A unit means everyone in it but the sender.")
        .arg(&SendMessage::message, "message", "The message's name.")
        .option(&SendMessage::data, "data", "Named values to send with it.")
        .written(Parameter::Form::Fields)
        .option(&SendMessage::lasts, "lasts", "How long it waits unread.",
                seconds(0.001, longestWait));
}

} // namespace sandtable
