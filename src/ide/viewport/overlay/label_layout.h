#pragma once

#include "ide/viewport/camera.h"

namespace sandtable::ide {

/// Finds room for labels, first come first served, so that none covers another.
class LabelLayout {
public:
    explicit LabelLayout(Pixel viewSize) : view_{{}, viewSize} {}

    /// No label may cover this.
    void reserve(const PixelRect& area) { taken_.push_back(area); }

    /// Above the subject, or else beside or below it. Nothing if there is no room.
    std::optional<PixelRect> place(const PixelRect& subject, Pixel size);

    /// For a subject so wide that a label beside it would seem to name its neighbor.
    std::optional<PixelRect> placeAbove(const PixelRect& subject, Pixel size);

    /// Like `place`, but with no room it goes above the subject anyway.
    PixelRect insist(const PixelRect& subject, Pixel size);

    /// Exactly there, or nowhere.
    std::optional<PixelRect> placeAt(Pixel corner, Pixel size);

private:
    PixelRect view_;
    std::vector<PixelRect> taken_;
};

} // namespace sandtable::ide
