#include "ide/viewport/rendering/vector_map.h"

#include "ide/viewport/rendering/landscape.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>
#include <utility>

namespace sandtable::ide {
namespace {

QPointF toPointF(Pixel pixel) {
    return {pixel.x, pixel.y};
}

QColor toQColor(Vec3 color, double opacity = 1) {
    const Tint tint{color, opacity};
    return QColor::fromRgbF(tint.r, tint.g, tint.b, tint.a);
}

/// Joins triangles of one color into one shape, so that no seams show between them.
class TriangleJoiner {
public:
    explicit TriangleJoiner(QPainter& painter) : painter_(painter) {}

    void add(std::array<Pixel, 3> corners, const QColor& color) {
        if (color != color_) {
            flush();
            color_ = color;
        }
        // Triangles that overlap must turn the same way, or they would cancel.
        if (glm::dot(rightOf(corners[1] - corners[0]), corners[2] - corners[0]) < 0) {
            std::swap(corners[1], corners[2]);
        }
        shape_.addPolygon(QPolygonF{{toPointF(corners[0]), toPointF(corners[1]),
                                     toPointF(corners[2]), toPointF(corners[0])}});
    }

    void flush() {
        if (!shape_.isEmpty()) {
            shape_.setFillRule(Qt::WindingFill);
            painter_.fillPath(std::exchange(shape_, {}), color_);
        }
    }

private:
    QPainter& painter_;
    QPainterPath shape_;
    QColor color_;
};

/// Turns ImGui's triangles back into shapes, and its glyphs back into lines of text.
class DrawListReader {
public:
    DrawListReader(QPainter& painter, const OverlayFont& font)
        : painter_(painter), font_(font), shapes_(painter) {
        for (const ImFontGlyph& glyph : face_.Glyphs) {
            glyphs_[{glyph.U0, glyph.V0}] = &glyph;
        }
    }

    void read(const ImDrawList& list, const ImDrawCmd& command) {
        const ImVec2 blank = face_.ContainerAtlas->TexUvWhitePixel;
        const auto vertex = [&](unsigned index) -> const ImDrawVert& {
            return list.VtxBuffer
                .Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + index]];
        };
        for (unsigned index = 0; index < command.ElemCount; index += 3) {
            const ImDrawVert& first = vertex(index);
            if (first.uv.x == blank.x && first.uv.y == blank.y) {
                addTriangle({first, vertex(index + 1), vertex(index + 2)});
            } else {
                addGlyph(first);
                index += 3; // A glyph is two triangles.
            }
        }
        shapes_.flush();
        flushText();
    }

private:
    static QColor colorOfInk(ImU32 ink) {
        const ImVec4 color = ImGui::ColorConvertU32ToFloat4(ink);
        return QColor::fromRgbF(color.x, color.y, color.z, color.w);
    }

    /// One that fades is given its mean opacity.
    void addTriangle(const std::array<ImDrawVert, 3>& corners) {
        flushText();
        QColor color = colorOfInk(corners[0].col);
        color.setAlpha((color.alpha() + colorOfInk(corners[1].col).alpha() +
                        colorOfInk(corners[2].col).alpha()) /
                       3);
        shapes_.add({toPixel(corners[0].pos), toPixel(corners[1].pos), toPixel(corners[2].pos)},
                    color);
    }

    /// ImGui draws nothing for a space, so spaces are read from the gaps.
    void addGlyph(const ImDrawVert& corner) {
        constexpr long mostSpaces = 3;
        const auto found = glyphs_.find({corner.uv.x, corner.uv.y});
        if (found == glyphs_.end()) {
            return;
        }
        shapes_.flush();
        const ImFontGlyph& glyph = *found->second;
        const Pixel pen = toPixel(corner.pos) - Pixel{glyph.X0, glyph.Y0} * double{face_.Scale};
        long spaces = std::lround((pen.x - next_) / (face_.GetCharAdvance(' ') * face_.Scale));
        if (text_.isEmpty() || corner.col != ink_ || std::abs(pen.y - start_.y) > 0.5 ||
            spaces < 0 || spaces > mostSpaces) {
            flushText();
            start_ = pen;
            ink_ = corner.col;
            spaces = 0;
        }
        text_ += QString(spaces, ' ') + font_.textOf(static_cast<char16_t>(glyph.Codepoint));
        next_ = pen.x + glyph.AdvanceX * face_.Scale;
    }

    void flushText() {
        if (!text_.isEmpty()) {
            text_.removeIf([](QChar c) { return c.unicode() < ' ' || c.isNonCharacter(); });
            painter_.setPen(colorOfInk(ink_));
            font_.paint(painter_, toPointF(start_), std::exchange(text_, {}));
        }
    }

