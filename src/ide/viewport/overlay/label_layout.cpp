#include "ide/viewport/overlay/label_layout.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace sandtable::ide {
namespace {

std::array<Pixel, 4> labelCorners(const PixelRect& subject, Pixel size) {
    constexpr double gap = 3;
    const Pixel centered = subject.center() - size / 2.0;
    return {
        Pixel{centered.x, subject.low.y - gap - size.y}, Pixel{subject.high.x + gap, centered.y},
        Pixel{subject.low.x - gap - size.x, centered.y}, Pixel{centered.x, subject.high.y + gap}};
}

} // namespace

std::optional<PixelRect> LabelLayout::place(const PixelRect& subject, Pixel size) {
    for (const Pixel corner : labelCorners(subject, size)) {
        if (const auto label = placeAt(corner, size)) {
            return label;
        }
    }
    return std::nullopt;
}

std::optional<PixelRect> LabelLayout::placeAbove(const PixelRect& subject, Pixel size) {
    return placeAt(labelCorners(subject, size).front(), size);
}

PixelRect LabelLayout::insist(const PixelRect& subject, Pixel size) {
    if (const auto label = place(subject, size)) {
        return *label;
    }
    const Pixel wanted = glm::round(labelCorners(subject, size).front());
    const Pixel corner = glm::max(glm::min(wanted, view_.high - size), view_.low);
    reserve({corner, corner + size});
    return taken_.back();
}

std::optional<PixelRect> LabelLayout::placeAt(Pixel corner, Pixel size) {
    const PixelRect label{glm::round(corner), glm::round(corner) + size};
    const auto collides = [&](const PixelRect& other) { return other.overlaps(label); };
    if (!view_.contains(label.low) || !view_.contains(label.high) ||
        std::ranges::any_of(taken_, collides)) {
        return std::nullopt;
    }
    reserve(label.grownBy(1));
    return label;
}

} // namespace sandtable::ide
