#pragma once

#include "core/json.h"
#include "model/key_order.h"

#include <optional>

namespace sandtable {

/// The newest "version" of our documents that this release reads, and the one that it writes.
inline constexpr int formatVersion = 1;

/// The end of a message about a missing key: ", which is spelled 'Type' here", or nothing.
std::string insteadOf(std::string_view key, const Json& object);

/// Takes a JSON object apart. A key of the wrong kind is reported, and reads as if it were absent.
class ObjectReader {
public:
    /// Reports a `json` that is no object. `what` is "a node", "a variable" and so on.
    /// `json` and `diagnostics` must outlive the reader.
    ObjectReader(const Json& json, std::string_view what, std::string file,
                 Diagnostics& diagnostics);

    /// The node or object that problems from here on should mark.
    void setSubject(std::string subject) { subject_ = std::move(subject); }

    // Each gives null, false or nothing for a key that is absent or null.
    const Json& any(std::string_view key);
    const Json& object(std::string_view key);
    const Json::Array& list(std::string_view key);
    std::string text(std::string_view key);
    bool flag(std::string_view key);
    /// Reports a key that is absent or empty.
    std::string requiredText(std::string_view key);

    /// The members that were not asked for: an object, or null.
    [[nodiscard]] Json rest() const;
    /// The same, with a warning for each that looks like a misspelling of one that was.
    Json unknown();
    /// The same, with a warning for each that is not a note, such as "comment" or "x-author".
    Json unknownAndUnwelcome();
    [[nodiscard]] const std::vector<std::string>& asked() const { return asked_; }
    [[nodiscard]] KeyOrder order() const;

    /// Accepts "format" and "version", which parseDocument has checked.
    void header();

    void error(TextPosition at, std::string message, Hint hint = {});

private:
    const Json& take(std::string_view key, bool (Json::*isKind)() const, std::string_view kind);

    const Json& json_;
    std::string what_;
    std::string file_;
    std::string subject_;
    Diagnostics& diagnostics_;
    std::vector<std::string> asked_;
};

/// Puts a JSON object together. Keys that the file had keep its order; a new one goes after the
/// key that was added before it.
class ObjectWriter {
public:
    explicit ObjectWriter(KeyOrder order = {}) : order_(std::move(order)) {}

    /// Adds "format" and "version".
    void header(std::string_view format);
    void add(std::string_view key, Json value);
    /// Leaves out null, false and whatever is empty, unless the file spelled it out.
    void addIfSet(std::string_view key, Json value);
    void addAll(const Json& members);

    [[nodiscard]] bool fileHad(std::string_view key) const;
    Json finish();

private:
    KeyOrder order_;
    Json::Object members_;
};

/// Sets or removes a member. An object that loses its last member becomes null.
void setMember(Json& object, std::string_view key, const std::optional<Json>& value);

} // namespace sandtable
