#pragma once

#include "model/edit.h"
#include "model/project.h"
#include "world/scenario.h"

#include <map>

namespace sandtable {

/// "Ann" or "3 objects", for the Undo menu.
std::string nameOfAll(const std::vector<std::string>& objects);

/// An edit of the chain of command, or why there can be none.
struct Rearrangement {
    Edit edit;
    std::string refusal;                 ///< A sentence.
    std::string remark;                  ///< A sentence about what else changes. May be empty.
    std::vector<std::string> selected{}; ///< What to select afterward, if anything.
};

/// Who is in which unit and who leads it, as a scene itself says: a variant plays no part.
///
/// Its edits leave no unit, in the scene or a variant, with a commander or second who is not in it.
class Rearranger {
public:
    /// The project must outlive it.
    Rearranger(const Project& project, const Path& scene);

    /// From the one that it is a direct member of, upward.
    [[nodiscard]] std::vector<std::string> unitsAbove(const std::string& object) const;
    [[nodiscard]] bool is(const std::string& object, ObjectKind kind) const;
    [[nodiscard]] bool canJoinAUnit(const std::string& object) const;

    /// Into a unit, or with no name out of all. A unit takes its members along.
    [[nodiscard]] Rearrangement moving(const std::vector<std::string>& objects,
                                       const std::string& unit) const;
    /// `role` is "commander" or "second". If the person has the other, its holders change places.
    [[nodiscard]] Rearrangement appointing(const std::string& person, const std::string& role,
                                           const std::string& unit) const;
    /// Into a new unit of a fitting echelon, under the lowest that has them all. The first leads.
    [[nodiscard]] Rearrangement grouping(const std::vector<std::string>& objects) const;
    /// The members of each go to the unit above it. One that the scene still needs is refused.
    [[nodiscard]] Rearrangement ungrouping(const std::vector<std::string>& units) const;

private:
    struct Member {
        ObjectKind kind = ObjectKind::Person;
        Echelon echelon = Echelon::Team;
        std::map<std::string, std::string> links;     ///< "parent", "commander" and "second".
        std::map<std::string, std::string> inherited; ///< The same, as its prefab has them.
        bool active = true;
        Json nets;
        bool hasBehaviors = false;
    };

    [[nodiscard]] std::string linkOf(const std::string& object, const std::string& link) const;
    [[nodiscard]] bool isIn(const std::string& object, const std::string& unit) const;
    /// Those that can join a unit, less any that is in another of them.
    [[nodiscard]] std::vector<std::string> topmostOf(const std::vector<std::string>& objects) const;
    /// The one named, or else the one who leads by default. A person leads himself.
    [[nodiscard]] std::string leaderOf(const std::string& object) const;
    [[nodiscard]] Echelon echelonAbove(const std::vector<std::string>& objects) const;
    [[nodiscard]] bool isNeeded(const std::string& unit) const;

    // These change the chain, and note what they did in `edit_`.
    void link(const std::string& object, const std::string& link, const std::string& target);
    void dissolve(const std::string& unit);
    [[nodiscard]] Rearrangement finish(std::string description);

    const Scene* scene_;
    std::map<std::string, Member> members_;
    Json settings_;
    Edit edit_;
};

} // namespace sandtable
