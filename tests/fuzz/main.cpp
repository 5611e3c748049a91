// For libFuzzer, which tools/fuzz runs. SANDTABLE_FUZZ names the subject, and its seeds go into the
// folder that is the last argument.

#include "fuzz/subject.h"

#include <cstdlib>

namespace {

const sandtable::fuzz::Subject& chosenSubject() {
    using namespace sandtable::fuzz;
    static const Subject subject = [] {
        const char* name = std::getenv("SANDTABLE_FUZZ"); // NOLINT(concurrency-mt-unsafe)
        const std::vector<Subject> all = allSubjects();
        const auto found = std::ranges::find(all, name != nullptr ? name : "", &Subject::name);
        require(found != all.end(), "SANDTABLE_FUZZ names a subject");
        return *found;
    }();
    return subject;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    const sandtable::Path folder = (*words)[*count - 1];
    if (std::filesystem::is_directory(folder)) {
        sandtable::Diagnostics diagnostics;
        int number = 0;
        for (const std::string& seed : chosenSubject().seeds()) {
            sandtable::writeFile(folder / ("seed" + std::to_string(++number)), seed, diagnostics);
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    chosenSubject().read({bytes, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
