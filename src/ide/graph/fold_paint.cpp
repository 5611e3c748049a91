#include "ide/graph/fold_paint.h"

#include "ide/look/icons.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>

namespace sandtable::ide {

FoldSummary summaryOfFold(const Diagram& diagram, std::size_t node) {
    constexpr qsizetype enoughProblems = 600;
    FoldSummary fold;
    const std::size_t end = diagram[node].folded ? diagram[node].branchEnd : node;
    fold.running = diagram.runningTip(node + 1, end);
    for (std::size_t index = node + 1; index < end; ++index) {
        const DiagramNode& inner = diagram[index];
        fold.count += inner.guest ? 0 : 1;
        if (inner.worstProblem && fold.worstProblem != Severity::Error) {
            fold.worstProblem = inner.worstProblem;
        }
        if (inner.worstProblem && fold.problems.size() < enoughProblems) {
            fold.problems += (fold.problems.isEmpty() ? "" : "\n") +
                             QObject::tr("Inside, at %1: %2").arg(inner.title, inner.problems);
        }
        fold.lit = fold.lit || inner.lit;
        fold.breakMark = std::max(fold.breakMark, inner.breakMark);
        fold.stoppedAt = fold.stoppedAt || inner.stoppedAt;
    }
    return fold;
}

void paintFoldLine(QPainter& painter, const Diagram& diagram, const FoldSummary& fold,
                   const QRectF& line) {
    QString text = fold.count == 1 ? QObject::tr("1 node inside")
                                   : QObject::tr("%1 nodes inside").arg(fold.count);
    if (fold.running != noNode) {
        text = QStringLiteral("+%1: %2").arg(QString::number(fold.count),
                                             diagram[fold.running].title.simplified());
    }
    painter.setFont(triggerFont());
    painter.setPen(fold.running != noNode ? theme().running : theme().mutedText);
    painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, line.width()));
}

void paintFoldHandle(QPainter& painter, const Diagram& diagram, std::size_t node, bool hovered) {
    const bool isShut = diagram[node].folded || diagram[node].children.empty();
    if (!isShut && !hovered) {
        return;
    }
    QRectF button(0, 0, 16, 10);
    button.moveCenter(diagram.foldHandle(node));
    const QColor color = hovered ? theme().accent : theme().mutedText;
    painter.setPen(QPen(color, 1));
    painter.setBrush(theme().canvas);
    painter.drawRoundedRect(button, 4, 4);
    paintIcon(painter, isShut ? "chevron-down" : "chevron-up", button.adjusted(3, 0, -3, 0), color);
}

} // namespace sandtable::ide
