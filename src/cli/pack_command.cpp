#include "cli/commands.h"
#include "cli/inputs.h"
#include "model/study_path.h"
#include "share/pack.h"

#include <fmt/format.h>

namespace sandtable::cli {

Exit pack(const PackOptions& options, Console& console) {
    Diagnostics diagnostics;
    std::vector<Path> documents = gatherFiles(std::span(&options.source, 1), "", diagnostics);
    if (std::erase_if(documents, isStudyPath) > 0 && documents.empty()) {
        diagnostics.error({options.source}, "a study cannot be packed",
                          "pack its scene, and copy the study beside that");
    }
    std::optional<std::vector<PackedFile>> files;
    if (!diagnostics.hasErrors()) {
        files = packProject(Project::around(options.source), documents, options.to, diagnostics,
                            [&] { return console.interrupted([] { return "packing"; }); });
    }
    console.markFor(options.source, diagnostics);
    console.report(diagnostics);
    if (!files) {
        return diagnostics.hasErrors() ? Exit::BadInput : console.giveUp();
    }
    Json list = Json::Array{};
    std::string text;
    for (const PackedFile& file : *files) {
        list.push(Json::Object{{"file", file.name.string()},
                               {"source", displayPath(file.source)},
                               {"rewritten", file.rewritten}});
        text += file.name.string() + (file.rewritten ? " (references rewritten)\n" : "\n");
    }
    if (options.json) {
        console.printJson(Json::Object{{"folder", options.to}, {"files", std::move(list)}});
    } else {
        console.print(fmt::format("{}Packed {} into {}.\n", text, counted(files->size(), "file"),
                                  options.to));
    }
    return Exit::Success;
}

} // namespace sandtable::cli
