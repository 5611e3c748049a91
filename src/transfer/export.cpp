#include "transfer/export.h"

#include "compile/project_catalog.h"
#include "compile/setup.h"
#include "core/json_text.h"
#include "model/project_file.h"
#include "model/references.h"
#include "transfer/export/htn_xml.h"
#include "transfer/export/marking.h"
#include "transfer/export/node_names.h"
#include "transfer/export/report.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Compiles the translation's HTNs as though they stood in `folder`, and adds them to the project.
std::optional<std::vector<CheckedHtn>> checkTranslation(const Translation& translation,
                                                        const Path& folder, Project& project,
                                                        const Catalog& catalog,
                                                        Diagnostics& diagnostics) {
    for (const Translation::File& file : translation.files) {
        project.put(folder / htnFileNameOf(file), file.htn);
    }
    Diagnostics problems; // Any warnings would repeat the tree's.
    Linker linker(project, catalog, problems);
    std::vector<CheckedHtn> htns;
    for (const Translation::File& file : translation.files) {
        std::optional<CheckedHtn> htn = checkHtn(linker, folder / htnFileNameOf(file));
        if (!htn) {
            diagnostics.add(problems);
            return std::nullopt;
        }
        htns.push_back(std::move(*htn));
    }
    return htns;
}

/// The scene, and the prefabs of its objects, which may give behaviors too.
std::set<Path> sourcesOfScene(const Setup& setup) {
    const Project& project = setup.project;
    std::set<Path> sources{setup.file};
    for (const SceneObject& object : project.find<Scene>(setup.file)->objects) {
        auto file = project.resolvePrefab(object.prefab, setup.file);
        while (file && project.find<Prefab>(*file) != nullptr && sources.insert(*file).second) {
            file = project.resolvePrefab(project.find<Prefab>(*file)->base, *file);
        }
    }
    return sources;
}

/// Renders the files of one translation.
class ExportBuilder {
public:
    /// `setup` is null unless the source is its scene.
    ExportBuilder(const Project& project, const Catalog& catalog, const Setup* setup,
                  ExportRequest request, Diagnostics& diagnostics)
        : project_(project),
          catalog_(catalog),
          setup_(setup),
          request_(std::move(request)),
          diagnostics_(diagnostics) {}

    std::optional<Export> build(std::span<const Path> behaviors) {
        const std::size_t errors = diagnostics_.errorCount();
        export_.record.marking = markingOf(request_.source, diagnostics_);
        if (diagnostics_.errorCount() > errors) {
            return std::nullopt;
        }
        auto translation =
            translateTrees(project_, behaviors, catalog_, diagnostics_, request_.options);
        const auto profile = TargetProfile::load(request_.folder, diagnostics_);
        const auto adapter = readAdapter(request_.folder, diagnostics_);
        const auto support =
            readTextFile(bundledFolder() / "assets/export" / supportFileName, diagnostics_);
        const auto tracker =
            readTextFile(bundledFolder() / "assets/export" / trackerFileName, diagnostics_);
        if (!translation || !profile || !adapter || !support || !tracker) {
            return std::nullopt;
        }
        // No file is there, so a translation cannot take the place of an HTN that it came from.
        const Path nowhere = project_.root() / "(exported)";
        Project translated = project_;
        const auto htns =
            checkTranslation(*translation, nowhere, translated, catalog_, diagnostics_);
        if (!htns) {
            return std::nullopt;
        }
        export_.source = request_.source;
        export_.translation = std::move(*translation);
        export_.adapterFunctions = adapterFunctionsFor(*htns, catalog_);
        addHtns(*htns, *profile);
        const std::string completed =
            withMarking(adapterFileName, completeAdapter(*adapter, export_.adapterFunctions),
                        export_.record.marking);
        addFile(std::string(adapterFileName), completed);
        addScripts();
        addFile(std::string(supportFileName), *support);
        addFile(std::string(trackerFileName), *tracker);
        addFile(std::string(namesFileName), formatJson(profile->names()));
        export_.record.options = request_.options;
        addReport(*htns, reviewOf(completed), *profile);
        addManifest();
        return std::move(export_);
    }

private:
    void addFile(std::string name, std::string content) {
        if (name != manifestFileName) { // That has it for each export.
            content = withMarking(name, std::move(content), export_.record.marking);
        }
        export_.files.push_back({std::move(name), std::move(content)});
    }

