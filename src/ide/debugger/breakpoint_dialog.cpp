#include "ide/debugger/breakpoint_dialog.h"

#include "compile/call_compiler.h"
#include "compile/event_functions.h"
#include "ide/look/text.h"
#include "ide/panels/expression_rows.h"
#include "ide/panels/field_edit.h"
#include "ide/panels/suggestions.h"
#include "ide/state/break_control.h"
#include "ide/state/debug_settings.h"
#include "ide/state/session.h"
#include "model/htn_query.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace sandtable::ide {
namespace {

void chooseOrAdd(QComboBox& box, const QString& text, const QString& data) {
    if (box.findData(data) < 0) {
        box.addItem(text, data);
    }
    box.setCurrentIndex(box.findData(data));
}

std::vector<NodeId> idsOfNodesIn(const Document* document) {
    std::vector<NodeId> ids;
    if (const auto* tree = std::get_if<Tree>(document)) {
        std::ranges::transform(nodesOf(*tree), std::back_inserter(ids), &Node::id);
    } else if (const auto* htn = std::get_if<Htn>(document)) {
        std::ranges::transform(everyNodeOf(*htn), std::back_inserter(ids), &HtnNode::id);
    }
    return ids;
}

/// As a breakpoint spells them.
QStringList variablesToBreakOn(const Document* behavior, const Scene* scene) {
    std::vector<Variable> declared;
    if (const auto* tree = std::get_if<Tree>(behavior)) {
        declared = tree->variables;
    } else if (const auto* htn = std::get_if<Htn>(behavior)) {
        declared = dataMapOf(*htn);
    }
    QStringList names;
    for (const Variable& variable : declared) {
        names.append(spellingOfVariable(variable.name, variable.shared));
    }
    if (scene != nullptr) {
        for (const Json::Member& variable : scene->settings["variables"].members()) {
            names.append("scene." + toQString(variable.key));
        }
    }
    return names;
}

} // namespace

void BreakpointDialog::edit(Session& session, const Breakpoint& start, QWidget* parent) {
    auto* dialog = new BreakpointDialog(session, start, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, dialog, [&session, dialog, start] {
        std::vector<Breakpoint> all = session.debugSettings().breakpoints();
        if (const auto old = std::ranges::find(all, start); old != all.end()) {
            *old = dialog->breakpoint();
        } else {
            all.push_back(dialog->breakpoint());
        }
        session.debugSettings().setBreakpoints(std::move(all));
    });
    dialog->open();
}

BreakpointDialog::BreakpointDialog(Session& session, const Breakpoint& start, QWidget* parent)
    : QDialog(parent),
      session_(session),
      enabled_(start.enabled),
      form_(new QFormLayout),
      on_(new QComboBox),
      file_(new QComboBox),
      subject_(new QComboBox),
      expression_(makeExpressionField(start.on == BreakOn::Expression ? start.subject : "")),
      words_(new QLineEdit(toQString(start.words))),
      who_(new QComboBox),
      condition_(makeExpressionField(start.condition)),
      rule_(new QComboBox),
      hits_(new QSpinBox),
      problem_(plainLabel({}, "error")),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(tr("Breakpoint"));
    layOut();
    fillChoices(start);
    fillSubjects();
    chooseSubject(start.subject);
    showProblem();
    (start.on == BreakOn::Expression ? expression_ : condition_)->setFocus();

    for (const QComboBox* box : {on_, file_}) {
        connect(box, &QComboBox::currentIndexChanged, this, &BreakpointDialog::fillSubjects);
    }
    for (const QComboBox* box : {on_, file_, subject_, who_}) {
        connect(box, &QComboBox::currentIndexChanged, this, &BreakpointDialog::showProblem);
    }
    for (const QLineEdit* line : {expression_, condition_}) {
        connect(line, &QLineEdit::textChanged, this, &BreakpointDialog::showProblem);
    }
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QLineEdit* BreakpointDialog::makeExpressionField(const std::string& text) {
    auto* field = new FieldEdit;
    field->configure(
        {.commit = [](const QString& /*text*/) { return QString(); },
         .suggest =
             [this] {
                 const Project& project = session_.workspace().projectOf(session_.run().scene());
                 return expressionSuggestions(session_, variablesOf(project, breakpoint().file));
             }});
    field->setText(toQString(text));
    field->leaveKeysToDialog();
    return field;
}

