#include "ide/shell/sharing/pack_dialog.h"

#include "ide/look/text.h"
#include "ide/shell/prompts.h"
#include "ide/shell/sharing/share_commands.h"
#include "ide/state/samples.h"
#include "share/pack.h"

#include <QFileDialog>

namespace sandtable::ide {

PackDialog::PackDialog(Session& session, QWidget* parent)
    : OutputDialog(
          session,
          {tr("Pack Project"),
           tr("Makes one folder to hand to someone else, with every tree, prefab, task and "
              "model that is used, the library's too. Changes that you have not saved are "
              "included."),
           tr("What"), tr("New folder"), tr("&Pack")},
          parent) {
    const Path& root = session.workspace().root();
    if (isUsersOwn(root)) {
        offer(tr("The whole project"), root);
    }
    offerOpenDocuments();
    connect(this, &QDialog::finished, &packer_, &Background::cancel);
}

Path PackDialog::usualTarget(const Path& subject) const {
    const Path folder = suggestedFolderFor(session(), subject);
    const bool isProject = folder == session().workspace().root();
    return (isProject ? folder.parent_path() : folder) / (stemOf(subject) + "-pack");
}

QString PackDialog::browse(const Path& target) {
    const QString folder = QFileDialog::getExistingDirectory(this, tr("Make the Pack In"),
                                                             toQString(target.parent_path()));
    return folder.isEmpty() ? folder : toQString(toPath(folder) / target.filename());
}

void PackDialog::start(const Path& subject, const Path& target) {
    const Workspace& workspace = session().workspace();
    const bool isWhole = subject == workspace.root();
    Project project = workspace.projectAround(subject);
    std::set<Path> documents;
    for (const Path& file : isWhole ? workspace.projectFiles() : std::vector{subject}) {
        documents.insert(file);
    }
    for (const OpenDocument* open : workspace.documents()) {
        project.put(open->path(), open->content());
        if (isWhole && projectRootOf(open->path()) == subject) {
            documents.insert(open->path());
        }
    }
    showProgress(tr("Packing"), 0);
    packer_.start([this, project, files = std::vector(documents.begin(), documents.end()),
                   target](const Background::Cancelled& cancelled) {
        Diagnostics diagnostics;
        const auto packed = packProject(project, files, target, diagnostics, cancelled);
        const QString outcome =
            packed ? tr("Packed %1 files into %2.").arg(packed->size()).arg(toQString(target))
                   : tr("Nothing was packed.");
        return [this, text = (outcome + '\n' + summaryOf(diagnostics)).trimmed(),
                result = packed ? target : Path()] { conclude(text, result); };
    });
}

} // namespace sandtable::ide
