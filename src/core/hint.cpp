#include "core/hint.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <vector>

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

} // namespace

bool Misspelling::differsOnlyInCase() const {
    return std::ranges::equal(typed, meant, {}, lowered, lowered);
}

Hint::Hint(Misspelling slip)
    : text(fmt::format("did you mean '{}'?", slip.meant)), misspelling(std::move(slip)) {}

std::string nearestName(std::string_view typed, std::span<const std::string> candidates) {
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
    return best != nullptr ? *best : std::string();
}

Hint didYouMean(std::string_view typed, std::span<const std::string> candidates) {
    std::string meant = nearestName(typed, candidates);
    return meant.empty() ? Hint() : Hint(Misspelling{std::string(typed), std::move(meant)});
}

Hint hintFrom(std::string_view typed, std::span<const std::string> names,
              std::string_view opening) {
    constexpr std::size_t fewEnoughToList = 16;
    Hint hint = didYouMean(typed, names);
    if (hint.empty() && names.size() <= fewEnoughToList) {
        hint = names.empty() ? fmt::format("{} none", opening)
                             : fmt::format("{} {}", opening, fmt::join(names, ", "));
    }
    return hint;
}

Hint hintToChoose(std::string_view typed, std::span<const std::string> choices) {
    return didYouMean(typed, choices)
        .orElse(fmt::format("use one of: {}", fmt::join(choices, ", ")));
}

std::string withHint(const std::string& problem, const Hint& hint) {
    return hint.empty() ? problem : problem + "; " + hint.text;
}

} // namespace sandtable
