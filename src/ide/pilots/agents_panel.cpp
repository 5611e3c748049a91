#include "ide/pilots/agents_panel.h"

#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/state/session.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QStandardPaths>

namespace sandtable::ide {
namespace {

/// Outside the project, so that the token is never packed or committed.
Path accessFileOfThisProgram() {
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
    return Path(toStdString(folder.isEmpty() ? QDir::tempPath() : folder)) /
           toStdString(QString("sandtable-%1.json").arg(QCoreApplication::applicationPid()));
}

} // namespace

AgentsPanel::AgentsPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      mode_(new QComboBox),
      port_(new QSpinBox),
      listen_(new QPushButton),
      standing_(plainLabel({}, "muted")),
      access_(new QLineEdit),
      clients_(plainLabel({})) {
    mode_->addItems({tr("Lock-step"), tr("Real time")});
    mode_->setAccessibleName(tr("Mode"));
    mode_->setToolTip(
        tr("In lock-step the run waits for every reply. In real time it waits for none."));
    port_->setRange(0, 65'535);
    port_->setPrefix(tr("Port "));
    port_->setSpecialValueText(tr("Any port"));
    port_->setAccessibleName(tr("Port"));
    listen_->setObjectName("listen");
    standing_->setObjectName("agentsStanding");
    standing_->setWordWrap(true);
    standing_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    access_->setObjectName("accessFile");
    access_->setReadOnly(true);
    access_->setAccessibleName(tr("Access file"));
    access_->setToolTip(
        tr("Give this file to your client. It holds the port and this run's token."));
    clients_->setObjectName("agentsClients");
    clients_->setAlignment(Qt::AlignTop);
    clients_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* row = new QHBoxLayout;
    for (QWidget* each : std::initializer_list<QWidget*>{listen_, mode_, port_}) {
        row->addWidget(each);
    }
    row->addWidget(standing_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(spacing::medium, spacing::medium, spacing::medium, spacing::small);
    column->setSpacing(spacing::medium);
    column->addLayout(row);
    column->addWidget(access_);
    column->addWidget(clients_, 1);
    connect(listen_, &QPushButton::clicked, this, &AgentsPanel::toggle);
    connect(&session.playback(), &Playback::frameChanged, this, &AgentsPanel::showStatus);
    connect(&session.playback(), &Playback::servingFailed, this,
            [this](const Diagnostics& diagnostics) {
                emit session_.failed(tr("Outside agents cannot connect."), diagnostics);
            });
    showStatus();
}

void AgentsPanel::toggle() {
    if (session_.playback().agents()) {
        session_.playback().serve(std::nullopt);
    } else if (session_.run().prepareToLeaveStart()) {
        session_.playback().serve(AgentServerOptions{.port = port_->value(),
                                                     .accessFile = accessFileOfThisProgram(),
                                                     .realTime = mode_->currentIndex() == 1});
    }
}

void AgentsPanel::showStatus() {
    const std::optional<AgentServerStatus>& status = session_.playback().agents();
    listen_->setText(status ? tr("Stop Listening") : tr("Listen"));
    listen_->setEnabled(status || session_.playback().canPlay());
    mode_->setEnabled(!status);
    port_->setEnabled(!status);
    access_->setVisible(status.has_value());
    if (!status) {
        standing_->setText(tr("Lets a program on this computer drive people and vehicles."));
        clients_->clear();
        seen_.clear();
        return;
    }
    if (access_->text().isEmpty()) {
        access_->setText(toQString(accessFileOfThisProgram()));
    }
    standing_->setText(tr("Listening on %1, port %2. Give your client the access file below.")
                           .arg(toQString(status->host))
                           .arg(status->port));
    QStringList lines;
    for (const AgentServerStatus::Client& client : status->clients) {
        seen_.insert(client.name);
        lines << (client.isStalled
                      ? tr("%1 is late, so its %2 entities have fallen back on their behaviors.")
                      : tr("%1 has claimed %2 of the scene's entities."))
                     .arg(toQString(client.name), QString::number(client.entities));
    }
    for (const std::string& name : seen_) {
        if (std::ranges::count(status->clients, name, &AgentServerStatus::Client::name) == 0) {
            lines << tr("%1 has gone. Whoever it drove runs their own behaviors.")
                         .arg(toQString(name));
        }
    }
    if (!status->awaited.empty()) {
        lines << tr("The run waits for %1.").arg(toQString(status->awaited));
    }
    clients_->setText(lines.join('\n'));
}

} // namespace sandtable::ide
