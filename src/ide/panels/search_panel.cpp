#include "ide/panels/search_panel.h"

#include "ide/look/empty_hint.h"
#include "ide/look/text.h"
#include "ide/look/theme.h"
#include "ide/panels/excerpt_list.h"
#include "ide/state/refactorings.h"
#include "ide/state/session.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTreeWidget>
#include <set>

namespace sandtable::ide {
namespace {

constexpr int searchDelayMs = 120;
constexpr int longestSearch = 500;

QRegularExpression searchPattern(const QString& text, bool matchesCase, bool wholeWords) {
    const QString escaped = QRegularExpression::escape(text);
    QRegularExpression::PatternOptions options = QRegularExpression::UseUnicodePropertiesOption;
    options.setFlag(QRegularExpression::CaseInsensitiveOption, !matchesCase);
    return QRegularExpression(wholeWords ? "(?<!\\w)" + escaped + "(?!\\w)" : escaped, options);
}

QString tallyOfExcerpts(const std::vector<Excerpt>& excerpts, const Project& project) {
    std::set<Path> files;
    for (const Excerpt& excerpt : excerpts) {
        files.insert(excerpt.file);
    }
    QString tally = files.size() == 1
                        ? SearchPanel::tr("%1 in 1 file").arg(excerpts.size())
                        : SearchPanel::tr("%1 in %2 files").arg(excerpts.size()).arg(files.size());
    for (const auto& [file, document] : project.documents()) {
        if (!document) {
            return SearchPanel::tr("%1; %2 cannot be read").arg(tally, toQString(file.filename()));
        }
    }
    return tally;
}

} // namespace

SearchPanel::SearchPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      field_(new QLineEdit),
      matchCase_(new QCheckBox(tr("Match case"))),
      wholeWords_(new QCheckBox(tr("Whole words"))),
      summary_(plainLabel({}, "muted")),
      list_(makeExcerptList(tr("Search results"), {tr("Text"), tr("Node or object"), tr("File")})),
      hint_(new EmptyHint("search", {}, {})) {
    field_->setObjectName("searchText");
    field_->setAccessibleName(tr("Text to search the project for"));
    field_->setPlaceholderText(tr("Search the project"));
    field_->setClearButtonEnabled(true);
    field_->setMaxLength(longestSearch);
    summary_->setObjectName("searchSummary");
    summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    list_->setObjectName("searchResults");
    list_->setHeaderHidden(true);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(spacing::small, spacing::small, spacing::large, spacing::small);
    bar->setSpacing(spacing::large);
    bar->addWidget(field_, 2);
    bar->addWidget(matchCase_);
    bar->addWidget(wholeWords_);
    bar->addWidget(summary_, 3);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(bar);
    column->addWidget(list_);
    hint_->cover(list_);
    setFocusProxy(field_);

    delay_.setSingleShot(true);
    delay_.setInterval(searchDelayMs);
    connect(&delay_, &QTimer::timeout, this, &SearchPanel::refresh);
    connect(field_, &QLineEdit::textChanged, this, [this] {
        usedFile_.clear();
        refreshSoon();
    });
    connect(field_, &QLineEdit::returnPressed, this, [this] {
        if (QTreeWidgetItem* first = list_->topLevelItem(0)) {
            list_->setCurrentItem(first);
            list_->setFocus();
            jumpTo(first);
        }
    });
    connect(matchCase_, &QCheckBox::toggled, this, &SearchPanel::refreshSoon);
    connect(wholeWords_, &QCheckBox::toggled, this, &SearchPanel::refreshSoon);
    connect(list_, &QTreeWidget::itemClicked, this, &SearchPanel::jumpTo);
    connect(list_, &QTreeWidget::itemActivated, this, &SearchPanel::jumpTo);
    connect(&session.workspace(), &Workspace::projectChanged, this, &SearchPanel::refreshSoon);
    connect(&session.workspace(), &Workspace::rootChanged, this, &SearchPanel::refreshSoon);
    connect(themeSignals(), &ThemeSignals::changed, this, [this] { present(results_); });
    present({});
}

void SearchPanel::startSearch() {
    field_->setFocus(Qt::ShortcutFocusReason);
    field_->selectAll();
}

void SearchPanel::showUsages(const Path& file, const std::string& name) {
    field_->clear();
    usedFile_ = file;
    usedName_ = name;
    refreshSoon();
}

void SearchPanel::refreshSoon() {
    delay_.start();
}

void SearchPanel::refresh() {
    const QString text = field_->text().trimmed();
    if (usedFile_.empty() && (text.isEmpty() || session_.workspace().root().empty())) {
        searcher_.cancel();
        present({});
        return;
    }
    if (visibleRegion().isEmpty()) {
        return;
    }
    summary_->setText(results_.summary.isEmpty() ? tr("Searching…") : results_.summary);
    searcher_.start([this, sources = ProjectSources(session_.workspace(), usedFile_),
                     pattern =
                         searchPattern(text, matchCase_->isChecked(), wholeWords_->isChecked()),
                     file = usedFile_, name = usedName_](const Background::Cancelled&) {
        const WholeProject whole = sources.read();
        Results found;
        Diagnostics gone;
        if (file.empty()) {
            found.excerpts = searchProject(whole.project, *whole.catalog, [&](const auto& each) {
                return pattern.match(toQString(each)).hasMatch();
            });
            found.summary = (found.excerpts.size() == maxSearchResults ? tr("The first %1") : "%1");
            found.summary = found.summary.arg(tallyOfExcerpts(found.excerpts, whole.project));
        } else if (const auto symbol = findSymbol(whole.project, file, name, gone)) {
            found.excerpts = findUsages(whole.project, *whole.catalog, *symbol);
            found.summary = tr("Usages of the %1 “%2”: %3")
                                .arg(toQString(nounFor(*symbol)), toQString(symbol->name),
                                     tallyOfExcerpts(found.excerpts, whole.project));
        }
        if (const std::string shortfall = whole.shortfall(); !shortfall.empty()) {
            found.summary = tr("Incomplete, since %1. %2").arg(toQString(shortfall), found.summary);
        }
        return [this, found = std::move(found)] { present(found); };
    });
}

void SearchPanel::present(Results results) {
    results_ = std::move(results);
    std::vector<QStringList> rows;
    rows.reserve(results_.excerpts.size());
    for (const Excerpt& excerpt : results_.excerpts) {
        rows.push_back(cellsOf(excerpt));
    }
    fillExcerptList(*list_, rows);
    summary_->setText(results_.summary);
    summary_->setToolTip(plainTooltip(results_.summary));
    matchCase_->setVisible(usedFile_.empty());
    wholeWords_->setVisible(usedFile_.empty());
    if (results_.summary.isEmpty()) {
        hint_->setText(tr("Search the project"),
                       tr("Type above, or right-click a variable, object or file for its usages."));
    } else {
        hint_->setText(tr("Nothing found"), usedFile_.empty()
                                                ? tr("Try fewer letters.")
                                                : tr("No file of the project uses it."));
    }
    hint_->setVisible(rows.empty());
}

void SearchPanel::jumpTo(QTreeWidgetItem* item) {
    const auto row = static_cast<std::size_t>(list_->indexOfTopLevelItem(item));
    const Excerpt& excerpt = results_.excerpts.at(row);
    session_.jumpTo(Diagnostic{.where = {excerpt.file.string(), excerpt.at, excerpt.subject}});
}

} // namespace sandtable::ide
