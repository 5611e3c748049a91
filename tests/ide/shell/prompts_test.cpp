#include "ide/shell/prompts.h"

#include <gtest/gtest.h>

#include <QApplication>
#include <QTest>
#include <QTimer>

namespace sandtable::ide {
namespace {

void pressInNextPrompt(Qt::Key key) {
    QTimer::singleShot(0, [key] { QTest::keyClick(QApplication::activeModalWidget(), key); });
}

TEST(Prompts, EnterTakesTheFirstAnswerButNeverReplaces) {
    pressInNextPrompt(Qt::Key_Return);
    EXPECT_EQ(ask(nullptr, "Save?", {}, {"&Save", "&Discard"}), 0);
    pressInNextPrompt(Qt::Key_Return);
    EXPECT_FALSE(agreesToReplace(nullptr, "Replace?", {}));
    pressInNextPrompt(Qt::Key_R);
    EXPECT_TRUE(agreesToReplace(nullptr, "Replace?", {}));
}

} // namespace
} // namespace sandtable::ide
