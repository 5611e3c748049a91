#include "core/diagnostic.h"

#include <gtest/gtest.h>

namespace sandtable {
namespace {

TEST(Diagnostics, AreWrittenAsCompilersWriteThem) {
    Diagnostics diagnostics;
    diagnostics.error({"a.json", {14, 5}}, "no variable 'x'", "declare it");
    diagnostics.error({"a.json", {14, 5}}, "no variable 'x'", "declare it");
    diagnostics.warning({"b.json"}, "unused");
    EXPECT_EQ(toString(diagnostics), "a.json:14:5: error: no variable 'x'\n  hint: declare it\n"
                                     "b.json: warning: unused\n");
}

TEST(Diagnostics, StopAtTheLimitButStillCountErrors) {
    Diagnostics many;
    for (int line = 1; line <= 1500; ++line) {
        many.warning({"a", {line, 1}}, "odd");
    }
    many.error({"a"}, "wrong");
    Diagnostics merged;
    merged.add(many);
    EXPECT_EQ(merged.all().size(), Diagnostics::limit + 1);
    EXPECT_TRUE(merged.hasErrors());
}

TEST(Diagnostics, SuggestOnlyNamesThatAreClose) {
    const std::vector<std::string> names{"rally_point", "MoveTo", "Wait"};
    EXPECT_EQ(didYouMean("rally_pont", names), "did you mean 'rally_point'?");
    EXPECT_EQ(didYouMean("moveto", names), "did you mean 'MoveTo'?");
    EXPECT_EQ(didYouMean("Wiat", names), "did you mean 'Wait'?");
    EXPECT_EQ(didYouMean("Fire", names), "");
}

} // namespace
} // namespace sandtable
