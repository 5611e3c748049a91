#include "ide/shell/interop/dis_import_dialog.h"

#include "ide/look/text.h"
#include "ide/shell/prompts.h"
#include "interop/dis/cast.h"
#include "interop/import.h"
#include "model/recording_folder.h"
#include "model/suffixes.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTableWidget>
#include <utility>

namespace sandtable::ide {

DisImportDialog::DisImportDialog(Session& session, const Path& file, QWidget* parent)
    : ExchangeDialog(
          session,
          {file.empty() ? tr("Record Live DIS") : tr("Import DIS"),
           tr("Makes a recording of the Entity State, Fire and Detonation PDUs. It plays with the "
              "timeline, and File > Import can lay it over a run as ghosts."),
           tr("From"), tr("Recording"), file.empty() ? tr("&Listen") : tr("&Import")},
          parent),
      file_(file),
      exercise_(new QSpinBox),
      byStamps_(new QCheckBox(tr("Go by the PDUs' &time stamps, not by when they arrived"))),
      types_(new QTableWidget(0, 3)) {
    if (file.empty()) {
        address_ = addAddressField();
    }
    center_ = addField("disCenter", tr("Center"),
                       tr("Latitude and longitude, or MGRS. If empty, where the entities are"));
    exercise_->setRange(0, 255);
    exercise_->setSpecialValueText(tr("The first that is heard"));
    addOption(exercise_, tr("Exercise"));
    addOption(byStamps_);
    if (file.empty()) {
        stop_ = new QPushButton(tr("&Stop and Keep"));
        stop_->setObjectName("disStop");
        stop_->setEnabled(false);
        addOption(stop_);
        connect(stop_, &QPushButton::clicked, this, [this] {
            shared_->stopsListening = true;
            stop_->setEnabled(false);
        });
    }
    types_->setObjectName("disTypes");
    types_->setAccessibleName(tr("Prefabs for the types of entity"));
    types_->setHorizontalHeaderLabels({tr("Type of entity"), tr("Shown as"), tr("Such as")});
    types_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    types_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    types_->verticalHeader()->hide();
    types_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    types_->setFixedHeight(120);
    addPanel(types_);
    types_->hide();
    offer(file.empty() ? tr("UDP") : toQString(file.filename()), file.empty() ? "live" : file);
}

Path DisImportDialog::usualTarget(const Path& subject) const {
    return targetFor(projectFor(subject) / "", subject, recordingSuffix);
}

QString DisImportDialog::browse(const Path& target) {
    return browseForFile(target, tr("Recordings (*.sandrun)"));
}

void DisImportDialog::reject() {
    const bool isListening = stop_ != nullptr && stop_->isEnabled();
    if (!isListening || ask(this, tr("Give up what has been heard?"),
                            tr("Stop and Keep makes a recording of it."), {tr("&Give It Up")})) {
        ExchangeDialog::reject();
    }
}

void DisImportDialog::start(const Path& subject, const Path& target) {
    const Path recording = targetFor(target, subject, recordingSuffix);
    const std::optional<dis::Address> address =
        address_ != nullptr ? readAddress(*address_) : dis::Address();
    if (!address) {
        return;
    }
    std::optional<LatLon> center;
    if (!readPlace(*center_, center) || (recording != written_ && !mayWrite(recording))) {
        return;
    }
    if (stop_ != nullptr) {
        shared_->stopsListening = false;
        stop_->setEnabled(!shared_->exercise);
        stop_->setFocus();
    }
    const dis::Hearing hearing{
        .exercise = exercise_->value() > 0 ? std::optional(exercise_->value()) : std::nullopt,
        .byStamps = byStamps_->isChecked()};
    if (std::exchange(hearing_, hearing) != hearing && !file_.empty()) {
        shared_->exercise.reset();
    }
    const DisRequest asked{.file = file_,
                           .address = *address,
                           .hearing = hearing,
                           .center = center,
                           .rows = changedRows()};
    run([shared = shared_, asked, recording](const ProgressReport& progress,
                                             Diagnostics& diagnostics) {
        DisRequest request = asked;
        request.listensOn = [&](std::string_view doing, Seconds elapsed) {
            // It has no end, so the bar goes round.
            return progress(doing, std::fmod(elapsed / 10, 1)) && !shared->stopsListening;
        };
        std::optional<WrittenFiles> result =
            importDis(request, shared->exercise, recording, progress, diagnostics);
        if (result) {
            shared->prefabs = dis::prefabsForEntities(recording);
        } else if (!request.file.empty()) {
            shared->exercise.reset(); // The user may mend the file.
        }
        return result;
    });
}

void DisImportDialog::ended(const std::optional<WrittenFiles>& result) {
    if (stop_ != nullptr) {
        stop_->setEnabled(false);
    }
    if (!result) {
        return;
    }
    written_ = result->files.front();
    QStringList prefabs;
    for (const std::string& name : shared_->prefabs) {
        prefabs.append(toQString(name));
    }
    types_->setRowCount(0);
    for (const Json::Member& type : result->facts["types"].members()) {
        const int row = types_->rowCount();
        types_->insertRow(row);
        auto* item = new QTableWidgetItem(toQString(type.key));
        item->setData(Qt::UserRole, toQString(type.value.string()));
        types_->setItem(row, 0, item);
        auto* prefab = new QComboBox;
        prefab->addItems(prefabs);
        prefab->setCurrentText(toQString(type.value.string()));
        prefab->setAccessibleName(tr("Prefab for %1").arg(item->text()));
        types_->setCellWidget(row, 1, prefab);
        types_->setItem(row, 2, new QTableWidgetItem(exampleOf(type.key)));
    }
    types_->setVisible(types_->rowCount() > 0);
    setStartText(tr("&Apply Changes"));
    if (stop_ != nullptr) {
        for (QWidget* spent : std::initializer_list<QWidget*>{address_, exercise_, byStamps_}) {
            spent->setEnabled(false);
        }
    }
}

QString DisImportDialog::exampleOf(const std::string& type) const {
    const std::optional<dis::EntityType> wanted = dis::parseEntityType(type);
    if (shared_->exercise) {
        for (const auto& [id, states] : shared_->exercise->entities) {
            if (states.front().body.type == wanted) {
                return toQString(dis::markingOf(states).empty() ? dis::toString(id)
                                                                : dis::markingOf(states));
            }
        }
    }
    return {};
}

dis::TypeTable::Rows DisImportDialog::changedRows() const {
    dis::TypeTable::Rows rows;
    for (int row = 0; row < types_->rowCount(); ++row) {
        const QTableWidgetItem& item = *types_->item(row, 0);
        const QString prefab = qobject_cast<QComboBox*>(types_->cellWidget(row, 1))->currentText();
        if (const auto type = dis::parseEntityType(toStdString(item.text()));
            type && prefab != item.data(Qt::UserRole).toString()) {
            rows.push_back({*type, toStdString(prefab), {std::string(typeTableName)}});
        }
    }
    return rows;
}

} // namespace sandtable::ide
