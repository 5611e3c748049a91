#include "compile/linker.h"

#include "compile/checks/respelling.h"
#include "compile/htn_program.h"
#include "compile/tree_program.h"
#include "core/hash.h"
#include "model/tree_query.h"

#include <fmt/format.h>

#include <algorithm>

namespace sandtable {
namespace {

/// Leaves out what cannot affect a run, so that moving a tree's node in the editor revises nothing.
/// An HTN's layout counts, since recordings hold hashes that were made with it.
std::uint64_t hashOfLogic(Document document) {
    if (auto* tree = std::get_if<Tree>(&document)) {
        tree->layout.clear();
        tree->loose.clear();
        tree->markup = {};
    } else if (auto* htn = std::get_if<Htn>(&document)) {
        htn->markup = {};
    }
    return hashOf(formatDocument(document));
}

} // namespace

Linker::Linker(const Project& project, const Catalog& catalog, Diagnostics& diagnostics,
               Substitutes substitutes)
    : project_(project),
      catalog_(catalog),
      diagnostics_(diagnostics),
      substitutes_(std::move(substitutes)) {}

std::optional<Path> Linker::resolveBehavior(std::string_view reference, const Path& holder,
                                            const Location& where) {
    std::optional<Path> file = project_.resolve(reference, holder);
    if (!file) {
        const std::string near = nearestBehaviorFile(std::string(reference), project_, holder);
        diagnostics_.error(
            where, fmt::format("cannot find the file '{}'", reference),
            !near.empty() ? Hint(Misspelling{std::string(reference), near})
            : isDocumentPath(reference)
                ? "it is not beside this file, in the project or in the library"
                : "give its whole name, ending in .tree.json, .states.json or .htn.json",
            {Missing::Kind::Behavior, std::string(reference)});
    } else if (project_.isBroken(*file)) {
        diagnostics_.error(where, fmt::format("cannot use '{}', which has errors", reference));
    } else if (!isBehavior(project_.find(*file))) {
        diagnostics_.error(where, fmt::format("'{}' is neither a tree nor an HTN", reference));
    } else {
        references_[holder].insert(*file);
        return file;
    }
    return std::nullopt;
}

const CheckedTree* Linker::checkTree(const Path& file, const Location& where) {
    if (const auto known = trees_.find(file); known != trees_.end()) {
        return known->second.get();
    }
    if (project_.find<Tree>(file) == nullptr) {
        diagnostics_.error(where, fmt::format("{} is not a tree", file.filename().string()),
                           "a tree can start an HTN with GiveBehavior");
        return nullptr;
    }
    if (const auto first = std::ranges::find(calling_, file, &Entered::file);
        first != calling_.end()) {
        reportCycle({first, calling_.end()}, where);
        return nullptr;
    }
    if (calling_.size() > maxSubtreeDepth) {
        diagnostics_.error(where, fmt::format("subtrees nest more than {} deep", maxSubtreeDepth));
        return nullptr;
    }
    calling_.push_back({file, where});
    auto checked = checkTreeFile(*this, file);
    calling_.pop_back();
    return (trees_[file] = std::move(checked)).get();
}

/// At each of its calls, since any may be the mistake. A call in several cycles is told of one.
void Linker::reportCycle(std::span<Entered> cycle, const Location& closing) {
    for (std::size_t caller = 0; caller < cycle.size(); ++caller) {
        const bool closes = caller + 1 == cycle.size();
        if (!closes && std::exchange(cycle[caller + 1].isReported, true)) {
            continue;
        }
        std::vector<std::string> names;
        for (std::size_t step = 0; step <= cycle.size(); ++step) {
            names.push_back(cycle[(caller + step) % cycle.size()].file.filename().string());
        }
        diagnostics_.error(closes ? closing : cycle[caller + 1].from,
                           fmt::format("subtree cycle: {}", fmt::join(names, " -> ")),
                           "to do something again, use Repeat or Forever");
    }
}

void Linker::noteShared(const Variable& variable, const Location& where) {
    const auto first = std::ranges::find_if(sharings_, [&](const Sharing& other) {
        return other.variable.name == variable.name && other.variable.shared == variable.shared;
    });
    if (first == sharings_.end()) {
        sharings_.push_back({variable, where.file});
    } else if (first->variable.type != variable.type ||
               first->variable.initial != variable.initial) {
        diagnostics_.warning(
            where,
            fmt::format("{} shares '{}' with another {}", first->file, variable.name,
                        first->variable.type != variable.type ? "type" : "default"),
            "declare it alike in both, or rename one");
    }
}

const Parameter* Linker::choiceFedBy(const Path& file, const std::string& input) {
    const FedChoices& choices = choices_.fedIn(file);
    const auto found = choices.find(input);
    return found != choices.end() ? found->second : nullptr;
}

ProgramId Linker::require(const Path& file) {
    const auto [entry, isNew] = programIds_.emplace(file, ProgramId(required_.size()));
    if (isNew) {
        required_.push_back(file);
    }
    return entry->second;
}

std::shared_ptr<const Programs> Linker::link() {
    auto programs = std::make_shared<Programs>();
    bool sound = true;
    // Building one program can require more.
    for (std::size_t next = 0; next < required_.size();) {
        Path file = required_[next++];
        if (const auto substitute = substitutes_.find(file); substitute != substitutes_.end()) {
            file = substitute->second;
        }
        auto program = project_.find<Htn>(file) != nullptr ? buildHtnProgram(*this, file)
                                                           : buildTreeProgram(*this, file);
        sound = sound && program;
        programs->all.push_back(std::move(program).value_or(Program{}));
    }
    if (!sound) {
        return nullptr;
    }
    for (Program& program : programs->all) {
        program.content = contentOf(program.file);
        programs->revision = hashOf(formatHash(program.content), programs->revision);
    }
    return programs;
}

/// Goes by files' names and content, and not by their folders, which differ between machines.
std::uint64_t Linker::contentOf(const Path& file) {
    std::uint64_t sum = 0;
    std::set<Path> reached{file};
    for (std::vector<Path> pending{file}; !pending.empty();) {
        const Path next = std::move(pending.back());
        pending.pop_back();
        if (!hashes_.contains(next)) {
            hashes_[next] = hashOf(next.filename().string(), hashOfLogic(*project_.find(next)));
        }
        sum += hashes_[next];
        std::ranges::copy_if(references_[next], std::back_inserter(pending),
                             [&](const Path& other) { return reached.insert(other).second; });
    }
    return hashOf(file.filename().string(), sum);
}

} // namespace sandtable
