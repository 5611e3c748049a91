#include "ide/shell/interop/tree_dialogs.h"

#include "core/counted.h"
#include "ide/look/text.h"
#include "ide/state/session.h"
#include "interop/import.h"
#include "transfer/export/file_batch.h"

#include <QCheckBox>
#include <QComboBox>

namespace sandtable::ide {

TreeImportDialog::TreeImportDialog(Session& session, std::vector<Path> files, QWidget* parent)
    : ExchangeDialog(
          session,
          {tr("Import BehaviorTree.CPP XML"),
           tr("Each tree becomes a file, and each of the program's own leaves a placeholder. What "
              "Sandtable cannot run is kept and flagged, and an export writes it again."),
           tr("From"), tr("To folder"), tr("&Import")},
          parent),
      files_(std::move(files)),
      replaces_(new QCheckBox(tr("&Replace trees of the same name"))) {
    addOption(replaces_);
    offerFiles(files_);
}

Path TreeImportDialog::usualTarget(const Path& subject) const {
    return projectFor(subject) / "trees";
}

void TreeImportDialog::start(const Path& /*subject*/, const Path& target) {
    run([files = files_, target, replaces = replaces_->isChecked()](const ProgressReport& progress,
                                                                    Diagnostics& diagnostics) {
        return importTrees(files, target, replaces, progress, diagnostics);
    });
}

TreeExportDialog::TreeExportDialog(Session& session, const Path& tree, QWidget* parent)
    : ExchangeDialog(session,
                     {tr("Export BehaviorTree.CPP XML"),
                      tr("Writes the tree with its subtrees, and a model of each leaf for Groot. "
                         "An imported tree goes back into files like those that it came from. "
                         "Changes that you have not saved are included."),
                      tr("Tree"), tr("To folder"), tr("&Export")},
                     parent),
      format_(new QComboBox) {
    format_->addItems({tr("As it was imported, or else 4"), tr("4"), tr("3")});
    addOption(format_, tr("Format"));
    offer(toQString(stemOf(tree)), tree);
}

Path TreeExportDialog::usualTarget(const Path& subject) const {
    return projectFor(subject) / "btcpp";
}

void TreeExportDialog::start(const Path& subject, const Path& target) {
    const Workspace& workspace = session().workspace();
    Project project = workspace.projectOf(subject);
    for (const OpenDocument* open : workspace.documents()) {
        project.put(open->path(), open->content());
    }
    const int chosen = format_->currentText().toInt();
    prepare([this, project = std::move(project), catalog = workspace.catalog(), subject, target,
             format = chosen > 0 ? std::optional(chosen)
                                 : std::nullopt](const Background::Cancelled&) mutable {
        btcpp::loadImportedWith(project, subject);
        Diagnostics problems;
        const std::vector<btcpp::ExportedFile> exported =
            btcpp::exportTree(project, subject, *catalog, format, problems);
        return [this, exported, problems, target] { write(exported, problems, target); };
    });
}

void TreeExportDialog::write(const std::vector<btcpp::ExportedFile>& exported,
                             const Diagnostics& problems, const Path& target) {
    for (const btcpp::ExportedFile& file : exported) {
        if (bytesOf(target / file.name) != file.text && !mayWrite(target / file.name)) {
            return;
        }
    }
    run([exported, problems, target](const ProgressReport&,
                                     Diagnostics& diagnostics) -> std::optional<WrittenFiles> {
        diagnostics.add(problems);
        const std::vector<Path> files = btcpp::writeExportedFiles(exported, target, diagnostics);
        if (files.empty()) {
            return std::nullopt;
        }
        return WrittenFiles{files, fmt::format("Wrote {} to {}.", counted(files.size(), "file"),
                                               displayPath(target))};
    });
}

} // namespace sandtable::ide
