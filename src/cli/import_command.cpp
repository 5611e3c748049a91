#include "cli/commands.h"
#include "interop/import.h"
#include "model/recording_folder.h"
#include "model/suffixes.h"
#include "platform/this_process.h"

#include <utility>

namespace sandtable::cli {
namespace {

/// Ctrl-C or a request to end stops the listening, and what was heard is kept.
ListeningReport untilCtrlC(std::optional<Seconds> until, Console& console) {
    platform::catchTermination();
    return [until, &console, isFirst = true](std::string_view doing, Seconds elapsed) mutable {
        if (std::exchange(isFirst, false)) {
            console.say(fmt::format("{}. Ctrl-C ends the recording.\n", doing));
        }
        return !console.interrupted([doing] { return std::string(doing); }) &&
               (!until || elapsed < *until);
    };
}

std::optional<WrittenFiles> recordDis(const ImportOptions& options, Console& console,
                                      Diagnostics& diagnostics) {
    const std::string source = options.listen ? "live" : options.files.front();
    const Path target = targetFor(options.to, source, recordingSuffix);
    if (std::error_code ignored;
        target != options.to && !options.force && std::filesystem::exists(target, ignored)) {
        diagnostics.error({displayPath(target)}, "a recording of this name is there already",
                          "give another name, or replace it with --force");
        return std::nullopt;
    }
    DisRequest request{.hearing = options.hearing, .center = options.survey.center};
    ProgressReport progress = console.progressReport();
    if (options.listen) {
        request.address = *options.listen;
        request.listensOn = untilCtrlC(options.until, console);
        // The Ctrl-C that ends the listening must not end the recording too.
        progress = [](std::string_view, double) { return true; };
    } else {
        request.file = source;
    }
    std::optional<dis::Exercise> exercise;
    std::optional<WrittenFiles> written =
        importDis(request, exercise, target, progress, diagnostics);
    if (written) {
        for (const Json::Member& type : written->facts["types"].members()) {
            written->text +=
                fmt::format("Type {} is shown as {}.\n", type.key, type.value.string());
        }
    }
    return written;
}

/// An option that does nothing here may mean that the file is not what the user thinks.
void warnOfIdleOptions(const ImportOptions& options, ImportKind kind, Diagnostics& diagnostics) {
    const SurveyRequest& survey = options.survey;
    const dis::Hearing& hearing = options.hearing;
    if (kind != ImportKind::Terrain &&
        (survey.size || survey.pixelSize || survey.blackAndWhite || !survey.credit.empty())) {
        diagnostics.warning({"sandtable"},
                            "--size, --pixel, --heights and --credit are only for terrain");
    }
    if (kind != ImportKind::Dis && (hearing.exercise || hearing.port || hearing.byStamps)) {
        diagnostics.warning({"sandtable"}, "--exercise, --port and --stamps are only for DIS");
    }
}

std::optional<WrittenFiles> importAny(const ImportOptions& options, Console& console,
                                      Diagnostics& diagnostics) {
    const std::vector<Path> files(options.files.begin(), options.files.end());
    if (files.empty() == !options.listen) {
        diagnostics.error({"sandtable"}, "name the files to import, or else --listen",
                          "see --help");
        return std::nullopt;
    }
    const std::optional<ImportKind> kind =
        options.listen ? ImportKind::Dis : importKindOf(files, diagnostics);
    if (!kind) {
        return std::nullopt;
    }
    warnOfIdleOptions(options, *kind, diagnostics);
    if (kind == ImportKind::Trees) {
        return importTrees(files, options.to, options.force, console.progressReport(), diagnostics);
    }
    if (kind == ImportKind::Dis) {
        return recordDis(options, console, diagnostics);
    }
    SurveyRequest request = options.survey;
    request.files = files;
    return importTerrain(request, targetFor(options.to, files.front(), sceneSuffix), options.force,
                         console.progressReport(), diagnostics);
}

} // namespace

Exit importFiles(const ImportOptions& options, Console& console) {
    Diagnostics diagnostics;
    std::optional<WrittenFiles> imported = importAny(options, console, diagnostics);
    console.report(diagnostics);
    if (!imported) {
        return diagnostics.hasErrors() ? Exit::BadInput : console.giveUp();
    }
    Json files = Json::Array{};
    for (const Path& file : imported->files) {
        files.push(displayPath(file));
        imported->text += displayPath(file) + '\n';
    }
    if (options.json) {
        imported->facts.set("files", std::move(files));
        console.printJson(std::move(imported->facts));
    } else {
        console.print(imported->text);
    }
    return Exit::Success;
}

} // namespace sandtable::cli
