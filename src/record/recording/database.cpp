#include "record/recording/database.h"

#include "record/recording/fault.h"
#include "record/recording/packing.h"

#include <sqlite3.h>

#include <cerrno>

namespace sandtable {
namespace {

struct ValueBinding {
    sqlite3_stmt* statement;
    int place;

    int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, place); }
    int operator()(std::int64_t value) const { return sqlite3_bind_int64(statement, place, value); }
    int operator()(double value) const { return sqlite3_bind_double(statement, place, value); }
    int operator()(const std::string& text) const {
        return sqlite3_bind_text64(statement, place, text.data(), text.size(), nullptr,
                                   SQLITE_UTF8);
    }
    int operator()(const Blob& blob) const {
        return sqlite3_bind_blob64(statement, place, blob.bytes.data(), blob.bytes.size(), nullptr);
    }
};

} // namespace

bool ResultRow::isNull(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::int64_t ResultRow::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

double ResultRow::real(int column) const {
    return sqlite3_column_double(statement_, column);
}

std::string_view ResultRow::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Database::Database(const Path& path, Mode mode) : mode_(mode), connection_(nullptr, sqlite3_close) {
    const int flags =
        mode == Mode::Read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    sqlite3* opened = nullptr;
    // An absolute path is never taken for a URI.
    const int status = sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &opened,
                                       flags | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(opened);
    check(status);
    sqlite3_limit(opened, SQLITE_LIMIT_LENGTH, static_cast<int>(mostUnpackedBytes));
    if (mode == Mode::Write) {
        run({"PRAGMA journal_mode = OFF"});
        return;
    }
    const int patienceInMilliseconds = mode == Mode::Study ? 60'000 : 3000;
    sqlite3_busy_timeout(opened, patienceInMilliseconds);
    sqlite3_drop_modules(opened, nullptr);
    for (const int feature : {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER,
                              SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
        sqlite3_db_config(opened, feature, 0, nullptr);
    }
    run({"PRAGMA cell_size_check = ON"});
    if (mode == Mode::Read) {
        run({"BEGIN"});
    }
}

void Database::run(const SqlStatement& statement,
                   const std::function<void(const ResultRow&)>& each) {
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> running(prepared(statement.sql),
                                                                        sqlite3_reset);
    int place = 0;
    for (const SqlValue& value : statement.values) {
        check(std::visit(ValueBinding{running.get(), ++place}, value));
    }
    errno = 0;
    int status = sqlite3_step(running.get());
    for (; status == SQLITE_ROW; status = sqlite3_step(running.get())) {
        if (each) {
            each(ResultRow(running.get()));
        }
    }
    check(status);
}

std::int64_t Database::numberFrom(std::string_view query) {
    std::int64_t number = 0;
    run({query}, [&](const ResultRow& row) { number = row.integer(0); });
    return number;
}

bool Database::tryToBegin() {
    const int status = sqlite3_exec(connection_.get(), "BEGIN EXCLUSIVE", {}, {}, {});
    if (status != SQLITE_BUSY) {
        check(status);
    }
    return status == SQLITE_OK;
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
    auto found = statements_.find(sql);
    if (found == statements_.end()) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()),
                                 &statement, nullptr));
        found = statements_.try_emplace(std::string(sql), statement, sqlite3_finalize).first;
    }
    return found->second.get();
}

void Database::check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_DONE) {
        return;
    }
    const int systemError = status == SQLITE_FULL ? ENOSPC : errno;
    const std::string words = sqlite3_errmsg(connection_.get());
    const bool isTheSystems =
        status == SQLITE_FULL || status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
    const std::string cause =
        isTheSystems && systemError != 0 ? std::generic_category().message(systemError) : words;
    if (mode_ == Mode::Study) {
        throw RecordingFault("cannot use the results: " + cause);
    }
    if (mode_ == Mode::Write) {
        throw RecordingFault("cannot write the recording: " + cause);
    }
    if (isTheSystems || status == SQLITE_BUSY) {
        throw RecordingFault("cannot read the recording: " + cause);
    }
    throw RecordingFault::damaged(cause);
}

} // namespace sandtable