    void addHtns(std::span<const CheckedHtn> htns, const TargetProfile& profile) {
        for (std::size_t i = 0; i < htns.size(); ++i) {
            const Translation::File& file = export_.translation.files[i];
            Htn unplaced = file.htn; // Or moving a node would make the export stale.
            unplaced.layout.clear();
            unplaced.markup = {};
            addFile(htnFileNameOf(file), formatDocument(unplaced));
            addFile(file.stem + ".xml",
                    formatHtnXml(htns[i], file.source, catalog_, profile, diagnostics_,
                                 i == 0 ? &export_.excerpts : nullptr));
        }
    }

    /// The adapter's copy of a script stays as it was first written, so these are the current ones.
    void addScripts() {
        for (const AdapterFunction& function : export_.adapterFunctions) {
            if (function.origin && isScript(*function.origin)) {
                addFile(scriptFileNameOf(*function.origin), function.origin->source);
            }
        }
    }

    AdapterReview reviewOf(std::string_view adapter) {
        AdapterReview review = reviewAdapter(adapter, export_.adapterFunctions, catalog_);
        for (const AdapterReview::Misfit& misfit : review.misfits) {
            if (!misfit.harmless) {
                diagnostics_.warning(
                    {displayPath(request_.folder / adapterFileName), {misfit.line, 1}},
                    misfit.problem, misfit.hint);
            }
        }
        return review;
    }

    void addReport(std::span<const CheckedHtn> htns, const AdapterReview& adapter,
                   const TargetProfile& profile) {
        Diagnostics reported; // By the translation.
        Linker linker(project_, catalog_, reported);
        Survey survey{{},
                      catalog_,
                      adapter,
                      setup_ != nullptr ? setup_->scenario->tickLength : Scenario().tickLength};
        survey.htns.reserve(htns.size());
        for (std::size_t i = 0; i < htns.size(); ++i) {
            const Translation::File& file = export_.translation.files[i];
            const bool isTree = project_.find<Tree>(file.source) != nullptr;
            survey.htns.emplace_back(file, htns[i],
                                     isTree ? linker.checkTree(file.source) : nullptr);
        }
        export_.findings = findingsOf(survey);
        std::string stem = export_.translation.files.front().stem;
        std::string title = exportedNameOf(htns.front());
        if (setup_ != nullptr) {
            addAssignments(survey);
            stem = stemOf(setup_->file) + ".scene"; // A scene is often named as its tree is.
            title = titleOfScene();
        }
        addFile(stem + ".report.md", formatReport(title, export_, survey, profile));
    }

    void addAssignments(const Survey& survey) {
        export_.assignments = assignmentsOf(*setup_, survey);
        std::ranges::move(findingsOfScene(*setup_, export_.assignments),
                          std::back_inserter(export_.findings));
        std::ranges::stable_sort(export_.findings, {}, &Finding::topic);
        addFile(stemOf(setup_->file) + ".assignments.csv",
                formatAssignmentsCsv(export_.assignments, export_.record.marking));
    }

    [[nodiscard]] std::string titleOfScene() const {
        const std::string& name = project_.find<Scene>(setup_->file)->name;
        return (name.empty() ? stemOf(setup_->file) : name) +
               (request_.variant.empty() ? "" : fmt::format(" ({})", request_.variant));
    }

