#include "ide/shell/interop/ghost_run.h"

#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/state/session.h"
#include "interop/dis/exercise.h"
#include "interop/dis/overlay.h"
#include "record/recording/recording.h"

#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace sandtable::ide {

GhostRun::GhostRun(Session& session)
    : session_(session), name_(plainLabel({})), lead_(new QDoubleSpinBox) {
    setObjectName("ghostRun");
    lead_->setObjectName("ghostLead");
    lead_->setRange(-dis::longestExercise, dis::longestExercise);
    lead_->setDecimals(1);
    lead_->setPrefix(tr("from "));
    lead_->setSuffix(tr(" s"));
    lead_->setAccessibleName(tr("The recording's time at the start of this run"));
    lead_->setToolTip(lead_->accessibleName());
    auto* away = new QToolButton;
    away->setIcon(icon("close"));
    away->setAutoRaise(true);
    away->setAccessibleName(tr("Take the ghosts away"));
    away->setToolTip(away->accessibleName());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(spacing::wide, 0, 0, 0);
    row->addWidget(name_);
    row->addWidget(lead_);
    row->addWidget(away);
    connect(&session.run(), &RunControl::sceneChanged, this, &GhostRun::remove);
    connect(away, &QToolButton::clicked, this, &GhostRun::remove);
    connect(lead_, &QDoubleSpinBox::valueChanged, this, &GhostRun::askForGhosts);
    connect(&session.playback(), &Playback::frameChanged, this, &GhostRun::askForGhosts);
    hide();
}

bool GhostRun::lay(const Path& file, Diagnostics& diagnostics) {
    std::shared_ptr<Recording> recording = Recording::open(file, diagnostics);
    if (!recording) {
        return false;
    }
    recording_ = std::move(recording);
    name_->setText(
        tr("Ghosts of %1")
            .arg(fontMetrics().elidedText(toQString(file.stem()), Qt::ElideMiddle, 160)));
    lead_->setValue(0);
    if (const Frame* frame = session_.frame();
        frame != nullptr && !frame->scenario->earth && recording_->run().scenario->earth) {
        emit session_.notice(tr("This scene lies nowhere on earth. If the ghosts are misplaced, "
                                "give its terrain a center."));
    }
    show();
    askForGhosts();
    return true;
}

void GhostRun::remove() {
    reader_.cancel();
    recording_.reset();
    hide();
    emit ghostsChanged({});
}

void GhostRun::askForGhosts() {
    const std::shared_ptr<const Frame> frame = session_.playback().frame();
    isBehind_ = reader_.isBusy();
    if (!recording_ || !frame || isBehind_) {
        return;
    }
    const Seconds time = frame->scenario->timeAt(frame->tick) + lead_->value();
    reader_.start([this, recording = recording_, frame, time](const Background::Cancelled&) {
        const RecordedRun& run = recording->run();
        // Once the recording is over, its entities stay where it left them.
        const Tick tick =
            std::min<Tick>(std::llround(time / run.scenario->tickLength), run.current().last);
        Diagnostics damage;
        const std::optional<Frame> other =
            tick < 0 ? std::nullopt : recording->frameAt(run.current(), tick, {}, damage);
        return [this, isDamaged = damage.hasErrors(),
                ghosts = other ? dis::ghostsOfRun(*other, *frame) : std::vector<Ghost>()] {
            emit ghostsChanged(ghosts);
            if (isDamaged) {
                emit session_.notice(tr("The ghosts' recording is damaged at this time."));
            }
            if (isBehind_) {
                askForGhosts();
            }
        };
    });
}

} // namespace sandtable::ide
