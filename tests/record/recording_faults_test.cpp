#include "record/recording/packing.h"
#include "record/recording/staged_file.h"
#include "support/nodes.h"
#include "support/recordings.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <random>
#include <thread>

namespace sandtable {
namespace {

using namespace nodes;
using testing::AllOf;
using testing::HasSubstr;
namespace fs = std::filesystem;

std::shared_ptr<const sandtable::Setup> chatterbox() {
    Sketch sketch;
    sketch.setting("duration", "86400");
    sketch.tree("talk",
                over("Forever", {inSequence({goTo(0, 3), assign("n", "n + 1"), goTo(0, 0)})}),
                R"({"n": {"type": "number", "default": 0}})");
    return sketch.soldier("A", {0, 0}, "talk").compile();
}

std::string bytesOf(const Path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

std::ptrdiff_t filesIn(const ScratchFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

/// Reads all that there is to read, and gives the errors.
std::string troubleWith(const Path& file) {
    Diagnostics diagnostics;
    if (const auto recording = Recording::open(file, diagnostics)) {
        recording->isWhole(diagnostics);
        for (const RecordedBranch& branch : recording->run().branches) {
            recording->eventsOf(branch, diagnostics);
            for (std::size_t id = 0; id < recording->run().scenario->objects.size(); ++id) {
                recording->frameAt(branch, branch.last, ObjectId(id), diagnostics);
            }
        }
    }
    return toString(diagnostics);
}

/// Runs `work` in another process, and kills that once `isTime` says so.
void killWhen(const std::function<void()>& work, const std::function<bool()>& isTime) {
    const pid_t child = ::fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
        work();
        ::_exit(0);
    }
    int status = 0;
    while (!isTime()) {
        ASSERT_EQ(::waitpid(child, &status, WNOHANG), 0) << "it ended by itself";
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    ::kill(child, SIGKILL);
    ::waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status));
}

/// While it lives, the disk seems full to any file of that size.
class SizeLimit {
public:
    explicit SizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        ::getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit limit{bytes, usual_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &limit);
    }
    SizeLimit(const SizeLimit&) = delete;
    SizeLimit& operator=(const SizeLimit&) = delete;
    ~SizeLimit() {
        ::setrlimit(RLIMIT_FSIZE, &usual_);
        static_cast<void>(std::signal(SIGXFSZ, handler_));
    }

private:
    void (*handler_)(int);
    rlimit usual_{};
};

TEST(RecordingFaults, AKilledRunLeavesOneFileThatOpens) {
    ScratchFolder folder;
    const Path file = folder / "a.sandrun";
    const auto setup = chatterbox();
    const auto slowRun = [&] {
        Simulation simulation(setup);
        World world = simulation.begin(1);
        Diagnostics diagnostics;
        Recorder recorder(file, *setup, world, diagnostics);
        while (recorder.note(world, simulation.step(world), diagnostics)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    };
    Tick seen = 0;
    killWhen(slowRun, [&] {
        seen = fs::exists(file) ? openRecording(file)->run().current().last : 0;
        return seen > 0;
    });
    ScratchFolder elsewhere;
    const auto recording = openRecording(elsewhere.write("b.sandrun", bytesOf(file)));
    EXPECT_FALSE(recording->run().complete);
    EXPECT_GE(recording->run().current().last, seen);
    EXPECT_TRUE(reproduce(recording->run(), testCatalog(), sharedTiles()).timeline);

    recordRun(file, setup, 1);
    EXPECT_EQ(filesIn(folder), 1) << "the next run clears away the draft";
}

TEST(RecordingFaults, AStagedFileIsWholeWheneverItsWriterIsKilledOrItIsRead) {
    ScratchFolder folder;
    const Path file = folder / "a.db";
    const auto publishForEver = [&] {
        StagedFile staged(file);
        staged.write({{"CREATE TABLE t (n, filler)"}});
        for (std::int64_t n = 1;; ++n) {
            staged.write({{"INSERT INTO t VALUES (?, zeroblob(20000))", {n}}});
            staged.publish();
        }
    };
    const auto checkedRowsIn = [](const Path& path) {
        Database database(path, Database::Mode::Read);
        database.run({"PRAGMA integrity_check"},
                     [](const ResultRow& row) { EXPECT_EQ(row.text(0), "ok"); });
        std::int64_t rows = 0;
        database.run({"SELECT n FROM t"},
                     [&](const ResultRow& row) { EXPECT_EQ(row.integer(0), ++rows); });
        return rows;
    };
    for (int round = 1; round <= 12; ++round) {
        fs::remove(file);
        killWhen(publishForEver, [&] { return fs::exists(file) && checkedRowsIn(file) >= round; });
        // A reader that opened the file just before it became the draft may have seen one row
        // early.
        EXPECT_GE(checkedRowsIn(folder.write("copy.db", bytesOf(file))), round - 1);
    }
}

TEST(RecordingFaults, AFullDiskIsAnErrorAndLosesNoEarlierRecording) {
    ScratchFolder folder;
    const auto setup = chatterbox();
    const Path file = recordRun(folder / "a.sandrun", setup, 10);
    const std::string earlier = bytesOf(file);
    Trial trial(setup);
    trial.seek(8000);
    // Too small to begin with, and then too small to go on.
    for (const std::size_t limit : {std::size_t{1000}, earlier.size() + 8192}) {
        Diagnostics saving;
        Diagnostics running;
        {
            const SizeLimit full(limit);
            saveRecording(file, *trial.frame(), saving);
            recordRun(file, setup, 8000, running);
        }
        EXPECT_THAT(toString(saving), HasSubstr("cannot write the recording: File too large"));
        EXPECT_THAT(toString(running), AllOf(HasSubstr("File too large"), HasSubstr("as it was")));
        EXPECT_TRUE(bytesOf(file) == earlier);
        EXPECT_EQ(filesIn(folder), 1);
    }
    Diagnostics diagnostics;
    EXPECT_FALSE(saveRecording(file, *trial.frame(), diagnostics, [] { return true; }));
    EXPECT_TRUE(bytesOf(file) == earlier);
    {
        const SizeLimit full(earlier.size() + 8192);
        recordRun(folder / "new.sandrun", setup, 8000, diagnostics);
    }
    EXPECT_THAT(toString(diagnostics), HasSubstr(" s were recorded"));
    EXPECT_EQ(troubleWith(folder / "new.sandrun"), "");
}

TEST(RecordingFaults, ItIsNotWrittenOverADocumentOrAFolder) {
    ScratchFolder folder;
    Diagnostics diagnostics;
    EXPECT_FALSE(recordRun(folder.write("a.scene.json", "{}"), chatterbox(), 1, diagnostics));
    EXPECT_FALSE(recordRun(folder.path(), chatterbox(), 1, diagnostics));
    EXPECT_THAT(toString(diagnostics), AllOf(HasSubstr("a document's name"), HasSubstr("folder")));
    EXPECT_EQ(folder.read("a.scene.json"), "{}");
}

TEST(RecordingFaults, WhatIsWrongWithAFileIsSaid) {
    ScratchFolder folder;
    const std::string good = bytesOf(recordRun(folder / "good.sandrun", chatterbox(), 500));
    EXPECT_EQ(troubleWith(folder / "good.sandrun"), "");
    EXPECT_THAT(troubleWith(folder / "none.sandrun"), HasSubstr("No such file"));
    EXPECT_THAT(troubleWith(folder.path()), HasSubstr("not a Sandtable recording"));
    EXPECT_THAT(troubleWith(folder.write("a", "")), HasSubstr("not a Sandtable recording"));
    for (std::size_t size = 20; size < good.size(); size += 4000) {
        EXPECT_THAT(troubleWith(folder.write("a", good.substr(0, size))), HasSubstr("damaged"));
    }
    const auto after = [&](std::initializer_list<std::string_view> statements) {
        doctor(folder.write("a", good), statements);
        return troubleWith(folder / "a");
    };
    EXPECT_THAT(after({"PRAGMA application_id = 0"}), HasSubstr("an SQLite database, but not"));
    EXPECT_THAT(after({"PRAGMA user_version = 3"}), HasSubstr("a newer Sandtable"));
    EXPECT_THAT(after({"DELETE FROM stretches WHERE last_tick = 400"}),
                HasSubstr("ticks are miss"));
    EXPECT_THAT(after({"UPDATE branches SET parent = 0, fork_tick = 5"}), HasSubstr("do not fit"));
    EXPECT_THAT(after({"UPDATE events SET entity = 'Z'"}), HasSubstr("of nobody in the scene"));
    EXPECT_THAT(after({"UPDATE run SET scene_file = '/a.scene.json'"}), HasSubstr("leads out"));
    EXPECT_THAT(after({"UPDATE documents SET path = '../' || path"}), HasSubstr("leads out"));
    EXPECT_THAT(after({R"(INSERT INTO commands VALUES (0, 1, '{"documents": {"../a": ""}}'))"}),
                HasSubstr("leads out"));
    // A zstd frame that claims a terabyte, and a table without end.
    EXPECT_THAT(after({"UPDATE stretches SET results = x'28B52FFDE00000000000010000010000'"}),
                HasSubstr("larger than 128 MB"));
    EXPECT_THAT(after({"DROP TABLE bookmarks",
                       "CREATE VIEW bookmarks AS WITH RECURSIVE r(rowid, branch, tick, name) AS "
                       "(SELECT 0, 0, 0, '' UNION ALL SELECT * FROM r) SELECT * FROM r"}),
                HasSubstr("damaged"));
}

TEST(RecordingFaults, RandomDamageIsRefusedOrPlayed) {
    ScratchFolder folder;
    const Path file = recordRun(folder / "good.sandrun", sample("duel"), 150);
    const std::string good = bytesOf(file);
    std::mt19937 random(1);
    const auto damaged = [&](std::string bytes, int places) {
        for (; places > 0; --places) {
            bytes[random() % bytes.size()] = static_cast<char>(random());
        }
        return bytes;
    };
    int refused = 0;
    for (int round = 0; round < 200; ++round) {
        refused += troubleWith(folder.write("a", damaged(good, 1 + (round % 40)))).empty() ? 0 : 1;
    }
    EXPECT_GT(refused, 20);

    // Damage that a checksum would not catch.
    for (const auto& [table, column] : {std::pair("run", "scenery"), {"stretches", "results"}}) {
        const std::string where = fmt::format("WHERE rowid = (SELECT max(rowid) FROM {})", table);
        const std::string update = fmt::format("UPDATE {} SET {} = ? {}", table, column, where);
        std::string bytes;
        Database(file, Database::Mode::Read)
            .run({fmt::format("SELECT {} FROM {} {}", column, table, where)},
                 [&](const ResultRow& row) { bytes = decompressed(row.bytes(0)); });
        refused = 0;
        for (int round = 0; round < 100; ++round) {
            Database(folder.write("a", good), Database::Mode::Write)
                .run({update, {Blob{compressed(damaged(bytes, 2))}}});
            refused += troubleWith(folder / "a").empty() ? 0 : 1;
        }
        EXPECT_GT(refused, 10) << column;
    }
}

} // namespace
} // namespace sandtable
