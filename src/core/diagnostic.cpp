#include "core/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace sandtable {
namespace {

bool isRepeat(const Diagnostic& one, const Diagnostic& other) {
    return one.where.position.line == other.where.position.line &&
           one.where.position.column == other.where.position.column &&
           one.severity == other.severity && one.message == other.message &&
           one.where.file == other.where.file && one.where.subject == other.where.subject;
}

} // namespace

bool Diagnostic::quotes(const std::string& text) const {
    return !text.empty() && (message.find('\'' + text + '\'') != std::string::npos ||
                             message.find('[' + text + ']') != std::string::npos);
}

std::string Diagnostic::lastQuoted() const {
    // An apostrophe, as in "the unit's" or 'O'Hara', has a letter on each side.
    const auto isLetter = [this](std::size_t at) {
        return at < message.size() && std::isalnum(static_cast<unsigned char>(message[at])) != 0;
    };
    std::string last;
    std::size_t start = std::string::npos;
    for (std::size_t at = message.find('\''); at != std::string::npos;
         at = message.find('\'', at + 1)) {
        if (start == std::string::npos) {
            start = at > 0 && isLetter(at - 1) ? start : at + 1;
        } else if (!isLetter(at + 1)) {
            last = message.substr(start, at - start);
            start = std::string::npos;
        }
    }
    return last;
}

std::string toString(const Diagnostic& diagnostic) {
    std::string text = diagnostic.where.file;
    if (const TextPosition at = diagnostic.where.position; at.line > 0) {
        text += fmt::format(":{}:{}", at.line, at.column);
    }
    text += fmt::format("{}{}: {}", text.empty() ? "" : ": ",
                        diagnostic.severity == Severity::Error ? "error" : "warning",
                        diagnostic.message);
    if (!diagnostic.hint.empty()) {
        text += "\n  hint: " + diagnostic.hint.text;
    }
    return text;
}

void Diagnostics::error(Location where, std::string message, Hint hint, Missing missing) {
    add({Severity::Error, std::move(where), std::move(message), std::move(hint),
         std::move(missing)});
}

void Diagnostics::warning(Location where, std::string message, Hint hint) {
    add({Severity::Warning, std::move(where), std::move(message), std::move(hint)});
}

void Diagnostics::add(Diagnostic diagnostic) {
    errors_ += diagnostic.severity == Severity::Error ? 1 : 0;
    if (all_.size() > limit ||
        std::ranges::any_of(all_, [&](const auto& known) { return isRepeat(known, diagnostic); })) {
        return;
    }
    if (all_.size() == limit) {
        diagnostic = {diagnostic.severity, diagnostic.where,
                      fmt::format("more than {} problems; the rest are not listed", limit)};
    }
    all_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const Diagnostics& others) {
    const std::size_t errors = errors_ + others.errors_;
    for (const Diagnostic& diagnostic : others.all_) {
        add(diagnostic);
    }
    errors_ = errors;
}

std::string toString(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        text += toString(diagnostic) + '\n';
    }
    return text;
}

} // namespace sandtable
