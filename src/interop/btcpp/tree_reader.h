#pragma once

#include "interop/btcpp/leaves.h"

namespace sandtable::btcpp {

/// One `<BehaviorTree>`, or one that is only called.
struct SourceTree {
    std::string id;
    Path file;                    ///< That it becomes.
    const XmlFile* xml = nullptr; ///< Null if no file defines it.
    pugi::xml_node element{};
    std::unique_ptr<Blackboard> blackboard{};
    bool maySkip = false;
    std::map<pugi::xml_node, TypeGuesser::Slot> slots{}; ///< For what an element compares.
};

/// What the trees of an import share.
struct Shelf {
    const Catalog& catalog;
    const NodeModels& models;
    Leaves& leaves;
    std::function<SourceTree*(const std::string& id, bool mayBeUndefined)> treeNamed;
};

/// An element of a tree, which knows which of its attributes have been understood.
class Element {
public:
    explicit Element(pugi::xml_node node);

    [[nodiscard]] pugi::xml_node node() const { return node_; }
    /// Its tag, or the ID of an `<Action>` and the like.
    [[nodiscard]] const std::string& id() const { return id_; }
    std::optional<std::string> take(const std::string& attribute);
    /// Throws Untranslatable if it is absent.
    std::string need(const std::string& attribute);
    /// The attributes that have not been taken, less those that begin with an underscore.
    [[nodiscard]] std::vector<std::string> ports() const;
    /// All that have not been taken.
    [[nodiscard]] std::vector<std::string> rest() const;

private:
    pugi::xml_node node_;
    std::string id_;
    std::set<std::string> taken_;
};

/// Turns the elements of one tree into nodes. Early readings only teach the blackboards and
/// the leaves their types, so read all the trees, callees first, and then read them again.
class TreeReader {
public:
    TreeReader(const Shelf& shelf, SourceTree& source, Diagnostics& diagnostics);

    /// Without its variables and ids.
    Tree read();

private:
    struct Reading {
        Node node;
        bool maySkip = false;
    };

    // tree_reader.cpp
    /// Those of `element`'s children that are nodes. Other markup goes with the node after it, or
    /// else in `rest`.
    std::vector<Reading> readChildren(pugi::xml_node element, bool skipSucceeds, Json& rest);
    Reading readElement(pugi::xml_node xml, const Json& before, bool skipSucceeds);
    /// Without its children. Throws Untranslatable.
    Reading meaningOf(Element& element, bool skipSucceeds);
    [[nodiscard]] bool isLeaf(const Element& element) const;
    void followSkips(Reading& parent, std::span<const Reading> children, bool skipSucceeds);
    void addPreconditions(Reading& reading, Element& element,
                          std::span<const char* const> attributes, bool skipSucceeds);
    void addPostconditions(Reading& reading, Element& element);
    void wrap(Node& node, Element& element, const char* attribute,
              const std::function<Node(const std::string& code)>& make);
    Node kept(Element& element, const std::string& cause);
    void warn(TextPosition at, std::string message, Hint hint = {});

    // standard_reading.cpp
    std::optional<Reading> standard(Element& element, bool skipSucceeds);
    Node tabled(Element& element);
    Node assigning(Element& element);
    Reading gate(Element& element, bool skipSucceeds);
    Node choosing(Element& element);
    Node looping(Element& element);
    Reading subtree(Element& element, const std::string& id, bool skipSucceeds);
    /// A port's literal, or `{its variable}`, of the type of `slot`.
    Json argumentOf(const std::string& value, const std::string& port, TypeGuesser::Slot slot);
    /// A slot for a port of this element, the same in each reading.
    TypeGuesser::Slot slotOf(const Element& element);

    // leaf_reading.cpp
    std::optional<Node> ours(Element& element);
    /// A port as our export writes it: JSON, or else an argument's text.
    Json ownArgumentOf(const std::string& value, bool isText, bool isExpression = false);
    Node placeholder(Element& element);

    const Shelf& shelf_;
    SourceTree& source_;
    Blackboard& blackboard_;
    TypeGuesser& types_;
    Diagnostics& diagnostics_;
    Json tasks_;
};

} // namespace sandtable::btcpp
