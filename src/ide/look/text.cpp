#include "ide/look/text.h"

#include "ide/look/eliding.h"

#include <QLabel>
#include <algorithm>

namespace sandtable::ide {
namespace {

/// Qt wraps a rich tooltip into a narrow column, which a short line does not deserve.
QString tooltipParagraph(const QString& html, qsizetype characters) {
    constexpr qsizetype longestUnwrapped = 60;
    const QString space = characters > longestUnwrapped ? "pre-wrap" : "pre";
    return QStringLiteral("<div style='white-space:%1'>%2</div>").arg(space, html);
}

} // namespace

QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString toQString(const std::string& text) {
    return QString::fromStdString(text);
}

QString toQString(const char* text) {
    return QString::fromUtf8(text);
}

QString toQString(const Path& path) {
    return QString::fromStdString(path.string());
}

std::string toStdString(const QString& text) {
    return text.toStdString();
}

Path toPath(const QString& text) {
    return {text.toStdString()};
}

QString firstLineOf(const Diagnostics& diagnostics) {
    return toQString(toString(diagnostics)).section('\n', 0, 0);
}

QString capitalized(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

QString labelFor(std::string_view name) {
    QStringList words = toQString(name).split('_');
    std::ranges::replace(words, QString("ied"), QString("IED"));
    return capitalized(words.join(' '));
}

QString escapedHtml(const QString& text) {
    return text.toHtmlEscaped().replace('\n', QStringLiteral("<br>"));
}

QString plainTooltip(const QString& text) {
    return text.isEmpty() ? QString() : tooltipParagraph(escapedHtml(text), text.size());
}

QString plainTooltip(const QString& title, const QString& text) {
    return tooltipParagraph("<b>" + escapedHtml(title) + "</b>", title.size()) + plainTooltip(text);
}

QString withoutMnemonics(QString text) {
    return text.replace('&', QStringLiteral("&&"));
}

QLabel* plainLabel(const QString& text, const char* role, QWidget* parent) {
    auto* label = new ElidingLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", QString::fromLatin1(role));
    label->setText(text);
    return label;
}

} // namespace sandtable::ide
