#include "geo/height_grid.h"

#include <fmt/format.h>
#include <gdal_alg.h>
#include <gdal_priv.h>

#include <algorithm>
#include <cmath>

namespace sandtable::geo {
namespace {

/// An even number each way, so that the center has a height of its own.
glm::ivec2 cellsFor(Vec2 size, Meters spacing) {
    constexpr double fewestPairs = 8;
    constexpr double mostPairs = (HeightMap::mostPointsAcross - 1) / 2.0;
    return 2 * glm::ivec2(glm::clamp(glm::ceil(size / spacing), fewestPairs, mostPairs));
}

void fillVoids(std::vector<float>& heights, glm::ivec2 points, const Path& file) {
    constexpr float marker = -32'768;
    constexpr int smoothings = 3;
    std::ranges::replace_if(heights, [](float height) { return std::isnan(height); }, marker);
    const GDALDatasetUniquePtr grid(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", points.x, points.y, 1, GDT_Float32, nullptr));
    GDALRasterBand* band = grid->GetRasterBand(1);
    band->SetNoDataValue(marker);
    const auto copy = [&](GDALRWFlag direction) {
        return band->RasterIO(direction, 0, 0, points.x, points.y, heights.data(), points.x,
                              points.y, GDT_Float32, 0, 0, nullptr) == CE_None;
    };
    CPLStringList options;
    options.SetNameValue("TEMP_FILE_DRIVER", "MEM");
    // GDAL looks along columns and rows, so a second pass reaches what lay aslant of all the data.
    for (int pass = 0; pass < 3 && std::ranges::count(heights, marker) > 0; ++pass) {
        if (!copy(GF_Write) ||
            GDALFillNodata(band, nullptr, 0, 0, smoothings, options.List(), nullptr, nullptr) !=
                CE_None ||
            !copy(GF_Read)) {
            throw SurveyFault(file,
                              fmt::format("its voids cannot be filled: {}", CPLGetLastErrorMsg()));
        }
    }
}

} // namespace

HeightMap heightsOf(std::span<const std::unique_ptr<Elevation>> elevations, const Coverage& scene,
                    const Survey& survey) {
    const Elevation& first = *elevations.front();
    Meters spacing = first.spacingIn(scene);
    for (const auto& elevation : elevations) {
        spacing = std::min(spacing, elevation->spacingIn(scene));
    }
    const glm::ivec2 cells = cellsFor(scene.size, spacing);
    const std::size_t columns = cells.x + 1;
    std::vector<float> heights(columns * (cells.y + 1), std::numeric_limits<float>::quiet_NaN());
    std::vector<Vec2> points(columns);
    std::size_t covered = 0;
    for (int row = cells.y; row >= 0; --row) { // From the north, as an image is stored.
        survey.report("Reading heights", 1 - (static_cast<double>(row) / cells.y));
        for (std::size_t column = 0; column < columns; ++column) {
            points[column] = (Vec2(column, row) / Vec2(cells) - 0.5) * scene.size;
        }
        std::size_t inRow = 0;
        for (const auto& elevation : elevations) {
            inRow += elevation->sample(points, scene,
                                       std::span(heights).subspan(row * columns, columns));
        }
        covered += std::min(inRow, columns);
    }
    const auto voids = static_cast<std::size_t>(
        std::ranges::count_if(heights, [](float height) { return std::isnan(height); }));
    if (voids == heights.size()) {
        throw SurveyFault(first.file(), "it has no heights within " + scene.text(),
                          covered == 0 ? "it covers " + first.coverage().text()
                                       : "it is all void there");
    }
    const auto warnOf = [&](std::size_t count, const char* what) {
        if (count > 0) {
            survey.diagnostics.warning(
                {first.file().string()},
                fmt::format("{:.2g}% of the scene {}, and is filled in from the heights round it",
                            std::min(99.0, 100.0 * static_cast<double>(count) /
                                               static_cast<double>(heights.size())),
                            what));
        }
    };
    const std::size_t beyond = std::min(voids, heights.size() - covered);
    warnOf(beyond, "lies beyond the data");
    warnOf(voids - beyond, "is a void in the data");
    fillVoids(heights, cells + 1, first.file());
    return {cells.x + 1, {heights.begin(), heights.end()}};
}

} // namespace sandtable::geo
