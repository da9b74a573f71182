#pragma once

#include "engine/core/placement.h"
#include "engine/core/result.h"

#include <QFileInfo>

#include <tiny_gltf.h>

#include <utility>

/// tinygltf checks little, so every index and length in what it delivers is still to be doubted.
namespace orrery::gltf {

/// Null if there is none.
template <class Item>
const Item* itemAt(const std::vector<Item>& items, int index) {
    return index >= 0 && std::cmp_less(index, items.size()) ? &items[static_cast<std::size_t>(index)] : nullptr;
}

/// These give a null value, an empty list or the fallback for what is missing or of another type.
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key);
const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const std::string& key);
double numberOr(const tinygltf::Value& value, double fallback);
int indexIn(const tinygltf::Value& value, int fallback = -1);
std::vector<double> numbersIn(const tinygltf::Value& list);

Transform transformOf(const tinygltf::Node& node);

template <class Vector>
Vector vectorOr(const std::vector<double>& numbers, Vector fallback) {
    if (std::cmp_equal(numbers.size(), Vector::length()))
        for (int index = 0; index < Vector::length(); ++index)
            fallback[index] = numbers[static_cast<std::size_t>(index)];
    return fallback;
}

} // namespace orrery::gltf
