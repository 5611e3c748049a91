#include "ide/viewport/overlay/strokes.h"

#include <glm/common.hpp>

#include <algorithm>

namespace sandtable::ide {
namespace {

class SelectionBox : public Tool {
public:
    using Tool::Tool;

    [[nodiscard]] ToolKind kind() const override { return ToolKind::Box; }
    [[nodiscard]] std::string hint() const override {
        return "Drag a box around objects · Shift adds";
    }

    void draw(OverlayPass& pass) const override {
        if (box_) {
            const QColor& color = pass.colors().accent;
            sceneDrawing().AddRectFilled(toImGui(box_->low), toImGui(box_->high),
                                         ink(color, 0.18F));
            sceneDrawing().AddRect(toImGui(box_->low), toImGui(box_->high), ink(pass.chalk()));
        }
    }

    void press(Pixel cursor, bool shift) override {
        start_ = cursor;
        adds_ = shift;
    }

    void drag(Pixel cursor, bool /*shift*/) override {
        box_ = {glm::min(start_, cursor), glm::max(start_, cursor)};
    }

    void release(bool /*dragged*/) override {
        if (const auto box = std::exchange(box_, std::nullopt)) {
            ObjectNames names = adds_ ? stage().selectedNames() : ObjectNames{};
            for (const ObjectId id : stage().ids()) {
                if (liesWithin(id, *box)) {
                    names.push_back(stage().object(id).name);
                }
            }
            outcomes().pickedMany(names);
        }
    }

    bool giveUp() override { return std::exchange(box_, std::nullopt).has_value(); }

private:
    /// A line must lie wholly inside, or every box would catch the road.
    [[nodiscard]] bool liesWithin(ObjectId id, const PixelRect& box) const {
        const auto isInside = [&](Vec3 point) {
            const auto pixel = camera().project(point);
            return pixel && box.contains(*pixel);
        };
        const ObjectKind kind = stage().object(id).kind;
        if (isLine(kind)) {
            return std::ranges::all_of(
                stage().points(id), [&](Vec2 point) { return isInside(stage().onGround(point)); });
        }
        return hasPlace(kind) && !stage().state(id).carrier && !stage().isHidden(id) &&
               isInside(stage().pose(id).position);
    }

    Pixel start_{};
    bool adds_ = false;
    std::optional<PixelRect> box_;
};

} // namespace

std::shared_ptr<Tool> makeSelectionBox(const Bench& bench) {
    return std::make_shared<SelectionBox>(bench);
}

} // namespace sandtable::ide
