#include "core/files.h"
#include "support/scratch_folder.h"

#include <gmock/gmock.h>

namespace sandtable {
namespace {

using namespace std::string_literals;
namespace fs = std::filesystem;

TEST(Files, TextReadsTheSameHoweverItWasEncoded) {
    ScratchFolder folder;
    for (const std::string& bytes :
         {"\xEF\xBB\xBF[é𝄞"s, "\xFF\xFE[\0\xE9\0\x34\xD8\x1E\xDD"s,
          "\xFE\xFF\0[\0\xE9\xD8\x34\xDD\x1E"s, "[\0\xE9\0\x34\xD8\x1E\xDD"s}) {
        folder.write("дерево.json", bytes);
        EXPECT_EQ(folder.read("дерево.json"), "[é𝄞");
    }
}

TEST(Files, ReadingSaysWhyItCannot) {
    ScratchFolder folder;
    fs::resize_file(folder.write("huge", ""), maxTextFileBytes + 1);
    Diagnostics diagnostics;
    EXPECT_FALSE(readTextFile(folder / "absent", diagnostics));
    EXPECT_FALSE(readTextFile(folder.path(), diagnostics));
    EXPECT_FALSE(readTextFile(folder / "huge", diagnostics));
    EXPECT_THAT(toString(diagnostics),
                testing::ContainsRegex("absent: error: .*No such file.*a folder.*larger than 32"));
}

TEST(Files, WritingKeepsLinksAndPermissionsAndLeavesNoDraft) {
    ScratchFolder folder;
    const auto ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("real", "old"), ownerOnly);
    fs::create_symlink("real", folder / "link");
    folder.write("link", "new");
    EXPECT_EQ(folder.read("real"), "new");
    EXPECT_EQ(fs::status(folder / "real").permissions(), ownerOnly);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(Files, AFailedWriteSaysWhy) {
    ScratchFolder folder;
    Diagnostics diagnostics;
    EXPECT_FALSE(writeFile(folder.write("file", "kept") / "below", "x", diagnostics));
    EXPECT_THAT(toString(diagnostics), testing::HasSubstr("cannot write the file"));
    EXPECT_EQ(folder.read("file"), "kept");
}

} // namespace
} // namespace sandtable
