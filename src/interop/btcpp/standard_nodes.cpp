#include "interop/btcpp/standard_nodes.h"

#include <algorithm>
#include <array>

namespace sandtable::btcpp {
namespace {

const std::vector<StandardNode>& standardNodes() {
    using enum StandardPort::Meaning;
    static const std::vector<StandardNode> nodes{
        {"Sequence", "Sequence"},
        {"Fallback", "Selector"},
        {"ReactiveSequence", "ReactiveSequence"},
        {"ReactiveFallback", "ReactiveSelector"},
        {"SequenceWithMemory", "SequenceWithMemory", {}, "SequenceStar"},
        {"AsyncSequence", "AsyncSequence", {}, ""},
        {"AsyncFallback", "AsyncSelector", {}, ""},
        {"TryCatch", "TryCatch", {}, ""},
        {"IfThenElse", "IfThenElse"},
        {"WhileDoElse", "WhileDoElse"},
        {"Parallel",
         "Parallel",
         {{"success_count", "successes", Threshold, "success_threshold"},
          {"failure_count", "failures", Threshold, "failure_threshold"}}},
        {"ParallelAll", "ParallelAll", {{"max_failures", "failures"}}, ""},
        {"Inverter", "Inverter"},
        {"ForceSuccess", "ForceSuccess"},
        {"ForceFailure", "ForceFailure"},
        {"KeepRunningUntilFailure", "KeepRunningUntilFailure"},
        {"Repeat", "Repeat", {{"num_cycles", "times", Laps}}},
        {"RetryUntilSuccessful", "Retry", {{"num_attempts", "times", Laps}}},
        {"Timeout", "Timeout", {{"msec", "seconds", Milliseconds}}},
        {"Delay", "Delay", {{"delay_msec", "seconds", Milliseconds}}},
        {"Sleep", "Wait", {{"msec", "seconds", Milliseconds}}, ""},
    };
    return nodes;
}

} // namespace

const StandardNode* standardNodeTagged(std::string_view tag) {
    // Early releases of format 3 had this spelling.
    tag = tag == "RetryUntilSuccesful" ? "RetryUntilSuccessful" : tag;
    const auto found = std::ranges::find_if(standardNodes(), [tag](const StandardNode& node) {
        return !tag.empty() && (node.tag == tag || node.olderTag == tag);
    });
    return found == standardNodes().end() ? nullptr : &*found;
}

const StandardNode* standardNodeOfType(std::string_view type) {
    const auto found = std::ranges::find(standardNodes(), type, &StandardNode::type);
    return found == standardNodes().end() ? nullptr : &*found;
}

bool isStandardTag(std::string_view tag) {
    constexpr std::array others{"Action",
                                "Condition",
                                "Control",
                                "Decorator",
                                "SubTree",
                                "SubTreePlus",
                                "AlwaysSuccess",
                                "AlwaysFailure",
                                "Script",
                                "ScriptCondition",
                                "SetBlackboard",
                                "UnsetBlackboard",
                                "Precondition",
                                "RunOnce",
                                "Switch2",
                                "Switch3",
                                "Switch4",
                                "Switch5",
                                "Switch6",
                                "LoopInt",
                                "LoopDouble",
                                "LoopBool",
                                "LoopString",
                                "BlackboardCheckInt",
                                "BlackboardCheckDouble",
                                "BlackboardCheckString",
                                "BlackboardCheckBool",
                                "WasEntryUpdated",
                                "SkipUnlessUpdated",
                                "WaitValueUpdate",
                                "ManualSelector"};
    return standardNodeTagged(tag) != nullptr || std::ranges::count(others, tag) > 0;
}

bool skipSucceedsUnder(std::string_view type, bool inherited) {
    if (type.ends_with("Selector")) {
        return false;
    }
    if (type == "Inverter") {
        return !inherited;
    }
    return inherited || type.find("Sequence") != std::string_view::npos ||
           type.starts_with("Parallel") || type == "TryCatch";
}

} // namespace sandtable::btcpp
