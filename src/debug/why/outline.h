#pragma once

#include "compile/htn_program.h"
#include "compile/setup.h"

namespace sandtable {

/// A node of a tree or an HTN, with the words for it.
struct OutlineNode {
    /// A term of an HTN's test that has no operands.
    struct TestTerm {
        const HtnCheck* check = nullptr;
        std::string caption;
    };

    std::string key;     ///< The prefix of its file's call, then its id. An edit leaves it alone.
    std::string address; ///< The same, unless it is translated: then that of the tree's node.
    std::string name;    ///< May be empty.
    std::string caption; ///< With no question mark.
    std::optional<std::size_t> parent;
    std::vector<std::size_t> children; ///< A Subtree's, or an AddGoal's, is the root that it calls.
    const Call* call = nullptr;        ///< Of an HTN's node, the first if it has any.
    const HtnStep* step = nullptr;     ///< Null in a tree.
    std::size_t counters = 0;          ///< As in TreeProgram::Node.
    std::vector<TestTerm> terms;
    bool decides = false; ///< Whether it, or a node under it, asks something or waits for news.

    /// In quotes: its name, or else its caption.
    [[nodiscard]] std::string title() const;
    /// With no quotes: "At home (Near home within 8 m)", or the caption alone.
    [[nodiscard]] std::string fullTitle() const;
};

/// The shape of a program. Nodes have the places that they have in Behavior::marks.
class Outline {
public:
    Outline(const Setup& setup, ProgramId id);

    [[nodiscard]] const Program& program() const { return (*programs_)[id_]; }
    /// Null for any other kind.
    [[nodiscard]] const HtnProgram* htn() const { return program().as<HtnProgram>(); }
    [[nodiscard]] std::span<const OutlineNode> nodes() const { return nodes_; }
    const OutlineNode& operator[](std::size_t node) const { return nodes_[node]; }

    [[nodiscard]] std::optional<std::size_t> withKey(const std::string& key) const;
    /// Of the several nodes that one of a tree may become, the one that does its work.
    [[nodiscard]] std::optional<std::size_t> withAddress(std::string_view address) const;
    /// From the root to the node itself.
    [[nodiscard]] std::vector<std::size_t> pathTo(std::size_t node) const;

private:
    std::shared_ptr<const Programs> programs_;
    ProgramId id_;
    std::vector<OutlineNode> nodes_;
    std::unordered_map<std::string, std::size_t> byKey_;
};

/// The parameter that names the message or event which the type asks about, or null.
const Parameter* newsParameterOf(const NodeType& type);

} // namespace sandtable
