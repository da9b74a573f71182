#include "engine/io/importer/gltf/physics/assembly.h"

#include "engine/io/gltf_physics/vocabulary.h"

namespace orrery::gltf {

NodeId Assembly::idOf(int index) const {
    const auto found = file.placed.find(index);
    return found == file.placed.end() ? noNode : found->second.id;
}

const NodeTerms& Assembly::termsOf(NodeId id) const {
    static const NodeTerms none;
    const auto found = indices.find(id);
    return found == indices.end() ? none : description.nodes.at(found->second);
}

Transform Assembly::placeWithin(NodeId body, NodeId id) const {
    const NodeId frame = added.contains(body) ? added.at(body) : body;
    return frame == id ? Transform() : tree.within(frame, id);
}

Vec3 Assembly::tidied(const Vec3& vector) const {
    const Vec3 storable = isFinite(vector) ? clamp(vector, Range{}.min, Range{}.max) : Vec3(0);
    return gltf_physics::tidied(storable, description.isOwn ? gltf_physics::doubleDigits : gltf_physics::floatDigits);
}

void Assembly::warn(NodeId id, std::string_view problem) const {
    draft.warn(fmt::format("for \"{}\", {}", edit(id).name, problem));
}

} // namespace orrery::gltf
