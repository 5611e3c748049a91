#include "ide/panels/form_dialog.h"

#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/state/scene_picker.h"
#include "ide/state/session.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace sandtable::ide {
namespace {

constexpr int formDialogWidth = 400;
constexpr int tallestFormInDialog = 520;

} // namespace

void placeBesideScene(QWidget& window) {
    if (const QWidget* parent = window.parentWidget()) {
        window.move(parent->mapToGlobal(QPoint(parent->width() / 8, parent->height() / 8)));
    }
}

FormSheet::FormSheet(Session& session, std::function<FormRows()> rows)
    : FormPanel(session,
                new EmptyHint("scene", tr("No scene"),
                              tr("Open one from the Project panel or the File menu.")),
                nullptr),
      rows_(std::move(rows)) {}

void FormDialog::ask(Session& session, FormRequest request) {
    QWidget* window = QApplication::activeWindow();
    while (window != nullptr && window->parentWidget() != nullptr) {
        window = window->parentWidget()->window();
    }
    for (QWidget* other : QApplication::topLevelWidgets()) {
        if (qobject_cast<FormDialog*>(other) != nullptr) {
            window = window == other ? nullptr : window;
            other->close();
        }
    }
    const std::string firstRow = request.firstRow;
    auto* dialog = new FormDialog(session, std::move(request), window);
    dialog->show();
    dialog->activateWindow();
    dialog->sheet_->focusRow(firstRow);
}

FormDialog::FormDialog(Session& session, FormRequest request, QWidget* parent)
    : QDialog(parent),
      request_(std::move(request)),
      sheet_(new FormSheet(session, [this] { return rowsNow(); })),
      refusal_(plainLabel({}, "error")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(request_.title);
    refusal_->setObjectName("refusal");
    refusal_->setWordWrap(true);
    refusal_->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* done = buttons->addButton(request_.acceptText, QDialogButtonBox::AcceptRole);
    done->setObjectName("accept");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(spacing::medium, spacing::medium, spacing::medium, spacing::medium);
    column->addWidget(sheet_, 1);
    column->addWidget(refusal_);
    column->addWidget(buttons);
    done->setDefault(true); // A dialog learns of this only from a button that is in it.
    resize(formDialogWidth, 0);
    placeBesideScene(*this);
    done->setFocus();

    connect(buttons, &QDialogButtonBox::accepted, this, &FormDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &FormDialog::reject);
    connect(&session.run(), &RunControl::sceneChanged, this, &FormDialog::reject);
    // A click in the scene that one of its rows has asked for would have nowhere to go.
    connect(this, &QDialog::finished, &session.picker(), &ScenePicker::cancel);
    connect(&session, &QObject::destroyed, this, [this] { delete this; });
}

FormDialog::~FormDialog() {
    delete sheet_; // Its rows refer to the answers.
}

FormRows FormDialog::rowsNow() {
    if (std::exchange(shown_, request_.answers) != request_.answers) {
        refusal_->hide();
    }
    QTimer::singleShot(0, this, &FormDialog::fitRows);
    return request_.rows({{},
                          [this]() -> const Json& { return request_.answers; },
                          [this](const std::optional<Json>& answers) {
                              request_.answers = answers.value_or(Json());
                              sheet_->refreshSoon();
                          }});
}

void FormDialog::fitRows() {
    const QLayout* rows = sheet_->findChild<QScrollArea*>()->widget()->layout();
    const int wanted = rows->hasHeightForWidth() ? rows->totalHeightForWidth(sheet_->width())
                                                 : rows->sizeHint().height();
    sheet_->setMinimumHeight(std::min(wanted + spacing::small, tallestFormInDialog));
}

void FormDialog::accept() {
    findChild<QPushButton*>("accept")->setFocus(); // Which enters what has been typed.
    const QString refusal = request_.accept(Json(request_.answers));
    if (refusal.isEmpty()) {
        QDialog::accept();
        return;
    }
    shown_ = request_.answers;
    refusal_->setText(refusal);
    refusal_->show();
}

/// An Enter that has just changed an answer only shows what follows from that.
void FormDialog::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!isEnter || shown_ == request_.answers) {
        QDialog::keyPressEvent(event);
    }
}

} // namespace sandtable::ide
