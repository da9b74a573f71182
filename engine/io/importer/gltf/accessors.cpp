#include "engine/io/importer/gltf/accessors.h"

#include "engine/io/importer/gltf/views.h"
#include "engine/scene/attribute.h"

#include <algorithm>
#include <limits>

namespace orrery::gltf {

/// Where a run of elements lies.
struct Accessors::Layout {
    int bufferView = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int componentType = 0;
    bool isNormalised = false;
};

namespace {

std::size_t widthOf(const tinygltf::Accessor& accessor) {
    return static_cast<std::size_t>(
        std::max(1, tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type))));
}

template <class Number, class Stored>
Number convert(Stored stored, bool isNormalised) {
    if constexpr (std::is_floating_point_v<Stored>)
        return std::abs(stored) <= Range{}.max / 2 ? static_cast<Number>(stored) : 0;
    else if constexpr (std::is_floating_point_v<Number>)
        return isNormalised ? std::max(Number(stored) / Number(std::numeric_limits<Stored>::max()), Number(-1))
                            : Number(stored);
    else
        return static_cast<Number>(stored);
}

template <class Number, class Stored, class Layout>
Result<std::vector<Number>> gatherAs(std::string_view bytes, std::size_t stride, const Layout& layout) {
    const std::size_t size = layout.width * sizeof(Stored);
    if (stride == 0)
        stride = size;
    if (stride < size)
        return fail("has elements of {} bytes only {} bytes apart", size, stride);
    if (layout.count > 0 && (layout.offset > bytes.size() || size > bytes.size() - layout.offset ||
                             layout.count - 1 > (bytes.size() - layout.offset - size) / stride))
        return fail("reaches past the end of buffer view {}", layout.bufferView);

    std::vector<Number> numbers;
    numbers.reserve(layout.count * layout.width);
    for (std::size_t element = 0; element < layout.count; ++element) {
        for (std::size_t component = 0; component < layout.width; ++component) {
            Stored stored{};
            std::memcpy(&stored, &bytes[layout.offset + element * stride + component * sizeof(Stored)], sizeof(Stored));
            numbers.push_back(convert<Number>(stored, layout.isNormalised));
        }
    }
    return numbers;
}

} // namespace

Accessors::Accessors(const tinygltf::Model& model) : model_(model) {
    for (const tinygltf::Buffer& buffer : model.buffers)
        mostImplied_ += buffer.data.size();
}

Result<std::string_view> Accessors::bytesOf(int bufferView) const {
    return gltf::bytesOf(model_, bufferView);
}

template <class Number>
Result<std::vector<Number>> Accessors::gather(const Layout& layout) const {
    const auto bytes = bytesOf(layout.bufferView);
    if (!bytes)
        return fail("cannot be read, since {}", bytes.error().message);
    const std::size_t stride = itemAt(model_.bufferViews, layout.bufferView)->byteStride;
    switch (layout.componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return gatherAs<Number, std::int8_t>(*bytes, stride, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return gatherAs<Number, std::uint8_t>(*bytes, stride, layout);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return gatherAs<Number, std::int16_t>(*bytes, stride, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return gatherAs<Number, std::uint16_t>(*bytes, stride, layout);
    case TINYGLTF_COMPONENT_TYPE_INT: return gatherAs<Number, std::int32_t>(*bytes, stride, layout);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return gatherAs<Number, std::uint32_t>(*bytes, stride, layout);
    default:
        if constexpr (std::is_floating_point_v<Number>)
            if (layout.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT)
                return gatherAs<Number, float>(*bytes, stride, layout);
        return fail("has the unsuitable component type {}", layout.componentType);
    }
}

template <class Number>
Status Accessors::applySparse(const tinygltf::Accessor& accessor, std::vector<Number>& numbers) const {
    const auto& sparse = accessor.sparse;
    const std::size_t width = widthOf(accessor);
    // A negative count or offset becomes huge, which the bounds refuse.
    const auto count = static_cast<std::size_t>(sparse.count);
    const auto places =
        gather<std::uint32_t>({sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count, 1,
                               sparse.indices.componentType});
    ORRERY_TRY(places);
    const auto values = gather<Number>({sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset),
                                        count, width, accessor.componentType, accessor.normalized});
    ORRERY_TRY(values);
    for (std::size_t entry = 0; entry < count; ++entry) {
        const std::size_t place = (*places)[entry];
        if (place >= accessor.count)
            return fail("replaces element {}, but has only {}", place, accessor.count);
        std::copy_n(&(*values)[entry * width], width, &numbers[place * width]);
    }
    return {};
}

template <class Number>
Result<std::vector<Number>> Accessors::decode(int index) const {
    const tinygltf::Accessor& accessor = *itemAt(model_.accessors, index);
    const bool isImplied = accessor.bufferView < 0;
    if (isImplied && accessor.count > mostImplied_)
        return fail("accessor {} claims {} elements, but has no data", index, accessor.count);
    auto numbers = isImplied ? std::vector<Number>(accessor.count * widthOf(accessor))
                             : gather<Number>({accessor.bufferView, accessor.byteOffset, accessor.count,
                                               widthOf(accessor), accessor.componentType, accessor.normalized});
    const Status status = !numbers                   ? fail(numbers.error())
                          : accessor.sparse.isSparse ? applySparse(accessor, *numbers)
                                                     : Status();
    if (!status)
        return fail("accessor {} {}", index, status.error().message);
    return numbers;
}

Result<Elements> Accessors::elements(int accessor, std::size_t narrowest, std::size_t widest) {
    const tinygltf::Accessor* source = itemAt(model_.accessors, accessor);
    if (!source)
        return fail("accessor {} does not exist", accessor);
    const std::size_t width = widthOf(*source);
    if (width < narrowest || width > widest)
        return fail("accessor {} has {} numbers an element instead of {}", accessor, width, widest);
    if (!decoded_.contains(accessor)) {
        auto numbers = decode<float>(accessor);
        ORRERY_TRY(numbers);
        decoded_.emplace(accessor, *std::move(numbers));
    }
    return Elements{width, decoded_.at(accessor)};
}

Result<std::vector<std::uint32_t>> Accessors::indices(int accessor) const {
    const tinygltf::Accessor* source = itemAt(model_.accessors, accessor);
    if (!source || widthOf(*source) != 1)
        return fail("accessor {} is no list of indices", accessor);
    return decode<std::uint32_t>(accessor);
}

} // namespace orrery::gltf