    QPainter& painter_;
    const OverlayFont& font_;
    const ImFont& face_ = *ImGui::GetIO().Fonts->Fonts[0];
    std::map<std::pair<float, float>, const ImFontGlyph*> glyphs_; ///< By place in the atlas.
    TriangleJoiner shapes_;
    QString text_;
    Pixel start_{};
    double next_ = 0;
    ImU32 ink_ = 0;
};

void addMapLine(QPainterPath& path, const Camera& camera, Vec3 from, Vec3 to) {
    for (const auto& stretch : camera.projectLine(std::array{from, to})) {
        path.moveTo(toPointF(stretch.front()));
        path.lineTo(toPointF(stretch.back()));
    }
}

/// By level, where the ground's triangle crosses each.
void addContours(std::map<int, QPainterPath>& contours, const Camera& camera,
                 std::array<Vec3, 3> corners, Meters interval) {
    std::ranges::sort(corners, {}, [](Vec3 corner) { return corner.z; });
    const auto& [low, middle, high] = corners;
    const int first = static_cast<int>(std::floor(low.z / interval)) + 1;
    for (int level = first; level * interval < high.z; ++level) {
        const Meters height = level * interval;
        const auto crossing = [height](Vec3 from, Vec3 to) {
            return glm::mix(from, to, (height - from.z) / (to.z - from.z));
        };
        addMapLine(contours[level], camera, crossing(low, high),
                   height < middle.z ? crossing(low, middle) : crossing(middle, high));
    }
}

void paintContours(QPainter& painter, const Ground& ground, const Camera& camera, Vec3 ink) {
    const Meters interval = contourIntervalOf(ground);
    std::map<int, QPainterPath> contours;
    for (int row = 0; interval > 0 && row < ground.rows(); ++row) {
        for (int column = 0; column < ground.columns(); ++column) {
            const Vec3 southwest = ground.vertex(column, row);
            const Vec3 northeast = ground.vertex(column + 1, row + 1);
            for (const Vec3 third :
                 {ground.vertex(column + 1, row), ground.vertex(column, row + 1)}) {
                addContours(contours, camera, {southwest, northeast, third}, interval);
            }
        }
    }
    for (const auto& [level, path] : contours) {
        const bool heavy = level % 5 == 0;
        painter.strokePath(path, QPen{toQColor(ink, heavy ? 0.6 : 0.38), heavy ? 1.4 : 1,
                                      Qt::SolidLine, Qt::FlatCap});
    }
}

void paintMapGrid(QPainter& painter, const Ground& ground, const Camera& camera) {
    const Meters step = gridStepOf(camera);
    const Vec2 edge = ground.plan().size / 2.0;
    QPainterPath grid;
    for (const int axis : {0, 1}) {
        const int lines = static_cast<int>(edge[axis] / step);
        for (int line = -lines; line <= lines; ++line) {
            Vec3 from{-edge, camera.target().z};
            Vec3 to{edge, camera.target().z};
            from[axis] = to[axis] = line * step;
            addMapLine(grid, camera, from, to);
        }
    }
    painter.strokePath(grid, QPen{toQColor({0.35, 0.52, 0.66}, 0.34), 1});
}

} // namespace

void paintMapSheet(QPainter& painter, const Stage& stage, const Camera& camera,
                   const Scenery& scenery) {
    const QColor paper = toQColor(scenery.paper());
    painter.fillRect(QRectF{{}, toPointF(camera.size())}, paper.darker(120));
    const auto corners = stage.cornersOnGround(Box{{}, stage.ground().plan().size}.corners());
    QPolygonF terrain;
    for (const Pixel pixel : camera.projectPolygon(corners)) {
        terrain << toPointF(pixel);
    }
    QPainterPath sheet;
    sheet.addPolygon(terrain);
    painter.fillPath(sheet, paper);
    if (scenery.ruled) {
        paintContours(painter, stage.ground(), camera, scenery.contourInk());
        paintMapGrid(painter, stage.ground(), camera);
    }
    const Mesh& washes = scenery.groundPaint;
    TriangleJoiner shapes(painter);
    for (std::size_t i = 0; i + 2 < washes.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            return Vec3{washes.positions[washes.indices[k]]};
        };
        const auto face =
            camera.projectPolygon(std::array{corner(i), corner(i + 1), corner(i + 2)});
        const Tint tint = washes.tints[washes.indices[i]];
        for (std::size_t k = 2; k < face.size(); ++k) {
            shapes.add({face[0], face[k - 1], face[k]}, toQColor(Vec3{tint}, tint.a));
        }
    }
    shapes.flush();
}

void paintDrawLists(QPainter& painter, const OverlayFont& font) {
    DrawListReader reader(painter, font);
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list :
         std::span{data.CmdLists, static_cast<std::size_t>(data.CmdListsCount)}) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            reader.read(*list, command);
        }
    }
}

} // namespace sandtable::ide
