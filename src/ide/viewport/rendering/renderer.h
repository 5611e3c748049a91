#pragma once

#include "ide/viewport/rendering/figures.h"

#include <memory>

namespace sandtable::ide {

/// What is on the land, and how the land looks.
struct Scenery {
    std::vector<Figure> figures;
    Mesh groundPaint;
    bool ruled = true;
    Visibility visibility;
    bool darkMap = false;

    [[nodiscard]] Vec3 paper() const {
        return darkMap ? Vec3{0.15, 0.18, 0.19} : Vec3{0.93, 0.92, 0.85};
    }
    [[nodiscard]] Vec3 contourInk() const {
        return darkMap ? Vec3{0.55, 0.5, 0.38} : Vec3{0.62, 0.42, 0.2};
    }
};

/// Draws the sky, the land and the figures with OpenSceneGraph, whose headers go no further.
/// It is made, used and destroyed with one OpenGL context current.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Returns whether the picture differs from the one drawn last.
    bool arrange(const Stage& stage, const Camera& camera, Scenery scenery);

    /// Into the bound framebuffer, whose size is in device pixels.
    void draw(unsigned framebuffer, int width, int height);

private:
    class Graph;
    std::unique_ptr<Graph> graph_;
};

} // namespace sandtable::ide
