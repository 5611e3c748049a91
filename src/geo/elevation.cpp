#include "geo/elevation.h"

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <fmt/format.h>
#include <gdal_frmts.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <algorithm>
#include <cmath>

namespace sandtable::geo {
namespace {

constexpr float unknownHeight = std::numeric_limits<float>::quiet_NaN();
constexpr Meters deepestTrench = -11'500;
constexpr Meters highestPeak = 9000;
constexpr Meters usualImageRelief = 100;

using Transformation = std::unique_ptr<OGRCoordinateTransformation>;

/// Longitude comes first.
OGRSpatialReference wgs84() {
    OGRSpatialReference system;
    system.SetWellKnownGeogCS("WGS84");
    system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

/// A coordinate system can name files of corrections, which PROJ would open.
bool namesOtherFiles(const OGRSpatialReference& system) {
    char* written = nullptr;
    const std::array options{"FORMAT=WKT2", static_cast<const char*>(nullptr)};
    system.exportToWkt(&written, options.data());
    const std::string text = written != nullptr ? written : "";
    CPLFree(written);
    constexpr std::array marks{"PARAMETERFILE", "grids=", "init=", "file=", "model="};
    return std::ranges::any_of(
        marks, [&text](const char* mark) { return text.find(mark) != std::string::npos; });
}

double metersInUnit(CPLString unit) {
    unit.tolower();
    if (unit.find("survey") != std::string::npos || unit == "us-ft" || unit == "ftus" ||
        unit == "foot_us") {
        return 1200.0 / 3937;
    }
    const std::map<std::string, double> units{{"ft", 0.3048}, {"foot", 0.3048}, {"feet", 0.3048},
                                              {"cm", 0.01},   {"dm", 0.1},      {"mm", 0.001}};
    return units.contains(unit) ? units.at(unit) : 1;
}

} // namespace

void confineGdal() {
    CPLSetErrorHandler(CPLQuietErrorHandler);
    for (const auto& [option, value] : {std::pair("GDAL_PAM_ENABLED", "NO"),
                                        {"GDAL_DISABLE_READDIR_ON_OPEN", "EMPTY_DIR"},
                                        {"GDAL_CACHEMAX", "256"},
                                        {"DTED_VERIFY_CHECKSUM", "YES"},
                                        {"GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE"},
                                        {"GTIFF_REPORT_COMPD_CS", "YES"}}) {
        CPLSetConfigOption(option, value);
    }
    OSRSetPROJEnableNetwork(FALSE);
    for (const auto enlist :
         {GDALRegister_GTiff, GDALRegister_DTED, GDALRegister_SRTMHGT, GDALRegister_PNG,
          GDALRegister_JPEG, GDALRegister_PNM, GDALRegister_MEM}) {
        enlist();
    }
}

struct Elevation::Parts {
    Path file;
    boost::interprocess::mapped_region bytes;
    std::string name; ///< In GDAL's memory.
    GDALDatasetUniquePtr dataset;
    GDALRasterBand* band = nullptr;
    glm::ivec2 pixels{};
    std::vector<int> channels{1}; ///< The bands whose mean is a height.
    int alpha = 0;
    std::optional<double> noData;
    Meters offset = 0;
    double scale = 1;

    std::array<double, 6> toMap{};
    std::array<double, 6> toPixel{};
    Transformation toEarth; ///< Null for a picture.
    Transformation fromEarth;
    bool isInDegrees = false;
    Vec2 pictureSize{};

    [[noreturn]] void fail(const std::string& what) const {
        const CPLString cause = CPLString(CPLGetLastErrorMsg()).replaceAll(name, "the file");
        throw SurveyFault(
            file,
            fmt::format("{}{}{:.300}", what, cause.empty() ? "" : ": ", std::string_view(cause)),
            "the file may be damaged, or cut short");
    }

    void open() {
        constexpr std::array drivers{
            "GTiff", "DTED", "SRTMHGT", "PNG", "JPEG", "PNM", static_cast<const char*>(nullptr)};
        constexpr double largestBlock = 256e6;
        static int count = 0;
        // An HGT file says where it lies by its name.
        name = fmt::format("/vsimem/{}/{}", ++count,
                           lowerExtensionOf(file) == ".hgt" ? file.stem().string() + ".hgt"
                                                            : "raster");
        bytes = {boost::interprocess::file_mapping(file.c_str(), boost::interprocess::read_only),
                 boost::interprocess::read_only};
        VSIFCloseL(VSIFileFromMemBuffer(name.c_str(), static_cast<GByte*>(bytes.get_address()),
                                        bytes.get_size(), FALSE));
        CPLErrorReset();
        dataset.reset(
            GDALDataset::Open(name.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY, drivers.data()));
        if (!dataset || dataset->GetRasterCount() == 0) {
            fail("it cannot be read as elevation data");
        }
        band = dataset->GetRasterBand(1);
        pixels = {dataset->GetRasterXSize(), dataset->GetRasterYSize()};
        glm::ivec2 block{};
        band->GetBlockSize(&block.x, &block.y);
        if (static_cast<double>(block.x) * block.y * dataset->GetRasterCount() *
                GDALGetDataTypeSizeBytes(band->GetRasterDataType()) >
            largestBlock) {
            throw SurveyFault(file, "it is stored in blocks of more than 256 MB",
                              "save it in tiles");
        }
        for (int number = 2; number <= std::min(dataset->GetRasterCount(), 4); ++number) {
            const GDALColorInterp meaning =
                dataset->GetRasterBand(number)->GetColorInterpretation();
            alpha = meaning == GCI_AlphaBand ? number : alpha;
            if (meaning == GCI_GreenBand || meaning == GCI_BlueBand) {
                channels.push_back(number);
            }
        }
        int hasNoData = 0;
        const double marker = band->GetNoDataValue(&hasNoData);
        noData = hasNoData != 0 ? std::optional(marker) : std::nullopt;
        static_cast<void>(
            valueAt(pixels - 1)); // So that a file that is cut short is known at once.
    }

