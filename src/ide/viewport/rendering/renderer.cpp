#include "ide/viewport/rendering/renderer.h"

#include "ide/viewport/rendering/landscape.h"
#include "ide/viewport/rendering/shaders.h"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Program>
#include <osg/Texture2D>
#include <osgViewer/Viewer>

#include <algorithm>
#include <cmath>
#include <map>

namespace sandtable::ide {
namespace {

/// Meshes that no figure uses are dropped once there are this many to spare.
constexpr std::size_t mostSpareMeshes = 256;

osg::Vec3f toOsg(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

osg::Vec2f toOsg(glm::vec2 v) {
    return {v.x, v.y};
}

osg::Matrixd toOsg(const glm::dmat4& matrix) {
    return osg::Matrixd{&matrix[0][0]};
}

osg::ref_ptr<osg::Geometry> geometryOf(const Mesh& mesh) {
    const osg::ref_ptr positions = new osg::Vec3Array;
    const osg::ref_ptr normals = new osg::Vec3Array;
    const osg::ref_ptr tints = new osg::Vec4Array;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Tint& tint = mesh.tints[i];
        positions->push_back(toOsg(mesh.positions[i]));
        normals->push_back(toOsg(mesh.normals[i]));
        tints->push_back({tint.r, tint.g, tint.b, tint.a});
    }
    osg::ref_ptr geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    if (!mesh.indices.empty()) {
        geometry->setVertexArray(positions);
        geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
        geometry->setColorArray(tints, osg::Array::BIND_PER_VERTEX);
        geometry->addPrimitiveSet(
            new osg::DrawElementsUInt(GL_TRIANGLES, mesh.indices.begin(), mesh.indices.end()));
    }
    return geometry;
}

osg::ref_ptr<osg::Program> programOf(const char* vertex, const char* fragment) {
    osg::ref_ptr program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, vertex));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, fragment));
    return program;
}

osg::ref_ptr<osg::Texture2D> mottleTexture() {
    constexpr int side = 64;
    const RandomStream random{1, "ground", "mottle"};
    const osg::ref_ptr image = new osg::Image;
    image->allocateImage(side, side, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    for (unsigned i = 0; i < image->getTotalSizeInBytes(); ++i) {
        image->data()[i] = static_cast<unsigned char>(random.bits(i));
    }
    osg::ref_ptr texture = new osg::Texture2D(image);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR_MIPMAP_NEAREST);
    return texture;
}

void setUniform(osg::Node& node, const char* name, osg::Uniform::Type type, const auto& value) {
    node.getOrCreateStateSet()->getOrCreateUniform(name, type)->set(value);
}

void setVector(osg::Node& node, const char* name, Vec2 value) {
    setUniform(node, name, osg::Uniform::FLOAT_VEC2, toOsg(glm::vec2{value}));
}

void setVector(osg::Node& node, const char* name, Vec3 value) {
    setUniform(node, name, osg::Uniform::FLOAT_VEC3, toOsg(glm::vec3{value}));
}

void replaceChildren(osg::Group& group, const Mesh& mesh) {
    group.removeChildren(0, group.getNumChildren());
    group.addChild(geometryOf(mesh));
}

} // namespace

class Renderer::Graph {
public:
    Graph() {
        root_->getOrCreateStateSet()->setAttribute(
            programOf(shaders::litVertex, shaders::plainFragment));
        root_->getStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::ON);
        root_->getStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
        setVector(*root_, "depthShift", Vec2{});
        setUniform(*root_, "opacity", osg::Uniform::FLOAT, 1.0F);
        addLayers();

