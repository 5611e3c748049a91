#pragma once

#include "cli/console.h"
#include "core/random.h"

namespace sandtable::cli {

struct TrainOptions {
    std::string file;
    std::string to;
    std::optional<Seed> seed;
    std::optional<int> threads;
    bool json = false;
};
Exit trainPolicy(const TrainOptions& options, Console& console);

} // namespace sandtable::cli
