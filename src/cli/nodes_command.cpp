#include "cli/commands.h"
#include "core/json_text.h"
#include "tasks/reference.h"

#include <fmt/format.h>

#include <utility>

namespace sandtable::cli {

Exit nodes(const NodesOptions& options, Console& console) {
    const auto catalog = standardCatalog();
    if (options.json) {
        console.print(formatJson(toJson(*catalog)));
    } else if (options.markdown) {
        console.print(referenceFor(*catalog));
    } else {
        std::string_view family;
        for (const NodeType& type : catalog->types()) {
            if (std::exchange(family, type.family) != type.family) {
                console.print(type.family + '\n');
            }
            const std::string_view firstSentence =
                std::string_view(type.help).substr(0, type.help.find(". "));
            console.print(fmt::format("  {:24} {}{}\n", type.type, firstSentence,
                                      firstSentence.ends_with('.') ? "" : "."));
        }
    }
    return Exit::Success;
}

} // namespace sandtable::cli
