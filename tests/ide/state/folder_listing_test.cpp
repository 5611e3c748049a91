#include "ide/state/folder_listing.h"
#include "support/scratch_folder.h"

#include <gmock/gmock.h>

namespace sandtable::ide {
namespace {

TEST(FolderListing, SaysWhenAFolderLiesTooDeep) {
    ScratchFolder folder;
    Path deepest;
    for (int level = 0; level < maxListedDepth; ++level) {
        deepest /= "in";
    }
    const Path reached = folder.write(deepest / "a.tree.json", "");
    folder.write(deepest / ".git" / "b.tree.json", "");
    EXPECT_TRUE(listFolder(folder.path(), isDocumentPath).isWhole);

    folder.write(deepest / "in" / "c.tree.json", "");
    const FolderListing listing = listFolder(folder.path(), isDocumentPath);
    EXPECT_THAT(listing.files, testing::ElementsAre(reached));
    EXPECT_FALSE(listing.isWhole);
}

} // namespace
} // namespace sandtable::ide
