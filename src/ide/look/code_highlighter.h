#pragma once

#include "ide/look/theme.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <string_view>
#include <vector>

namespace sandtable::ide {

/// Colors XML, Python, JSON or Lua by patterns, without parsing it.
class CodeHighlighter : public QSyntaxHighlighter {
    Q_OBJECT

public:
    explicit CodeHighlighter(QTextDocument* document);

    /// Picks the language by the name's ending, for the text that is set next.
    void setFileName(std::string_view name);

protected:
    void highlightBlock(const QString& text) override;

private:
    struct Rule {
        QRegularExpression start;
        QColor Theme::* color;
        QString end; ///< If not empty, the color runs on to this, over any number of lines.
    };

    /// Returns where the span ends, and leaves the block's state at the rule if it does not.
    qsizetype colorSpan(const QString& text, int rule, qsizetype from, qsizetype searchFrom);

    std::vector<Rule> rules_;
};

} // namespace sandtable::ide
