#include "ide/scripts/new_task_dialogs.h"

#include "compile/project_catalog.h"
#include "core/json_text.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/scripts/placeholder_form.h"
#include "ide/scripts/task_texts.h"
#include "model/suffixes.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>

namespace sandtable::ide {
namespace {

/// A name, some fields, and a line that says what will be made or why it cannot be.
class NewTaskDialog : public QDialog {
public:
    using Drafter = std::function<NewTask(const std::string& type)>;

    NewTaskDialog(QWidget* parent, const Session& session, const QString& title)
        : QDialog(parent), session_(session) {
        setWindowTitle(title);
        name_->setObjectName("taskName");
        name_->setAccessibleName(tr("Name"));
        name_->setPlaceholderText(tr("Breach door"));
        verdict_->setObjectName("taskVerdict");
        verdict_->setWordWrap(true);
        verdict_->setAlignment(Qt::AlignTop);
        verdict_->setMinimumHeight(2 * verdict_->fontMetrics().lineSpacing());
        create_ = buttons_->addButton(tr("Create"), QDialogButtonBox::AcceptRole);
        connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(name_, &QLineEdit::textChanged, this, &NewTaskDialog::judge);
    }

    [[nodiscard]] QLineEdit* name() const { return name_; }

    /// `fields` must hold the name's.
    std::optional<NewTask> ask(const QString& purpose, QWidget* fields, Drafter draft) {
        draft_ = std::move(draft);
        QLabel* introduction = plainLabel(purpose, "muted");
        introduction->setWordWrap(true);
        auto* column = new QVBoxLayout(this);
        column->setSpacing(spacing::large);
        column->addWidget(introduction);
        column->addWidget(fields, 1);
        column->addWidget(verdict_);
        column->addWidget(buttons_);
        setMinimumWidth(480);
        create_->setDefault(true);
        name_->setFocus();
        judge();
        return exec() == Accepted ? std::optional(draft_(typeNameFor(name_->text())))
                                  : std::nullopt;
    }

    void judge() {
        if (!draft_) {
            return;
        }
        const std::string type = typeNameFor(name_->text());
        const QString problem = problemWith(type);
        create_->setEnabled(!type.empty() && problem.isEmpty());
        verdict_->setStyleSheet("color: " +
                                (problem.isEmpty() ? theme().mutedText : theme().error).name());
        verdict_->setText(
            create_->isEnabled()
                ? tr("It will be saved as tasks/%1.").arg(toQString(draft_(type).file.filename()))
                : problem);
    }

private:
    [[nodiscard]] QString problemWith(const std::string& type) const {
        if (type.empty()) {
            return {};
        }
        if (toQString(type).contains(QRegularExpression("[^A-Za-z0-9_]"))) {
            return tr("A task's name may have only the letters A to Z, digits and underscores.");
        }
        if (session_.catalog().find(type) || !session_.fileOfTask(type).empty()) {
            return tr("There is a task named %1 already.").arg(toQString(type));
        }
        const NewTask task = draft_(type);
        Diagnostics problems;
        checkTaskFile(task.file, task.content, session_.catalog(), problems);
        return problems.hasErrors() ? sentenceOf(problems.all().front()) : QString();
    }

    const Session& session_;
    Drafter draft_;
    QLineEdit* name_ = new QLineEdit;
    QLabel* verdict_ = plainLabel({});
    QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* create_ = nullptr;
};

} // namespace

std::optional<NewTask> askForPlaceholder(QWidget* parent, const Session& session,
                                         const Path& folder, const QString& name,
                                         const Json& start) {
    NewTaskDialog dialog(parent, session, QDialog::tr("New Placeholder"));
    dialog.name()->setText(name);
    auto* form = new PlaceholderForm;
    form->addFirstRow(QDialog::tr("Name"), dialog.name());
    form->setPlaceholder(start);
    QObject::connect(form, &PlaceholderForm::changed, &dialog, &NewTaskDialog::judge);
    auto* scrolled = new QScrollArea;
    scrolled->setFrameShape(QFrame::NoFrame);
    scrolled->setWidgetResizable(true);
    scrolled->setWidget(form);
    scrolled->setFocusPolicy(Qt::NoFocus);
    form->setAutoFillBackground(false);
    scrolled->viewport()->setAutoFillBackground(false);
    dialog.resize(520, 560);
    return dialog.ask(
        QDialog::tr("A placeholder stands in for a task that is yet to be written. It takes "
                    "time, ends as you say, and exports as a function to fill in."),
        scrolled, [&](const std::string& type) {
            Json placeholder = form->placeholder();
            if (!placeholder.find("caption")) {
                placeholder.set("caption", usualCaption(type, placeholder));
            }
            return NewTask{folder / (type + placeholderSuffix), {formatJson(placeholder)}};
        });
}

std::optional<NewTask> askForLuaTask(QWidget* parent, const Session& session, const Path& folder) {
    NewTaskDialog dialog(parent, session, QDialog::tr("New Lua Task"));
    auto* kind = new QComboBox;
    kind->setAccessibleName(QDialog::tr("Kind"));
    kind->addItems({QDialog::tr("Lasting action: places orders, and takes time"),
                    QDialog::tr("Instant action: has its effect at once"),
                    QDialog::tr("Condition: answers yes or no")});
    auto* fields = new QWidget;
    auto* rows = new QFormLayout(fields);
    rows->setContentsMargins({});
    rows->addRow(QDialog::tr("Name"), dialog.name());
    rows->addRow(QDialog::tr("Kind"), kind);
    return dialog.ask(
        QDialog::tr("The script starts as a working example, for you to change."), fields,
        [&](const std::string& type) {
            constexpr std::array kinds{NodeKind::Lasting, NodeKind::Instant, NodeKind::Condition};
            const auto chosen = static_cast<std::size_t>(kind->currentIndex());
            return NewTask{folder / (type + luaTaskSuffix), {luaTemplate(kinds.at(chosen))}};
        });
}

} // namespace sandtable::ide
