#include "engine/io/importer/gltf/compression/draco.h"

#include "engine/io/importer/gltf/views.h"
#include "engine/io/importer/tidy.h"

#include <draco/compression/decode.h>

#include <array>
#include <cstring>
#include <map>

namespace orrery::gltf {
namespace {

Result<int> componentTypeOf(const draco::PointAttribute& attribute) {
    switch (attribute.data_type()) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_INT32: return TINYGLTF_COMPONENT_TYPE_INT;
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    case draco::DT_INVALID:
    case draco::DT_INT64:
    case draco::DT_UINT64:
    case draco::DT_FLOAT64:
    case draco::DT_BOOL:
    case draco::DT_TYPES_COUNT: break;
    }
    return fail("it has numbers of a type that glTF lacks");
}

class DracoReader {
public:
    explicit DracoReader(tinygltf::Model& model) : model_(model) {}

    Status read(tinygltf::Primitive& primitive, const tinygltf::Value& compression) {
        const int view = indexIn(member(compression, "bufferView"));
        if (!decoded_.contains(view))
            ORRERY_TRY(decode(view));
        const Decoded& decoded = decoded_.at(view);
        for (const auto& [name, id] : member(compression, "attributes").Get<tinygltf::Value::Object>()) {
            const auto stated = primitive.attributes.find(name);
            if (stated == primitive.attributes.end())
                continue;
            const auto found = decoded.attributes.find(indexIn(id));
            if (found == decoded.attributes.end())
                return fail("it lacks {}", cleanName(name));
            tinygltf::Accessor accessor = found->second;
            if (const tinygltf::Accessor* original = itemAt(model_.accessors, stated->second)) {
                accessor.sparse = original->sparse;
                if (original->componentType != TINYGLTF_COMPONENT_TYPE_FLOAT)
                    accessor.normalized = original->normalized;
            }
            stated->second = add(std::move(accessor));
        }
        if (decoded.indices >= 0) {
            primitive.indices = decoded.indices;
            // Draco does not keep the order that made a strip.
            if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP)
                primitive.mode = TINYGLTF_MODE_TRIANGLES;
        }
        return {};
    }

private:
    struct Decoded {
        std::map<int, tinygltf::Accessor> attributes; // By Draco's ID.
        int indices = -1;                             // None in a point cloud.
    };

    Status decode(int view) {
        const auto bytes = bytesOf(model_, view);
        ORRERY_TRY(bytes);
        draco::DecoderBuffer source;
        source.Init(bytes->data(), bytes->size());
        const auto geometry = draco::Decoder().DecodePointCloudFromBuffer(&source);
        if (!geometry.ok())
            return fail("it is damaged ({})", geometry.status().error_msg_string());

        const draco::PointCloud& cloud = *geometry.value();
        Decoded& decoded = decoded_[view];
        for (int index = 0; index < cloud.num_attributes(); ++index) {
            const draco::PointAttribute& attribute = *cloud.attribute(index);
            auto accessor = store(attribute, cloud.num_points());
            ORRERY_TRY(accessor);
            decoded.attributes.emplace(static_cast<int>(attribute.unique_id()), *std::move(accessor));
        }
        if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&cloud))
            return store(*mesh).map([&](tinygltf::Accessor indices) { decoded.indices = add(std::move(indices)); });
        return {};
    }

    Result<tinygltf::Accessor> store(const draco::PointAttribute& attribute, std::uint32_t points) {
        constexpr std::array types{TINYGLTF_TYPE_SCALAR, TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4};
        const auto componentType = componentTypeOf(attribute);
        ORRERY_TRY(componentType);
        const auto width = static_cast<std::size_t>(attribute.num_components());
        if (width < 1 || width > types.size())
            return fail("it has an attribute of {} numbers", width);
        const std::size_t size = width * static_cast<std::size_t>(draco::DataTypeLength(attribute.data_type()));
        ORRERY_TRY(budget_.spend(points * size));

        Buffer plain(points * size);
        for (std::uint32_t point = 0; point < points; ++point) {
            const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
            if (value.value() >= attribute.size())
                return fail("it is damaged");
            std::memcpy(&plain[point * size], attribute.GetAddress(value), size);
        }
        tinygltf::Accessor accessor = accessorOf(std::move(plain), points, types[width - 1], *componentType);
        accessor.normalized = attribute.normalized();
        return accessor;
    }

    Result<tinygltf::Accessor> store(const draco::Mesh& mesh) {
        constexpr std::size_t size = sizeof(draco::Mesh::Face);
        static_assert(size == 3 * sizeof(std::uint32_t));
        const std::size_t faces = mesh.num_faces();
        ORRERY_TRY(budget_.spend(faces * size));
        Buffer plain(faces * size);
        for (std::uint32_t face = 0; face < faces; ++face)
            std::memcpy(&plain[face * size], mesh.face(draco::FaceIndex(face)).data(), size);
        return accessorOf(std::move(plain), 3 * faces, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    }

    tinygltf::Accessor accessorOf(Buffer plain, std::size_t count, int type, int componentType) {
        tinygltf::Accessor accessor;
        accessor.bufferView = static_cast<int>(model_.bufferViews.size());
        accessor.count = count;
        accessor.type = type;
        accessor.componentType = componentType;
        fillView(model_, model_.bufferViews.emplace_back(), std::move(plain));
        return accessor;
    }

    int add(tinygltf::Accessor accessor) {
        model_.accessors.push_back(std::move(accessor));
        return static_cast<int>(model_.accessors.size()) - 1;
    }

    tinygltf::Model& model_;
    DecodingBudget budget_;
    std::map<int, Decoded> decoded_; // By buffer view.
};

} // namespace

Status decodeDraco(tinygltf::Model& model) {
    DracoReader reader(model);
    for (tinygltf::Mesh& mesh : model.meshes) {
        for (tinygltf::Primitive& primitive : mesh.primitives) {
            const tinygltf::Value& compression = member(primitive.extensions, "KHR_draco_mesh_compression");
            if (const Status read = compression.IsObject() ? reader.read(primitive, compression) : Status(); !read)
                return fail("the Draco data of the mesh \"{}\" cannot be decoded: {}",
                            cleanName(mesh.name, "without a name"), read.error().message);
        }
    }
    return {};
}

} // namespace orrery::gltf
