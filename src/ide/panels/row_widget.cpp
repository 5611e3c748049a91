#include "ide/panels/row_widget.h"

#include "ide/look/eliding.h"
#include "ide/look/icons.h"
#include "ide/look/text.h"
#include "ide/panels/field_edit.h"
#include "ide/panels/fix_bar.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QStyle>
#include <QToolButton>

namespace sandtable::ide {
namespace {

using RowKind = FormRow::Kind;

constexpr int rowButtonSize = 20;
constexpr int paragraphLines = 3;

bool hasFieldBeside(RowKind kind) {
    return kind == RowKind::Line || kind == RowKind::Choice || kind == RowKind::Check ||
           kind == RowKind::Reading;
}

/// A long word must be cut off, and not widen the panel.
void letShrink(QWidget& widget) {
    QSizePolicy policy = widget.sizePolicy();
    policy.setHorizontalPolicy(QSizePolicy::Ignored);
    widget.setSizePolicy(policy);
}

QString onTwoLinesAtMost(const QString& text, const QFontMetrics& metrics, int width) {
    qsizetype end = text.size();
    while (end > 0 && metrics.horizontalAdvance(text.left(end)) > width) {
        end = text.lastIndexOf(' ', end - 1);
    }
    if (end <= 0 || end == text.size()) {
        return metrics.elidedText(text, Qt::ElideRight, width);
    }
    return text.left(end) + '\n' + metrics.elidedText(text.mid(end + 1), Qt::ElideRight, width);
}

QLabel* wrappingLabel(const char* role) {
    QLabel* label = plainLabel({}, role);
    label->setWordWrap(true);
    letShrink(*label);
    return label;
}

void showRowButton(QToolButton& button, const RowButton& shown) {
    button.setVisible(static_cast<bool>(shown.press));
    if (shown.press) {
        button.setIcon(icon(shown.icon, &Theme::mutedText));
        button.setAccessibleName(shown.name);
        button.setToolTip(plainTooltip(shown.name));
    }
}

} // namespace

RowWidget::RowWidget(FormRow row, QWidget* parent)
    : QWidget(parent),
      row_(std::move(row)),
      usage_(wrappingLabel("muted")),
      problem_(wrappingLabel("error")),
      fixes_(new FixBar(QBoxLayout::TopToBottom)),
      aside_(new QToolButton),
      button_(new QToolButton) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(row_.indented ? spacing::large : 0,
                               row_.kind == RowKind::Heading ? spacing::medium : 0, 0, 0);
    column->setSpacing(spacing::tiny);
    auto* line = new QHBoxLayout;
    line->setSpacing(spacing::small);
    column->addLayout(line);
    addLabel(*line);
    editor_ = makeEditor();
    if (editor_ != nullptr) {
        letShrink(*editor_);
        editor_->setObjectName(toQString(row_.key));
        editor_->installEventFilter(this);
        if (hasFieldBeside(row_.kind) || row_.kind == RowKind::BareLine) {
            line->addWidget(editor_, 1);
        } else {
            column->addWidget(editor_);
        }
    }
    if (row_.kind == RowKind::Reading) {
        reading_ = wrappingLabel("");
        reading_->setObjectName(toQString(row_.key));
        line->addWidget(reading_, 1);
    }
    addButton(*line, *aside_, &FormRow::aside, ":aside");
    addButton(*line, *button_, &FormRow::button, ":button");
    column->addWidget(usage_);
    column->addWidget(problem_);
    column->addWidget(fixes_);
    connect(fixes_, &FixBar::pressed, this, &RowWidget::forgetTyped);
    usage_->setObjectName(toQString(row_.key + ":usage"));
    problem_->setObjectName(toQString(row_.key + ":problem"));
    setRow(FormRow(row_));
}

void RowWidget::addButton(QBoxLayout& line, QToolButton& button, RowButton FormRow::* role,
                          const char* suffix) {
    line.addWidget(&button);
    button.setObjectName(toQString(row_.key + suffix));
    button.setFocusPolicy(Qt::StrongFocus); // So that a click first enters what has been typed.
    button.setFixedSize(rowButtonSize, rowButtonSize);
    connect(&button, &QToolButton::clicked, this, [this, role] {
        const auto press = (row_.*role).press; // Pressing may replace the row.
        forgetTyped();
        press();
    });
}

RowWidget::~RowWidget() {
    // The editor loses the focus as it goes, when there is no row left to tell.
    if (editor_ != nullptr) {
        editor_->removeEventFilter(this);
        editor_->disconnect(this);
    }
}

