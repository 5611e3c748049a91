#pragma once

#include "compile/checked_htn.h"

namespace sandtable {

/// What the export calls the nodes of one network: the author's names wherever there are any.
class NodeNames {
public:
    explicit NodeNames(const CheckedHtn::Network& network);

    /// The author's name, or else the task's type. May be empty.
    [[nodiscard]] const std::string& nameOf(std::size_t step) const { return names_[step]; }

    /// How code refers to the node: its name, numbered if other nodes have that too. Empty if no
    /// code does.
    [[nodiscard]] const std::string& referenceTo(std::size_t step) const {
        return references_[step];
    }

    /// The node's test in words: "idle and AtStore".
    [[nodiscard]] std::string captionOfTest(std::size_t step) const;

private:
    [[nodiscard]] HtnTest reworded(const HtnTest& test, const HtnCheck& check) const;

    const CheckedHtn::Network& network_;
    std::vector<std::string> names_;
    std::vector<std::string> references_;
};

/// What the export calls an HTN file's root.
std::string exportedNameOf(const CheckedHtn& htn);
/// The names of a file's networks, all different: the file's own, then those of its nested HTNs.
std::vector<std::string> networkNamesOf(const CheckedHtn& htn);

/// `patrol.xml` for `patrol.htn.json`.
std::string xmlFileNameOf(const Path& htn);

/// Text that XML, or any viewer, can hold: control characters are spelled out, as in `\u0007`.
std::string printableText(std::string_view text);

} // namespace sandtable
