#include "transfer/translation/fragment.h"

#include "core/identifier.h"
#include "model/notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sandtable {
namespace {

/// A longer test is not written a second time, but stored in a flag.
constexpr std::size_t mostRepeatedTerms = 3;
/// A longer test is stored in a flag before it grows further.
constexpr std::size_t mostTerms = 8;

/// What to call a constraint that leads to a node.
std::string cueFor(const CheckedNode& source, HtnAction action) {
    switch (action) {
    case HtnAction::Set: return "Starting " + titleOf(source);
    case HtnAction::StartTimer: return "Timing " + subjectOf(source);
    case HtnAction::Remember: return "Deciding in " + titleOf(source);
    case HtnAction::Finish: return subjectOf(source) + " is done";
    case HtnAction::Pause: return subjectOf(source) + " must wait";
    case HtnAction::Again: return subjectOf(source) + " starts over";
    case HtnAction::Wait: return subjectOf(source) + " goes on";
    default: return "Ready for " + subjectOf(source);
    }
}

} // namespace

Fragment Fragment::answering(const HeldSet& reach, bool success) {
    return {{}, reach, success ? Guard(reach) : Guard(), {}};
}

void Fragment::append(Fragment next) {
    std::ranges::move(next.drafts, std::back_inserter(drafts));
    falls = std::move(next.falls);
    success = std::move(next.success);
    writes.merge(next.writes);
}

void Fragment::interject(Fragment next) {
    next.success = success.within(next.falls);
    append(std::move(next));
}

FragmentMaker::FragmentMaker(std::span<const Variable> variables) {
    for (const Variable& variable : variables) {
        variables_.take(variable.name);
    }
}

std::string FragmentMaker::addMemory(const CheckedNode& owner, const Purpose& purpose,
                                     Json initial) {
    return addMemory(subjectOf(owner), purpose, std::move(initial));
}

std::string FragmentMaker::addMemory(const std::string& title, const Purpose& purpose,
                                     Json initial) {
    const std::string stem = identifierFrom(title);
    Variable& variable = memory_.emplace_back();
    variable.name =
        variables_.take(fmt::format("{}_{}", stem.empty() ? "node" : stem, purpose.suffix));
    variable.type = purpose.type;
    variable.initial = std::move(initial);
    variable.help = fmt::format(fmt::runtime(purpose.help), title);
    return variable.name;
}

Fragment FragmentMaker::guarded(const CheckedNode& owner, const Guard& guard, const HeldSet& reach,
                                const Body& body) {
    Fragment whole{{}, reach, guard.within(reach), {}};
    if (whole.success.cases().empty()) {
        return whole;
    }
    Fragment inner = body(whole.success.possible());
    const Guard askedAgain = whole.success.within(inner.success.possible());
    if (!inner.drafts.empty() &&
        (askedAgain.termCount() > mostRepeatedTerms || overlap(askedAgain.reads(), inner.writes))) {
        rememberAnswer(owner, purpose::goesOn, whole);
    }
    const HeldSet passed = reach - whole.success.certain();
    if (!passed.empty() && !inner.drafts.empty()) {
        Draft constraint;
        constraint.node.type = HtnNodeType::Constraint;
        constraint.title = "Rest of " + titleOf(owner);
        constraint.owner = owner.source->id;
        constraint.steady = !overlap(whole.success.reads(), inner.writes);
        constraint.test = whole.success;
        constraint.reach = reach;
        constraint.children = std::exchange(inner.drafts, {});
        inner.drafts.push_back(std::move(constraint));
    }
    inner.falls = std::move(inner.falls) | passed;
    inner.success = whole.success & inner.success;
    whole.append(std::move(inner));
    return whole;
}

