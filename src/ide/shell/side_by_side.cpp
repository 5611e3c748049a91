#include "ide/shell/side_by_side.h"

#include "ide/graph/counterparts.h"
#include "ide/graph/htn_view.h"
#include "ide/look/code_highlighter.h"
#include "ide/look/empty_hint.h"
#include "ide/look/fonts.h"
#include "ide/look/text.h"
#include "ide/state/shown_transfer.h"
#include "model/htn_query.h"
#include "model/tree_query.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QStackedWidget>

namespace sandtable::ide {
namespace {

constexpr qsizetype mostCodeCharacters = 50'000;

/// A run's copy has been through its file's text, so the places in it differ.
bool haveSameNodes(const Htn& first, const Htn& second) {
    const auto gist = [](const HtnNode* node) {
        return std::tuple(node->id, node->name, node->triggers, captionOf(*node));
    };
    return std::ranges::equal(nodesOf(first), nodesOf(second), {}, gist, gist);
}

QString reasonIn(const Diagnostics& problems) {
    const auto error = std::ranges::find(problems.all(), Severity::Error, &Diagnostic::severity);
    const QString hint =
        error->hint.empty() ? QString() : '\n' + capitalized(toQString(error->hint.text));
    return QStringLiteral("%1: %2").arg(toQString(Path(error->where.file).filename()),
                                        toQString(error->message)) +
           hint;
}

} // namespace

SideBySide::SideBySide(Session& session, QWidget* graph, GraphCanvas& editor, QWidget* parent)
    : QSplitter(Qt::Vertical, parent),
      session_(session),
      editor_(editor),
      form_(new QComboBox),
      summary_(plainLabel({}, "muted")),
      pages_(new QStackedWidget),
      view_(new HtnView),
      hint_(new EmptyHint("htn", {}, {})),
      htnSide_(makeHtnSide()),
      code_(new QPlainTextEdit) {
    code_->setObjectName("exportedCode");
    code_->setAccessibleName(tr("Exported code of the selected nodes"));
    code_->setReadOnly(true);
    code_->setFont(codeFont(uiFontPixels - 1));
    code_->setFrameShape(QFrame::NoFrame);
    code_->setMinimumHeight(2 * spacing::huge);
    (new CodeHighlighter(code_->document()))->setFileName(".xml");

    auto* graphs = new QSplitter;
    graphs->addWidget(graph);
    graphs->addWidget(htnSide_);
    graphs->setSizes({900, 1100});
    addWidget(graphs);
    addWidget(code_);
    setSizes({800, 200});
    for (QSplitter* splitter : {graphs, static_cast<QSplitter*>(this)}) {
        splitter->setChildrenCollapsible(false);
        splitter->setHandleWidth(spacing::small);
    }
    connectSession();
    setOpen(false);
}

QWidget* SideBySide::makeHtnSide() {
    form_->setObjectName("htnForm");
    form_->setAccessibleName(tr("Form of the HTN"));
    form_->setToolTip(plainTooltip(
        form_->accessibleName(),
        tr("The exact form does what the tree does on every tick. The plain form has no "
           "bookkeeping, and may behave differently.")));
    form_->setFocusPolicy(Qt::TabFocus);
    form_->addItems({tr("Exact HTN"), tr("Plain HTN")});
    summary_->setObjectName("htnSummary");
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    view_->setObjectName("htnBesideTree");
    view_->setArrangement(Arrangement::Outline);
    hint_->setObjectName("htnAbsence");
    pages_->addWidget(hint_);
    pages_->addWidget(view_);
    pages_->setAutoFillBackground(true);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(spacing::small, spacing::tiny, spacing::small, spacing::tiny);
    bar->setSpacing(spacing::medium);
    bar->addWidget(form_);
    bar->addWidget(summary_, 1);
    auto* side = new QFrame;
    side->setProperty("role", "popup");
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(pages_, 1);
    return side;
}

void SideBySide::connectSession() {
    connect(form_, &QComboBox::activated, this, &SideBySide::chooseForm);
    connect(view_, &GraphCanvas::selectionChanged, this, &SideBySide::takeHtnSelection);
    connect(view_, &GraphCanvas::openRequested, this, &SideBySide::enter);
    connect(&session_.transfer(), &ShownTransfer::changed, this, &SideBySide::showHtn);
    connect(&session_.run(), &RunControl::settingsChanged, this, &SideBySide::followRun);
    connect(&session_.playback(), &Playback::frameChanged, this, &SideBySide::showFrame);
    connect(&session_.playback(), &Playback::loaded, this, &SideBySide::showHtn);
    connect(&session_.selection(), &Selection::callChanged, this, &SideBySide::showFrame);
    connect(&session_.selection(), &Selection::nodesChanged, this, &SideBySide::showCounterparts);
}

void SideBySide::setOpen(bool open) {
    open_ = open;
    showHtn();
}

void SideBySide::selectInHtn(const NodeId& node) {
    view_->setSelection({node});
    takeHtnSelection();
}

void SideBySide::chooseForm() {
    TranslationOptions options = session_.transfer().options();
    options.form = static_cast<HtnForm>(form_->currentIndex());
    session_.transfer().setOptions(options);
    if (RunSettings settings = session_.run().settings(); settings.asHtn) {
        settings.form = options.form;
        session_.run().setSettings(settings);
    }
}

void SideBySide::followRun() {
    if (const RunSettings& settings = session_.run().settings(); settings.asHtn) {
        form_->setCurrentIndex(static_cast<int>(settings.form));
        chooseForm();
    }
}

void SideBySide::takeHtnSelection() {
    if (!view_->selection().empty() && !session_.selection().nodes().empty()) {
        session_.selection().selectNodes({});
    }
    showCounterparts();
}

/// A nested HTN's file is the translation of a subtree, so that is what opens.
void SideBySide::enter(const NodeId& node) {
    const HtnNode* caller = shown_ ? findNode(*shown_, node) : nullptr;
    if (const Node* subtree = caller && tree() ? findNode(*tree(), caller->source) : nullptr) {
        session_.enter(NodeId(subtree->id), std::string(subtree->args["file"].string()));
    }
}

const Tree* SideBySide::tree() const {
    return std::get_if<Tree>(session_.shownContent());
}

const Htn* SideBySide::runningHtn() const {
    const CallView* call = session_.call();
    return call ? session_.playback().documents()->find<Htn>(call->file) : nullptr;
}

const Htn* SideBySide::preparedHtn() const {
    const std::shared_ptr<const Export>& prepared = session_.transfer().prepared();
    return prepared ? &prepared->translation.files.front().htn : nullptr;
}

/// The one that is running, which a rewind may have taken to before an edit; or else the latest.
void SideBySide::showHtn() {
    const ShownTransfer& transfer = session_.transfer();
    htnSide_->setVisible(open_ && tree() != nullptr);
    code_->setVisible(open_ && session_.shownContent() != nullptr);
    const HtnForm form = runningHtn() ? session_.run().settings().form : transfer.options().form;
    form_->setCurrentIndex(static_cast<int>(form));
    shown_.reset();
    shownRunning_ = runningHtn();
    const Htn* htn = runningHtn() ? runningHtn() : preparedHtn();
    if (!open_ || !tree() || !htn || transfer.problems().hasErrors()) {
        const bool refused = transfer.problems().hasErrors();
        hint_->setText(refused ? tr("This tree has no HTN") : tr("Translating…"),
                       refused ? reasonIn(transfer.problems()) : QString());
        pages_->setCurrentWidget(hint_);
        summary_->clear();
    } else {
        shown_ = *htn;
        pages_->setCurrentWidget(view_);
        // Each form keeps a view of its own.
        view_->setHtn(*htn, session_.selection().document() / toPath(form_->currentText()));
        view_->setLive(runningHtn() ? session_.call() : nullptr, session_.behavior());
        const QString count =
            tr("%1 nodes for the tree's %2").arg(nodesOf(*htn).size()).arg(nodesOf(*tree()).size());
        summary_->setText(runningHtn() ? tr("%1, as it runs").arg(count) : count);
    }
    showCounterparts();
}

void SideBySide::showFrame() {
    if (!open_) {
        return;
    }
    if (shownRunning_ != runningHtn()) {
        showHtn();
    }
    view_->setLive(shownRunning_ ? session_.call() : nullptr, session_.behavior());
}

void SideBySide::showCounterparts() {
    const std::vector<NodeId>& chosen = session_.selection().nodes();
    if (!chosen.empty()) {
        view_->setSelection({});
    }
    std::vector<NodeId> coded = tree() ? std::vector<NodeId>() : chosen;
    if (shown_ && tree()) {
        view_->setLit(counterpartsInHtn(*shown_, *tree(), chosen));
        editor_.setLit(counterpartsInTree(*shown_, view_->selection()));
        coded = chosen.empty() ? view_->selection() : view_->lit();
    } else {
        editor_.setLit({});
    }
    if (const QString code = open_ ? codeOf(coded) : QString(); code != code_->toPlainText()) {
        code_->setPlainText(code);
    }
    code_->setPlaceholderText(absenceOfCode());
    code_->viewport()->update(); // Qt does not repaint when one placeholder replaces another.
}

QString SideBySide::codeOf(const std::vector<NodeId>& nodes) const {
    const Htn* latest = preparedHtn();
    if (!latest || (shown_ && !haveSameNodes(*shown_, *latest))) {
        return {};
    }
    const std::map<NodeId, std::string>& excerpts = session_.transfer().prepared()->excerpts;
    QString code;
    for (const NodeId& node : nodes) {
        if (const auto found = excerpts.find(node); found != excerpts.end()) {
            code += toQString(found->second);
        }
    }
    return code.left(mostCodeCharacters).trimmed();
}

QString SideBySide::absenceOfCode() const {
    if (session_.transfer().problems().hasErrors()) {
        return tr("There is no code until the errors are fixed.");
    }
    if (session_.selection().nodes().empty() && view_->lit().empty() &&
        (!shown_ || view_->selection().empty())) {
        return tr("Select a node to see the XML and Python that it exports to.");
    }
    if (!preparedHtn()) {
        return {};
    }
    return shown_ && !haveSameNodes(*shown_, *preparedHtn())
               ? tr("What runs at this tick is not the version that would be exported now.")
               : tr("This exports to no code.");
}

} // namespace sandtable::ide
