#include "core/diagnostic.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace sandtable {
namespace {

char lowered(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Letters to add, drop, change or swap to turn one word into the other, ignoring case.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> older(to.size() + 1);
    std::vector<std::size_t> previous(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    const auto same = [&](std::size_t i, std::size_t j) {
        return lowered(from[i - 1]) == lowered(to[j - 1]);
    };
    for (std::size_t i = 1; i <= from.size(); ++i) {
        std::swap(older, previous);
        std::swap(previous, row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] =
                std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

bool isRepeat(const Diagnostic& one, const Diagnostic& other) {
    return one.where.position.line == other.where.position.line &&
           one.where.position.column == other.where.position.column &&
           one.severity == other.severity && one.message == other.message &&
           one.where.file == other.where.file && one.where.subject == other.where.subject;
}

} // namespace

std::string toString(const Diagnostic& diagnostic) {
    std::string text = diagnostic.where.file;
    if (const TextPosition at = diagnostic.where.position; at.line > 0) {
        text += fmt::format(":{}:{}", at.line, at.column);
    }
    text += fmt::format("{}{}: {}", text.empty() ? "" : ": ",
                        diagnostic.severity == Severity::Error ? "error" : "warning",
                        diagnostic.message);
    if (!diagnostic.hint.empty()) {
        text += "\n  hint: " + diagnostic.hint;
    }
    return text;
}

void Diagnostics::error(Location where, std::string message, std::string hint, Missing missing) {
    add({Severity::Error, std::move(where), std::move(message), std::move(hint),
         std::move(missing)});
}

void Diagnostics::warning(Location where, std::string message, std::string hint) {
    add({Severity::Warning, std::move(where), std::move(message), std::move(hint)});
}

void Diagnostics::add(Diagnostic diagnostic) {
    errors_ += diagnostic.severity == Severity::Error ? 1 : 0;
    if (all_.size() > limit ||
        std::ranges::any_of(all_, [&](const auto& known) { return isRepeat(known, diagnostic); })) {
        return;
    }
    if (all_.size() == limit) {
        diagnostic = {diagnostic.severity, diagnostic.where,
                      fmt::format("more than {} problems; the rest are not listed", limit)};
    }
    all_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const Diagnostics& others) {
    const std::size_t errors = errors_ + others.errors_;
    for (const Diagnostic& diagnostic : others.all_) {
        add(diagnostic);
    }
    errors_ = errors;
}

std::string toString(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        text += toString(diagnostic) + '\n';
    }
    return text;
}

std::string didYouMean(std::string_view typed, std::span<const std::string> candidates) {
    constexpr std::size_t longestWord = 100;
    const std::string* best = nullptr;
    std::size_t least = 1 + std::min<std::size_t>((typed.size() + 1) / 3, 3);
    for (const std::string& candidate : candidates) {
        const auto [shorter, longer] = std::minmax({typed.size(), candidate.size()});
        if (longer > longestWord || longer - shorter >= least) {
            continue;
        }
        if (const std::size_t distance = editDistance(typed, candidate); distance < least) {
            least = distance;
            best = &candidate;
        }
    }
    return best != nullptr ? fmt::format("did you mean '{}'?", *best) : std::string();
}

std::string hintFrom(std::string_view typed, std::span<const std::string> names) {
    constexpr std::size_t fewEnoughToList = 16;
    std::string hint = didYouMean(typed, names);
    if (hint.empty() && names.size() <= fewEnoughToList) {
        hint =
            names.empty() ? "there are none" : fmt::format("there are {}", fmt::join(names, ", "));
    }
    return hint;
}

} // namespace sandtable
