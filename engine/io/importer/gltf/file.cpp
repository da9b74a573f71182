#include "engine/io/importer/gltf/file.h"

#include <glm/gtc/type_ptr.hpp>

namespace orrery::gltf {

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
    return member(object.Get<tinygltf::Value::Object>(), key);
}

const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const std::string& key) {
    static const tinygltf::Value null;
    const auto found = extensions.find(key);
    return found != extensions.end() ? found->second : null;
}

double numberOr(const tinygltf::Value& value, double fallback) {
    return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

int indexIn(const tinygltf::Value& value, int fallback) {
    return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

std::vector<double> numbersIn(const tinygltf::Value& list) {
    std::vector<double> numbers;
    for (const tinygltf::Value& item : list.Get<tinygltf::Value::Array>())
        numbers.push_back(numberOr(item, 0));
    return numbers;
}

Transform transformOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16)
        return decompose(glm::make_mat4(node.matrix.data()));
    return {vectorOr(node.translation, Vec3(0)), quatFromComponents(vectorOr(node.rotation, Vec4(0, 0, 0, 1))),
            vectorOr(node.scale, Vec3(1))};
}

} // namespace orrery::gltf
