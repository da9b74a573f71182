#include "engine/io/importer/gltf/parsing.h"

#include "engine/io/importer/gltf/buffers.h"
#include "engine/io/importer/gltf/compression/draco.h"
#include "engine/io/importer/gltf/compression/meshopt.h"
#include "engine/io/importer/tidy.h"

namespace orrery::gltf {
namespace {

/// Makes a list that is missing.
Json::array_t& listIn(Json& owner, const char* key) {
    return owner.emplace(key, Json::array()).first->get_ref<Json::array_t&>();
}

Json take(Json& owner, const char* key, Json fallback) {
    if (const auto found = owner.find(key); found != owner.end()) {
        fallback = std::move(*found);
        owner.erase(found);
    }
    return fallback;
}

/// tinygltf refuses indices that have no buffer view, as sparse and compressed ones may, but not such an attribute. It
/// would also drop a primitive that has no attributes.
void disguiseIndices(Json& json) {
    for (Json& mesh : listIn(json, "meshes")) {
        for (Json& primitive : listIn(mesh, "primitives")) {
            Json indices = take(primitive, "indices", -1);
            primitive["attributes"]["indices"] = std::move(indices);
        }
    }
}

void restoreIndices(tinygltf::Model& model) {
    for (tinygltf::Mesh& mesh : model.meshes)
        for (tinygltf::Primitive& primitive : mesh.primitives)
            primitive.indices = primitive.attributes.extract("indices").mapped();
}

tinygltf::Image imageFrom(const Json& entry) {
    tinygltf::Image image;
    image.name = entry.value("name", "");
    image.bufferView = entry.value("bufferView", -1);
    if (image.bufferView == -1)
        image.uri = entry.value("uri", "");
    return image;
}

Result<tinygltf::Model> modelFrom(const Json& json) {
    const std::string text = json.dump();
    tinygltf::TinyGLTF parser;
    parser.SetStoreOriginalJSONForExtrasAndExtensions(true);
    tinygltf::Model model;
    std::string errors;
    std::string warnings;
    if (parser.LoadASCIIFromString(&model, &errors, &warnings, text.data(), static_cast<unsigned>(text.size()), "",
                                   tinygltf::NO_REQUIRE))
        return model;
    // It lists every complaint, and the last is what stopped it.
    const QString last = QString::fromStdString(errors).trimmed().section('\n', -1).left(200);
    return fail("{}", cleanName(last.toStdString(), "a required part is missing"));
}

} // namespace

Result<tinygltf::Model> parse(Container container, ModelDraft& draft) {
    // tinygltf would open files by itself, and refuse padded buffers, fallback buffers, empty images and odd strides.
    Json& json = container.json;
    const Json buffers = take(json, "buffers", Json::array());
    const Json images = take(json, "images", Json::array());
    std::vector<std::size_t> strides;
    for (Json& view : listIn(json, "bufferViews"))
        strides.push_back(take(view, "byteStride", 0));
    disguiseIndices(json);

    auto model = modelFrom(json);
    if (!model)
        return fail("it cannot be read as glTF: {}", model.error().message);
    restoreIndices(*model);
    for (std::size_t view = 0; view < strides.size(); ++view)
        model->bufferViews[view].byteStride = strides[view];
    for (const Json& image : images)
        model->images.push_back(imageFrom(image));
    ORRERY_TRY(loadBuffers(*model, buffers, container.binary, draft));
    ORRERY_TRY(decodeMeshopt(*model));
    ORRERY_TRY(decodeDraco(*model));
    return model;
}

} // namespace orrery::gltf
