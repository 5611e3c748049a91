#include "transfer/findings.h"

#include <fmt/format.h>

#include <array>

namespace sandtable {
namespace {

struct TopicWords {
    std::string_view key;
    std::string_view title;
};

const TopicWords& wordsFor(Finding::Topic topic) {
    static constexpr std::array<TopicWords, 10> words{{
        {"refused", "Cannot transfer"},
        {"misfit", "Adapter misfit"},
        {"caveat", "Plain form"},
        {"unlike_target", "Unlike COMBATXXI"},
        {"shared_knowledge", "Shared knowledge"},
        {"polling", "Polling"},
        {"left_out", "Not carried over"},
        {"unwritten", "To write"},
        {"reliance", "Relies on"},
        {"mapping", "Became"},
    }};
    return words.at(static_cast<std::size_t>(topic));
}

} // namespace

std::string_view toString(Finding::Topic topic) {
    return wordsFor(topic).key;
}

std::string_view titleOf(Finding::Topic topic) {
    return wordsFor(topic).title;
}

std::vector<Finding> refusalsOf(const Path& file, const Diagnostics& problems) {
    const std::string own = displayPath(file);
    std::vector<Finding> refusals;
    for (const auto& [severity, where, message, hint, missing] : problems.all()) {
        if (severity != Severity::Error) {
            continue;
        }
        const bool here = where.file == own;
        refusals.push_back(
            {Finding::Topic::Refused, file, here ? where.subject : "",
             fmt::format("In {}, {}{}", here ? "this file" : Path(where.file).filename().string(),
                         withHint(message, hint), hint.text.ends_with('?') ? "" : ".")});
    }
    return refusals;
}

} // namespace sandtable
