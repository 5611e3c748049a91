#include "tasks/task_builder.h"

namespace sandtable {
namespace {

struct Log {
    Text message;

    void act(Performer& self) const {
        self.log(EventKind::Log, Json::Object{{"message", message.view()}});
    }
};

} // namespace

NodeType declareLog() {
    return instantAction<Log>("Log")
        .help("Writes a line to the event log.")
        .caption("Log “{message}”")
        .arg(&Log::message, "message",
             "The text, in which `{…}` stands for an expression's value.");
}

} // namespace sandtable
