#pragma once

#include "debug/breaks/debug_file.h"

#include <QObject>

namespace sandtable::ide {

class Workspace;

/// Where a project's breakpoints and watches are kept: in its folder, or for the bundle with the
/// user's settings. Empty for a recording, whose are only in memory.
Path debugFileFor(const Path& root);

/// The project's breakpoints and watches. Every change is saved at once.
class DebugSettings : public QObject {
    Q_OBJECT

public:
    explicit DebugSettings(Workspace& workspace);

    [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const {
        return content_.breakpoints;
    }
    [[nodiscard]] const std::vector<Watch>& watches() const { return content_.watches; }

    // Each refuses too many, with a notice.
    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    void setWatches(std::vector<Watch> watches);

    /// Whether there is one on that, whatever its condition and whoever it is for.
    [[nodiscard]] bool hasBreakpointLike(const Breakpoint& like) const;
    /// Removes all those, or else adds this one.
    void toggle(const Breakpoint& breakpoint);

    /// Why changes are not being saved. Empty if they are.
    [[nodiscard]] const QString& trouble() const { return trouble_; }
    /// Saves in spite of a file that cannot be read, which is kept under another name.
    void replaceFile();

Q_SIGNALS:
    void breakpointsChanged();
    void watchesChanged();
    void troubleChanged();
    /// A plain sentence for the status bar.
    void notice(const QString& text);

private:
    void followRoot();
    void followMove(const Path& from, const Path& to);
    void copyTo(const Path& folder);
    void reread();
    void show(DebugFile content);
    void change(const std::function<void(DebugFile&)>& edit);
    void save();
    void setTrouble(const QString& trouble);

    Workspace& workspace_;
    Path root_; ///< That the file names its documents from.
    Path file_; ///< Empty if nothing is to be saved.
    DebugFile content_;
    std::optional<std::string> text_; ///< As it was last read or written.
    bool isDamaged_ = false;
    QString trouble_;
};

} // namespace sandtable::ide
