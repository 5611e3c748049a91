#include "ide/shell/interop/exchange_dialog.h"

#include "ide/look/text.h"
#include "ide/shell/prompts.h"
#include "ide/shell/sharing/share_commands.h"
#include "ide/state/session.h"
#include "model/recording_folder.h"
#include "model/suffixes.h"

#include <QFileDialog>
#include <QLayout>
#include <QLineEdit>

namespace sandtable::ide {
namespace {

bool opensHere(const Path& file) {
    return isDocumentPath(file) || file.extension() == recordingSuffix;
}

/// The user has just chosen the files, so their names are enough.
QString accountOf(const Diagnostics& diagnostics) {
    std::string text;
    for (Diagnostic problem : diagnostics.all()) {
        problem.where.file = Path(problem.where.file).filename();
        text += toString(problem);
    }
    return toQString(text).trimmed();
}

} // namespace

ExchangeDialog::ExchangeDialog(Session& session, const Words& words, QWidget* parent)
    : OutputDialog(session, words, parent) {
    connect(this, &QDialog::finished, &worker_, &Background::cancel);
}

void ExchangeDialog::prepare(Background::Work work) {
    showProgress(tr("Working"), 0);
    worker_.start(std::move(work));
}

void ExchangeDialog::run(Job job) {
    prepare([this, job = std::move(job)](const Background::Cancelled& cancelled) {
        Diagnostics diagnostics;
        const ProgressReport progress = [&](std::string_view doing, double share) {
            showProgress(toQString(doing), share);
            return !cancelled();
        };
        const std::optional<WrittenFiles> result = job(progress, diagnostics);
        return [this, result, problems = accountOf(diagnostics)] {
            const QString outcome = result ? toQString(result->text) : tr("Nothing was changed.");
            const Path first = result && !result->files.empty() ? result->files.front() : Path();
            const int before = height();
            showProblems(problems);
            conclude(outcome.trimmed(), first);
            if (opensHere(first)) {
                focusOnOpening();
            }
            session().workspace().refresh();
            ended(result);
            // It grows about its middle.
            layout()->invalidate();
            layout()->activate();
            move(x(), std::max(0, y() - ((height() - before) / 2)));
        };
    });
}

void ExchangeDialog::openResult(const Path& result) {
    if (!opensHere(result)) {
        OutputDialog::openResult(result.parent_path());
        return;
    }
    accept();
    session().open(result);
}

Path ExchangeDialog::projectFor(const Path& source) const {
    const Path folder = suggestedFolderFor(session(), source);
    return folder == session().workspace().root() ? folder : folder / source.stem().stem();
}

QString ExchangeDialog::browseForFile(const Path& target, const QString& filter) {
    return QFileDialog::getSaveFileName(this, windowTitle(), toQString(target), filter, nullptr,
                                        QFileDialog::DontConfirmOverwrite);
}

QString ExchangeDialog::browseForFolder(const Path& target) {
    return QFileDialog::getExistingDirectory(this, windowTitle(), toQString(target.parent_path()));
}

bool ExchangeDialog::mayWrite(const Path& file) {
    if (!mayReplace(this, file)) {
        conclude(tr("Nothing was changed."), {});
        return false;
    }
    return true;
}

void ExchangeDialog::offerFiles(std::span<const Path> files) {
    QStringList names;
    for (const Path& file : files) {
        names.append(toQString(file.filename()));
    }
    offer(names.join(", "), files.front());
}

QLineEdit* ExchangeDialog::addField(const char* name, const QString& label,
                                    const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    addOption(field, label);
    return field;
}

bool ExchangeDialog::readPlace(const QLineEdit& field, std::optional<LatLon>& place) {
    const QString text = field.text().trimmed();
    place = parsePlaceOnEarth(toStdString(text));
    if (!place && !text.isEmpty()) {
        conclude(tr("“%1” is no place on earth: %2.").arg(text, placeOnEarthHint), {});
        return false;
    }
    return true;
}

QLineEdit* ExchangeDialog::addAddressField() {
    QLineEdit* field = addField("disAddress", tr("Address"), {});
    field->setText(toQString(dis::toString(dis::Address())));
    return field;
}

std::optional<dis::Address> ExchangeDialog::readAddress(const QLineEdit& field) {
    std::optional<dis::Address> address = dis::parseAddress(toStdString(field.text().trimmed()));
    if (!address) {
        conclude(tr("Give a port, or a numeric address and a port, as in 127.0.0.1:3000."), {});
    }
    return address;
}

} // namespace sandtable::ide
