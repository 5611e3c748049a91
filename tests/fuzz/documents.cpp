#include "batch/plan/study_plan.h"
#include "core/json_text.h"
#include "fuzz/subject.h"
#include "train/training_plan.h"
#include "transfer/translation.h"

#include <fmt/format.h>

namespace sandtable::fuzz {
namespace {

std::vector<std::string> sampleDocuments() {
    std::vector<std::string> texts = bundledTexts("assets/tasks", ".task.");
    for (const char* folder : {"assets/prefabs", "assets/profiles", "scenes", "studies", "trees"}) {
        std::ranges::move(bundledTexts(folder, ".json"), std::back_inserter(texts));
    }
    return texts;
}

/// Some kinds are known by their file's name alone.
std::string fileNameFor(std::string_view text) {
    for (const std::string_view kind : {"human", "rules", "policy", "task", "study", "training"}) {
        if (text.find(fmt::format("\"sandtable-{}\"", kind)) != std::string_view::npos) {
            return fmt::format("It.{}.json", kind);
        }
    }
    return text.starts_with("--") ? "It.task.lua" : "it.json";
}

bool readDocument(std::string_view text) {
    Diagnostics diagnostics;
    // Nothing is written there. It lets a sample find the files that it names.
    const Path file = bundledFolder() / "trees" / fileNameFor(text);
    if (file.native().ends_with(".training.json")) {
        return readTrainingPlan(text, file, diagnostics).has_value();
    }
    if (file.native().ends_with(".study.json")) {
        const std::optional<Json> json = parseJson(text, file, diagnostics);
        return json && readStudyPlan(*json, file, diagnostics);
    }
    const std::optional<Document> document = parseDocument(text, file, diagnostics);
    if (!document) {
        require(diagnostics.hasErrors(), "a refusal has a reason");
        return false;
    }
    const std::string saved = formatDocument(*document);
    const std::optional<Document> again = parseDocument(saved, file, diagnostics);
    require(again && formatDocument(*again) == saved, "what is saved opens, and saves the same");

    Project project = duel()->project;
    project.put(file, *document);
    project.load(file, diagnostics);
    checkDocument(project, file, duel()->catalog, diagnostics);
    if (!diagnostics.hasErrors() && std::holds_alternative<Tree>(*document)) {
        translateTree(project, file, *duel()->catalog, diagnostics);
    }
    return true;
}

} // namespace

Subject documents() {
    return {"documents", sampleDocuments, readDocument};
}

} // namespace sandtable::fuzz
