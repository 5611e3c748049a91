#include "world/roles.h"

namespace sandtable {

std::string roleIn(const Scenario& scenario, const std::string& unit, const std::string& member) {
    if (unit.empty() || member.size() <= unit.size() + 1 || !member.starts_with(unit + '/')) {
        return member;
    }
    const std::string role = member.substr(unit.size() + 1);
    const ObjectId namesake = scenario.find(role);
    const ObjectId hisUnit = namesake ? scenario[namesake].parent : ObjectId();
    return hisUnit && scenario[hisUnit].name == unit ? member : role;
}

} // namespace sandtable
