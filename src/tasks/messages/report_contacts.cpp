#include "tasks/messages/addressing.h"
#include "tasks/task_builder.h"
#include "world/radio.h"

namespace sandtable {
namespace {

struct ReportContacts : Addressing {
    std::optional<Seconds> maxAge;

    void act(Performer& self) const {
        World& world = self.world();
        const Scenario& scenario = self.scenario();
        std::vector<Contact> contacts = world.awareness(self.id()).contacts;
        std::erase_if(contacts, [&](const Contact& contact) {
            return maxAge && !contact.inSight &&
                   scenario.timeAt(world.tick - contact.knownAt) > *maxAge;
        });
        if (contacts.empty()) {
            return;
        }
        Json names = Json::Array{};
        for (const Contact& contact : contacts) {
            names.push(scenario[contact.who].name);
        }
        const Message report{.name = "contact_report", .sender = self.id(), .audience = to.value};
        for (const ObjectId listener :
             announce(self, report.name, Json::Object{{"contacts", std::move(names)}})) {
            transmit(scenario, world,
                     {.to = listener,
                      .net = netToUse(scenario),
                      .message = report,
                      .contacts = contacts},
                     self.events());
        }
    }
};

} // namespace

NodeType declareReportContacts() {
    return instantAction<ReportContacts>("ReportContacts")
        .help("Tells others of the enemies that this entity knows of: where each was last known to "
              "be, and when. With none to tell of, it sends nothing.")
        .caption("Report contacts to {to}[ on {net}]")
        .arg<Group>(&ReportContacts::to, "to",
                    "Who is told. A unit or a net means everyone in or on it but the sender.")
        .audience()
        .option<Entity>(&ReportContacts::net, "net", netHelp)
        .option(&ReportContacts::maxAge, "max_age",
                "Leaves out enemies of whom it has had no news for longer.",
                seconds(0, longestWait));
}

} // namespace sandtable
