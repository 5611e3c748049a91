#include "geo/plain_lines.h"
#include "geo/shapes.h"

#include <gtest/gtest.h>
#include <ogr_geometry.h>

#include <random>

namespace sandtable::geo {
namespace {

constexpr unsigned linesTried = 4000;

/// On a coarse lattice, so that it often touches, retraces and repeats itself. Its spacing is not
/// exact in binary, so rounding bends what is straight. Half are closed.
std::vector<Vec2> randomLine(unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Vec2> line(2 + (random() % 5));
    for (Vec2& point : line) {
        point = Vec2{random() % 5, random() % 5} * 1.1 + Vec2{0.3, -0.7};
    }
    if (seed % 2 == 0) {
        line.push_back(line.front());
    }
    return line;
}

template <class Curve>
Curve curveOf(std::span<const Vec2> line) {
    Curve curve;
    for (const Vec2 point : line) {
        curve.addPoint(point.x, point.y);
    }
    return curve;
}

TEST(PlainLines, WhatIsPlainlySimpleIsSimpleToGdal) {
    unsigned plain = 0;
    for (unsigned seed = 0; seed < linesTried; ++seed) {
        const std::vector<Vec2> line = randomLine(seed);
        if (!isPlainlySimple(line)) {
            continue;
        }
        ++plain;
        const auto curve = curveOf<OGRLineString>(line);
        ASSERT_TRUE(curve.IsSimple()) << curve.exportToWkt();
        if (line.size() > 3 && line.front() == line.back()) {
            auto ring = curveOf<OGRLinearRing>(line);
            OGRPolygon polygon;
            polygon.addRing(&ring);
            ASSERT_TRUE(polygon.IsValid()) << curve.exportToWkt();
        }
    }
    EXPECT_GT(plain, linesTried / 4);
}

TEST(PlainLines, GdalDropsNoPointOfWhatBendsAtEach) {
    unsigned bent = 0;
    for (unsigned seed = 0; seed < linesTried; ++seed) {
        const std::vector<Vec2> line = randomLine(seed);
        if (const Meters tolerance = 0.1 * (1 + (seed % 7)); bendsAtEveryPoint(line, tolerance)) {
            ++bent;
            const auto curve = curveOf<OGRLineString>(line);
            const OGRGeometryUniquePtr simpler(curve.SimplifyPreserveTopology(tolerance));
            ASSERT_TRUE(simpler->Equals(&curve)) << curve.exportToWkt() << " by " << tolerance;
        }
    }
    EXPECT_GT(bent, linesTried / 5);
}

TEST(PlainLines, ClippingKeepsAsMuchOfALineAsGdalWould) {
    const auto lengthOfAll = [](const Shape& shape) {
        Meters sum = 0;
        for (const Line& line : shape.lines()) {
            sum += lengthOf(line);
        }
        return sum;
    };
    for (unsigned seed = 0; seed < linesTried; ++seed) {
        const Shape line = Shape::ofLine(randomLine(seed));
        const Bounds area = Bounds::around({2, 2}, 1 + (seed % 3));
        ASSERT_NEAR(lengthOfAll(line.clippedTo(area)),
                    lengthOfAll(line & Shape::ofRectangle(area.low, area.high)), 1e-9)
            << seed;
    }
}

TEST(PlainLines, TheUsualFootprintsArePlain) {
    const std::vector<Vec2> box{{0, 0}, {9, 0}, {9, 6}, {0, 6}, {0, 0}};
    const std::vector<Vec2> ell{{0, 0}, {9, 0}, {9, 3}, {4, 3}, {4, 6}, {0, 6}, {0, 0}};
    for (const std::vector<Vec2>& footprint : {box, ell}) {
        EXPECT_TRUE(isPlainlySimple(footprint));
        EXPECT_TRUE(bendsAtEveryPoint(footprint, 0.05));
    }
}

} // namespace
} // namespace sandtable::geo
