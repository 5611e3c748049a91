#pragma once

#include "compile/setup.h"

namespace sandtable::fuzz {

/// A reader of ours, as a fuzzer or a test tries it.
struct Subject {
    std::string_view name;
    /// Sound inputs to start from.
    std::vector<std::string> (*seeds)();
    /// Returns whether the input was accepted. It aborts if something that must hold does not.
    bool (*read)(std::string_view input);
};

Subject documents();
Subject expressions();
Subject recordings();
Subject disCaptures();
Subject xmlImports();
Subject agentMessages();
Subject agentConnections();
Subject mapSkims();

inline std::vector<Subject> allSubjects() {
    std::vector all{documents(),  expressions(),   recordings(),      disCaptures(),
                    xmlImports(), agentMessages(), agentConnections()};
#ifdef SANDTABLE_GEO
    all.push_back(mapSkims());
#endif
    return all;
}

void require(bool holds, std::string_view what);

/// Writes a file in a folder that lasts as long as the process.
Path scratchFile(const std::string& name, std::string_view content);
/// Of the bundled files under that folder whose names hold `part`, and that are small.
std::vector<std::string> bundledTexts(const Path& folder, std::string_view part);
/// Two armed men in sight of each other.
const std::shared_ptr<const Setup>& duel();

} // namespace sandtable::fuzz
