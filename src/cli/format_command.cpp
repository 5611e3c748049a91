#include "cli/commands.h"
#include "cli/inputs.h"
#include "core/json_text.h"
#include "model/study_path.h"

namespace sandtable::cli {
namespace {

std::optional<std::string> canonicalText(const std::string& text, const Path& file,
                                         Diagnostics& diagnostics) {
    if (isStudyPath(file)) {
        const std::optional<Json> json = parseJson(text, displayPath(file), diagnostics);
        return json ? std::optional(formatJson(*json)) : std::nullopt;
    }
    const std::optional<Document> document = parseDocument(text, displayPath(file), diagnostics);
    return document ? std::optional(formatDocument(*document)) : std::nullopt;
}

/// Returns whether the file was not in the canonical form.
bool formatFile(const Path& file, bool onlyCheck, Diagnostics& diagnostics) {
    const std::string shown = displayPath(file);
    const std::optional<std::string> text = readTextFile(file, diagnostics);
    const auto canonical = text ? canonicalText(*text, file, diagnostics) : std::nullopt;
    if (!text || !canonical || isTextPath(file)) {
        return false;
    }
    if (hasJsonComments(*text)) {
        diagnostics.warning({shown}, "left as it is, since formatting would drop its comments",
                            "move them into a 'comment' or 'description'");
        return false;
    }
    return canonical != *text && (onlyCheck || writeFile(file, *canonical, diagnostics));
}

} // namespace

Exit formatFiles(const FormatOptions& options, Console& console) {
    Diagnostics diagnostics;
    bool anyDiffered = false;
    for (const Path& file : gatherFiles(options.paths, "", diagnostics)) {
        if (formatFile(file, options.check, diagnostics)) {
            console.print(displayPath(file) + '\n');
            anyDiffered = true;
        }
    }
    console.report(diagnostics);
    if (diagnostics.hasErrors()) {
        return Exit::BadInput;
    }
    return options.check && anyDiffered ? Exit::Failed : Exit::Success;
}

} // namespace sandtable::cli
