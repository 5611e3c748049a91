#include "core/utf8.h"

#include <gtest/gtest.h>

namespace sandtable {
namespace {

TEST(Utf8, ACharacterOfAnyLengthReadsBack) {
    for (const char32_t character : {U'a', U'é', U'€', U'\uFFFD', U'𝄞', U'\U0010FFFF'}) {
        std::string text;
        appendUtf8(text, character);
        EXPECT_TRUE(firstCharacter(text).value == character) << text;
        EXPECT_EQ(firstCharacter(text).bytes, text.size());
        EXPECT_EQ(countCharacters(text), 1);
        EXPECT_EQ(wellFormed(text), text);
    }
}

TEST(Utf8, EachByteOfWhatIsNoCharacterIsReplaced) {
    EXPECT_EQ(wellFormed(std::string_view("a\0b", 3)), "a?b");
    EXPECT_EQ(wellFormed("\xE2\x82"), "??");
    EXPECT_EQ(wellFormed("\xE0\x80\x80"), "???");
    EXPECT_EQ(wellFormed("\xED\xA0\x80"), "???");
    EXPECT_EQ(wellFormed("\xF4\x90\x80\x80"), "????");
}

} // namespace
} // namespace sandtable