void FragmentMaker::rememberAnswer(const CheckedNode& owner, const Purpose& purpose,
                                   Fragment& fragment) {
    const HeldSet certain = fragment.success.certain();
    const HeldSet open = fragment.success.possible() - certain;
    Draft draft = bookkeeping(owner, HtnNodeType::Primitive, HtnAction::Remember);
    draft.test = fragment.success.within(open);
    draft.reach = fragment.falls;
    // The answer to one named condition is stored under that name, and the right way up.
    const Formula only =
        draft.test.cases().size() == 1 ? draft.test.cases().front().then : Formula(true);
    const bool named = only.soleQuestion() != nullptr && !only.soleQuestion()->name.empty();
    const bool denies = named && only.isDenial();
    draft.node.result = named ? addMemory(only.soleQuestion()->name, purpose::succeeded, false)
                              : addFlag(owner, purpose);
    if (denies) {
        draft.test = draft.test.oppositeWithin(open);
    }
    draft.keeps = {draft.node.result};
    const Formula stored = flag(draft.node.result);
    fragment.success = Guard(certain) | Guard(open, denies ? !stored : stored);
    fragment.writes.insert(draft.node.result);
    fragment.drafts.push_back(std::move(draft));
}

void FragmentMaker::shortenAnswer(const CheckedNode& owner, const Purpose& purpose,
                                  Fragment& fragment) {
    if (fragment.success.termCount() > mostTerms) {
        rememberAnswer(owner, purpose, fragment);
    }
}

void FragmentMaker::shortenToRepeat(const CheckedNode& owner, Fragment& fragment) {
    if (fragment.success.termCount() > mostRepeatedTerms) {
        rememberAnswer(owner, purpose::goesOn, fragment);
    }
}

Draft FragmentMaker::draftFor(const CheckedNode& source, HtnNodeType type, HtnAction action) {
    Draft draft = bookkeeping(source, type, action);
    draft.node.name = source.source->name;
    draft.node.comment = notesOf(*source.source);
    return draft;
}

Draft FragmentMaker::bookkeeping(const CheckedNode& source, HtnNodeType type, HtnAction action) {
    Draft draft;
    draft.node.type = type;
    draft.node.action = action;
    draft.node.source = source.source->id;
    draft.title = titleOf(source);
    draft.cue = cueFor(source, action);
    return draft;
}

Fragment FragmentMaker::primitive(Draft draft, const HeldSet& reach, Footprint writes) {
    Fragment fragment = Fragment::answering(reach, true);
    fragment.drafts.push_back(std::move(draft));
    fragment.writes = std::move(writes);
    return fragment;
}

Fragment FragmentMaker::assignment(const CheckedNode& owner, Json::Object values,
                                   const HeldSet& reach) {
    Draft draft = bookkeeping(owner, HtnNodeType::Primitive, HtnAction::Set);
    for (const Json::Member& value : values) {
        draft.keeps.insert(value.key);
    }
    draft.node.args = std::move(values);
    Footprint writes = draft.keeps;
    return primitive(std::move(draft), reach, std::move(writes));
}

Fragment FragmentMaker::preparation(const CheckedNode& owner, Json::Object values,
                                    const HeldSet& reach) {
    Fragment fragment = assignment(owner, std::move(values), reach);
    fragment.drafts.front().prepares = true;
    return fragment;
}

void FragmentMaker::allowFault(const CheckedNode& owner, Fragment& primitive) {
    Draft& draft = primitive.drafts.front();
    draft.node.result = addFlag(owner, purpose::started);
    draft.keeps.insert(draft.node.result);
    primitive.success = Guard(primitive.falls, flag(draft.node.result));
}

Fragment FragmentMaker::holding(Draft draft, std::size_t state, const Triggers& triggers) {
    draft.state = state;
    draft.node.triggers.assign(triggers.begin(), triggers.end());
    Fragment fragment;
    fragment.drafts.push_back(std::move(draft));
    return fragment;
}

Json argumentsNamingHtns(const CheckedNode& node, const FileNamer& nameFile) {
    Json args = node.source->args;
    for (const Parameter& parameter : node.call.type->parameters) {
        const Argument& argument = node.call.argument(parameter.name);
        if (parameter.form == Parameter::Form::File && argument.given) {
            args.set(parameter.name, nameFile(argument.file));
        }
    }
    return args;
}

} // namespace sandtable
