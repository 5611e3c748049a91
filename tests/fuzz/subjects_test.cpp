#include "fuzz/subject.h"
#include "transfer/export/file_batch.h"

#include <gtest/gtest.h>

namespace sandtable::fuzz {
namespace {

TEST(Fuzz, EverySubjectAcceptsMostOfItsSeedsAndRefusesNonsense) {
    for (const Subject& subject : allSubjects()) {
        const std::vector<std::string> seeds = subject.seeds();
        EXPECT_GT(2 * std::ranges::count_if(seeds, subject.read), std::ssize(seeds))
            << subject.name;
        EXPECT_FALSE(subject.read("?!")) << subject.name;
    }
}

/// Each file once ended the process, or made a sanitizer do so.
TEST(Fuzz, PastFindingsAreHarmless) {
    int tried = 0;
    for (const Subject& subject : allSubjects()) {
        std::error_code none;
        for (const Path& file : std::filesystem::directory_iterator(
                 bundledFolder() / "tests/fuzz/findings" / subject.name, none)) {
            subject.read(bytesOf(file).value_or(""));
            ++tried;
        }
    }
    EXPECT_GT(tried, 0);
}

} // namespace

} // namespace sandtable::fuzz
