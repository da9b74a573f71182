#include "engine/authoring/names.h"

namespace orrery {

NamePool NamePool::ofChildren(const Scene& scene, const Path& parent) {
    NamePool pool;
    for (const NodeId child : scene.childrenAt(parent))
        pool.taken_.insert(scene.node(child).name);
    return pool;
}

NamePool NamePool::ofMaterials(const Scene& scene) {
    NamePool pool;
    scene.materials().forEach([&](const Material& material) { pool.taken_.insert(material.name); });
    return pool;
}

std::string NamePool::claim(const std::string& name) {
    const std::string stem(stemOf(name));
    std::size_t& number = nextNumbers_.try_emplace(stem, 2).first->second;
    std::string candidate = name;
    while (!taken_.insert(candidate).second)
        candidate = fmt::format("{} {}", stem, number++);
    return candidate;
}

std::string_view stemOf(std::string_view name) {
    const std::size_t space = name.find_last_not_of("0123456789");
    const bool isNumbered =
        space != std::string_view::npos && space > 0 && space + 1 < name.size() && name[space] == ' ';
    return isNumbered ? name.substr(0, space) : name;
}

} // namespace orrery
