#include "ide/shell/tick_prompt.h"

#include <gtest/gtest.h>

#include <QApplication>
#include <QInputDialog>
#include <QTimer>

namespace sandtable::ide {
namespace {

TEST(TickPrompt, ReadsTicksSecondsAndClocks) {
    const Scenario scenario{.tickLength = 0.1};
    EXPECT_EQ(parseTick(" 560 ", scenario), 560);
    EXPECT_EQ(parseTick("200 s", scenario), 2000);
    EXPECT_EQ(parseTick("3:20", scenario), 2000);
    EXPECT_EQ(parseTick("03:47.60", scenario), 2276);
    EXPECT_EQ(parseTick("1:00:00", scenario), 36000);
    for (const char* text : {"", "-1", "2.5", "3:75", "soon", "99999999999999999999"}) {
        EXPECT_FALSE(parseTick(text, scenario)) << text;
    }
}

TEST(TickPrompt, AsksAgainAfterATickPastTheEnd) {
    QStringList questions;
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget())) {
            dialog->setTextValue(questions.isEmpty() ? "6000" : "10 s");
            questions.append(dialog->labelText());
            dialog->accept();
        }
    });
    timer.start(10);
    EXPECT_EQ(promptForTick(nullptr, Scenario{}, 0, 4000), 200);
    ASSERT_EQ(questions.size(), 2);
    EXPECT_TRUE(questions.last().contains("past the end"));
}

} // namespace
} // namespace sandtable::ide
