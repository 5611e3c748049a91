#pragma once

#include "core/files.h"
#include "model/tree.h"

namespace sandtable {

/// One thing to know about carrying a behavior over. The transfer report and the editor's badges
/// are both made of these.
struct Finding {
    /// In the order in which they matter.
    enum class Topic : std::uint8_t {
        Refused,         ///< It has no translation.
        Misfit,          ///< An adapter function that no longer fits its task.
        Caveat,          ///< The plain form can behave otherwise here.
        UnlikeTarget,    ///< A pattern that Miller found unlike COMBATXXI.
        SharedKnowledge, ///< Known through a unit variable, with no message to carry it.
        Polling,         ///< It makes the HTN walk with no event.
        LeftOut,         ///< The export does not carry it.
        Unwritten,       ///< It calls an adapter function that is still a stub.
        Reliance,        ///< It asks of the target what that may lack.
        Mapping,         ///< What it became.
    };

    Topic topic = Topic::Mapping;
    Path file;        ///< The tree, HTN or scene that the user wrote.
    NodeId node;      ///< In that file. Empty if it is about the whole file.
    std::string text; ///< Whole sentences, in plain text.
    /// What it is about, where several can be about one thing: the adapter function, the unit
    /// variable, or what is relied on.
    std::string subject{};
    std::string meaning{}; ///< Of what is relied on: the text, less its subject.

    static Finding reliance(const Path& file, const NodeId& node, const std::string& subject,
                            const std::string& meaning) {
        return {Topic::Reliance, file, node, subject + ": " + meaning, subject, meaning};
    }

    bool operator==(const Finding&) const = default;
};

/// As `export --json` spells it: "shared_knowledge".
std::string_view toString(Finding::Topic topic);
/// A few words to stand before the text: "Shared knowledge".
std::string_view titleOf(Finding::Topic topic);

/// Why a behavior could not be exported, from the problems that the attempt gave.
std::vector<Finding> refusalsOf(const Path& file, const Diagnostics& problems);

} // namespace sandtable
