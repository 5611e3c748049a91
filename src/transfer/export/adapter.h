#pragma once

#include "core/files.h"

#include <set>
#include <span>

/// `adapter.py`, which connects node code to the target. The user owns it: an export only appends
/// the functions that it lacks.
namespace sandtable {

class Catalog;
struct CheckedHtn;

inline constexpr std::string_view adapterFileName = "adapter.py";

struct AdapterFunction {
    std::string name;
    std::string purpose; ///< "lasting action", "built-in".
    std::string stub;    ///< Its documented definition, which raises NotImplementedError.
    std::set<std::string> keywords{}; ///< The arguments that node code passes it by name.
};

/// One for each task and built-in that the HTNs use, and those that the support module calls.
std::vector<AdapterFunction> adapterFunctionsFor(std::span<const CheckedHtn> htns,
                                                 const Catalog& catalog);

/// The adapter's bytes as they are, whatever their encoding. Empty if there is none yet.
std::optional<std::string> readAdapter(const Path& folder, Diagnostics& diagnostics);

/// The adapter, unchanged, followed by a stub for each function that it does not define.
std::string completeAdapter(std::string adapter, std::span<const AdapterFunction> functions);

/// Warns of each argument that node code passes to a function of the adapter that does not take it,
/// as when the function was written before its task had that argument.
void checkAdapter(std::string_view adapter, std::span<const AdapterFunction> functions,
                  const Path& folder, Diagnostics& diagnostics);

/// The names of those functions that the adapter lacks, or that still raise NotImplementedError.
std::vector<std::string> unwrittenFunctions(std::string_view adapter,
                                            std::span<const AdapterFunction> functions);

} // namespace sandtable