void BreakpointDialog::layOut() {
    constexpr int fieldLetters = 40;
    for (QComboBox* box : {file_, subject_, who_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(fieldLetters);
    }
    expression_->setPlaceholderText("self.health < 50");
    words_->setPlaceholderText(tr("any words"));
    condition_->setPlaceholderText(tr("always, or an expression such as time > 30"));
    condition_->setObjectName("breakCondition");
    rule_->setAccessibleName(tr("Which hits stop the run"));
    hits_->setAccessibleName(tr("Hit count"));
    hits_->setRange(1, maxHitCount);
    problem_->setObjectName("breakProblem");
    problem_->setWordWrap(true);
    problem_->setAlignment(Qt::AlignTop);
    problem_->setMinimumHeight(2 * fontMetrics().lineSpacing());

    auto* count = new QHBoxLayout;
    count->addWidget(rule_, 1);
    count->addWidget(hits_);
    form_->addRow(tr("&Break when"), on_);
    form_->addRow(tr("&In"), file_);
    form_->addRow(tr("&Which"), subject_);
    form_->addRow(tr("&Expression"), expression_);
    form_->addRow(tr("&Saying"), words_);
    form_->addRow(tr("&For"), who_);
    form_->addRow(tr("On&ly if"), condition_);
    form_->addRow(tr("Stop"), count);
    auto* column = new QVBoxLayout(this);
    column->addLayout(form_);
    column->addWidget(problem_, 1);
    column->addWidget(buttons_);
}

void BreakpointDialog::fillChoices(const Breakpoint& start) {
    on_->addItems({tr("A node starts"), tr("A node succeeds"), tr("A node fails"),
                   tr("A node is halted"), tr("A variable changes"), tr("An event happens"),
                   tr("An expression becomes true")});
    on_->setCurrentIndex(static_cast<int>(start.on));
    rule_->addItems({tr("At this hit, and all later ones"), tr("At this hit only"),
                     tr("At every multiple of")});
    rule_->setCurrentIndex(static_cast<int>(start.rule));
    hits_->setValue(start.hits);

    file_->addItem(tr("No tree or HTN"), QString());
    for (const auto& [path, document] :
         session_.workspace().projectOf(session_.run().scene()).documents()) {
        if (std::get_if<Tree>(document.get()) || std::get_if<Htn>(document.get())) {
            file_->addItem(toQString(path.filename()), toQString(path));
        }
    }
    chooseOrAdd(*file_, toQString(start.file.filename()), toQString(start.file));

    who_->addItem(tr("Everyone"), QString());
    if (const Frame* frame = session_.frame()) {
        for (const Object& object : frame->scenario->objects) {
            const QString name = toQString(object.name);
            if (object.canThink() || object.kind == ObjectKind::Unit) {
                who_->addItem(object.canThink() ? name : tr("Anyone in %1").arg(name), name);
            }
        }
    }
    chooseOrAdd(*who_, toQString(start.who), toQString(start.who));
}

void BreakpointDialog::fillSubjects() {
    const Path& scene = session_.run().scene();
    const Project& project = session_.workspace().projectOf(scene);
    const QVariant chosen = subject_->currentData();
    subject_->clear();
    if (on() == BreakOn::Event) {
        for (const std::string& kind : eventKindNames()) {
            subject_->addItem(labelFor(kind), toQString(kind));
        }
    } else if (on() == BreakOn::Variable) {
        for (const QString& name :
             variablesToBreakOn(project.find(file()), project.find<Scene>(scene))) {
            subject_->addItem(name, name);
        }
    } else if (on() != BreakOn::Expression) {
        for (const NodeId& id : idsOfNodesIn(project.find(file()))) {
            const std::string name =
                nameOfNodeAt({on(), id, file()}, project, session_.catalog()).value_or(id);
            subject_->addItem(toQString(name == id ? id : fmt::format("{} ({})", name, id)),
                              toQString(id));
        }
    }
    subject_->setCurrentIndex(std::max(subject_->findData(chosen), 0));
    form_->setRowVisible(file_, on() != BreakOn::Event);
    form_->setRowVisible(subject_, on() != BreakOn::Expression);
    form_->setRowVisible(expression_, on() == BreakOn::Expression);
    form_->setRowVisible(words_, on() == BreakOn::Event);
}

void BreakpointDialog::chooseSubject(const std::string& subject) {
    if (on() != BreakOn::Expression && !subject.empty()) {
        chooseOrAdd(*subject_, toQString(subject), toQString(subject));
    }
}

void BreakpointDialog::showProblem() {
    const Breakpoint now = breakpoint();
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(!now.subject.empty());
    problem_->setText(capitalized(toQString(session_.breaks().problemOf(now))));
}

BreakOn BreakpointDialog::on() const {
    return static_cast<BreakOn>(on_->currentIndex());
}

Path BreakpointDialog::file() const {
    return toPath(file_->currentData().toString());
}

Breakpoint BreakpointDialog::breakpoint() const {
    const bool isExpression = on() == BreakOn::Expression;
    Breakpoint result{.on = on(),
                      .subject = toStdString(isExpression ? expression_->text().trimmed()
                                                          : subject_->currentData().toString()),
                      .words = toStdString(on() == BreakOn::Event ? words_->text() : QString()),
                      .who = toStdString(who_->currentData().toString()),
                      .condition = toStdString(condition_->text().trimmed()),
                      .rule = static_cast<HitRule>(rule_->currentIndex()),
                      .hits = hits_->value(),
                      .enabled = enabled_};
    if (isExpression || result.needsFile()) {
        result.file = file();
    }
    return result;
}

} // namespace sandtable::ide
