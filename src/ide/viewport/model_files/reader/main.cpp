// Reads one 3D model with OpenSceneGraph, for the IDE. It is a program of its own because the
// plugins trust their input: a damaged file can crash them, or take all memory or time.

#include "ide/viewport/model_files/reader_protocol.h"
#include "platform/this_process.h"

#include <osg/Geometry>
#include <osg/Material>
#include <osg/Transform>
#include <osg/TriangleIndexFunctor>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

namespace sandtable::ide {
namespace {

/// Finds the files that the reader was given, by their last names, and no others.
class GivenFilesOnly : public osgDB::FindFileCallback {
public:
    explicit GivenFilesOnly(std::vector<std::string> files) : files_(std::move(files)) {}

    std::string findDataFile(const std::string& name, const osgDB::Options* /*options*/,
                             osgDB::CaseSensitivity /*sensitivity*/) override {
        const auto found =
            std::ranges::find(files_, osgDB::getSimpleFileName(name), osgDB::getSimpleFileName);
        return found != files_.end() ? *found : std::string();
    }

private:
    std::vector<std::string> files_;
};

/// Whatever a model refers to would go through the registry, which picks a plugin by the name:
/// one that downloads, unpacks or runs a script as readily as any other.
class NoFurtherReading : public osgDB::ReadFileCallback {
    using Result = osgDB::ReaderWriter::ReadResult;
    using Name = const std::string&;
    using Options = const osgDB::Options*;

public:
    Result openArchive(Name /*name*/, osgDB::ReaderWriter::ArchiveStatus /*status*/,
                       unsigned /*blockSize*/, Options /*options*/) override {
        return Result::FILE_NOT_FOUND;
    }
    Result readObject(Name /*name*/, Options /*options*/) override {
        return Result::FILE_NOT_FOUND;
    }
    Result readImage(Name /*name*/, Options /*options*/) override { return Result::FILE_NOT_FOUND; }
    Result readHeightField(Name /*name*/, Options /*options*/) override {
        return Result::FILE_NOT_FOUND;
    }
    Result readNode(Name /*name*/, Options /*options*/) override { return Result::FILE_NOT_FOUND; }
    Result readShader(Name /*name*/, Options /*options*/) override {
        return Result::FILE_NOT_FOUND;
    }
    Result readScript(Name /*name*/, Options /*options*/) override {
        return Result::FILE_NOT_FOUND;
    }
};

struct CornerIndices {
    std::vector<std::array<unsigned, 3>> triangles;

    void operator()(unsigned first, unsigned second, unsigned third) {
        triangles.push_back({first, second, third});
    }
};

/// Takes the finest level of detail, and the parts that are switched on.
class TriangleGatherer : public osg::NodeVisitor {
public:
    TriangleGatherer() : osg::NodeVisitor(TRAVERSE_ACTIVE_CHILDREN) {}

    using osg::NodeVisitor::apply;

    void apply(osg::Geometry& geometry) override {
        const auto* positions = dynamic_cast<const osg::Vec3Array*>(geometry.getVertexArray());
        if (positions == nullptr || triangles.size() > maxModelTriangles) {
            return;
        }
        const osg::Matrix placement = osg::computeLocalToWorld(getNodePath());
        osg::TriangleIndexFunctor<CornerIndices> corners;
        geometry.accept(corners);
        for (const std::array<unsigned, 3>& indices : corners.triangles) {
            if (std::ranges::max(indices) >= positions->size()) {
                continue;
            }
            std::ranges::transform(indices, triangles.emplace_back().begin(), [&](unsigned index) {
                const osg::Vec3 at = (*positions)[index] * placement;
                const osg::Vec4 color = colorAt(geometry, index);
                return ModelCorner{{at.x(), at.y(), at.z()}, {color.r(), color.g(), color.b()}};
            });
        }
    }

    std::vector<ModelTriangle> triangles;

private:
    [[nodiscard]] osg::Vec4 colorAt(const osg::Geometry& geometry, unsigned index) const {
        const auto* colors = dynamic_cast<const osg::Vec4Array*>(geometry.getColorArray());
        if (colors != nullptr && colors->getBinding() == osg::Array::BIND_PER_VERTEX &&
            index < colors->size()) {
            return (*colors)[index];
        }
        constexpr float gray = 0.7F;
        osg::Vec4 color = colors != nullptr && !colors->empty() ? colors->front()
                                                                : osg::Vec4(gray, gray, gray, 1);
        for (const osg::Node* node : getNodePath()) {
            const osg::StateSet* state = node->getStateSet();
            if (const auto* material = dynamic_cast<const osg::Material*>(
                    state != nullptr ? state->getAttribute(osg::StateAttribute::MATERIAL)
                                     : nullptr)) {
                color = material->getDiffuse(osg::Material::FRONT);
            }
        }
        return color;
    }
};

/// Each face of an .obj is a line, and counting those is far quicker than reading them.
bool hasTooManyFaces(const std::string& file) {
    std::ifstream text(file);
    std::size_t faces = 0;
    for (std::string line; faces <= maxModelTriangles && std::getline(text, line);) {
        faces += line.starts_with("f ") ? 1 : 0;
    }
    return faces > maxModelTriangles;
}

ReaderStatus writeTriangles(const std::vector<std::string>& files, std::FILE* output) {
    if (osgDB::getLowerCaseFileExtension(files.front()) == "obj" &&
        hasTooManyFaces(files.front())) {
        return ReaderStatus::TooManyTriangles;
    }
    osgDB::Registry& registry = *osgDB::Registry::instance();
    registry.setFindFileCallback(new GivenFilesOnly(files));
    registry.setReadFileCallback(new NoFurtherReading);
    // The plugin is called directly, so that nothing in the name can choose another.
    const osgDB::ReaderWriter* plugin =
        registry.getReaderWriterForExtension(osgDB::getLowerCaseFileExtension(files.front()));
    if (plugin == nullptr) {
        return ReaderStatus::NoPlugin;
    }
    // These spare the .obj plugin its optimizing and smoothing, which can take minutes.
    const osg::ref_ptr options = new osgDB::Options("noTriStripPolygons generateFacetNormals");
    osgDB::ReaderWriter::ReadResult result = plugin->readNode(files.front(), options.get());
    if (!result.validNode()) {
        return ReaderStatus::Unreadable;
    }
    TriangleGatherer gatherer;
    result.getNode()->accept(gatherer);
    const std::vector<ModelTriangle>& triangles = gatherer.triangles;
    if (triangles.size() > maxModelTriangles) {
        return ReaderStatus::TooManyTriangles;
    }
    const bool isWritten = std::fwrite(triangles.data(), sizeof(ModelTriangle), triangles.size(),
                                       output) == triangles.size();
    return isWritten && std::fflush(output) == 0 ? ReaderStatus::Read : ReaderStatus::Unreadable;
}

} // namespace
} // namespace sandtable::ide

int main(int count, char** words) {
    using namespace sandtable;
    if (count < 2) {
        std::fputs("sandtable-ide runs this program to read 3D models.\n", stderr);
        return 2;
    }
    // Plugins print their complaints to standard output.
    std::FILE* output = platform::takeStandardOutput();
    if (output == nullptr) {
        return 2;
    }
    platform::limitMemoryGrowth(ide::maxModelReaderBytes);
    platform::confine(ide::maxModelReaderSeconds);
    return static_cast<int>(ide::writeTriangles({words + 1, words + count}, output));
}
