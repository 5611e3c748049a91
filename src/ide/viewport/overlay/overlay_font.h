#pragma once

#include <QFont>
#include <map>
#include <string>
#include <string_view>
#include <vector>

class QPainter;
class QPointF;
struct ImFontAtlas;

namespace sandtable::ide {

/// Dear ImGui's font, drawn by Qt.
///
/// ImGui neither joins letters, nor writes from right to left, nor falls back on other fonts. So
/// Qt draws any text that is not Latin-1 as a whole, and ImGui sees that picture as one character.
/// Icons get in the same way.
class OverlayFont {
public:
    static constexpr int lineHeight = 15;

    OverlayFont();

    /// What to hand ImGui for a user's text: one line, shortened to `width` pixels.
    std::string text(std::string_view text, int width = 150);
    std::string icon(std::string_view name);

    /// What a character that ImGui was handed stands for. Nothing for an icon.
    [[nodiscard]] QString textOf(char16_t character) const;
    /// Where ImGui would put it, given its top left corner.
    void paint(QPainter& painter, QPointF corner, const QString& text) const;

    /// The device pixels in a logical one.
    void setScale(double scale);

    /// Whether it has handed out characters that the atlas lacks.
    [[nodiscard]] bool isStale() const { return stale_; }
    void fill(ImFontAtlas& atlas);

    /// Call between frames: what `text` and `icon` returned before may no longer be used.
    void trim();

private:
    struct Picture {
        QString content;
        bool isIcon = false;

        bool operator==(const Picture&) const = default;
    };

    std::string characterFor(const Picture& picture);

    QFont font_;
    double scale_ = 1;
    bool stale_ = true;
    std::vector<Picture> pictures_;
    std::map<std::pair<std::string, int>, std::string> texts_;
};

} // namespace sandtable::ide
