#include "ide/panels/live_rows.h"

#include "ide/look/text.h"
#include "ide/state/session.h"

#include <QCoreApplication>
#include <cmath>

namespace sandtable::ide {
namespace {

constexpr std::size_t mostContactRows = 8;

class LiveRows {
    Q_DECLARE_TR_FUNCTIONS(LiveRows)

public:
    LiveRows(Session& session, const Frame& frame, ObjectId id)
        : session_(session),
          frame_(frame),
          scenario_(*frame.scenario),
          id_(id),
          state_(frame.objects[id.index()]) {}

    FormRows build() {
        if (scenario_[id_].kind == ObjectKind::Unit) {
            addUnit();
        } else if (scenario_[id_].canThink()) {
            addCondition();
            if (state_.health > 0) {
                addArms();
                addContacts();
            }
        }
        return std::move(rows_);
    }

private:
    void add(const std::string& key, const QString& label, const QString& text) {
        rows_.push_back(
            {.kind = FormRow::Kind::Reading, .key = "now." + key, .label = label, .text = text});
    }

    void linkTo(ObjectId other) {
        const std::string& name = scenario_[other].name;
        rows_.back().button = {
            "chevron-right", tr("Select %1").arg(toQString(name)),
            [&session = session_, name] { session.selection().selectObject(name); }};
    }

    void addUnit() {
        int people = 0;
        int living = 0;
        for (std::size_t index = 0; index < frame_.objects.size(); ++index) {
            const ObjectFrame& member = frame_.objects[index];
            ObjectId unit = member.unit;
            while (unit && unit != id_) {
                unit = frame_.objects[unit.index()].unit;
            }
            if (unit && member.active && scenario_.objects[index].kind == ObjectKind::Person) {
                ++people;
                living += member.health > 0 ? 1 : 0;
            }
        }
        add("alive", tr("Alive"), tr("%1 of %2").arg(living).arg(people));
        add("leader", tr("Led by"),
            state_.commander ? toQString(scenario_[state_.commander].name) : tr("nobody"));
        if (state_.commander) {
            linkTo(state_.commander);
        }
    }

    void addCondition() {
        const Object& object = scenario_[id_];
        const bool isPerson = object.kind == ObjectKind::Person;
        if (state_.health <= 0) {
            const QString fate = isPerson ? tr("Dead") : tr("Destroyed");
            const auto& diedAt = state_.fighter.diedAt;
            add("health", tr("Health"),
                diedAt ? tr("%1 at %2 s").arg(fate).arg(scenario_.timeAt(*diedAt), 0, 'f', 1)
                       : fate);
            return;
        }
        add("health", tr("Health"),
            tr("%1 of %2").arg(std::ceil(state_.health)).arg(object.health) +
                (state_.fighter.wounded && isPerson ? tr(", wounded") : QString()));
        if (isPerson) {
            add("stance", tr("Stance"),
                state_.carrier ? tr("In %1").arg(toQString(scenario_[state_.carrier].name))
                               : labelFor(stanceNames()[static_cast<std::size_t>(state_.stance)]));
            add("suppression", tr("Suppression"),
                tr("%1%").arg(std::lround(100 * state_.fighter.suppression)) +
                    (state_.fighter.suppressed ? tr(", pinned") : QString()));
        }
    }

    void addArms() {
        const Fighter& fighter = state_.fighter;
        if (fighter.arms.empty()) {
            return;
        }
        add("rules", tr("Rules"),
            labelFor(fireRulesNames()[static_cast<std::size_t>(fighter.rules)]));
        QString target = tr("none");
        if (const auto& aim = fighter.aim) {
            target =
                aim->target
                    ? toQString(scenario_[aim->target].name)
                    : tr("%1, %2").arg(std::lround(aim->point.x)).arg(std::lround(aim->point.y));
        }
        add("target", tr("Target"), target);
        for (const Arm& arm : fighter.arms) {
            const Weapon& weapon = scenario_[arm.weapon];
            QString rounds = weapon.delivery == Delivery::Direct
                                 ? tr("%1 + %2").arg(arm.loaded).arg(arm.spare)
                                 : QString::number(arm.loaded + arm.spare);
            if (arm.reloading) {
                rounds += tr(", reloading");
            }
            add("arm." + weapon.name, labelFor(weapon.name), rounds);
            rows_.back().help = tr("The rounds that are loaded, and those to spare.");
        }
    }

    void addContacts() {
        if (frame_.inspected != id_) {
            return;
        }
        std::vector<Contact> contacts = frame_.awareness.contacts;
        const auto inSight = std::ranges::count(contacts, true, &Contact::inSight);
        add("contacts", tr("Contacts"),
            contacts.empty() ? tr("none")
                             : tr("%1, %2 in sight").arg(contacts.size()).arg(inSight));
        std::ranges::stable_partition(contacts, &Contact::inSight);
        contacts.resize(std::min(contacts.size(), mostContactRows));
        const std::array sources{tr("seen"), tr("heard"), tr("reported")};
        for (const Contact& contact : contacts) {
            const Meters range = glm::distance(contact.position, Vec2{state_.position});
            const QString news =
                contact.inSight
                    ? tr("in sight")
                    : tr("%1 %2 s ago")
                          .arg(sources.at(static_cast<std::size_t>(contact.source)))
                          .arg(std::lround(scenario_.timeAt(frame_.tick - contact.knownAt)));
            const std::string& name = scenario_[contact.who].name;
            add("contact." + name, toQString(name),
                tr("%1 m, %2").arg(std::lround(range)).arg(news));
            rows_.back().indented = true;
            linkTo(contact.who);
        }
    }

    Session& session_;
    const Frame& frame_;
    const Scenario& scenario_;
    ObjectId id_;
    const ObjectFrame& state_;
    FormRows rows_;
};

} // namespace

FormRows liveRows(Session& session, const std::string& object) {
    const Frame* frame = session.frame();
    const ObjectId id = frame != nullptr ? frame->scenario->find(object) : ObjectId();
    return id ? LiveRows(session, *frame, id).build() : FormRows();
}

} // namespace sandtable::ide
