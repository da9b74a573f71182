#include "engine/io/importer/gltf/compression/meshopt.h"

#include "engine/io/importer/gltf/compression/meshopt_additions.h"
#include "engine/io/importer/gltf/views.h"
#include "engine/io/importer/tidy.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>

namespace orrery::gltf {
namespace {

using Decoder = int (*)(void* plain, std::size_t count, std::size_t stride, const unsigned char* packed, std::size_t);

int decodeAttributes(void* plain, std::size_t count, std::size_t stride, const unsigned char* packed,
                     std::size_t size) {
    if (!isVersionOneStream({packed, size}))
        return meshopt_decodeVertexBuffer(plain, count, stride, packed, size);
    return decodeVersionOneStream({static_cast<std::uint8_t*>(plain), count * stride}, stride, {packed, size}) ? 0 : -1;
}

/// In bytes: from `least` to `most`, in steps of `least`. The library aborts on any other.
struct Strides {
    std::size_t least;
    std::size_t most;

    bool contain(std::size_t stride) const { return stride >= least && stride <= most && stride % least == 0; }
};

struct Mode {
    std::string_view name;
    Strides strides;
    std::size_t group; // Elements that belong together.
    Decoder decode;
};

struct Filter {
    std::string_view name;
    Strides strides;
    void (*apply)(void* elements, std::size_t count, std::size_t stride);
};

constexpr std::array modes{Mode{"ATTRIBUTES", {4, 256}, 1, decodeAttributes},
                           Mode{"TRIANGLES", {2, 4}, 3, meshopt_decodeIndexBuffer},
                           Mode{"INDICES", {2, 4}, 1, meshopt_decodeIndexSequence}};

constexpr std::array filters{Filter{"NONE", {2, 256}, nullptr}, Filter{"OCTAHEDRAL", {4, 8}, meshopt_decodeFilterOct},
                             Filter{"QUATERNION", {8, 8}, meshopt_decodeFilterQuat},
                             Filter{"EXPONENTIAL", {4, 256}, meshopt_decodeFilterExp},
                             Filter{"COLOR", {4, 8}, decodeColorFilter}};

/// That of attributes that never change.
constexpr std::size_t bestRatio = 1024;

/// A negative number becomes large, which the bounds refuse.
std::size_t sizeIn(const tinygltf::Value& compression, const std::string& key) {
    return static_cast<unsigned>(indexIn(member(compression, key), 0));
}

Result<Buffer> decode(const tinygltf::Model& model, const tinygltf::Value& compression, DecodingBudget& budget) {
    const std::string& modeName = member(compression, "mode").Get<std::string>();
    const std::string filterName = compression.Has("filter") ? compression.Get("filter").Get<std::string>() : "NONE";
    const auto mode = std::ranges::find(modes, modeName, &Mode::name);
    const auto filter = std::ranges::find(filters, filterName, &Filter::name);
    if (mode == modes.end())
        return fail("its mode \"{}\" is unknown", cleanName(modeName));
    if (filter == filters.end())
        return fail("its filter \"{}\" is unknown", cleanName(filterName));
    const std::size_t count = sizeIn(compression, "count");
    const std::size_t stride = sizeIn(compression, "byteStride");
    if (!mode->strides.contain(stride) || !filter->strides.contain(stride) || count == 0 || count % mode->group != 0)
        return fail("{} elements of {} bytes do not suit the mode {} with the filter {}", count, stride, modeName,
                    filterName);

    const tinygltf::Buffer* buffer = itemAt(model.buffers, indexIn(member(compression, "buffer")));
    const std::size_t offset = sizeIn(compression, "byteOffset");
    const std::size_t size = sizeIn(compression, "byteLength");
    if (!buffer || offset + size > buffer->data.size())
        return fail("it reaches past the end of its buffer");
    if (count * stride > bestRatio * size)
        return fail("{} bytes cannot hold {} elements", size, count);
    ORRERY_TRY(budget.spend(count * stride));

    Buffer plain(count * stride);
    if (mode->decode(plain.data(), count, stride, buffer->data.data() + offset, size) != 0)
        return fail("its data is damaged");
    if (filter->apply)
        filter->apply(plain.data(), count, stride);
    return plain;
}

} // namespace

const tinygltf::Value& meshoptOf(const tinygltf::BufferView& view) {
    const tinygltf::Value& ratified = member(view.extensions, "KHR_meshopt_compression");
    return ratified.IsObject() ? ratified : member(view.extensions, "EXT_meshopt_compression");
}

Status decodeMeshopt(tinygltf::Model& model) {
    DecodingBudget budget;
    for (std::size_t index = 0; index < model.bufferViews.size(); ++index) {
        tinygltf::BufferView& view = model.bufferViews[index];
        if (!meshoptOf(view).IsObject())
            continue;
        auto plain = decode(model, meshoptOf(view), budget);
        if (!plain)
            return fail("the meshopt data of buffer view {} cannot be decoded: {}", index, plain.error().message);
        fillView(model, view, *std::move(plain));
    }
    return {};
}

} // namespace orrery::gltf
