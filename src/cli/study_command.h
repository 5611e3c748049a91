#pragma once

#include "cli/console.h"

namespace sandtable::cli {

struct StudyOptions {
    std::string file;
    std::string to;
    std::string shard;
    bool merge = false;
    bool fresh = false;
    std::optional<int> threads;
    bool slurm = false;
    std::optional<std::size_t> shards;
    std::vector<std::string> sbatch;
    std::optional<std::size_t> cause;
    std::string saveVariant;
    std::vector<std::string> plugins; ///< For the jobs that Slurm starts.
    bool json = false;
};
Exit study(const StudyOptions& options, Console& console);

} // namespace sandtable::cli
