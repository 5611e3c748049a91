#include "model/scene.h"

#include <algorithm>
#include <set>

namespace sandtable {

const SceneObject* findObject(const Scene& scene, std::string_view name) {
    const auto found = std::ranges::find(scene.objects, name, &SceneObject::name);
    return found == scene.objects.end() ? nullptr : &*found;
}

std::string freshObjectName(const Scene& scene, const std::string& wanted) {
    std::set<std::string_view> taken;
    for (const SceneObject& object : scene.objects) {
        taken.insert(object.name);
    }
    const std::size_t beforeDigits = wanted.find_last_not_of("0123456789");
    const bool numbered = beforeDigits != std::string::npos && beforeDigits + 1 < wanted.size();
    const std::string stem = numbered ? wanted.substr(0, beforeDigits + 1) : wanted + ' ';
    std::string name = wanted;
    for (int number = 2; taken.contains(name); ++number) {
        name = stem + std::to_string(number);
    }
    return name;
}

} // namespace sandtable
