#include "ide/viewport/overlay/overlay_font.h"

#include "ide/look/fonts.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"

#include <imgui.h>

#include <QFontMetrics>
#include <QImage>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace sandtable::ide {
namespace {

constexpr char16_t firstPicture = 0x100;

// Past these the caches start afresh. One frame shows far fewer.
constexpr std::size_t mostPictures = 400;
constexpr std::size_t mostTexts = 8000;

/// Room for the strokes that overhang a letter's advance, in device pixels.
constexpr int overhang = 2;

struct Glyph {
    ImWchar code = 0;
    QImage image;
    int slot = 0;
};

QImage blankGlyph(int advance, int height) {
    QImage image{advance + 2 * overhang, height, QImage::Format_ARGB32_Premultiplied};
    image.fill(Qt::transparent);
    return image;
}

QImage textGlyph(const QString& text, const QFont& font, int height) {
    const QFontMetrics metrics{font};
    QImage image = blankGlyph(metrics.horizontalAdvance(text), height);
    QPainter painter{&image};
    painter.setFont(font);
    painter.setPen(Qt::white);
    painter.drawText(overhang, (height + metrics.capHeight() + 1) / 2, text);
    painter.end();
    return image;
}

QImage iconGlyph(const QString& name, int side) {
    QImage image = blankGlyph(side, side);
    QPainter painter{&image};
    paintIcon(painter, toStdString(name), QRect{overhang, 0, side, side}, Qt::white);
    painter.end();
    return image;
}

void packGlyphs(ImFontAtlas& atlas, std::vector<Glyph>& glyphs, int height) {
    // ImGui needs some font to add glyphs to, so it gets one character of its own.
    static constexpr std::array<ImWchar, 3> onlySpace{' ', ' ', 0};
    ImFontConfig config;
    config.SizePixels = static_cast<float>(height);
    config.GlyphRanges = onlySpace.data();
    atlas.Clear();
    atlas.TexDesiredWidth = 2048;
    ImFont* font = atlas.AddFontDefault(&config);
    for (Glyph& glyph : glyphs) {
        const int width = glyph.image.width();
        glyph.slot =
            atlas.AddCustomRectFontGlyph(font, glyph.code, width, glyph.image.height() + 1,
                                         static_cast<float>(width - 2 * overhang), {-overhang, 0});
    }
    unsigned char* pixels = nullptr;
    int atlasWidth = 0;
    int atlasHeight = 0;
    atlas.GetTexDataAsAlpha8(&pixels, &atlasWidth, &atlasHeight);
    for (const Glyph& glyph : glyphs) {
        const ImFontAtlasCustomRect& slot = *atlas.GetCustomRectByIndex(glyph.slot);
        const QImage coverage = glyph.image.convertToFormat(QImage::Format_Alpha8);
        for (int y = 0; y < coverage.height(); ++y) {
            const std::ptrdiff_t start = std::ptrdiff_t{slot.Y + y} * atlasWidth + slot.X;
            std::memcpy(pixels + start, coverage.constScanLine(y), slot.Width);
        }
    }
}

} // namespace

OverlayFont::OverlayFont() : font_(uiFont(11, QFont::Medium)) {
    // ImGui advances by whole pixels.
    font_.setHintingPreference(QFont::PreferFullHinting);
    font_.setKerning(false);
}

std::string OverlayFont::text(std::string_view text, int width) {
    auto [entry, isNew] = texts_.try_emplace({std::string{text}, width});
    if (isNew) {
        const QString line = toQString(text).left(width).simplified();
        const QString shown = QFontMetrics{font_}.elidedText(line, Qt::ElideRight, width);
        const bool latin = std::ranges::all_of(
            shown, [](QChar c) { return c.unicode() >= ' ' && c.unicode() < firstPicture; });
        entry->second = latin ? toStdString(shown) : characterFor({shown});
    }
    return entry->second;
}

std::string OverlayFont::icon(std::string_view name) {
    return characterFor({toQString(name), true});
}

QString OverlayFont::textOf(char16_t character) const {
    if (character < firstPicture) {
        return QChar{character};
    }
    const Picture& picture = pictures_.at(character - firstPicture);
    return picture.isIcon ? QString() : picture.content;
}

void OverlayFont::paint(QPainter& painter, QPointF corner, const QString& text) const {
    painter.setFont(font_);
    painter.drawText(corner + QPointF{0, (lineHeight + QFontMetrics{font_}.capHeight()) / 2.0},
                     text);
}

void OverlayFont::setScale(double scale) {
    stale_ = stale_ || scale != scale_;
    scale_ = scale;
}

void OverlayFont::fill(ImFontAtlas& atlas) {
    const auto scaled = [&](int pixels) { return static_cast<int>(std::lround(pixels * scale_)); };
    const int height = scaled(lineHeight);
    QFont font = font_;
    font.setPixelSize(scaled(font_.pixelSize()));

    std::vector<Glyph> glyphs;
    const auto end = static_cast<char16_t>(firstPicture + pictures_.size());
    for (char16_t code = ' '; code < end; ++code) {
        const Picture picture =
            code < firstPicture ? Picture{QChar{code}} : pictures_[code - firstPicture];
        if (code >= firstPicture || QChar::isPrint(code)) {
            glyphs.push_back({code, picture.isIcon ? iconGlyph(picture.content, scaled(iconSize))
                                                   : textGlyph(picture.content, font, height)});
        }
    }
    packGlyphs(atlas, glyphs, height);
    atlas.Fonts[0]->Scale = static_cast<float>(1 / scale_);
    stale_ = false;
}

void OverlayFont::trim() {
    if (pictures_.size() > mostPictures) {
        pictures_.clear();
        texts_.clear();
    } else if (texts_.size() > mostTexts) {
        texts_.clear();
    }
}

std::string OverlayFont::characterFor(const Picture& picture) {
    const auto index = std::ranges::find(pictures_, picture) - pictures_.begin();
    if (index == std::ssize(pictures_)) {
        pictures_.push_back(picture);
        stale_ = true;
    }
    return toStdString(QChar{static_cast<char16_t>(firstPicture + index)});
}

} // namespace sandtable::ide
