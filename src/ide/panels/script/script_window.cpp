#include "ide/panels/script/script_window.h"

#include "ide/panels/form_dialog.h"
#include "ide/panels/node_problems.h"
#include "ide/panels/pages.h"
#include "ide/panels/script/script_form.h"
#include "ide/panels/script/starter_dialog.h"

#include <QKeyEvent>

namespace sandtable::ide {
namespace {

constexpr QSize scriptWindowSize(520, 560);
constexpr int scriptLabelShare = 28;

FormRows rowsOfScriptPart(Session& session, FoldedSections& folded, ScriptWindow::Part part) {
    if (session.scene() == nullptr) {
        return {};
    }
    ScriptForm form(session, session.run().scene(), folded);
    switch (part) {
    case ScriptWindow::Part::Expectations:
        addExpectationRows(form, form.settings("Edit the expectations"));
        break;
    case ScriptWindow::Part::Variants: addVariantRows(form); break;
    case ScriptWindow::Part::Director:
        addEndRow(form);
        addCueRows(form, form.settings("Edit the cues"));
        break;
    }
    // Last, so that the fields stay where they are while problems come and go.
    int count = 0;
    for (const Diagnostic& problem : problemsOf(session, form.scene(), {})) {
        form.add(problemRow("problem " + std::to_string(count++), problem));
    }
    FormRows rows = form.takeRows();
    for (FormRow& row : rows) {
        row.labelShare = scriptLabelShare;
    }
    return rows;
}

} // namespace

ScriptWindow::ScriptWindow(Session& session, QWidget* parent)
    : QTabWidget(parent), session_(session) {
    setWindowFlag(Qt::Tool);
    setWindowTitle(tr("Expectations, Variants and Cues"));
    setAccessibleName(windowTitle());
    resize(scriptWindowSize);
    placeBesideScene(*this);
    for (const auto& [part, title] :
         {std::pair(Part::Expectations, tr("Expectations")),
          std::pair(Part::Variants, tr("Variants")), std::pair(Part::Director, tr("Director"))}) {
        addTab(
            new FormSheet(
                session, [this, part = part] { return rowsOfScriptPart(session_, folded_, part); }),
            title);
    }
}

ScriptWindow::~ScriptWindow() {
    qDeleteAll(findChildren<FormSheet*>()); // Their rows refer to the folded sections.
}

void ScriptWindow::reveal(Part part) {
    setCurrentIndex(static_cast<int>(part));
    show();
    raise();
    activateWindow();
}

void ScriptWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        close();
    } else {
        QTabWidget::keyPressEvent(event);
    }
}

void ScriptWindow::addExpectation() {
    const ScriptForm form(session_, session_.run().scene(), folded_);
    askForExpectation(
        session_, {},
        [this, append = form.appenderOf(form.settings("Add an expectation")["expect"])](
            const Json& entry) {
            append(entry);
            emit session_.notice(tr("The expectation is added. Run > Run Tests checks it."));
        });
}

} // namespace sandtable::ide
