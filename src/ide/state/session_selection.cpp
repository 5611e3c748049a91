#include "ide/state/session.h"

namespace sandtable::ide {
namespace {

bool hasBehaviors(const Object& object) {
    return object.canThink() || object.kind == ObjectKind::Unit;
}

/// The commander of the highest unit, blue if any is, or else the first one who can think.
std::string seniorIn(const Scenario& scenario) {
    const auto rankOf = [](const Object& unit) {
        return std::pair(unit.side == Side::Blue, unit.echelon);
    };
    const Object* top = nullptr;
    for (const Object& object : scenario.objects) {
        if (object.kind == ObjectKind::Unit && object.active && object.commander &&
            (!top || rankOf(object) > rankOf(*top))) {
            top = &object;
        }
    }
    if (top) {
        return scenario[top->commander].name;
    }
    for (const ObjectKind kind : {ObjectKind::Person, ObjectKind::Vehicle}) {
        const auto first = std::ranges::find(scenario.objects, kind, &Object::kind);
        if (first != scenario.objects.end()) {
            return first->name;
        }
    }
    return {};
}

/// The inspected entity's actions that are under way at the playhead, and not suspended.
std::vector<NodeLabel> actionsUnderWay(const Frame& frame) {
    std::vector<NodeLabel> actions;
    const std::size_t past = frame.events.countThrough(frame.tick);
    for (std::size_t index = 0; index < past; ++index) {
        const Event& event = frame.events[index];
        if (event.entity != frame.inspected) {
            continue;
        }
        switch (event.kind) {
        case EventKind::ActionStarted:
        case EventKind::ActionResumed: actions.push_back(event.label); break;
        case EventKind::ActionFinished:
        case EventKind::ActionCancelled:
        case EventKind::ActionSuspended: std::erase(actions, event.label); break;
        default: break;
        }
    }
    return actions;
}

/// Running before ended; then the one that has the entity's legs, any with an action under way, the
/// one that is `shown`, its own before one it was given, and last by priority.
const BehaviorView* foremostOf(const Frame& frame, const std::string& shown) {
    if (frame.behaviors.empty()) {
        return nullptr;
    }
    const std::vector<NodeLabel> actions = actionsUnderWay(frame);
    const NodeLabel& moving = frame.objects[frame.inspected.index()].moving;
    const auto rankOf = [&](const BehaviorView& behavior) {
        const auto isIts = [&](const NodeLabel& label) {
            return label.behavior.view() == behavior.name;
        };
        return std::tuple(behavior.status == Status::Running, isIts(moving),
                          std::ranges::any_of(actions, isIts), behavior.name == shown,
                          !behavior.givenBy, behavior.priority);
    };
    const auto found = std::ranges::max_element(frame.behaviors, {}, rankOf);
    return found->calls.empty() ? nullptr : &*found;
}

const BehaviorView* behaviorNamed(const Frame& frame, const std::string& name) {
    const auto found = std::ranges::find(frame.behaviors, name, &BehaviorView::name);
    return found == frame.behaviors.end() ? nullptr : &*found;
}

const CallView* callAt(const BehaviorView* behavior, const std::string& prefix) {
    if (!behavior) {
        return nullptr;
    }
    const auto found = std::ranges::find(behavior->calls, prefix, &CallView::prefix);
    return found == behavior->calls.end() ? nullptr : &*found;
}

/// Events know an HTN's node by its `source`, if it has one.
NodeId nodeAddressed(const Document* document, const std::string& address) {
    if (const auto* htn = std::get_if<Htn>(document)) {
        for (const HtnNode* node : nodesOf(*htn)) {
            if (node->source == address && node->children.empty() &&
                node->action != HtnAction::Collect) {
                return node->id;
            }
        }
    }
    return address;
}

} // namespace

bool Session::frameShowsEntity() const {
    return frame() && !awaitsEntity_ && !selection_.entity().empty();
}

const BehaviorView* Session::behavior() const {
    return frameShowsEntity() ? behaviorNamed(*frame(), selection_.behavior()) : nullptr;
}

const CallView* Session::call() const {
    const CallView* found = callAt(behavior(), selection_.prefix());
    return found && found->authored() == selection_.document() ? found : nullptr;
}

void Session::select(const BehaviorView& behavior, const CallView& call) {
    const Path& file = call.authored();
    if (!workspace_.find(file) && workspace_.projectOf(run_.scene()).find(file)) {
        Diagnostics ignored; // The run's own copy will do for a file that has gone.
        if (workspace_.open(file, ignored)) {
            followedInto_.insert(file);
        }
    }
    selection_.setCall(file, behavior.name, call.prefix);
}

void Session::showDocument(const Path& path) {
    following_ = false;
    showTask({});
    selectCallOf(path);
}

/// A call of that file, for choice a running one; or else the file alone.
void Session::selectCallOf(const Path& path) {
    const BehaviorView* owner = nullptr;
    const CallView* best = nullptr;
    if (frameShowsEntity()) {
        for (const BehaviorView& candidate : frame()->behaviors) {
            for (const CallView& each : candidate.calls) {
                if (each.authored() == path && (!best || (each.running && !best->running))) {
                    owner = &candidate;
                    best = &each;
                }
            }
        }
    }
    if (best) {
        select(*owner, *best);
    } else {
        selection_.setCall(path, {}, {});
    }
}

void Session::showCall(const std::string& behavior, const std::string& prefix) {
    const BehaviorView* owner = frameShowsEntity() ? behaviorNamed(*frame(), behavior) : nullptr;
    if (const CallView* found = callAt(owner, prefix)) {
        following_ = false;
        showTask({});
        select(*owner, *found);
    }
}

void Session::enter(const NodeId& node, const std::string& reference) {
    if (const CallView* inner = callAt(behavior(), selection_.prefix() + node + "/")) {
        following_ = false;
        select(*behavior(), *inner);
        return;
    }
    const Path& holder = selection_.document();
    const Project& project =
        shown() || !playback_.documents() ? workspace_.projectOf(holder) : *playback_.documents();
    const std::optional<Path> file = project.resolve(reference, holder);
    if (!file) {
        emit notice(tr("There is no file %1.").arg(QString::fromStdString(reference)));
    } else if (dataKindOf(*file)) {
        open(*file);
    } else if (!shown() || workspace_.find(*file)) {
        showDocument(*file);
    } else if (open(*file)) {
        followedInto_.insert(*file);
    }
}

void Session::followObject() {
    const ObjectId id = frame() ? frame()->scenario->find(selection_.object()) : ObjectId();
    awaitsObject_ = playback_.isLoading();
    if (!id || !hasBehaviors((*frame()->scenario)[id])) {
        return;
    }
    following_ = true;
    if (selection_.object() == selection_.entity()) {
        if (frameShowsEntity() && !playback_.isBusy()) {
            const BehaviorView* foremost = foremostOf(*frame(), selection_.behavior());
            if (foremost && foremost != behavior()) {
                select(*foremost, foremost->calls.front());
            }
        }
        followEntity();
        return;
    }
    awaitsEntity_ = true;
    playback_.inspect(selection_.object());
    selection_.setEntity(selection_.object());
}

void Session::followFrame() {
    if (!frame()) {
        return;
    }
    const Scenario& scenario = *frame()->scenario;
    if (std::exchange(wantsCommander_, false)) {
        const bool follows = following_; // Unless the user has opened a tree meanwhile.
        selection_.selectObject(seniorIn(scenario));
        following_ = follows;
    }
    const OpenDocument* document = scene();
    const auto isGone = [&](const std::string& name) {
        return !scenario.find(name) && document && !findObject(*document->scene(), name);
    };
    if (std::vector<std::string> names = selection_.objects(); std::erase_if(names, isGone) > 0) {
        selection_.selectObjects(names);
    }
    if (!selection_.entity().empty() && isGone(selection_.entity())) {
        selection_.setEntity({});
    }
    if (std::exchange(awaitsObject_, false)) {
        followObject();
    }
    if (playback_.isBusy()) {
        return;
    }
    const bool isNewEntity = std::exchange(awaitsEntity_, false);
    if (const auto moment = std::exchange(jump_, std::nullopt)) {
        finishJump(*moment);
    }
    if (isNewEntity && following_ && frameShowsEntity()) {
        // He may run the tree that is on show too, and yet be busy with another.
        const BehaviorView* foremost = foremostOf(*frame(), selection_.behavior());
        if (foremost && foremost != behavior()) {
            select(*foremost, foremost->calls.front());
        }
    }
    followEntity();
}

void Session::followEntity() {
    if (!frameShowsEntity() || call()) {
        return;
    }
    const BehaviorView* next = behavior();
    if (following_ && !next) {
        next = foremostOf(*frame(), {});
    }
    if (following_ && next && !next->calls.empty()) {
        select(*next, next->calls.front());
    } else {
        selectCallOf(Path(selection_.document()));
    }
}

void Session::jumpTo(const Moment& moment) {
    if (moment.tick) {
        playback_.pause();
        run_.seek(*moment.tick);
    }
    if (!moment.entity.empty()) {
        wantsCommander_ = false;
        selection_.selectObject(moment.entity);
    }
    if (playback_.isBusy()) {
        jump_ = moment;
    } else {
        finishJump(moment);
    }
}

void Session::finishJump(const Moment& moment) {
    if (moment.behavior.empty()) {
        return;
    }
    const std::size_t split = moment.address.rfind('/') + 1;
    showCall(moment.behavior, moment.address.substr(0, split));
    if (call() && selection_.behavior() == moment.behavior && !moment.address.empty()) {
        selection_.selectNodes({nodeAddressed(shownContent(), moment.address.substr(split))});
    }
    openFailedScript(moment.failure);
}

void Session::jumpTo(const Event& event) {
    if (frame()) {
        jumpTo(Moment{event.tick, event.entity ? (*frame()->scenario)[event.entity].name : "",
                      std::string(event.label.behavior.view()),
                      std::string(event.label.address.view()), event.details["reason"].string()});
    }
}

void Session::jumpTo(const Diagnostic& problem) {
    // Opening a file replaces the list that the problem came from.
    const Diagnostic chosen{problem.severity, problem.where, problem.message};
    const Location& where = chosen.where;
    if (where.file.empty() || !open(where.file)) {
        return;
    }
    if (!where.subject.empty() && normalPath(where.file) == run_.scene()) {
        wantsCommander_ = false;
        selection_.selectObject(where.subject);
    } else if (!where.subject.empty() && normalPath(where.file) == selection_.document()) {
        selection_.selectNodes({where.subject});
    }
    emit problemChosen(chosen);
}

} // namespace sandtable::ide
