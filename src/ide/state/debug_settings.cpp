#include "ide/state/debug_settings.h"

#include "core/json_comments.h"
#include "ide/look/text.h"
#include "ide/state/samples.h"
#include "ide/state/workspace.h"

#include <QSettings>

namespace sandtable::ide {
namespace {

bool breakOnTheSame(const Breakpoint& one, const Breakpoint& other) {
    return (one.on == other.on || (one.isOnNode() && other.isOnNode())) &&
           one.subject == other.subject && one.file == other.file && one.words == other.words;
}

} // namespace

Path debugFileFor(const Path& root) {
    if (isBundled(root)) {
        return toPath(QSettings().fileName()).parent_path() / debugFileName;
    }
    return isUsersOwn(root) ? root / debugFileName : Path();
}

DebugSettings::DebugSettings(Workspace& workspace) : workspace_(workspace) {
    connect(&workspace, &Workspace::rootChanged, this, &DebugSettings::followRoot);
    connect(&workspace, &Workspace::projectChanged, this, &DebugSettings::reread);
    connect(&workspace, &Workspace::documentMoved, this, &DebugSettings::followMove);
    connect(&workspace, &Workspace::projectCopied, this, &DebugSettings::copyTo);
}

void DebugSettings::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    if (breakpoints.size() > maxBreakpoints) {
        emit notice(tr("A project can have at most %1 breakpoints.").arg(maxBreakpoints));
        return;
    }
    change([&](DebugFile& content) { content.breakpoints = std::move(breakpoints); });
}

void DebugSettings::setWatches(std::vector<Watch> watches) {
    if (watches.size() > maxWatches) {
        emit notice(tr("A project can have at most %1 watches.").arg(maxWatches));
        return;
    }
    change([&](DebugFile& content) { content.watches = std::move(watches); });
}

bool DebugSettings::hasBreakpointLike(const Breakpoint& like) const {
    return std::ranges::any_of(breakpoints(),
                               [&](const Breakpoint& each) { return breakOnTheSame(each, like); });
}

void DebugSettings::toggle(const Breakpoint& breakpoint) {
    std::vector<Breakpoint> all = breakpoints();
    const auto isLike = [&](const Breakpoint& each) { return breakOnTheSame(each, breakpoint); };
    if (std::erase_if(all, isLike) == 0) {
        all.push_back(breakpoint);
    }
    setBreakpoints(std::move(all));
}

void DebugSettings::replaceFile() {
    if (isDamaged_) {
        std::error_code error;
        Path kept = file_.string() + ".damaged";
        for (int number = 2; std::filesystem::exists(kept, error); ++number) {
            kept = file_.string() + ".damaged" + std::to_string(number);
        }
        std::filesystem::rename(file_, kept, error);
        if (error) {
            emit notice(
                tr("The file could not be moved aside: %1.").arg(toQString(error.message())));
            return;
        }
        isDamaged_ = false;
        emit notice(
            tr("The file that could not be read is now %1.").arg(toQString(kept.filename())));
    }
    save();
}

void DebugSettings::followRoot() {
    root_ = isBundled(workspace_.root()) ? bundledFolder() : workspace_.root();
    file_ = debugFileFor(root_);
    text_.reset();
    isDamaged_ = false;
    setTrouble({});
    show({});
    reread();
}

void DebugSettings::followMove(const Path& from, const Path& to) {
    const auto move = [&](auto& entries) {
        for (auto& entry : entries) {
            entry.file = entry.file == from ? to : entry.file;
        }
    };
    change([&](DebugFile& content) {
        move(content.breakpoints);
        move(content.watches);
    });
}

void DebugSettings::copyTo(const Path& folder) {
    std::error_code error;
    Diagnostics diagnostics;
    if (content_ != DebugFile() && !std::filesystem::exists(folder / debugFileName, error) &&
        !writeFile(folder / debugFileName, formatDebugFile(content_, workspace_.root()),
                   diagnostics)) {
        emit notice(
            tr("Breakpoints and watches were not copied: %1").arg(firstLineOf(diagnostics)));
    }
}

/// Another program may have changed the file, or mended it.
void DebugSettings::reread() {
    std::error_code error;
    if (file_.empty() || !std::filesystem::exists(file_, error)) {
        if (std::exchange(isDamaged_, false)) {
            setTrouble({});
        }
        return;
    }
    Diagnostics diagnostics;
    const std::optional<std::string> text = readTextFile(file_, diagnostics);
    if (text && text == text_) {
        return;
    }
    text_ = text;
    auto content =
        text ? parseDebugFile(*text, displayPath(file_), root_, diagnostics) : std::nullopt;
    isDamaged_ = !content;
    if (content) {
        setTrouble({});
        show(std::move(*content));
    } else {
        setTrouble(tr("Breakpoints and watches are not being saved, since their file cannot be "
                      "read: %1")
                       .arg(firstLineOf(diagnostics)));
    }
}

void DebugSettings::show(DebugFile content) {
    const DebugFile old = std::exchange(content_, std::move(content));
    if (old.breakpoints != content_.breakpoints) {
        emit breakpointsChanged();
    }
    if (old.watches != content_.watches) {
        emit watchesChanged();
    }
}

void DebugSettings::change(const std::function<void(DebugFile&)>& edit) {
    reread();
    DebugFile content = content_;
    edit(content);
    if (content != content_) {
        show(std::move(content));
        save();
    }
}

void DebugSettings::save() {
    if (file_.empty() || isDamaged_) {
        return;
    }
    Diagnostics diagnostics;
    const auto [text, dropped] =
        withCommentsOf(text_.value_or(""), formatDebugFile(content_, root_));
    if (writeFile(file_, text, diagnostics)) {
        text_ = text;
        setTrouble({});
        if (!dropped.empty()) {
            emit notice(tr("%1 has lost the comment on what you removed: %2")
                            .arg(toQString(file_.filename()), toQString(dropped.front())));
        }
    } else {
        setTrouble(
            tr("Breakpoints and watches could not be saved: %1").arg(firstLineOf(diagnostics)));
    }
}

void DebugSettings::setTrouble(const QString& trouble) {
    if (std::exchange(trouble_, trouble) != trouble) {
        emit troubleChanged();
        if (!trouble.isEmpty()) {
            emit notice(trouble);
        }
    }
}

} // namespace sandtable::ide
