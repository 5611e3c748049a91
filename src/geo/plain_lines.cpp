#include "geo/plain_lines.h"

#include <algorithm>
#include <cmath>

namespace sandtable::geo {
namespace {

/// In square meters. It is far more than rounding can make.
constexpr double doubt = 1e-6;

/// Twice the triangle's area, and positive if the point lies to the right.
double turnTo(Vec2 from, Vec2 to, Vec2 point) {
    return glm::dot(rightOf(to - from), point - from);
}

} // namespace

bool isPlainlySimple(std::span<const Vec2> line) {
    constexpr std::size_t fewPoints = 64;
    if (line.size() < 2 || line.size() > fewPoints) {
        return false;
    }
    const auto liesBeside = [line](std::size_t side, std::size_t other) {
        const auto [low, high] =
            std::minmax({turnTo(line[other], line[other + 1], line[side]),
                         turnTo(line[other], line[other + 1], line[side + 1])});
        return low > doubt || high < -doubt;
    };
    const auto doublesBack = [line](std::size_t side, std::size_t next) {
        return glm::dot(line[side + 1] - line[side], line[next + 1] - line[next]) <= 0 &&
               std::abs(turnTo(line[side], line[side + 1], line[next + 1])) <= doubt;
    };
    const std::size_t last = line.size() - 2;
    for (std::size_t one = 0; one < last; ++one) {
        if (doublesBack(one, one + 1)) {
            return false;
        }
        for (std::size_t other = one + 2; other <= last; ++other) {
            const bool closes = one == 0 && other == last && line.front() == line.back();
            if (closes ? doublesBack(other, one)
                       : !liesBeside(one, other) && !liesBeside(other, one)) {
                return false;
            }
        }
    }
    return true;
}

bool bendsAtEveryPoint(std::span<const Vec2> line, Meters tolerance) {
    // A point that is dropped lies with both its neighbors in a strip twice as wide as that.
    for (std::size_t i = 2; i < line.size(); ++i) {
        const Meters longest =
            std::max({glm::distance(line[i - 2], line[i - 1]), glm::distance(line[i - 1], line[i]),
                      glm::distance(line[i - 2], line[i])});
        if (std::abs(turnTo(line[i - 2], line[i - 1], line[i])) <= 2 * tolerance * longest) {
            return false;
        }
    }
    return true;
}

} // namespace sandtable::geo
