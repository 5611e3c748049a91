#include "ide/look/empty_hint.h"
#include "ide/look/fonts.h"
#include "ide/look/icons.h"
#include "ide/look/style.h"
#include "ide/look/text.h"

#include <gtest/gtest.h>

#include <QApplication>
#include <QLabel>
#include <QSignalSpy>
#include <QTextDocumentFragment>
#include <cmath>

namespace sandtable::ide {
namespace {

/// As WCAG 2 defines it.
double contrastOf(const QColor& first, const QColor& second) {
    const auto linear = [](double channel) {
        return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
    };
    const auto brightness = [&](const QColor& color) {
        return 0.05 + 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) +
               0.0722 * linear(color.blueF());
    };
    const double ratio = brightness(first) / brightness(second);
    return std::max(ratio, 1 / ratio);
}

QColor middleOfIcon(const QIcon& drawn) {
    return drawn.pixmap(32).toImage().pixelColor(16, 16);
}

TEST(Themes, TextAndMarksStandOutFromWhatIsBehindThem) {
    for (const ThemeKind kind : {ThemeKind::Dark, ThemeKind::Light}) {
        const Theme& colors = themeOf(kind);
        for (const QColor& ground : {colors.window, colors.panel, colors.raised, colors.canvas}) {
            for (const QColor& text : {colors.text, colors.mutedText, colors.error}) {
                EXPECT_GE(contrastOf(text, ground), 4.5) << toStdString(text.name());
            }
            for (const QColor& mark :
                 {colors.accent, colors.running, colors.success, colors.failure, colors.warning,
                  colors.blueSide, colors.redSide}) {
                EXPECT_GE(contrastOf(mark, ground), 3) << toStdString(mark.name());
            }
        }
        EXPECT_GE(contrastOf(colors.onAccent, colors.accent), 4.5);
        EXPECT_GE(contrastOf(colors.text, colors.selection), 4.5);
        EXPECT_FALSE(styleSheetOf(colors).contains('@'));
    }
}

TEST(Themes, SwitchingIsAnnouncedAndRecolorsIconsMadeBefore) {
    applyTheme(ThemeKind::Dark);
    const QIcon stop = icon("stop", &Theme::failure);
    EXPECT_EQ(middleOfIcon(stop), themeOf(ThemeKind::Dark).failure);

    const QSignalSpy changes(themeSignals(), &ThemeSignals::changed);
    applyTheme(ThemeKind::Light);
    EXPECT_EQ(changes.size(), 1);
    EXPECT_EQ(middleOfIcon(stop), themeOf(ThemeKind::Light).failure);
    EXPECT_EQ(QApplication::palette().text().color(), themeOf(ThemeKind::Light).text);
}

TEST(Icons, EveryFileDrawsSomething) {
    QImage blank(16, 16, QImage::Format_ARGB32_Premultiplied);
    blank.fill(Qt::transparent);
    ASSERT_TRUE(hasIcon("play"));
    for (const auto& file : std::filesystem::directory_iterator(iconFolder())) {
        EXPECT_NE(icon(file.path().stem().string()).pixmap({16, 16}, 1).toImage(), blank) << file;
    }
}

TEST(UsersText, ReachesTheScreenUnchanged) {
    const QString text = toQString("<img src='x'>  &amp; %1 Ωμέγα 待て\nsecond line");
    EXPECT_EQ(QTextDocumentFragment::fromHtml(plainTooltip(text)).toPlainText(), text);
    EXPECT_TRUE(Qt::mightBeRichText(plainTooltip("a < b")));
    EXPECT_EQ(toQString(toPath(text)), text);
    EXPECT_EQ(withoutMnemonics("R&D"), "R&&D");
}

TEST(Hint, FollowsThePanelThatItCoversAndShowsPlainText) {
    QWidget panel;
    auto* hint = new EmptyHint("tree", "<b>Nothing</b>", "Open a tree.");
    hint->cover(&panel);
    panel.resize(300, 200);
    panel.show();
    EXPECT_EQ(hint->size(), panel.size());
    EXPECT_EQ(hint->findChild<QLabel*>()->textFormat(), Qt::PlainText);
}

TEST(Labels, ALineThatIsCutOffLooksLikeOneThatEndsInAnEllipsis) {
    const QString words = "has no behavior at this tick; Leader leads Alpha";
    const auto pictureOf = [](const QString& text) {
        const std::unique_ptr<QLabel> label(plainLabel(text));
        label->setIndent(0);
        label->setFixedSize(120, 24);
        return label->grab().toImage();
    };
    const QString shown = QLabel().fontMetrics().elidedText(words, Qt::ElideRight, 120);
    EXPECT_EQ(pictureOf(words), pictureOf(shown));
    EXPECT_NE(pictureOf(words), pictureOf(shown.chopped(1)));
}

} // namespace
} // namespace sandtable::ide
