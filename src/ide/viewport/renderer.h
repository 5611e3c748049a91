#pragma once

#include "ide/viewport/figures.h"

#include <memory>

namespace sandtable::ide {

/// What is on the land, and how the land looks.
struct Scenery {
    std::vector<Figure> figures;
    Mesh groundPaint;
    bool ruled = true;
    Visibility visibility;
    bool darkMap = false;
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
