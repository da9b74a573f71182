#include "engine/io/importer/gltf/views.h"

#include "engine/io/files/file_limits.h"

namespace orrery::gltf {

Result<std::string_view> bytesOf(const tinygltf::Model& model, int bufferView) {
    const tinygltf::BufferView* view = itemAt(model.bufferViews, bufferView);
    const tinygltf::Buffer* buffer = view ? itemAt(model.buffers, view->buffer) : nullptr;
    if (!buffer)
        return fail("buffer view {} or its buffer does not exist", bufferView);
    const std::string_view bytes(reinterpret_cast<const char*>(buffer->data.data()), buffer->data.size());
    if (view->byteOffset > bytes.size() || view->byteLength > bytes.size() - view->byteOffset)
        return fail("buffer view {} reaches past the end of its buffer", bufferView);
    return bytes.substr(view->byteOffset, view->byteLength);
}

void fillView(tinygltf::Model& model, tinygltf::BufferView& view, Buffer content) {
    view.buffer = static_cast<int>(model.buffers.size());
    view.byteOffset = 0;
    view.byteLength = content.size();
    model.buffers.emplace_back().data = std::move(content);
}

Status DecodingBudget::spend(std::size_t bytes) {
    spent_ += bytes;
    if (spent_ > mostFileBytes)
        return fail("the file would grow to more than {} GiB", mostFileBytes >> 30);
    return {};
}

} // namespace orrery::gltf
