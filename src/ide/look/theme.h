#pragma once

#include <QColor>
#include <QObject>
#include <cstdint>

namespace sandtable::ide {

enum class ThemeKind : std::uint8_t { Dark, Light };

/// Every color of the IDE, by its job. Qt widgets, the graph and the 3D view's overlay share them.
struct Theme {
    ThemeKind kind = ThemeKind::Dark;

    QColor window; ///< Bars, dock titles and the gaps between panels.
    QColor panel;  ///< Behind lists and forms.
    QColor field;  ///< Behind typed text.
    QColor raised; ///< Menus, tooltips, buttons and cards.
    QColor canvas; ///< Behind the graph.
    QColor hover;
    QColor selection; ///< Behind selected rows, whose text keeps its color.
    QColor border;
    QColor strongBorder;

    QColor text;
    QColor mutedText;
    QColor disabledText;
    QColor accent; ///< Focus, selection outlines and the default button.
    QColor onAccent;

    QColor running;
    QColor success;
    QColor failure;
    QColor error;
    QColor warning;

    QColor blueSide;
    QColor redSide;
    QColor civilianSide;
    QColor neutralSide;

    QColor composite;
    QColor decorator;
    QColor condition;
    QColor action;
    QColor subtree;
    QColor goal;
};

const Theme& themeOf(ThemeKind kind);

/// The theme in use. Read it when painting, and repaint on ThemeSignals::changed.
const Theme& theme();

/// Gives the whole application its style, font and colors. Call it once there is a QApplication,
/// and again to switch.
void applyTheme(ThemeKind kind);

class ThemeSignals : public QObject {
    Q_OBJECT

Q_SIGNALS:
    void changed();
};

ThemeSignals* themeSignals();

/// `from` at 0, `to` at 1.
QColor mixed(const QColor& from, const QColor& to, float share);
QColor withAlpha(QColor color, float alpha);

/// The one scale for margins and gaps, in logical pixels.
namespace spacing {
inline constexpr int tiny = 2;
inline constexpr int small = 4;
inline constexpr int medium = 8;
inline constexpr int large = 12;
inline constexpr int wide = 16;
inline constexpr int huge = 24;
} // namespace spacing

} // namespace sandtable::ide
