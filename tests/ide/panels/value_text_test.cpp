#include "ide/panels/value_text.h"

#include <gtest/gtest.h>

namespace sandtable::ide {
namespace {

TEST(ValueText, AProblemReadsAsSentencesButKeepsAFilesName) {
    EXPECT_EQ(textOfProblem({.message = "no variable 'x'", .hint = "declare it"}).toStdString(),
              "No variable 'x'\nDeclare it");
    EXPECT_EQ(textOfProblem({.message = "gate.scene.json has no object 'B'"}).toStdString(),
              "gate.scene.json has no object 'B'");
}

} // namespace
} // namespace sandtable::ide
