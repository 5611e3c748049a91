#include "ide/viewport/overlay/strokes.h"
#include "ide/viewport/tools/handles.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable::ide {
namespace {

/// Turns one click into the answer to a PickRequest.
class Answerer : public Tool {
public:
    Answerer(const Bench& bench, PickRequest request) : Tool(bench), request_(std::move(request)) {}

    [[nodiscard]] ToolKind kind() const override { return ToolKind::Answer; }
    [[nodiscard]] bool takesDrags() const override { return false; }
    [[nodiscard]] std::string hint() const override {
        const QString prompt = request_.prompt.isEmpty() ? "Click in the scene" : request_.prompt;
        return prompt.toStdString() + (prompt.contains("Esc") ? "" : " · Esc cancels");
    }

    void draw(OverlayPass& pass) const override {
        if (const auto picked = cursor_ ? pickedAt(*cursor_) : std::nullopt) {
            const std::string text =
                picked->object.empty() ? fmt::format("{:g}, {:g}", picked->point.x, picked->point.y)
                                       : picked->object;
            pass.notes.push_back(
                {PixelRect{*cursor_, *cursor_}.grownBy(12), text, pass.chalk(), true});
        }
    }

    void hover(std::optional<Pixel> cursor) override { cursor_ = cursor; }
    void press(Pixel cursor, bool /*shift*/) override { cursor_ = cursor; }

    void release(bool dragged) override {
        if (const auto picked = cursor_ && !dragged ? pickedAt(*cursor_) : std::nullopt) {
            outcomes().answered(*picked);
        }
    }

private:
    [[nodiscard]] bool willDo(ObjectId id) const {
        return request_.kinds.empty() ||
               std::ranges::count(request_.kinds, stage().object(id).kind) > 0;
    }

    /// A member stands for his unit, and a unit for its commander, where only that will do.
    [[nodiscard]] std::optional<Picked> pickedAt(Pixel cursor) const {
        const std::optional<Vec2> spot = spotUnder(cursor);
        if (const ObjectId hit = pickObject(stage(), camera(), cursor).object) {
            for (const ObjectId id : {hit, stage().state(hit).commander, stage().state(hit).unit}) {
                if (id && willDo(id)) {
                    return Picked{stage().object(id).name,
                                  spot.value_or(Vec2{stage().pose(id).position})};
                }
            }
        }
        for (const ObjectId id : stage().ids()) {
            if (spot && !request_.takesPoint && stage().object(id).kind == ObjectKind::Area &&
                willDo(id) && polygonContains(stage().points(id), *spot)) {
                return Picked{stage().object(id).name, *spot};
            }
        }
        return spot && request_.takesPoint ? std::optional{Picked{{}, *spot}} : std::nullopt;
    }

    PickRequest request_;
    std::optional<Pixel> cursor_;
};

} // namespace

std::shared_ptr<Tool> makeAnswerer(const Bench& bench, const PickRequest& request) {
    return std::make_shared<Answerer>(bench, request);
}

} // namespace sandtable::ide