void RowWidget::addLabel(QBoxLayout& line) {
    if (row_.kind == RowKind::Title) {
        picture_ = new QLabel;
        line.addWidget(picture_);
        line.addSpacing(spacing::tiny);
        label_ = wrappingLabel("title");
    } else if (row_.kind == RowKind::Note) {
        label_ = wrappingLabel("muted");
    } else {
        label_ = plainLabel({}, row_.kind == RowKind::Heading ? "heading" : "");
        if (row_.kind == RowKind::Reading) {
            label_->setProperty("role", "muted");
        }
    }
    if (hasFieldBeside(row_.kind)) {
        line.addWidget(label_);
    } else {
        letShrink(*label_);
        line.addWidget(label_, 1);
    }
    if (row_.kind == RowKind::BareLine) {
        label_->hide();
    }
}

QWidget* RowWidget::makeEditor() {
    switch (row_.kind) {
    case RowKind::Line:
    case RowKind::WideLine:
    case RowKind::BareLine:
        line_ = new FieldEdit;
        connect(line_, &FieldEdit::entered, this, &RowWidget::enterTyped);
        connect(line_, &FieldEdit::abandoned, this, &RowWidget::forgetTyped);
        // Queued, since a field is marked as modified only after a suggestion's text is in.
        connect(line_, &QLineEdit::textChanged, this, &RowWidget::checkTyped, Qt::QueuedConnection);
        return line_;
    case RowKind::Paragraph:
        paragraph_ = new QPlainTextEdit;
        paragraph_->setTabChangesFocus(true);
        paragraph_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        paragraph_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        paragraph_->document()->setDocumentMargin(spacing::tiny);
        paragraph_->document()->setModified(false); // Or the margin would count as typing.
        paragraph_->setFixedHeight((paragraphLines * fontMetrics().lineSpacing()) + spacing::wide);
        return paragraph_;
    case RowKind::Choice:
        choice_ = new ElidingComboBox;
        choice_->setFocusPolicy(Qt::StrongFocus);
        connect(choice_, &QComboBox::textActivated, this, &RowWidget::enter);
        return choice_;
    case RowKind::Check:
        check_ = new QCheckBox;
        check_->setMinimumHeight(rowButtonSize);
        connect(check_, &QCheckBox::clicked, this,
                [this](bool on) { enter(on ? "true" : "false"); });
        return check_;
    default: return nullptr;
    }
}

void RowWidget::setRow(FormRow row) {
    row_ = std::move(row);
    if (picture_ != nullptr) {
        picture_->setPixmap(row_.icon.pixmap(QSize(iconSize, iconSize), devicePixelRatioF()));
    }
    if (editor_ != nullptr) {
        QFont labelFont = font();
        labelFont.setWeight(row_.marked ? QFont::DemiBold : QFont::Normal);
        label_->setFont(labelFont);
        editor_->setAccessibleName(row_.label);
        editor_->setAccessibleDescription(row_.help);
    }
    setToolTip(row_.help.isEmpty() ? plainTooltip(row_.label)
                                   : plainTooltip(row_.label, row_.help));
    showRowButton(*aside_, row_.aside);
    showRowButton(*button_, row_.button);
    fitLabel();
    showValue();
    showProblem();
}

QWidget* RowWidget::button() const {
    return button_;
}

bool RowWidget::isBeingTypedIn() const {
    return hasTypedText() && editor_->hasFocus();
}

bool RowWidget::fixProblem() {
    return fixes_->pressFirst();
}

bool RowWidget::eventFilter(QObject* watched, QEvent* event) {
    if (watched == choice_ && event->type() == QEvent::Wheel) {
        event->ignore(); // The wheel scrolls the panel, and changes no value on the way.
        return true;
    }
    const bool isSaving = event->type() == QEvent::ShortcutOverride &&
                          static_cast<QKeyEvent*>(event)->matches(QKeySequence::Save);
    if (watched == paragraph_ && (event->type() == QEvent::FocusOut || isSaving)) {
        enterTyped();
    }
    return false;
}

void RowWidget::contextMenuEvent(QContextMenuEvent* event) {
    if (row_.menu.empty()) {
        event->ignore();
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const RowButton& entry : row_.menu) {
        menu->addAction(icon(entry.icon), entry.name, this, entry.press);
    }
    if (line_ != nullptr && line_->geometry().contains(event->pos())) {
        QMenu* editing = line_->createStandardContextMenu();
        editing->setParent(menu, editing->windowFlags());
        menu->addSeparator();
        menu->addActions(editing->actions());
    }
    menu->popup(event->globalPos());
}

void RowWidget::resizeEvent(QResizeEvent* /*event*/) {
    fitLabel();
}

