#pragma once

#include "engine/io/importer/gltf/file.h"

namespace orrery::gltf {

using Buffer = std::vector<unsigned char>;

Result<std::string_view> bytesOf(const tinygltf::Model& model, int bufferView);
/// Adds a buffer to the model, and makes the view show all of it.
void fillView(tinygltf::Model& model, tinygltf::BufferView& view, Buffer content);

/// Keeps decoded data within the size of the largest file.
class DecodingBudget {
public:
    Status spend(std::size_t bytes);

private:
    std::size_t spent_ = 0;
};

} // namespace orrery::gltf
