#pragma once

#include "interop/btcpp/blackboard.h"
#include "interop/btcpp/xml_file.h"
#include "model/project.h"
#include "tasks/catalog.h"

namespace sandtable::btcpp {

/// A port, as a `<TreeNodesModel>` declares it.
struct PortModel {
    std::string name;
    bool isInput = true;
    bool isOutput = false;
    std::string cppType{};
    std::string initial{};
    std::string help{};
};

struct NodeModel {
    std::string kind; ///< Action, Condition, Control, Decorator or SubTree.
    std::vector<PortModel> ports{};
    bool isOurs = false;

    [[nodiscard]] bool isLeaf() const { return kind == "Action" || kind == "Condition"; }
    [[nodiscard]] const PortModel* port(std::string_view name) const;
};

/// By ID.
using NodeModels = std::map<std::string, NodeModel, std::less<>>;

/// Adds those of a file. Where two declare one ID, it has the ports of both.
void readModels(const XmlFile& file, NodeModels& models, Diagnostics& diagnostics);

/// An action or a condition of the user's program, which becomes a placeholder.
struct Leaf {
    struct Port : PortModel {
        std::string argument;
        TypeGuesser::Slot slot = 0;
        /// Its model makes it an output, but the project's task has it as an input, which it stays.
        bool isDisputed = false;
    };

    std::string id;
    std::string type;
    bool isCondition = false;
    std::deque<Port> ports{};
    Json declared{}; ///< What the project says already of a task of that name.
};

/// Names the leaves of an import, and gathers their ports.
class Leaves {
public:
    /// `catalog` has the project's tasks.
    Leaves(const NodeModels& models, const Catalog& catalog, TypeGuesser& types)
        : models_(models), catalog_(catalog), types_(types) {}

    Leaf& leaf(const std::string& id);
    /// One that its model lacks is an input. Null once it has as many as a task may.
    const Leaf::Port* port(Leaf& leaf, const PortModel& wanted);

    /// Adds a placeholder for each leaf, or the ports that the project's one lacks. A script of the
    /// project's stays as it is. Returns the files that it made or changed.
    std::vector<Path> putPlaceholders(Project& project) const;

    void warnOfDisputedPorts(const Location& where, Diagnostics& diagnostics) const;

private:
    [[nodiscard]] Json declarationOf(const Leaf& leaf) const;

    const NodeModels& models_;
    const Catalog& catalog_;
    TypeGuesser& types_;
    std::map<std::string, Leaf> leaves_;
    std::set<std::string> typeNames_;
};

} // namespace sandtable::btcpp
