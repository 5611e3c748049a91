#include "study/verifier_notes.h"

#include "model/suffixes.h"
#include "transfer/export/file_batch.h"
#include "transfer/export/manifest.h"

#include <algorithm>

namespace sandtable {
namespace {

/// Empty if there is no export to verify, or it has no manifest that can be read.
Manifest manifestToVerify(const VerifyChoices& choices) {
    Diagnostics leftToTheNextExport;
    return Manifest::read(choices.against, leftToTheNextExport);
}

} // namespace

bool runsAnyTree(const Setup& setup) {
    return std::ranges::any_of(setup.programFiles, [&](const Path& file) {
        return setup.project.find<Tree>(file) != nullptr;
    });
}

HtnForm formToVerify(const VerifyChoices& choices, Diagnostics& diagnostics) {
    std::set<HtnForm> forms;
    for (const auto& [source, record] : manifestToVerify(choices).exports) {
        if (!source.ends_with(htnSuffix)) {
            forms.insert(record.options.form);
        }
    }
    if (forms.size() != 1) {
        return choices.form;
    }
    if (choices.form == HtnForm::Plain && !forms.contains(HtnForm::Plain)) {
        diagnostics.warning({displayPath(choices.against)},
                            "this export has the exact form, so the plain form is not verified",
                            "leave out --against, or name a folder that 'export --plain' wrote");
    }
    return *forms.begin();
}

void warnOfWhatIsNotCompared(const Setup& trees, const VerifyChoices& choices,
                             Diagnostics& diagnostics) {
    if (choices.jython) {
        return;
    }
    if (!runsAnyTree(trees)) {
        diagnostics.warning({displayPath(trees.file)},
                            "the scene runs no tree, so both sides run the same behaviors",
                            "the check under Jython tries the exported code of an HTN too");
    }
    for (const auto& [name, hash] : manifestToVerify(choices).files) {
        const Path file = choices.against / name;
        const auto bytes = name.ends_with(".xml") ? bytesOf(file) : std::nullopt;
        if (bytes && hashOfExported(*bytes) != hash) {
            diagnostics.warning({displayPath(file)},
                                "it was edited by hand, but only the .htn.json files are compared",
                                "the check under Jython runs the XML");
        }
    }
}

} // namespace sandtable
