#pragma once

#include "core/files.h"

#include <QString>
#include <string>
#include <string_view>

class QLabel;
class QWidget;

/// The engine's text and paths are UTF-8. Qt guesses whether a label or tooltip holds markup, and
/// takes `&` for a mnemonic, so whatever a user wrote goes through these on its way to the screen.
namespace sandtable::ide {

QString toQString(std::string_view text);
QString toQString(const std::string& text);
QString toQString(const char* text);
QString toQString(const Path& path);
std::string toStdString(const QString& text);
Path toPath(const QString& text);

/// The first problem, as the command line would begin to print it.
QString firstLineOf(const Diagnostics& diagnostics);

/// With its first letter in upper case.
QString capitalized(const QString& text);

/// "Walk speed" for "walk_speed", and "IED charge" for "ied_charge".
QString labelFor(std::string_view name);

/// Rich text that shows exactly `text`, line breaks included.
QString escapedHtml(const QString& text);

/// A tooltip that shows exactly `text`, wrapped. Empty for empty text.
QString plainTooltip(const QString& text);

/// The same, under a bold title.
QString plainTooltip(const QString& title, const QString& text);

/// For the text of a menu item, tab or button.
QString withoutMnemonics(QString text);

/// A label that never reads its text as markup. For the roles, see styleSheetOf.
QLabel* plainLabel(const QString& text, const char* role = "", QWidget* parent = nullptr);

} // namespace sandtable::ide
