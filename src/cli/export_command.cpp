#include "cli/commands.h"
#include "cli/inputs.h"
#include "interop/btcpp/export.h"
#include "transfer/export.h"

#include <fmt/format.h>

namespace sandtable::cli {
namespace {

Json listOfNames(const std::vector<std::string>& names) {
    return Json::Array(names.begin(), names.end());
}

/// A check asks about the export as it was made, unless the user says how it should be.
ExportRequest requestFrom(const ExportOptions& options, const Path& source) {
    ExportRequest request{source, options.to};
    if (options.check) {
        Diagnostics reportedLater;
        const Manifest manifest = Manifest::read(request.folder, reportedLater);
        if (const ExportRecord* record = manifest.find(source)) {
            request.options = record->options;
            request.variant = record->variant;
        }
    }
    if (options.plain) {
        request.options.form = HtnForm::Plain;
    }
    request.options.pollInterval = options.poll.value_or(request.options.pollInterval);
    request.variant = options.variant.value_or(request.variant);
    return request;
}

Json summaryOfExport(const Export& prepared, const Path& folder) {
    const ExportRecord& record = prepared.record;
    Json sources = Json::Object{};
    for (const auto& [name, hash] : record.sources) {
        sources.set(name, hash);
    }
    Json findings = Json::Array{};
    for (const Finding& finding : prepared.findings) {
        findings.push(Json::Object{{"topic", toString(finding.topic)},
                                   {"file", displayPath(finding.file)},
                                   {"node", finding.node},
                                   {"subject", finding.subject},
                                   {"text", finding.text}});
    }
    Json assignments = Json::Array{};
    for (const Assignment& row : prepared.assignments) {
        assignments.push(Json::Object{{"entity", row.to},
                                      {"runs_on", row.runsOn},
                                      {"when", row.when},
                                      {"htn", row.htn},
                                      {"file", row.file},
                                      {"priority", row.priority},
                                      {"arguments", row.arguments}});
    }
    Json files = Json::Array{};
    for (const Export::File& file : prepared.files) {
        files.push(file.name);
    }
    return Json::Object{{"source", displayPath(prepared.source)},
                        {"folder", displayPath(folder)},
                        {"form", record.options.form == HtnForm::Plain ? "plain" : "exact"},
                        {"poll", record.options.pollInterval},
                        {"variant", record.variant},
                        {"sources", sources},
                        {"files", files},
                        {"assignments", assignments},
                        {"findings", findings}};
}

Exit reportStatus(const Export& prepared, const ExportOptions& options, Console& console) {
    const ExportStatus status = statusOf(prepared, options.to);
    if (options.json) {
        Json summary = summaryOfExport(prepared, options.to);
        summary.set("current", status.isCurrent());
        summary.set("recorded", status.recorded);
        summary.set("changed_sources", listOfNames(status.changedSources));
        summary.set("missing", listOfNames(status.missing));
        summary.set("edited", listOfNames(status.edited));
        summary.set("outdated", listOfNames(status.outdated));
        console.printJson(std::move(summary));
    } else {
        console.print(fmt::format("The export of {} in {} is {}.\n", displayPath(prepared.source),
                                  displayPath(options.to),
                                  status.isCurrent() ? "current" : "stale"));
        for (const std::string& reason : status.reasons()) {
            console.print("  " + reason + '\n');
        }
    }
    return status.isCurrent() ? Exit::Success : Exit::Failed;
}

void reportWritten(const Export& prepared, const std::vector<std::string>& kept,
                   const ExportOptions& options, Console& console) {
    if (options.json) {
        Json summary = summaryOfExport(prepared, options.to);
        summary.set("kept", listOfNames(kept));
        console.printJson(std::move(summary));
        return;
    }
    for (const Export::File& file : prepared.files) {
        console.print(displayPath(Path(options.to) / file.name) + '\n');
    }
    for (const std::string& copy : kept) {
        console.print(displayPath(Path(options.to) / copy) + '\n');
    }
}

Exit exportAsBtcpp(const ExportOptions& options, Console& console) {
    Diagnostics diagnostics;
    if (options.plain || options.poll || options.variant || options.check) {
        diagnostics.error({"sandtable"}, "--plain, --poll, --variant and --check are for HTNs");
    }
    std::optional<Loaded> source = load(options.tree, diagnostics);
    std::vector<Path> written;
    if (source && !diagnostics.hasErrors()) {
        btcpp::loadImportedWith(source->project, source->file);
        const auto format =
            options.format == "btcpp" ? std::nullopt : std::optional(options.format.back() - '0');
        written =
            btcpp::writeExportedFiles(btcpp::exportTree(source->project, source->file,
                                                        *standardCatalog(), format, diagnostics),
                                      options.to, diagnostics);
    }
    if (!console.report(diagnostics)) {
        return Exit::BadInput;
    }
    std::vector<std::string> names(written.size());
    std::ranges::transform(written, names.begin(), displayPath);
    if (options.json) {
        console.printJson(Json::Object{
            {"source", options.tree}, {"folder", options.to}, {"files", listOfNames(names)}});
    } else {
        std::ranges::for_each(names,
                              [&console](const std::string& name) { console.print(name + '\n'); });
    }
    return Exit::Success;
}

} // namespace

Exit exportTree(const ExportOptions& options, Console& console) {
    if (options.format != "htn") {
        return exportAsBtcpp(options, console);
    }
    Diagnostics diagnostics;
    std::optional<Export> prepared;
    if (auto source = load(options.tree, diagnostics)) {
        source->project.loadTasks(); // Another export may share the adapter, and need the others.
        prepared = prepareExport(source->project, standardCatalog(),
                                 requestFrom(options, source->file), diagnostics);
    }
    std::vector<std::string> kept;
    const bool done = prepared && !diagnostics.hasErrors() &&
                      (options.check || writeExport(*prepared, options.to, diagnostics, &kept));
    console.report(diagnostics);
    if (!done) {
        return Exit::BadInput;
    }
    if (options.check || options.json) { // Otherwise it lists files, for scripts to read.
        console.markFor(prepared->source, diagnostics);
    }
    if (options.check) {
        return reportStatus(*prepared, options, console);
    }
    reportWritten(*prepared, kept, options, console);
    return Exit::Success;
}

} // namespace sandtable::cli