    void addManifest() {
        ExportRecord& record = export_.record;
        record.variant = request_.variant;
        record.profile = hashOfProfileIn(request_.folder);
        std::set<Path> sources = setup_ != nullptr ? sourcesOfScene(*setup_) : std::set<Path>();
        for (const Translation::File& file : export_.translation.files) {
            sources.insert(file.source);
            const References references = referencesIn(*project_.find(file.source));
            for (const std::string& name : references.files) {
                if (const auto data = project_.resolve(name, file.source);
                    data && project_.find<DataFile>(*data) != nullptr) {
                    sources.insert(*data);
                }
            }
        }
        for (const AdapterFunction& function : export_.adapterFunctions) {
            if (function.origin && !function.origin->file.empty()) {
                sources.insert(function.origin->file);
            }
        }
        for (const Path& source : sources) {
            record.sources[sourceNameOf(source, project_)] = hashOfSource(*project_.find(source));
        }
        for (const Export::File& file : export_.files) {
            if (file.name != adapterFileName) {
                record.files.insert(file.name);
            }
        }
        const Manifest before = Manifest::read(request_.folder, diagnostics_);
        addFile(std::string(manifestFileName),
                manifestAfter(export_, request_.folder, before).text());
    }

    const Project& project_;
    const Catalog& catalog_;
    const Setup* setup_;
    ExportRequest request_;
    Diagnostics& diagnostics_;
    Export export_;
};

std::optional<Export> exportOfScene(const Setup& setup, std::span<const Path> behaviors,
                                    const Path& folder, Diagnostics& diagnostics,
                                    const TranslationOptions& options) {
    if (behaviors.empty()) {
        diagnostics.error({displayPath(setup.file)}, "the scene gives no behavior to export",
                          "name a tree in an object's 'behaviors'");
        return std::nullopt;
    }
    return ExportBuilder(setup.project, *setup.catalog, &setup,
                         {setup.file, folder, options, setup.changes.variant}, diagnostics)
        .build(behaviors);
}

/// Those that the scene gives as it is written, then those of its variants. Nothing on an error.
std::optional<std::vector<Path>> behaviorsOfEveryVariant(const Setup& setup,
                                                         Diagnostics& diagnostics) {
    std::vector<Path> behaviors = setup.programFiles;
    for (const std::string& variant : variantsOf(*setup.project.find<Scene>(setup.file))) {
        const auto other =
            compileScene(setup.project, setup.file, setup.catalog, diagnostics, {variant});
        if (!other) {
            return std::nullopt;
        }
        behaviors.insert(behaviors.end(), other->programFiles.begin(), other->programFiles.end());
    }
    return behaviors;
}

} // namespace

std::optional<Export> prepareExport(const Project& project, const Path& tree,
                                    const Catalog& catalog, const Path& folder,
                                    Diagnostics& diagnostics, const TranslationOptions& options) {
    return ExportBuilder(project, *catalogFor(project, catalog), nullptr, {tree, folder, options},
                         diagnostics)
        .build(std::span(&tree, 1));
}

std::optional<Export> prepareSceneExport(const Setup& setup, const Path& folder,
                                         Diagnostics& diagnostics,
                                         const TranslationOptions& options) {
    return exportOfScene(setup, setup.programFiles, folder, diagnostics, options);
}

std::optional<Export> prepareExport(const Project& project,
                                    const std::shared_ptr<const Catalog>& catalog,
                                    const ExportRequest& request, Diagnostics& diagnostics) {
    const auto& [source, folder, options, variant] = request;
    if (project.find<Scene>(source) != nullptr) {
        const auto setup = compileScene(project, source, catalog, diagnostics, {variant});
        if (!setup) {
            return std::nullopt;
        }
        const auto behaviors = variant.empty() ? behaviorsOfEveryVariant(*setup, diagnostics)
                                               : std::optional(setup->programFiles);
        return behaviors ? exportOfScene(*setup, *behaviors, folder, diagnostics, options)
                         : std::nullopt;
    }
    if (!isBehavior(project.find(source))) {
        diagnostics.error({displayPath(source), {1, 1}}, "this is not a behavior tree",
                          "name a *.tree.json, *.htn.json or *.scene.json file");
        return std::nullopt;
    }
    if (!variant.empty()) {
        diagnostics.error({displayPath(source)}, "only a scene has variants");
        return std::nullopt;
    }
    return prepareExport(project, source, *catalog, folder, diagnostics, options);
}

} // namespace sandtable
