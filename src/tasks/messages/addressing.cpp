#include "tasks/messages/addressing.h"

#include "world/command_chain.h"
#include "world/radio.h"

#include <algorithm>

namespace sandtable {

ObjectId Addressing::netToUse(const Scenario& scenario) const {
    return net.id ? net.id : netAmong(scenario, to.value);
}

std::vector<ObjectId> Addressing::announce(Performer& self, const Text& message, Json data) const {
    const Scenario& scenario = self.scenario();
    std::vector<ObjectId> listeners = listenersOf(scenario, self.world(), to.value);
    if (std::ranges::count(objectsIn(to.value), self.id()) == 0) {
        std::erase(listeners, self.id());
    }
    Json names = Json::Array{};
    for (const ObjectId listener : listeners) {
        names.push(scenario[listener].name);
    }
    Json details = Json::Object{
        {"message", message.view()}, {"to", std::move(names)}, {"data", std::move(data)}};
    if (const ObjectId used = netToUse(scenario)) {
        details.set("net", scenario[used].name);
    }
    self.log(EventKind::MessageSent, std::move(details));
    return listeners;
}

} // namespace sandtable
