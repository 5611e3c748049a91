#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable {

struct Misspelling {
    std::string typed;
    std::string meant;

    [[nodiscard]] bool differsOnlyInCase() const;
};

/// Advice on a problem.
struct Hint {
    Hint() = default;
    Hint(std::string words) : text(std::move(words)) {}
    Hint(const char* words) : text(words) {}
    /// "did you mean 'rally_point'?"
    explicit Hint(Misspelling slip);

    [[nodiscard]] bool empty() const { return text.empty(); }
    /// This one, unless it is empty.
    [[nodiscard]] Hint orElse(const Hint& other) const { return empty() ? other : *this; }

    std::string text;
    std::optional<Misspelling> misspelling; ///< What it proposes to correct, which a fix can do.
};

/// The candidates among things that each have a name.
std::vector<std::string> namesAmong(const auto& items, auto name) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) {
        names.push_back(item.*name);
    }
    return names;
}

/// Empty if no candidate is close.
std::string nearestName(std::string_view typed, std::span<const std::string> candidates);

/// Proposes the nearest name, and is empty if there is none.
Hint didYouMean(std::string_view typed, std::span<const std::string> candidates);

/// "did you mean 'near'?", or else "there are near, recent".
Hint hintFrom(std::string_view typed, std::span<const std::string> names,
              std::string_view opening = "there are");

/// "did you mean 'near'?", or else "use one of: near, recent".
Hint hintToChoose(std::string_view typed, std::span<const std::string> choices);

/// "problem; hint", for where there is room for one line only.
std::string withHint(const std::string& problem, const Hint& hint);

} // namespace sandtable
