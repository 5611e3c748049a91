#include "fuzz/subject.h"

#include "core/temporary_folder.h"
#include "tasks/catalog.h"
#include "transfer/export/file_batch.h"

#include <fstream>
#include <iostream>

namespace sandtable::fuzz {

void require(bool holds, std::string_view what) {
    if (!holds) {
        std::cerr << "It does not hold that " << what << '\n';
        std::abort();
    }
}

Path scratchFile(const std::string& name, std::string_view content) {
    static Diagnostics diagnostics;
    static const TemporaryFolder folder(diagnostics);
    require(!folder.path().empty(), "there is a scratch folder");
    // Not writeFile, which waits for the disk.
    std::ofstream(folder.path() / name, std::ios::binary) << content;
    return folder.path() / name;
}

std::vector<std::string> bundledTexts(const Path& folder, std::string_view part) {
    constexpr std::size_t largest = 6000;
    std::vector<std::string> texts;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(bundledFolder() / folder)) {
        if (entry.is_regular_file() && entry.file_size() < largest &&
            entry.path().filename().string().find(part) != std::string::npos) {
            texts.push_back(bytesOf(entry.path()).value_or(""));
        }
    }
    return texts;
}

const std::shared_ptr<const Setup>& duel() {
    static const std::shared_ptr<const Setup> setup = [] {
        Diagnostics diagnostics;
        const Path file = bundledFolder() / "scenes/duel.scene.json";
        Project project = Project::around(file);
        project.load(file, diagnostics);
        auto compiled = compileScene(project, file, standardCatalog(), diagnostics);
        require(compiled != nullptr, toString(diagnostics));
        return compiled;
    }();
    return setup;
}

} // namespace sandtable::fuzz
