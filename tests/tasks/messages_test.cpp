#include "support/nodes.h"
#include "support/sketch.h"

namespace sandtable {
namespace {

using namespace nodes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view report =
    R"({"to": "B", "message": "contact", "data": {"count": 3, "where": "{self.position}"}})";
constexpr std::string_view contact = R"({"message": "contact"})";

Sketch exchange(const std::string& sender, const std::string& receiver) {
    Sketch sketch;
    sketch.tree("send", sender).soldier("A", {1, 2}, "send");
    sketch.tree("receive", receiver,
                R"({"who": {"type": "entity"}, "spot": {"type": "position"}})");
    return sketch.soldier("B", {9, 9}, "receive");
}

TEST(Messages, OneThatCameEarlyIsNotMissedAndBringsItsData) {
    const std::string await =
        leaf("WaitForMessage", contact, R"("out": {"sender": "who", "where": "spot"})");
    Trial trial(exchange(leaf("SendMessage", report),
                         inSequence({waitFor(5), await, say("{who} {spot} {event.count + 1}")})));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("A [1, 2] 4"));
    EXPECT_THAT(trial.world().agent(trial.id("B")).inbox, IsEmpty());
}

TEST(Messages, ArriveOnTheNextTickAndAreTakenOnceInOrder) {
    const auto send = [](int n) {
        return leaf("SendMessage",
                    fmt::format(R"({{"to": "B", "message": "contact", "data": {{"n": {}}}}})", n));
    };
    Trial trial(exchange(
        inSequence({send(1), send(2)}),
        over("Forever", {inSequence({leaf("HasMessage", contact), leaf("TakeMessage", contact),
                                     say("{event.n} from {event.sender} at {time}")})})));
    EXPECT_THAT(trial.runTo(1).logs(), ElementsAre("1 from A at 0.1", "2 from A at 0.15"));
}

TEST(Messages, DataOfTheWrongTypeFailsTheNodeWithAReason) {
    for (const std::string_view type : {"WaitForMessage", "TakeMessage"}) {
        Trial wrong(
            exchange(leaf("SendMessage", report),
                     inSequence({waitFor(1), leaf(type, contact, R"("out": {"count": "spot"})")})));
        EXPECT_THAT(wrong.finish().story("B"),
                    Contains(HasSubstr("failed: 'count' in the message 'contact'")));
        Trial absent(
            exchange(leaf("SendMessage", report),
                     inSequence({waitFor(1), leaf(type, contact, R"("out": {"size": "spot"})")})));
        EXPECT_THAT(absent.finish().story("B"), Contains(HasSubstr("from A has no 'size'")));
    }
}

TEST(Messages, ExpireAndCanBeFilteredBySender) {
    Trial trial(exchange(
        leaf("SendMessage", R"({"to": "B", "message": "contact", "lasts": 2})"),
        inSequence(
            {waitFor(1),
             over("Inverter", {leaf("HasMessage", R"({"message": "contact", "from": "B"})")}),
             over("KeepRunningUntilFailure",
                  {leaf("HasMessage", R"({"message": "contact", "from": "A"})")})})));
    EXPECT_EQ(trial.finish().time(), 2.1);
}

TEST(Messages, AWaitThatIsInterruptedAsTheMessageComesLeavesItThere) {
    const std::string interrupted =
        over("ReactiveSelector", {when("time > 1.07"), leaf("WaitForMessage", contact)});
    Trial trial(
        exchange(inSequence({waitFor(1), leaf("SendMessage", report)}),
                 inSequence({interrupted, leaf("WaitForMessage", contact), say("got it")})));
    EXPECT_THAT(trial.finish().logs(), ElementsAre("got it"));
    EXPECT_THAT(trial.story("B"), Contains("WaitForMessage succeeded").Times(2));
}

TEST(Messages, ToAUnitReachEveryoneButTheSender) {
    Sketch sketch;
    sketch.object(R"({"name": "Squad", "prefab": "squad"})");
    sketch.tree("shout", leaf("SendMessage", R"({"to": "{unit}", "message": "halt"})"));
    for (const std::string name : {"A", "B", "C"}) {
        sketch.soldier(name, {name[0] - 'A', 0}, name == "B" ? "shout" : "",
                       R"("parent": "Squad")");
    }
    EXPECT_THAT(Trial(sketch).finish().story("B"), Contains("sent 'halt' to A, C"));
}

TEST(Messages, AFullInboxLosesItsOldest) {
    Trial trial(exchange(
        over("Forever",
             {leaf("SendMessage", R"({"to": "B", "message": "m", "data": {"at": "{time}"}})")}),
        waitFor(60)));
    const std::vector<Message>& inbox = trial.runTo(20).world().agent(trial.id("B")).inbox;
    EXPECT_EQ(inbox.size(), maxInbox);
    EXPECT_EQ(inbox.back().data.front().value, Value(20.0));
}

} // namespace
} // namespace sandtable
