#include "engine/io/importer/gltf/buffers.h"

#include "engine/io/importer/gltf/compression/meshopt.h"
#include "engine/io/importer/tidy.h"

#include <set>

namespace orrery::gltf {
namespace {

/// A compressed view also names a fallback, which need not exist.
std::set<int> neededBuffers(const tinygltf::Model& model) {
    std::set<int> needed;
    for (const tinygltf::BufferView& view : model.bufferViews)
        needed.insert(indexIn(member(meshoptOf(view), "buffer"), view.buffer));
    return needed;
}

Result<QByteArray> contentOf(const std::string& uri, std::string_view binaryChunk, ModelDraft& draft) {
    if (uri.empty() && binaryChunk.empty())
        return fail("it has no URI, and no binary chunk holds it");
    if (uri.empty())
        return QByteArray::fromRawData(binaryChunk.data(), std::ssize(binaryChunk));
    return draft.contentAt(uri, Companions::Kind::Data);
}

} // namespace

Status loadBuffers(tinygltf::Model& model, const Json& buffers, std::string_view binaryChunk, ModelDraft& draft) {
    model.buffers.resize(buffers.size());
    for (const int needed : neededBuffers(model)) {
        if (!itemAt(model.buffers, needed))
            continue;
        const auto index = static_cast<std::size_t>(needed);
        const std::string uri = buffers[index].value("uri", "");
        const std::size_t stated = buffers[index].value("byteLength", std::size_t{0});
        auto content = contentOf(uri, index == 0 ? binaryChunk : "", draft);
        if (content && std::cmp_less(content->size(), stated))
            content = fail("it has {} bytes instead of {}", content->size(), stated);
        if (!content)
            return fail("{} cannot be read: {}",
                        uri.empty() || uri.starts_with("data:") ? fmt::format("buffer {}", index)
                                                                : fmt::format("the buffer \"{}\"", cleanName(uri)),
                        content.error().message);
        model.buffers[index].data.assign(content->cbegin(), content->cend());
    }
    return {};
}

} // namespace orrery::gltf
