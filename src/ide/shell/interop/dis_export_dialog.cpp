#include "ide/shell/interop/dis_export_dialog.h"

#include "ide/look/text.h"
#include "ide/shell/sharing/share_commands.h"
#include "ide/state/session.h"
#include "interop/dis/export.h"
#include "model/recording_folder.h"
#include "record/recording/recording.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

namespace sandtable::ide {

DisExportDialog::DisExportDialog(Session& session, QWidget* parent)
    : ExchangeDialog(
          session,
          {tr("Write or Send DIS"),
           tr("Gives the whole run as Entity State, Fire and Detonation PDUs. The file's "
              "ending picks its kind: .pcap, .dislog or .raw."),
           tr("Run"), tr("File"), tr("&Start")},
          parent),
      sends_(new QCheckBox(tr("Send it by &UDP instead"))),
      speed_(new QDoubleSpinBox),
      version_(new QComboBox),
      exercise_(new QSpinBox) {
    sends_->setObjectName("disSends");
    addOption(sends_);
    address_ = addAddressField();
    speed_->setRange(0.01, 1000);
    speed_->setValue(1);
    speed_->setSuffix(tr(" × real time"));
    addOption(speed_, tr("Speed"));
    const auto& earth = session.frame()->scenario->earth;
    center_ = addField("disCenter", tr("Center"),
                       earth ? toQString(formatLatLon(earth->center))
                             : tr("Latitude and longitude, or MGRS"));
    version_->addItems({"7", "6"});
    addOption(version_, tr("Version"));
    exercise_->setRange(1, 255);
    addOption(exercise_, tr("Exercise"));
    const auto choose = [this](bool sends) {
        setTargetEnabled(!sends);
        address_->setEnabled(sends);
        speed_->setEnabled(sends);
    };
    connect(sends_, &QCheckBox::toggled, this, choose);
    choose(false);
    offer(toQString(session.frame()->scenario->name), session.run().scene());
}

Path DisExportDialog::usualTarget(const Path& subject) const {
    return suggestedFolderFor(session(), subject) /
           (stemOf(recordingAround(subject).value_or(subject)) + ".pcap");
}

QString DisExportDialog::browse(const Path& target) {
    return browseForFile(target, tr("DIS (*.pcap *.dislog *.raw)"));
}

void DisExportDialog::start(const Path& subject, const Path& target) {
    dis::Outlet outlet{
        .speed = speed_->value(),
        .voice = {.version = version_->currentText().toInt(), .exercise = exercise_->value()}};
    if (sends_->isChecked()) {
        outlet.address = readAddress(*address_);
        if (!outlet.address) {
            return;
        }
    } else {
        outlet.file = target;
    }
    if (!readPlace(*center_, outlet.voice.center) || (!outlet.address && !mayWrite(target))) {
        return;
    }
    run([frame = session().playback().frame(), subject,
         outlet](const ProgressReport& progress,
                 Diagnostics& diagnostics) -> std::optional<WrittenFiles> {
        const Scenario& scenario = *frame->scenario;
        const std::optional<Path> stored = recordingAround(subject);
        FrameFeed feed;
        if (frame->history) {
            feed = feedOf(frame->history, scenario.ticksIn(scenario.duration));
        } else if (std::shared_ptr<Recording> recording =
                       stored ? Recording::open(*stored, diagnostics) : nullptr) {
            feed = feedOf(std::move(recording), diagnostics);
        }
        const auto said =
            feed ? dis::sayRun(feed, scenario.duration, projectRootOf(stored.value_or(subject)),
                               outlet, progress, diagnostics)
                 : std::nullopt;
        if (!said) {
            return std::nullopt;
        }
        return WrittenFiles{outlet.file.empty() ? std::vector<Path>() : std::vector{outlet.file},
                            said->text() + '.'};
    });
}

} // namespace sandtable::ide
