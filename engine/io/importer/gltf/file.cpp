#include "engine/io/importer/gltf/file.h"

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

} // namespace orrery::gltf
