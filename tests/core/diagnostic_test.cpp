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
    EXPECT_EQ(didYouMean("rally_pont", names).text, "did you mean 'rally_point'?");
    EXPECT_EQ(didYouMean("moveto", names).text, "did you mean 'MoveTo'?");
    EXPECT_EQ(didYouMean("Wiat", names).text, "did you mean 'Wait'?");
    EXPECT_EQ(didYouMean("Fire", names).text, "");
}

TEST(Hint, CarriesTheCorrectionThatItProposes) {
    const std::vector<std::string> names{"O'Hara", "Wait"};
    const Hint hint = didYouMean("O'Haar", names).orElse("never mind");
    ASSERT_TRUE(hint.misspelling);
    EXPECT_EQ(hint.misspelling->typed, "O'Haar");
    EXPECT_EQ(hint.misspelling->meant, "O'Hara");

    const Hint other = didYouMean("Fire", names).orElse("did you mean 'Wait'?");
    EXPECT_EQ(other.text, "did you mean 'Wait'?");
    EXPECT_FALSE(other.misspelling) << "words alone propose nothing";
}

TEST(Diagnostic, TellsQuotationMarksFromApostrophes) {
    const auto lastIn = [](const char* message) {
        return Diagnostic{.message = message}.lastQuoted();
    };
    EXPECT_EQ(lastIn("'speed' must be a number, not 'fast'"), "fast");
    EXPECT_EQ(lastIn("the unit's leader 'O'Hara' isn't a person"), "O'Hara");
    EXPECT_EQ(lastIn("the soldiers' net has no 'end"), "");

    const Diagnostic problem{.message = "'{f('A')}' gives [1, 2], which isn't here"};
    EXPECT_TRUE(problem.quotes("{f('A')}"));
    EXPECT_TRUE(problem.quotes("1, 2"));
    EXPECT_FALSE(problem.quotes("gives"));
}

} // namespace
} // namespace sandtable