        viewer_->setThreadingModel(osgViewer::Viewer::SingleThreaded);
        viewer_->setKeyEventSetsDone(0);
        viewer_->setReleaseContextAtEndOfFrameHint(false);
        viewer_->setSceneData(root_);
        osg::Camera& camera = *viewer_->getCamera();
        camera.setGraphicsContext(window_);
        camera.setProjectionResizePolicy(osg::Camera::FIXED);
        camera.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
        camera.setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING);
    }

    ~Graph() {
        root_->releaseGLObjects(window_->getState());
        for (const auto& [model, geometry] : geometries_) {
            geometry->releaseGLObjects(window_->getState());
        }
        for (const auto& program : {groundProgram_, mapProgram_}) {
            program->releaseGLObjects(window_->getState());
        }
        window_->close(true);
        viewer_->getCamera()->setGraphicsContext(nullptr);
    }

    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    bool setLand(const Stage& stage) {
        const bool newGround = plan_ != stage.ground().plan();
        if (newGround) {
            plan_ = stage.ground().plan();
            const Land land = landOf(stage.ground());
            replaceChildren(*land_, land.mesh);
            contourInterval_ = contourIntervalOf(stage.ground());
            // The land gives way by its error, so that feet and roads never sink into it.
            setVector(*land_, "depthShift", Vec2{0.1 + 4 * land.error, 0.004});
            setVector(*land_, "halfSize", plan_->size / 2.0);
            setUniform(*land_, "plain", osg::Uniform::FLOAT,
                       plan_->relief > 0 || !plan_->surveyed.empty() ? 0.0F : 1.0F);
        }
        auto roads = roadsOf(stage);
        auto waters = watersOf(stage);
        if (!newGround && roads == roadPlans_ && waters == waterPlans_) {
            return false;
        }
        roadPlans_ = std::move(roads);
        waterPlans_ = std::move(waters);
        replaceChildren(*roads_, roadMesh(stage, roadPlans_, waterPlans_));
        return true;
    }

    bool setView(const Camera& camera, const Scenery& scenery) {
        const bool map = camera.isTopDown();
        const glm::dmat4 view = camera.viewMatrix();
        viewer_->getCamera()->setViewMatrix(toOsg(view));
        viewer_->getCamera()->setProjectionMatrix(toOsg(camera.projectionMatrix()));
        setVector(*root_, "sun", Vec3{view * glm::dvec4{sunDirection, 0}});
        setVector(*root_, "zenith", Vec3{view[2]});
        setWeather(camera, map ? Visibility{} : scenery.visibility);
        land_->getStateSet()->setAttribute(map ? mapProgram_ : groundProgram_);
        roads_->setNodeMask(map ? 0 : ~0U);
        setVector(*land_, "paper", scenery.paper());
        setVector(*land_, "contourInk", scenery.contourInk());

        const bool contoured = contourInterval_ > 0;
        const Meters grid = gridStepOf(camera);
        setVector(*land_, "linesPerMeter",
                  Vec3{Vec2{1 / grid}, contoured ? 1 / contourInterval_ : 0});
        setVector(*land_, "lineStrength",
                  scenery.ruled ? Vec3{Vec2{contoured ? 0.08 : 0.13}, contoured ? 0.3 : 0}
                                : Vec3{});
        const View seen{camera, scenery.ruled, scenery.visibility.light, scenery.visibility.fog,
                        scenery.darkMap};
        return std::exchange(view_, seen) != seen;
    }

    bool setGroundPaint(Mesh paint) {
        if (paint == groundPaint_) {
            return false;
        }
        groundPaint_ = std::move(paint);
        replaceChildren(*paint_, groundPaint_);
        return true;
    }

    bool setFigures(std::vector<Figure> figures) {
        if (figures == figures_) {
            return false;
        }
        figures_ = std::move(figures);
        for (osg::Group* layer : figureLayers_) {
            layer->removeChildren(0, layer->getNumChildren());
        }
        for (const Figure& figure : figures_) {
            auto& geometry = geometries_[figure.model];
            if (!geometry) {
                geometry = geometryOf(meshOf(figure.model));
            }
            const osg::ref_ptr placed = new osg::MatrixTransform(toOsg(figure.placement));
            placed->addChild(geometry);
            figureLayers_[static_cast<std::size_t>(figure.finish)]->addChild(placed);
        }
        if (geometries_.size() > figures_.size() + mostSpareMeshes) {
            std::erase_if(geometries_,
                          [](const auto& entry) { return entry.second->getNumParents() == 0; });
        }
        return true;
    }

    void draw(unsigned framebuffer, int width, int height) {
        window_->resized(0, 0, width, height);
        window_->setDefaultFboId(framebuffer);
        viewer_->getCamera()->setViewport(0, 0, width, height);
        viewer_->frame();
    }

