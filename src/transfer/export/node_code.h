#pragma once

#include "expr/python.h"
#include "transfer/export/node_names.h"

namespace sandtable {

/// Writes the Python in the nodes of one HTN file. Each piece is one line of ASCII: an expression
/// for a constraint or a default, and statements for the other nodes.
class NodeCode {
public:
    /// The HTN and the catalog must outlive this.
    NodeCode(const CheckedHtn& htn, const Catalog& catalog);

    /// Empty for a compound.
    [[nodiscard]] std::string ofNode(const HtnNode& node, const HtnStep& step,
                                     const NodeNames& names) const;
    [[nodiscard]] std::string ofExpression(const Expression& expression) const;

private:
    [[nodiscard]] PythonCode python(const Expression& expression) const;
    [[nodiscard]] PythonCode test(const HtnTest& source, const HtnCheck& check,
                                  const NodeNames& names) const;
    [[nodiscard]] PythonCode answer(const Call& call) const;
    [[nodiscard]] std::string primitive(const HtnNode& node, const HtnStep& step,
                                        const NodeNames& names) const;
    [[nodiscard]] std::string interruptGoal(const HtnStep& step, const NodeNames& names) const;
    [[nodiscard]] std::string assignments(const HtnStep& step, bool guarded) const;
    [[nodiscard]] std::string addGoal(const HtnStep& step) const;
    [[nodiscard]] std::string adapterCall(const Call& call) const;
    [[nodiscard]] std::string argument(const Parameter& parameter, const Argument& given) const;
    [[nodiscard]] std::string dictionary(const Argument& given) const;
    [[nodiscard]] std::string bindings(const Call& call, bool withTypes) const;

    const Catalog& catalog_;
    std::vector<VariableSlot> variables_;
    std::vector<bool> mayBeNone_;
    std::vector<std::string> networkNames_;
};

} // namespace sandtable
