#pragma once

#include "core/diagnostic.h"
#include "core/files.h"

#include <QStringList>
#include <optional>

class QWidget;

namespace sandtable::ide {

/// Waits for one of `answers`, of which the first is the default. Nothing if the user cancels.
std::optional<int> ask(QWidget* parent, const QString& question, const QString& detail,
                       const QStringList& answers);

/// Cancel is the default, so that a stray key loses nothing.
bool agreesToReplace(QWidget* parent, const QString& question, const QString& detail);

/// Whether there is no such file, or the user agrees to lose it.
bool mayReplace(QWidget* parent, const Path& file);

/// Whether there are none, or the user agrees to a save that drops them.
bool mayLoseComments(QWidget* parent, const QStringList& comments);

/// Shows what went wrong, with each cause's file and line. It does not wait to be dismissed.
void showFailure(QWidget* parent, const QString& what, const Diagnostics& diagnostics);

/// The first few, as the command line would print them.
QString summaryOf(const Diagnostics& diagnostics);

/// The folder that the user typed, where `~` is their home. Empty if they typed nothing.
Path typedFolder(const QString& text);

/// Whether the focus is in a field that takes text.
bool isTyping();

/// Makes a field that is being typed in hand over its value, as leaving it would.
void commitTyping();

} // namespace sandtable::ide
