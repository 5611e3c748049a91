#include "ide/decisions/data_page.h"

#include "compile/data/data_reader.h"
#include "ide/decisions/membership_plot.h"
#include "ide/decisions/policy_view.h"
#include "ide/decisions/training_view.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/scripts/lua_editor.h"
#include "ide/state/session.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QSplitter>

namespace sandtable::ide {

DataPage::DataPage(Session& session, OpenDocument& document, QWidget* parent)
    : QWidget(parent),
      session_(session),
      document_(document),
      kind_(*dataKindOf(document.path())),
      editor_(new LuaEditor),
      problemLine_(plainLabel({}, "error")) {
    editor_->setAccessibleName(tr("Text of the file"));
    problemLine_->setObjectName("dataProblem");
    problemLine_->setWordWrap(true);
    problemLine_->setMargin(spacing::medium);
    problemLine_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    problemLine_->hide();
    auto* halves = new QSplitter(Qt::Vertical);
    if (QWidget* picture = makePicture()) {
        halves->addWidget(picture);
    }
    halves->addWidget(editor_);
    if (kind_ != DataKind::Training) {
        halves->setSizes({2000, 1200});
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(halves, 1);
    column->addWidget(problemLine_);
    setFocusProxy(editor_);
    connect(editor_, &LuaEditor::edited, this,
            [this] { document_.apply({toStdString(tr("Typing")), {SetText{editor_->source()}}}); });
    connect(&document, &OpenDocument::changed, this, &DataPage::showContent);
    connect(&session.workspace(), &Workspace::projectChanged, this, &DataPage::check);
    showContent();
    editor_->goTo({1, 1});
    check();
}

DataPage::~DataPage() {
    editor_->disconnect(this); // It hands over its text as it loses the focus.
}

QString DataPage::purpose() const {
    switch (kind_) {
    case DataKind::Profile: return tr("A human profile. The Dials panel tunes it in a run.");
    case DataKind::Rules: return tr("Fuzzy rules. Changes take effect at once.");
    case DataKind::Policy: return tr("A learned policy. Changes take effect at once.");
    case DataKind::Training: break;
    }
    return tr("How to train a policy.");
}

const char* DataPage::manualPage() const {
    constexpr std::array pages{"human-factors.md", "choices.md", "learning.md", "learning.md"};
    return pages.at(static_cast<std::size_t>(kind_));
}

QWidget* DataPage::makePicture() {
    if (kind_ == DataKind::Training) {
        return new TrainingView(session_, document_);
    }
    if (kind_ == DataKind::Policy) {
        return policy_ = new PolicyView;
    }
    if (kind_ == DataKind::Profile) {
        return nullptr;
    }
    terms_ = new QWidget;
    auto* column = new QVBoxLayout(terms_);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->setAlignment(Qt::AlignTop);
    auto* scrolled = new QScrollArea;
    scrolled->setFrameShape(QFrame::NoFrame);
    scrolled->setWidgetResizable(true);
    scrolled->setWidget(terms_);
    return scrolled;
}

/// While the text has errors, the picture is of the last that had none.
void DataPage::showContent() {
    const std::string& text = *textIn(document_.content());
    const bool isHuge = text.size() > 2 * maxDataFileBytes;
    editor_->setEnabled(!isHuge);
    editor_->setSource(isHuge ? std::string() : text);
    if (terms_ != nullptr) {
        plotTerms(text);
    }
    if (Diagnostics ignored; policy_ != nullptr) {
        const std::optional<Policy> policy = readPolicy(text, document_.path(), ignored);
        policy_->setEnabled(policy.has_value());
        if (policy) {
            policy_->setPolicy(*policy);
        }
    }
}

void DataPage::plotTerms(const std::string& text) {
    Diagnostics ignored;
    const std::optional<FuzzyRules> rules = readFuzzyRules(text, document_.path(), ignored);
    terms_->setEnabled(rules.has_value());
    if (!rules) {
        return;
    }
    for (; plots_.size() > rules->terms.size(); plots_.pop_back()) {
        delete plots_.back();
    }
    while (plots_.size() < rules->terms.size()) {
        MembershipPlot* plot = plots_.emplace_back(new MembershipPlot);
        terms_->layout()->addWidget(plot);
        connect(plot, &MembershipPlot::edited, this, [this, plot] {
            document_.apply(
                {"Shape " + plot->term().name,
                 {SetText{withMembership(*textIn(document_.content()), plot->term())}}});
        });
    }
    for (std::size_t i = 0; i < plots_.size(); ++i) {
        plots_[i]->setTerm(rules->terms[i]);
    }
}

void DataPage::check() {
    Project project = session_.workspace().projectOf(document_.path());
    project.put(document_.path(), document_.content());
    const TrainingSources sources =
        kind_ == DataKind::Training ? TrainingView::sourcesIn(session_) : TrainingSources();
    checker_.start([this, file = document_.path(), project, sources](const Background::Cancelled&) {
        Diagnostics found;
        if (dataKindOf(file) == DataKind::Training) {
            loadTraining(file, found, sources);
        } else {
            checkDataFile(project, file, found);
        }
        return [this, problems = found.all(), shown = displayPath(file)]() mutable {
            const auto first = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
            problemLine_->setVisible(first != problems.end());
            if (first != problems.end()) {
                const QString place =
                    first->where.file == shown
                        ? tr("Line")
                        : toQString(Path(first->where.file).filename()) + tr(", line");
                problemLine_->setText(QString("%1 %2: %3 %4")
                                          .arg(place)
                                          .arg(first->where.position.line)
                                          .arg(capitalized(toQString(first->message)) + '.',
                                               capitalized(toQString(first->hint.text)))
                                          .left(400));
            }
            std::erase_if(problems,
                          [&](const Diagnostic& each) { return each.where.file != shown; });
            editor_->setProblems(problems);
        };
    });
}

void DataPage::showProblem(const Diagnostic& problem) {
    editor_->goTo(problem.where.position);
}

} // namespace sandtable::ide