    void locate(const OGRSpatialReference& given) {
        OGRSpatialReference system(given);
        system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        const double vertical =
            system.IsVertical() != 0 ? system.GetTargetLinearUnits("VERT_CS") : 1;
        scale = (*band->GetUnitType() != '\0' ? metersInUnit(band->GetUnitType()) : vertical);
        offset = scale * band->GetOffset();
        scale *= band->GetScale();
        system.DemoteTo2D(nullptr);
        if (namesOtherFiles(system)) {
            throw SurveyFault(file,
                              "its coordinate system refers to another file, which is not followed",
                              "give it a plain one, as gdalwarp does");
        }
        const OGRSpatialReference earth = wgs84();
        toEarth.reset(OGRCreateCoordinateTransformation(&system, &earth));
        fromEarth.reset(OGRCreateCoordinateTransformation(&earth, &system));
        isInDegrees = system.IsGeographic() != 0;
        if (!toEarth || !fromEarth || GDALInvGeoTransform(toMap.data(), toPixel.data()) == 0) {
            fail("its coordinate system cannot be placed on earth");
        }
    }

    /// Says what its levels of gray stand for.
    void grade(const Survey& survey) {
        const GDALDataType type = band->GetRasterDataType();
        const bool isPicture = type == GDT_Byte || type == GDT_UInt16;
        const bool hasColors = channels.size() > 1 || band->GetColorTable() != nullptr;
        if (toEarth && hasColors && !survey.request.blackAndWhite) {
            throw SurveyFault(file, "it is a picture in colors, and not heights",
                              "if it is a heightmap, give the heights of black and white");
        }
        if (!isPicture && survey.request.blackAndWhite) {
            survey.diagnostics.warning(
                {file.string()},
                "it holds heights of its own, so those for black and white are not used");
        }
        if (!isPicture || (toEarth && !survey.request.blackAndWhite)) {
            return;
        }
        const Vec2 range = survey.request.blackAndWhite.value_or(Vec2{0, usualImageRelief});
        if (!survey.request.blackAndWhite) {
            survey.diagnostics.warning(
                {file.string()},
                fmt::format("an image does not say how high it is, so black is 0 m and white {} m",
                            usualImageRelief),
                "give those two heights");
        }
        const char* stated = band->GetMetadataItem("NBITS", "IMAGE_STRUCTURE");
        const int bits = stated != nullptr && band->GetColorTable() == nullptr
                             ? std::clamp(static_cast<int>(CPLAtof(stated)), 1, 16)
                             : GDALGetDataTypeSizeBits(type);
        offset = range.x;
        scale = (range.y - range.x) / (std::ldexp(1.0, bits) - 1);
    }

    [[nodiscard]] double read(int channel, glm::ivec2 pixel) const {
        double value = 0;
        if (dataset->GetRasterBand(channel)->RasterIO(GF_Read, pixel.x, pixel.y, 1, 1, &value, 1, 1,
                                                      GDT_Float64, 0, 0, nullptr) != CE_None) {
            fail("its heights cannot be read");
        }
        return value;
    }

    [[nodiscard]] double valueAt(glm::ivec2 pixel) const {
        double sum = 0;
        for (const int channel : channels) {
            sum += read(channel, pixel);
        }
        const double value = sum / static_cast<double>(channels.size());
        if ((noData && static_cast<float>(value) == static_cast<float>(*noData)) ||
            (alpha != 0 && read(alpha, pixel) == 0)) {
            return unknownHeight;
        }
        const GDALColorTable* palette = band->GetColorTable();
        const GDALColorEntry* color =
            palette != nullptr ? palette->GetColorEntry(static_cast<int>(value)) : nullptr;
        const Meters height =
            offset +
            (scale * (color != nullptr ? (color->c1 + color->c2 + color->c3) / 3.0 : value));
        // Many files mark a void with such a number, and do not say so.
        return height > deepestTrench && height < highestPeak && value != -9999 ? height
                                                                                : unknownHeight;
    }