void RowWidget::fitLabel() {
    if (row_.kind == RowKind::Title || row_.kind == RowKind::Note) {
        label_->setText(row_.kind == RowKind::Title ? row_.label : row_.text);
        label_->setVisible(!label_->text().isEmpty());
        return;
    }
    int room = width() - layout()->contentsMargins().left();
    if (hasFieldBeside(row_.kind)) {
        room -= width() - std::clamp(width() * row_.labelShare / 100, 60, 160);
        label_->setFixedWidth(room);
    } else if (row_.button.press) {
        room -= rowButtonSize + spacing::small;
    }
    label_->setText(hasFieldBeside(row_.kind)
                        ? onTwoLinesAtMost(row_.label, label_->fontMetrics(), room)
                        : label_->fontMetrics().elidedText(row_.label, Qt::ElideRight, room));
}

void RowWidget::showValue() {
    if (line_ != nullptr) {
        line_->setContextMenuPolicy(row_.menu.empty() ? Qt::DefaultContextMenu : Qt::NoContextMenu);
    }
    if (reading_ != nullptr) {
        reading_->setText(row_.text);
    } else if (line_ != nullptr) {
        line_->configure(row_);
        const bool isHeld = line_->isModified() || (row_.changing && line_->hasFocus());
        if (!isHeld && line_->text() != row_.text) {
            line_->setText(row_.text);
            line_->setCursorPosition(line_->hasFocus() ? static_cast<int>(row_.text.size()) : 0);
        }
    } else if (paragraph_ != nullptr) {
        paragraph_->setReadOnly(!row_.commit);
        paragraph_->setPlaceholderText(row_.placeholder);
        if (!hasTypedText() && paragraph_->toPlainText() != row_.text) {
            paragraph_->setPlainText(row_.text);
            paragraph_->document()->setModified(false);
        }
    } else if (choice_ != nullptr && !choice_->view()->isVisible()) {
        if (choice_->property("choices").toStringList() != row_.choices) {
            choice_->setProperty("choices", row_.choices);
            choice_->clear();
            choice_->addItems(row_.choices);
        }
        choice_->setPlaceholderText(row_.placeholder);
        choice_->setEnabled(static_cast<bool>(row_.commit));
        choice_->setCurrentIndex(static_cast<int>(row_.choices.indexOf(row_.text)));
    } else if (check_ != nullptr) {
        check_->setText(withoutMnemonics(row_.placeholder));
        check_->setEnabled(static_cast<bool>(row_.commit));
        check_->setChecked(row_.text == "true");
    }
}

void RowWidget::showProblem() {
    const QString text = typedProblem_.value_or(row_.problem);
    const QString role = row_.isWarning && !typedProblem_ ? "warning" : "error";
    if (problem_->property("role") != role) {
        problem_->setProperty("role", role);
        problem_->style()->unpolish(problem_);
        problem_->style()->polish(problem_);
    }
    problem_->setText(text);
    fixes_->offer(typedProblem_ ? typedFixes_ : row_.fixes);
    const WordNote call = line_ != nullptr && line_->isModified() ? line_->openCall() : WordNote();
    usage_->setText(call.usage + '\n' + call.help);
    usage_->setVisible(!call.usage.isEmpty());
    // While a call is open at the end of the text, its missing bracket is no news.
    problem_->setVisible(!text.isEmpty() &&
                         (call.usage.isEmpty() || line_->cursorPosition() < line_->text().size()));
}

void RowWidget::checkTyped() {
    if (line_->isModified()) {
        typedProblem_ = row_.check ? row_.check(line_->text()) : QString();
        typedFixes_.clear();
        if (!typedProblem_->isEmpty() && row_.fixesForTyped) {
            typedFixes_ = row_.fixesForTyped(line_->text());
        }
        showProblem();
    }
}

void RowWidget::enter(const QString& text) {
    const auto commit = row_.commit;
    if (const QString refusal = commit ? commit(text) : QString(); !refusal.isEmpty()) {
        typedProblem_ = refusal;
        typedFixes_.clear();
        showValue(); // A choice goes back, while typed text stays.
        showProblem();
        return;
    }
    forgetTyped();
}

void RowWidget::enterTyped() {
    if (!hasTypedText()) {
        emit finished();
        return;
    }
    enter(line_ != nullptr ? line_->text() : paragraph_->toPlainText());
    if (row_.changing && !hasTypedText()) {
        editor_->clearFocus();
    }
}

void RowWidget::forgetTyped() {
    typedProblem_.reset();
    if (line_ != nullptr) {
        line_->setModified(false);
    } else if (paragraph_ != nullptr) {
        paragraph_->document()->setModified(false);
    }
    emit finished();
}

bool RowWidget::hasTypedText() const {
    return (line_ != nullptr && line_->isModified()) ||
           (paragraph_ != nullptr && paragraph_->document()->isModified());
}

} // namespace sandtable::ide
