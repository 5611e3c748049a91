#include "ide/shell/tick_prompt.h"

#include "ide/shell/tick_slider.h"

#include <QInputDialog>
#include <QRegularExpression>

namespace sandtable::ide {

std::optional<Tick> parseTick(const QString& text, const Scenario& scenario) {
    static const QRegularExpression tickForm(R"(^\d{1,18}$)");
    static const QRegularExpression secondsForm(R"(^(\d{1,9}(\.\d+)?) *s$)");
    static const QRegularExpression clockForm(R"(^\d{1,6}(:[0-5]\d){1,2}(\.\d+)?$)");
    const QString typed = text.trimmed();
    if (tickForm.match(typed).hasMatch()) {
        return typed.toLongLong();
    }
    if (const QRegularExpressionMatch match = secondsForm.match(typed); match.hasMatch()) {
        return scenario.ticksIn(match.captured(1).toDouble());
    }
    if (!clockForm.match(typed).hasMatch()) {
        return std::nullopt;
    }
    Seconds time = 0;
    for (const QString& part : typed.split(':')) {
        time = time * 60 + part.toDouble();
    }
    return scenario.ticksIn(time);
}

std::optional<Tick> promptForTick(QWidget* parent, const Scenario& scenario, Tick now, Tick last) {
    const QString question = QObject::tr("A tick from 0 to %1, or a time up to %2,\n"
                                         "written like 3:20 or 200 s:")
                                 .arg(last)
                                 .arg(formatClock(scenario.timeAt(last)));
    QString typed = QString::number(now);
    QString objection;
    while (true) {
        bool accepted = false;
        typed = QInputDialog::getText(parent, QObject::tr("Go to Tick or Time"),
                                      objection + question, QLineEdit::Normal, typed, &accepted);
        if (!accepted) {
            return std::nullopt;
        }
        const std::optional<Tick> tick = parseTick(typed, scenario);
        if (tick && *tick <= last) {
            return tick;
        }
        objection = tick ? QObject::tr("That is past the end of the run.\n\n")
                         : QObject::tr("That is neither a tick nor a time.\n\n");
    }
}

} // namespace sandtable::ide