    /// Between the middles of the four pixels round it, as far as those have heights.
    [[nodiscard]] double heightAt(Vec2 pixel) const {
        const Vec2 low = glm::floor(pixel - 0.5);
        double sum = 0;
        double weights = 0;
        for (const Vec2 corner : {Vec2{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
            const Vec2 nearness = 1.0 - glm::abs(pixel - 0.5 - low - corner);
            if (const double value =
                    valueAt(glm::clamp(glm::ivec2(low + corner), glm::ivec2(0), pixels - 1));
                !std::isnan(value)) {
                sum += value * nearness.x * nearness.y;
                weights += nearness.x * nearness.y;
            }
        }
        return weights >= 0.5 ? sum / weights : unknownHeight;
    }

    /// From its top left corner.
    [[nodiscard]] Vec2 pixelOf(Vec2 point, const Coverage& scene) const {
        if (!fromEarth) {
            return (Vec2{point.x, -point.y} / pictureSize + 0.5) * Vec2(pixels);
        }
        const LatLon place = scene.earth.toEarth(point);
        Vec2 map{place.longitude, place.latitude};
        if (fromEarth->Transform(1, &map.x, &map.y) == 0) {
            return Vec2{-1e9};
        }
        if (isInDegrees) { // Its longitudes may run past 180.
            const Degrees middle = toMap[0] + (toMap[1] * pixels.x / 2);
            map.x = middle + std::remainder(map.x - middle, 360);
        }
        return {toPixel[0] + (toPixel[1] * map.x) + (toPixel[2] * map.y),
                toPixel[3] + (toPixel[4] * map.x) + (toPixel[5] * map.y)};
    }

    [[nodiscard]] LatLon placeOf(Vec2 pixel) const {
        Vec2 map{toMap[0] + (toMap[1] * pixel.x) + (toMap[2] * pixel.y),
                 toMap[3] + (toMap[4] * pixel.x) + (toMap[5] * pixel.y)};
        if (toEarth->Transform(1, &map.x, &map.y) == 0 || !std::isfinite(map.x + map.y)) {
            fail("its corners lie nowhere on earth");
        }
        return {std::clamp(map.y, -90.0, 90.0), std::remainder(map.x, 360)};
    }
};

Elevation::Elevation(const Path& file, const Survey& survey)
    : parts_(std::make_unique<Parts>(Parts{file})) {
    Parts& it = *parts_;
    it.open();
    const bool isPlaced = it.dataset->GetGeoTransform(it.toMap.data()) == CE_None;
    const OGRSpatialReference* system = it.dataset->GetSpatialRef();
    const SurveyRequest& request = survey.request;
    if (isPlaced && system != nullptr && system->IsLocal() == 0) {
        it.locate(*system);
    } else if (request.pixelSize || !request.size) {
        const Meters pixel = request.pixelSize.value_or(1);
        it.pictureSize = Vec2(it.pixels) * pixel;
        if (!request.pixelSize) {
            survey.diagnostics.warning(
                {file.string()},
                "it does not say where it lies or how large it is, so a pixel is 1 m",
                "give a size, or that of a pixel");
        }
    } else { // It just fills the scene.
        it.pictureSize = Vec2(it.pixels) *
                         std::max(request.size->x / it.pixels.x, request.size->y / it.pixels.y);
    }
    it.grade(survey);
}

Elevation::~Elevation() {
    parts_->dataset.reset();
    VSIUnlink(parts_->name.c_str());
}

const Path& Elevation::file() const {
    return parts_->file;
}

bool Elevation::isGeoreferenced() const {
    return parts_->toEarth != nullptr;
}

Coverage Elevation::coverage() const {
    if (!isGeoreferenced()) {
        return {.size = parts_->pictureSize};
    }
    std::vector<LatLon> places;
    for (const Vec2 share : {Vec2{0.5, 0.5}, {0, 0.5}, {1, 0.5}, {0.5, 0}, {0.5, 1}}) {
        places.push_back(parts_->placeOf(share * Vec2(parts_->pixels)));
    }
    return coverageOf(places);
}

std::string Elevation::credit() const {
    const char* stated = parts_->dataset->GetMetadataItem("TIFFTAG_COPYRIGHT");
    return stated != nullptr && CPLIsUTF8(stated, -1) != 0
               ? fmt::format("{:.200}", stated)
               : "Elevation from " + file().filename().string();
}

Meters Elevation::spacingIn(const Coverage& scene) const {
    const Vec2 center = parts_->pixelOf({}, scene);
    return 1 / std::max({glm::distance(center, parts_->pixelOf({1, 0}, scene)),
                         glm::distance(center, parts_->pixelOf({0, 1}, scene)), 1e-6});
}

std::size_t Elevation::sample(std::span<const Vec2> points, const Coverage& scene,
                              std::span<float> heights) const {
    std::size_t covered = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        // Half a pixel of grace, for a scene that is as large as the raster.
        const Vec2 pixel = parts_->pixelOf(points[i], scene);
        if (pixel.x >= -0.5 && pixel.y >= -0.5 && pixel.x <= parts_->pixels.x + 0.5 &&
            pixel.y <= parts_->pixels.y + 0.5) {
            ++covered;
            heights[i] =
                std::isnan(heights[i]) ? static_cast<float>(parts_->heightAt(pixel)) : heights[i];
        }
    }
    return covered;
}

} // namespace sandtable::geo