private:
    struct View {
        Camera camera;
        bool ruled = false;
        double light = 1;
        Meters fog = 0;
        bool darkMap = false;

        bool operator==(const View&) const = default;
    };

    /// Only a hint of each, since the analyst must still see what the soldiers cannot.
    void setWeather(const Camera& camera, const Visibility& visibility) {
        const Vec3 daylight = glm::mix(Vec3{0.42, 0.48, 0.68}, Vec3{1}, visibility.light);
        const bool foggy = visibility.fog > 0;
        const Vec3 haze = foggy ? Vec3{0.82, 0.84, 0.85} : Vec3{0.80, 0.86, 0.91};
        const Meters distance = camera.distance();
        Vec2 range{1.3 * distance, 1100 + 5 * distance};
        if (foggy) {
            range = {0.4 * distance, std::min(range.y, visibility.fog + 1.5 * distance)};
        }
        const Vec3 skylight = daylight * daylight;
        setVector(*root_, "daylight", daylight);
        setVector(*figureLayers_[static_cast<std::size_t>(Finish::Solid)], "daylight",
                  glm::mix(daylight, Vec3{1}, 0.45));
        setVector(*root_, "haze", haze * skylight);
        setVector(*root_, "sky", (foggy ? haze * 0.9 : Vec3{0.30, 0.52, 0.83}) * skylight);
        setVector(*root_, "hazeRange", range);
    }

    /// Layers are drawn in the order they are added.
    osg::Group* addLayer(bool translucent, bool hidesOthers) {
        const osg::ref_ptr layer = new osg::Group;
        osg::StateSet& state = *layer->getOrCreateStateSet();
        state.setRenderBinDetails(static_cast<int>(root_->getNumChildren()) + 1, "RenderBin");
        state.setAttribute(new osg::Depth(osg::Depth::LEQUAL, 0, 1, hidesOthers));
        if (translucent) {
            state.setAttributeAndModes(new osg::BlendFunc);
        }
        root_->addChild(layer);
        return layer.get();
    }

    void addLayers() {
        land_ = addLayer(false, true);
        land_->getStateSet()->setTextureAttribute(0, mottleTexture());
        setUniform(*land_, "mottle", osg::Uniform::SAMPLER_2D, 0);

        osg::Group* sky = addLayer(false, false);
        sky->getStateSet()->setAttribute(programOf(shaders::skyVertex, shaders::skyFragment));
        Mesh wholeView;
        wholeView.addFace({{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}, 0);
        replaceChildren(*sky, wholeView);
        sky->getChild(0)->setCullingActive(false);

        roads_ = addLayer(false, false);
        paint_ = addLayer(true, false);
        osg::Group* shadows = addLayer(true, false);
        for (osg::Group* decals : {roads_, paint_, shadows}) {
            setVector(*decals, "depthShift", Vec2{-1, -0.02});
        }
        osg::Group* solids = addLayer(false, true);
        osg::Group* sheer = addLayer(true, false);
        osg::Group* ghosts = addLayer(true, false);
        setUniform(*ghosts, "opacity", osg::Uniform::FLOAT, 0.32F);
        figureLayers_ = {shadows, solids, sheer, ghosts};
    }

    osg::ref_ptr<osgViewer::GraphicsWindowEmbedded> window_ =
        new osgViewer::GraphicsWindowEmbedded(0, 0, 1, 1);
    osg::ref_ptr<osgViewer::Viewer> viewer_ = new osgViewer::Viewer;
    osg::ref_ptr<osg::Group> root_ = new osg::Group;
    osg::Group* land_ = nullptr;
    osg::Group* roads_ = nullptr;
    osg::Group* paint_ = nullptr;
    osg::ref_ptr<osg::Program> groundProgram_ =
        programOf(shaders::litVertex, shaders::groundFragment);
    osg::ref_ptr<osg::Program> mapProgram_ = programOf(shaders::mapVertex, shaders::mapFragment);
    std::array<osg::Group*, 4> figureLayers_{}; ///< Indexed by Finish.
    std::map<Model, osg::ref_ptr<osg::Geometry>> geometries_;

    // What the graph shows now.
    std::optional<GroundPlan> plan_;
    Meters contourInterval_ = 0;
    std::vector<RoadPlan> roadPlans_;
    std::vector<WaterPlan> waterPlans_;
    std::vector<Figure> figures_;
    Mesh groundPaint_;
    View view_;
};

Renderer::Renderer() : graph_(std::make_unique<Graph>()) {}

Renderer::~Renderer() = default;

bool Renderer::arrange(const Stage& stage, const Camera& camera, Scenery scenery) {
    const bool land = graph_->setLand(stage);
    const bool view = graph_->setView(camera, scenery);
    const bool paint = graph_->setGroundPaint(std::move(scenery.groundPaint));
    return graph_->setFigures(std::move(scenery.figures)) || land || view || paint;
}

void Renderer::draw(unsigned framebuffer, int width, int height) {
    graph_->draw(framebuffer, width, height);
}

} // namespace sandtable::ide
