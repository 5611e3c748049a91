#pragma once

#include "compile/checks/fix.h"
#include "compile/linker.h"

#include <map>

namespace sandtable {

/// Finds the ways to put right the problems of one snapshot. It changes nothing itself.
class FixFinder {
public:
    /// Both must outlive it.
    FixFinder(const Project& project, const Catalog& catalog);

    /// The likeliest first. None if there is no obvious one.
    std::vector<Fix> fixesFor(const Diagnostic& problem);

private:
    void addForMissingFile(const std::string& reference, const Path& holder,
                           const Diagnostic& problem, std::vector<Fix>& fixes) const;
    void addForBareName(const std::string& name, const Path& file, const NodeId& id,
                        std::vector<Fix>& fixes) const;
    void addForMissingInput(const std::string& name, const Path& file, const NodeId& id,
                            std::vector<Fix>& fixes) const;
    [[nodiscard]] bool leavesOnlyInputsToGive(const Fix& fix, const NodeId& id) const;
    /// Each declares the variable, and makes that use of it.
    void addDeclarationsFor(const Edit& use, const std::string& name, const Path& file,
                            std::vector<Fix>& fixes) const;
    const std::vector<Remark>& remarksOn(const Path& file);

    const Project& project_;
    Diagnostics ignored_;
    Linker linker_;
    std::map<Path, std::vector<Remark>> remarks_;
};

/// Makes the safe fixes in one document, until none is left. Returns each problem that it fixed,
/// with the name of the fix as its hint.
std::vector<Diagnostic> makeSafeFixes(Project& project, const Path& file,
                                      const std::shared_ptr<const Catalog>& catalog);

} // namespace sandtable
