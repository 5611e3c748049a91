#pragma once

#include "core/files.h"

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace sandtable {

struct Blob {
    std::string bytes;
};
using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string, Blob>;

inline SqlValue sqlNumber(std::size_t number) {
    return static_cast<std::int64_t>(number);
}

/// A statement with the values of its parameters. `sql` must outlive it.
struct SqlStatement {
    std::string_view sql;
    std::vector<SqlValue> values{};
};

/// A row of a query's result, valid until the next. A null reads as zero or empty.
class ResultRow {
public:
    explicit ResultRow(sqlite3_stmt* statement) : statement_(statement) {}

    [[nodiscard]] bool isNull(int column) const;
    [[nodiscard]] std::int64_t integer(int column) const;
    [[nodiscard]] double real(int column) const;
    [[nodiscard]] std::string_view bytes(int column) const;
    [[nodiscard]] std::string text(int column) const { return std::string(bytes(column)); }

private:
    sqlite3_stmt* statement_;
};

/// An SQLite file. Every failure throws a RecordingFault.
class Database {
public:
    enum class Mode : std::uint8_t {
        Read,  ///< As it is when opened, and running no view or trigger that it holds.
        Write, ///< With no journal, so a failure may leave it damaged. See StagedFile.
        Study, ///< A study's results: whole after any crash, and shared with readers.
    };

    Database(const Path& path, Mode mode);

    void run(const SqlStatement& statement, const std::function<void(const ResultRow&)>& each = {});

    /// What a query for one number gives, or zero if it gives no row.
    [[nodiscard]] std::int64_t numberFrom(std::string_view query);
    /// Begins a transaction, unless someone is reading the file.
    bool tryToBegin();

private:
    sqlite3_stmt* prepared(std::string_view sql);
    void check(int status) const;

    Mode mode_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>>
        statements_;
};

} // namespace sandtable
