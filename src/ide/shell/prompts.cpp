#include "ide/shell/prompts.h"

#include "ide/look/text.h"

#include <QApplication>
#include <QDir>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>

namespace sandtable::ide {
namespace {

void word(QMessageBox& box, const QString& headline, const QString& detail) {
    box.setWindowTitle(QApplication::applicationDisplayName());
    box.setTextFormat(Qt::RichText);
    box.setText("<p><b>" + escapedHtml(headline) + "</b></p><p>" + escapedHtml(detail) + "</p>");
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
}

/// If something may be lost, a box warns, and its default is Cancel.
enum class Stakes : std::uint8_t { Low, Loss };

std::optional<int> choose(QWidget* parent, Stakes stakes, const QString& question,
                          const QString& detail, const QStringList& answers) {
    QMessageBox box(parent);
    box.setIcon(stakes == Stakes::Loss ? QMessageBox::Warning : QMessageBox::Question);
    word(box, question, detail);
    QList<QPushButton*> buttons;
    for (const QString& answer : answers) {
        buttons.append(box.addButton(answer, QMessageBox::AcceptRole));
    }
    QPushButton* cancel = box.addButton(QMessageBox::Cancel);
    box.setDefaultButton(stakes == Stakes::Loss ? cancel : buttons.first());
    box.exec();
    const auto chosen = static_cast<int>(buttons.indexOf(box.clickedButton()));
    return chosen < 0 ? std::nullopt : std::optional(chosen);
}

} // namespace

std::optional<int> ask(QWidget* parent, const QString& question, const QString& detail,
                       const QStringList& answers) {
    return choose(parent, Stakes::Low, question, detail, answers);
}

bool agreesToReplace(QWidget* parent, const QString& question, const QString& detail) {
    return choose(parent, Stakes::Loss, question, detail, {QObject::tr("&Replace")}).has_value();
}

bool mayReplace(QWidget* parent, const Path& file) {
    std::error_code ignored;
    return !std::filesystem::exists(file, ignored) ||
           agreesToReplace(parent, QObject::tr("Replace %1?").arg(toQString(file.filename())),
                           QObject::tr("There is a file of that name already."));
}

QString summaryOf(const Diagnostics& diagnostics) {
    constexpr qsizetype mostShown = 6;
    constexpr qsizetype longestLine = 600;
    QStringList lines;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        lines.append(toQString(toString(diagnostic)).trimmed().left(longestLine));
    }
    if (const qsizetype more = lines.size() - mostShown; more > 0) {
        lines.resize(mostShown);
        lines.append(QObject::tr("…and %1 more").arg(more));
    }
    return lines.join('\n');
}

bool mayLoseComments(QWidget* parent, const QStringList& comments) {
    constexpr qsizetype longestList = 600;
    return comments.isEmpty() ||
           ask(parent, QObject::tr("Saving removes the comments on what you deleted."),
               comments.join('\n').left(longestList), {QObject::tr("&Save Without Them")});
}

void showFailure(QWidget* parent, const QString& what, const Diagnostics& diagnostics) {
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setIcon(QMessageBox::Critical);
    word(*box, what, summaryOf(diagnostics));
    box->open();
}

Path typedFolder(const QString& text) {
    QString typed = text.trimmed();
    if (typed == "~" || typed.startsWith("~/")) {
        typed.replace(0, 1, QDir::homePath());
    }
    return typed.isEmpty() ? Path() : normalPath(toPath(typed));
}

bool isTyping() {
    const QWidget* focused = QApplication::focusWidget();
    return focused && focused->testAttribute(Qt::WA_InputMethodEnabled);
}

void commitTyping() {
    if (isTyping()) {
        const QPointer<QWidget> field = QApplication::focusWidget();
        field->clearFocus();
        if (field) {
            field->setFocus();
        }
    }
}

} // namespace sandtable::ide
