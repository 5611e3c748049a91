#pragma once

#include "interop/btcpp/script_writing.h"
#include "model/project.h"
#include "tasks/catalog.h"

namespace sandtable::btcpp {

using Attributes = std::vector<std::pair<std::string, std::string>>;

/// The element that stands for a node, less its name and children.
struct Spelling {
    std::string tag;
    Attributes attributes{};
    bool hasChildren = true;     ///< False if it stands for the node's children too.
    std::string lead{};          ///< The code of a ScriptCondition that goes before the children.
    std::string wrapper{};       ///< A decorator that goes round the child.
    bool needsModel = false;     ///< Whether the type is unknown to BehaviorTree.CPP.
    bool hasExpressions = false; ///< Whether a port has an expression that only we can read.

    /// Equal for nodes that mean the same.
    [[nodiscard]] std::string fingerprint(int format) const;
};

/// A pre- or post-condition: a node that is written as an attribute of its first child.
struct Clause {
    std::string attribute;
    std::string code;

    [[nodiscard]] std::string fingerprint() const;
};

/// Says how the nodes of one tree are written in one format, going by what they mean now.
class Speller {
public:
    /// `idOf` gives the ID of a tree of the project.
    Speller(const Project& project, const Catalog& catalog, const Path& file, int format,
            std::function<std::string(const Path&)> idOf);

    [[nodiscard]] int format() const { return format_; }
    /// `skipSucceeds` is as `skipSucceedsUnder` has it for the node's place.
    [[nodiscard]] Spelling spell(const Node& node, bool skipSucceeds) const;
    /// Nothing unless the node came from such an attribute, and can still be one.
    [[nodiscard]] std::optional<Clause> clauseOf(const Node& node, bool skipSucceeds) const;

    /// The name in XML of a type that BehaviorTree.CPP does not know, and of one of its ports.
    [[nodiscard]] std::string tagOf(const std::string& type) const;
    [[nodiscard]] std::string portOf(const std::string& type, const std::string& argument) const;

private:
    using Attempt = std::optional<Spelling>;

    [[nodiscard]] Attempt ofStandard(const Node& node) const;
    [[nodiscard]] Attempt ofCondition(const Node& node) const;
    [[nodiscard]] Attempt ofAssignments(const Node& node) const;
    [[nodiscard]] Attempt ofPrecondition(const Node& node) const;
    [[nodiscard]] Attempt ofRunOnce(const Node& node, bool skipSucceeds) const;
    [[nodiscard]] Attempt ofSwitch(const Node& node) const;
    [[nodiscard]] Attempt ofForEach(const Node& node) const;
    [[nodiscard]] Spelling ofSubtree(const Node& node) const;
    [[nodiscard]] Spelling ofOwn(const Node& node) const;
    /// Of a Set, or of a Sequence of them.
    [[nodiscard]] std::optional<std::string> scriptOf(const Node& node) const;
    [[nodiscard]] std::string pointerTo(const Json& variable) const;

    const Project& project_;
    const Catalog& catalog_;
    Path file_;
    const Tree& tree_;
    int format_;
    std::function<std::string(const Path&)> idOf_;
    KeyFinder keyOf_;
};

} // namespace sandtable::btcpp
