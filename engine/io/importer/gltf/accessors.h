#pragma once

#include "engine/io/importer/gltf/file.h"

#include <cstring>
#include <map>
#include <span>

namespace orrery::gltf {

/// An accessor's elements, as floats that are finite and within a scene's range.
struct Elements {
    std::size_t width = 1;
    std::span<const float> numbers;

    std::size_t size() const { return numbers.size() / width; }
    /// A float, a vector or a matrix. Components that the element lacks are 1, as a colour's alpha is.
    template <class Item>
    Item at(std::size_t index) const {
        Item item(1);
        std::memcpy(static_cast<void*>(&item), &numbers[index * width], std::min(sizeof(Item), width * sizeof(float)));
        return item;
    }
};

/// Decodes accessors of any component type, with strides, normalisation and sparse parts, and checks every bound.
class Accessors {
public:
    explicit Accessors(const tinygltf::Model& model);

    /// Fails unless an element has from `narrowest` to `widest` numbers. Each accessor is decoded once.
    Result<Elements> elements(int accessor, std::size_t narrowest, std::size_t widest);
    Result<Elements> elements(int accessor, std::size_t width) { return elements(accessor, width, width); }
    Result<std::vector<std::uint32_t>> indices(int accessor) const;
    Result<std::string_view> bytesOf(int bufferView) const;

private:
    struct Layout;

    template <class Number>
    Result<std::vector<Number>> decode(int index) const;
    template <class Number>
    Result<std::vector<Number>> gather(const Layout& layout) const;
    template <class Number>
    Status applySparse(const tinygltf::Accessor& accessor, std::vector<Number>& numbers) const;

    const tinygltf::Model& model_;
    std::size_t mostImplied_ = 1 << 16; // Elements of an accessor that has no data of its own.
    std::map<int, std::vector<float>> decoded_;
};

} // namespace orrery::gltf
