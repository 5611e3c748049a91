#include "ide/shell/sharing/brief_dialog.h"

#include "ide/brief/brief_pdf.h"
#include "ide/look/text.h"
#include "ide/shell/prompts.h"
#include "ide/shell/sharing/share_commands.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QFileDialog>

namespace sandtable::ide {

BriefDialog::BriefDialog(Session& session, QWidget* parent)
    : OutputDialog(session,
                   {tr("Print a Brief"),
                    tr("Writes a PDF with the purpose, the assumptions, and each tree as a picture "
                       "and as numbered steps. That of a scene also has maps of the run in the "
                       "window, with its bookmarks, and the test results."),
                    tr("About"), tr("File"), tr("&Write PDF")},
                   parent),
      runsTests_(new QCheckBox(tr("Run the scene's &tests"))) {
    runsTests_->setChecked(true);
    addOption(runsTests_);
    offerOpenDocuments();
    connect(this, &QDialog::finished, &gatherer_, &Background::cancel);
}

Path BriefDialog::usualTarget(const Path& subject) const {
    const bool isScene = subject == session().run().scene();
    runsTests_->setEnabled(isScene);
    return suggestedFolderFor(session(), subject) /
           (stemOf(subject) + (isScene ? ".pdf" : "-behavior.pdf"));
}

QString BriefDialog::browse(const Path& target) {
    return QFileDialog::getSaveFileName(this, tr("Write the Brief To"), toQString(target),
                                        tr("PDF (*.pdf)"), nullptr,
                                        QFileDialog::DontConfirmOverwrite);
}

void BriefDialog::start(const Path& subject, const Path& target) {
    Diagnostics refusal;
    if (!checkBriefName(target, refusal) || !mayReplace(this, target)) {
        fail(refusal);
        return;
    }
    const Workspace& workspace = session().workspace();
    BriefRequest request{workspace.projectOf(subject), subject, workspace.catalog()};
    request.runsTests = runsTests_->isChecked();
    if (const Frame* frame = session().frame(); frame != nullptr && frame->history) {
        request.history = frame->history;
        request.bookmarks = bookmarksOn(frame->branch, frame->branches, frame->bookmarks);
    }
    gatherer_.start([this, request, target](const Background::Cancelled& cancelled) {
        Diagnostics diagnostics;
        auto brief = std::make_shared<const std::optional<Brief>>(
            gatherBrief(request, diagnostics, [&](std::string_view doing, double share) {
                showProgress(toQString(doing), share);
                return cancelled();
            }));
        return [this, brief, diagnostics, target] {
            *brief ? print(**brief, target) : fail(diagnostics);
        };
    });
}

/// Themes and icons belong to this thread, so it paints here, and takes events between pages.
void BriefDialog::print(const Brief& brief, const Path& target) {
    Diagnostics diagnostics;
    const int pages =
        writeBriefPdf(brief, target, diagnostics, [this](std::string_view doing, double share) {
            showProgress(toQString(doing), share);
            QCoreApplication::processEvents();
            return !isVisible();
        });
    if (pages == 0) {
        fail(diagnostics);
        return;
    }
    conclude((pages == 1 ? tr("Wrote one page to %1.") : tr("Wrote %1 pages to %2.").arg(pages))
                 .arg(toQString(target)),
             target);
}

void BriefDialog::fail(const Diagnostics& diagnostics) {
    conclude(tr("The brief was not written.\n%1").arg(summaryOf(diagnostics)).trimmed(), {});
}

} // namespace sandtable::ide
