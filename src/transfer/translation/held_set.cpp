#include "transfer/translation/held_set.h"

#include <algorithm>
#include <bit>

namespace sandtable {
namespace {

constexpr std::size_t statesPerWord = 64;
constexpr std::uint64_t fullWord = ~std::uint64_t{0};

} // namespace

HeldSet HeldSet::range(std::size_t first, std::size_t end) {
    HeldSet set;
    if (first < end) {
        const std::size_t last = end - 1;
        set.words_.resize(first / statesPerWord, 0);
        set.words_.resize((last / statesPerWord) + 1, fullWord);
        set.words_[first / statesPerWord] &= fullWord << (first % statesPerWord);
        set.words_.back() &= fullWord >> (statesPerWord - 1 - (last % statesPerWord));
    }
    return set;
}

std::size_t HeldSet::next(std::size_t from) const {
    std::uint64_t mask = fullWord << (from % statesPerWord);
    for (std::size_t i = from / statesPerWord; i < words_.size(); ++i, mask = fullWord) {
        if (const std::uint64_t word = words_[i] & mask; word != 0) {
            return (i * statesPerWord) + static_cast<std::size_t>(std::countr_zero(word));
        }
    }
    return SIZE_MAX;
}

std::size_t HeldSet::last() const {
    return (words_.size() * statesPerWord) - 1 -
           static_cast<std::size_t>(std::countl_zero(words_.back()));
}

void HeldSet::trim() {
    while (!words_.empty() && words_.back() == 0) {
        words_.pop_back();
    }
}

HeldSet operator|(HeldSet left, const HeldSet& right) {
    left.words_.resize(std::max(left.words_.size(), right.words_.size()));
    for (std::size_t i = 0; i < right.words_.size(); ++i) {
        left.words_[i] |= right.words_[i];
    }
    return left;
}

HeldSet operator&(HeldSet left, const HeldSet& right) {
    left.words_.resize(std::min(left.words_.size(), right.words_.size()));
    for (std::size_t i = 0; i < left.words_.size(); ++i) {
        left.words_[i] &= right.words_[i];
    }
    left.trim();
    return left;
}

HeldSet operator-(HeldSet left, const HeldSet& right) {
    const std::size_t shared = std::min(left.words_.size(), right.words_.size());
    for (std::size_t i = 0; i < shared; ++i) {
        left.words_[i] &= ~right.words_[i];
    }
    left.trim();
    return left;
}

} // namespace sandtable
