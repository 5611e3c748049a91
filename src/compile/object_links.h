#pragma once

#include "compile/object_draft.h"

#include <set>

namespace sandtable {

inline constexpr std::size_t maxUnitDepth = 32;

/// Turns the names in the drafts into ids: points, keys, carriers and the chain of command. A link
/// that is wrong is reported and cut. `drafts` are those of `scenario.objects`, in the same order;
/// links to the objects in `leftOut`, whose problems have been reported, are cut silently.
void linkObjects(Scenario& scenario, std::span<const ObjectDraft> drafts,
                 const std::set<std::string>& leftOut, Diagnostics& diagnostics);

/// Who leads a unit that names nobody: the first of its people, who are in order of name, unless he
/// is its second. There must be someone.
template <class Person>
Person defaultCommander(const std::vector<Person>& people, const Person& second) {
    return people.front() == second && people.size() > 1 ? people[1] : people.front();
}

/// "did you mean…" among the names of a scene's objects. It gives up once there are so many
/// problems that searching a large scene for each would take long.
Hint hintAmongObjects(std::string_view typed, std::span<const std::string> names,
                      const Diagnostics& diagnostics);

} // namespace sandtable
