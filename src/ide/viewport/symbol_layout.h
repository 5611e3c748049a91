#pragma once

#include "ide/viewport/appearance.h"

namespace sandtable::ide {

/// What the icon inside a symbol's frame says.
enum class Branch : std::uint8_t { None, Infantry, Motorized, Wheeled, Mortar, RotaryWing };

/// The military symbol of one entity, or of a whole unit.
struct Symbol {
    ObjectId id;
    Branch branch = Branch::None;
    Pixel anchor{}; ///< Where it is.
    Pixel center{}; ///< Where it is drawn, which is elsewhere if that place was taken.
    double radius = symbolRadius; ///< Half the height of a friend's frame, roughly.
    int living = 1;               ///< Of a unit's people, or its aircraft if it has no people.
    int total = 1;
    int others = 0; ///< How many more symbols lie under this one.
    int aboard = 0; ///< Living passengers.
    bool isUnit = false;
    bool holdsSelection = false; ///< The selected object is one of those that it stands for.

    /// With a unit's echelon mark and strength bar.
    [[nodiscard]] PixelRect area() const;
};

/// A symbol for each living entity that is too small or too hidden to see. A unit whose members
/// would crowd each other stands for them all. No two symbols overlap.
std::vector<Symbol> symbolsOf(const Stage& stage, const Camera& camera,
                              std::span<const Appearance> appearances);

} // namespace sandtable::ide
