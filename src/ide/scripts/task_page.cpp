#include "ide/scripts/task_page.h"

#include "compile/project_catalog.h"
#include "core/json_comments.h"
#include "core/json_text.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/scripts/find_bar.h"
#include "ide/scripts/lua_completions.h"
#include "ide/scripts/placeholder_form.h"
#include "ide/scripts/task_texts.h"
#include "model/suffixes.h"
#include "tasks/own/declaration.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QStackedWidget>
#include <algorithm>

namespace sandtable::ide {
namespace {

QLabel* makeFootLine(const char* name, const char* role) {
    QLabel* line = plainLabel({}, role);
    line->setObjectName(name);
    line->setWordWrap(true);
    line->setMargin(spacing::medium);
    line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    line->hide();
    return line;
}

void sayOnFootLine(QLabel& line, const QString& text) {
    constexpr qsizetype longest = 300;
    line.setText(text.left(longest));
    line.setVisible(!text.isEmpty());
}

} // namespace

TaskPage::TaskPage(Session& session, OpenDocument& document, QWidget* parent)
    : QWidget(parent),
      session_(session),
      document_(document),
      editor_(new LuaEditor),
      find_(new FindBar(*editor_)),
      form_(new PlaceholderForm),
      views_(new QStackedWidget),
      problemLine_(makeFootLine("taskProblem", "error")),
      helpLine_(makeFootLine("taskHelp", "muted")) {
    auto* scrolled = new QScrollArea;
    scrolled->setFrameShape(QFrame::NoFrame);
    scrolled->setWidgetResizable(true);
    scrolled->setWidget(form_);
    form_->setContentsMargins(spacing::large, spacing::large, spacing::large, spacing::large);
    views_->addWidget(editor_);
    views_->addWidget(scrolled);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(find_);
    column->addWidget(views_, 1);
    column->addWidget(helpLine_);
    column->addWidget(problemLine_);

    connect(editor_, &LuaEditor::edited, this,
            [this] { document_.apply({toStdString(tr("Typing")), {SetText{editor_->source()}}}); });
    connect(editor_, &LuaEditor::helpOffered, this,
            [this](const QString& help) { sayOnFootLine(*helpLine_, help); });
    connect(find_, &FindBar::replaced, editor_, &LuaEditor::handOver);
    connect(form_, &PlaceholderForm::finished, this, &TaskPage::takeForm);
    connect(&document, &OpenDocument::changed, this, &TaskPage::showContent);
    connect(&session.workspace(), &Workspace::catalogChanged, this, &TaskPage::showCompletions);
    showContent();
    showCompletions();
}

TaskPage::~TaskPage() {
    // They hand over their text as they lose the focus.
    editor_->disconnect(this);
    form_->disconnect(this);
}

bool TaskPage::isScript() const {
    return document_.path().native().ends_with(luaTaskSuffix);
}

void TaskPage::showContent() {
    const std::string& text = document_.task()->text;
    // One that is somewhat too long can be shortened here. The check names the limit.
    const bool isHuge = text.size() > 4 * maxTaskFileBytes;
    views_->setEnabled(!isHuge);
    find_->setEnabled(!isHuge);
    Diagnostics ignored;
    const std::optional<Json> json =
        isScript() || isHuge ? std::nullopt : parseJson(text, {}, ignored);
    const bool fitsForm = json && json->isObject();
    if (fitsForm) {
        form_->setPlaceholder(*json);
    }
    editor_->setSource(isHuge ? std::string() : text);
    views_->setCurrentIndex(fitsForm ? 1 : 0);
    setFocusProxy(views_->currentWidget());
    ofRun_.reset();
    check(text);
}

void TaskPage::takeForm() {
    const std::string& before = document_.task()->text;
    Diagnostics ignored;
    if (parseJson(before, {}, ignored) == form_->placeholder()) {
        return;
    }
    const Recommented after = withCommentsOf(before, formatJson(form_->placeholder()));
    document_.apply({toStdString(tr("Edit placeholder")), {SetText{after.text}}});
    if (!after.dropped.empty()) {
        emit session_.notice(tr("That also removed the comment %1. Undo brings it back.")
                                 .arg(toQString(after.dropped.front())));
    }
}

void TaskPage::check(std::string text) {
    checker_.start([this, file = document_.path(), content = TaskFile{std::move(text)},
                    catalog = session_.workspace().catalog()](const Background::Cancelled&) {
        Diagnostics found;
        checkTaskFile(file, content, *catalog, found);
        return [this, found] {
            problems_ = found.all();
            showProblems();
        };
    });
}

void TaskPage::showProblem(const Diagnostic& problem) {
    if (std::ranges::count(problems_, problem.message, &Diagnostic::message) == 0) {
        ofRun_ = problem;
    }
    editor_->goTo(problem.where.position);
    showProblems();
}

void TaskPage::showProblems() {
    std::vector<Diagnostic> all = problems_;
    if (ofRun_) {
        all.push_back(*ofRun_);
    }
    editor_->setProblems(all);
    QString first = all.empty() ? QString() : sentenceOf(all.front());
    if (!all.empty() && views_->currentWidget() == editor_ && all.front().where.position.line > 0) {
        first = tr("Line %1: %2").arg(all.front().where.position.line).arg(first);
    }
    sayOnFootLine(*problemLine_, first);
}

void TaskPage::showCompletions() {
    const Catalog& catalog = session_.catalog();
    if (isScript()) {
        editor_->setCompletions(luaCompletions(catalog, catalog.find(stemOf(document_.path()))));
    }
}

} // namespace sandtable::ide
