#include "ide/look/code_highlighter.h"

namespace sandtable::ide {
namespace {

/// Longer lines stay plain past this column.
constexpr qsizetype mostHighlightedColumns = 1000;

} // namespace

CodeHighlighter::CodeHighlighter(QTextDocument* document) : QSyntaxHighlighter(document) {
    connect(themeSignals(), &ThemeSignals::changed, this, &QSyntaxHighlighter::rehighlight);
}

void CodeHighlighter::setFileName(std::string_view name) {
    rules_.clear();
    const auto add = [this](const char* start, QColor Theme::* color, const char* end = "") {
        rules_.push_back({QRegularExpression(start), color, end});
    };
    constexpr const char* quoted = R"("(?:[^"\\]|\\.)*")";
    constexpr const char* number = R"((?<![\w.])-?\d+(?:\.\d+)?\b)";
    const bool xml = name.ends_with(".xml");
    if (xml) {
        add("<!--", &Theme::mutedText, "-->");
        add(R"(<!\[CDATA\[|\]\]>)", &Theme::disabledText);
        add("(?<=<Comment>)[^<]+", &Theme::mutedText);
        add(R"(<[/?]?[A-Za-z_][\w:.-]*>?|(?<=") ?[/?]?>)", &Theme::action);
        add(R"(\b[\w:.-]+(?=="))", &Theme::condition);
    }
    if (xml || name.ends_with(".py")) {
        add("#.*", &Theme::mutedText);
        add(R"(""")", &Theme::mutedText, R"(""")");
        add(R"(\bu?'(?:[^'\\]|\\.)*'|'(?:[^'\\]|\\.)*')", &Theme::goal);
        add(R"(\b(?:and|as|class|def|elif|else|except|False|for|from|if|import|in|is|lambda|None)"
            R"(|not|or|pass|raise|return|True|try|while|with)\b)",
            &Theme::decorator);
    } else if (name.ends_with(".json")) {
        add(R"("(?:[^"\\]|\\.)*"(?=:))", &Theme::action);
        add(R"(\b(?:true|false|null)\b)", &Theme::decorator);
    } else if (name.ends_with(".lua")) {
        add(R"(--\[\[)", &Theme::mutedText, "]]");
        add(R"(--\[=\[)", &Theme::mutedText, "]=]");
        add("--.*", &Theme::mutedText);
        add(R"(\[\[)", &Theme::goal, "]]");
        add(R"(\[=\[)", &Theme::goal, "]=]");
        add(R"('(?:[^'\\]|\\.)*')", &Theme::goal);
        add(R"(\b(?:and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or)"
            R"(|repeat|return|then|true|until|while)\b)",
            &Theme::decorator);
        add(R"(\b[A-Za-z_]\w*(?= ?[({]))", &Theme::action);
    } else {
        return;
    }
    add(quoted, &Theme::goal);
    add(number, &Theme::running);
}

void CodeHighlighter::highlightBlock(const QString& text) {
    setCurrentBlockState(-1);
    const int unfinished = previousBlockState();
    const bool continues = unfinished >= 0 && unfinished < std::ssize(rules_);
    qsizetype position = continues ? colorSpan(text, unfinished, 0, 0) : 0;
    while (position < std::min(text.size(), mostHighlightedColumns)) {
        QRegularExpressionMatch first;
        int winner = -1;
        for (int rule = 0; rule < std::ssize(rules_); ++rule) {
            const auto match = rules_[static_cast<std::size_t>(rule)].start.match(text, position);
            if (match.hasMatch() && (winner < 0 || match.capturedStart() < first.capturedStart())) {
                first = match;
                winner = rule;
            }
        }
        if (winner < 0) {
            break;
        }
        position = colorSpan(text, winner, first.capturedStart(), first.capturedEnd());
    }
}

qsizetype CodeHighlighter::colorSpan(const QString& text, int rule, qsizetype from,
                                     qsizetype searchFrom) {
    const Rule& applied = rules_[static_cast<std::size_t>(rule)];
    const qsizetype found = text.indexOf(applied.end, searchFrom);
    const qsizetype end = found < 0 ? text.size() : found + applied.end.size();
    if (found < 0) {
        setCurrentBlockState(rule);
    }
    setFormat(static_cast<int>(from), static_cast<int>(end - from), theme().*applied.color);
    return end;
}

} // namespace sandtable::ide
