#include "record/recording/branch_writer.h"

#include "core/hash.h"

#include <algorithm>
#include <utility>

namespace sandtable {

BranchWriter::BranchWriter(std::size_t branch, const Scenario& scenario, const PortablePaths& paths)
    : branch_(static_cast<std::int64_t>(branch)),
      scenario_(scenario),
      posePeriod_(std::max<Tick>(scenario.ticksIn(1), 1)),
      stretch_(scenario.objects.size(),
               [&paths, names = std::map<std::string, std::string>()](const Path& path) mutable {
                   const auto [name, isNew] = names.try_emplace(path.native());
                   return isNew ? name->second = paths(path) : name->second;
               }),
      rows_(branch, scenario),
      behaviors_(scenario.objects.size()) {}

void BranchWriter::startFrom(Observation& seen) {
    addMinds(seen);
    static_cast<void>(rows_.take());
}

void BranchWriter::add(Observation& seen) {
    tick_ = seen.frame.tick;
    addMinds(seen);
    stretch_.add(seen.frame);
    for (const Event& event : seen.events) {
        rows_.addEvent(event);
    }
    if (tick_ % posePeriod_ == 0) {
        rows_.addPoses(seen.frame);
    }
}

void BranchWriter::addMinds(Observation& seen) {
    rows_.addSceneVariables(seen.frame);
    std::size_t first = 0;
    for (std::size_t index = 0; index < seen.knowledge.size(); ++index) {
        const auto& [watching, end] = seen.knowledge[index];
        if (scenario_.objects[index].canThink()) {
            stretch_.setKnowledge(ObjectId(index), watching,
                                  std::span(seen.contacts).subspan(first, end - first));
        }
        first = end;
    }
    for (auto& [entity, views] : seen.behaviors) {
        std::vector<BehaviorView>& last = behaviors_[entity.index()];
        rows_.addNodesAndVariables(seen.frame.tick, entity, last, views);
        stretch_.setBehaviors(entity, views);
        last = std::move(views);
    }
}

std::vector<SqlStatement> BranchWriter::endStretch(std::optional<std::uint64_t> hash) {
    std::vector<SqlStatement> rows = rows_.take();
    if (const Tick ticks = stretch_.ticks(); ticks > 0) {
        rows.push_back({"INSERT INTO stretches VALUES (?, ?, ?, ?, ?)",
                        {branch_, tick_ - ticks + 1, tick_, hash ? formatHash(*hash) : "",
                         Blob{stretch_.finish()}}});
        rows.push_back({"UPDATE branches SET last_tick = ? WHERE id = ?", {tick_, branch_}});
    }
    return rows;
}

} // namespace sandtable
