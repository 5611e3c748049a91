#pragma once

#include "platform/file_system.h"
#include "record/recording/database.h"

namespace sandtable {

/// A database that grows, and that is whole, with no journal beside it, whenever its writer dies.
///
/// The file that bears the name is never written to. Changes go to a hidden draft, and publishing
/// exchanges the two in one step; the new draft then catches up. Failures throw a RecordingFault.
class StagedFile {
public:
    explicit StagedFile(const Path& path);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    void write(std::vector<SqlStatement> statements);
    void publish();

    /// Brings back the file that had the name before. False if there was none.
    bool restoreEarlier();

private:
    [[nodiscard]] Path hidden(std::string_view ending) const;
    void removeLeftovers() const;
    void openDraft();
    void expectOwnFile() const;

    Path path_;
    std::optional<Database> draft_;
    std::optional<platform::FileId> published_; ///< The file that was last put under the name.
    std::vector<SqlStatement> unpublished_;
    std::vector<SqlStatement> missed_; ///< What the draft lacks of the published file.
};

} // namespace sandtable
