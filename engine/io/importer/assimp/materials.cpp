#include "engine/io/importer/assimp/materials.h"

#include "engine/io/files.h"
#include "engine/io/importer/assimp/conversions.h"

#include <QDir>
#include <QUrl>

#include <stb_image.h>
#include <stb_image_write.h>

namespace orrery {
namespace {

double linearToSrgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

/// Four decimals are finer than any screen.
double channel(double value) {
    return std::isfinite(value) ? std::round(std::clamp(value, 0.0, 1.0) * 1e4) / 1e4 : 1;
}

Bytes encodePng(const void* rgba, int width, int height) {
    std::vector<std::uint8_t> png;
    const auto append = [](void* context, void* data, int size) {
        auto& bytes = *static_cast<std::vector<std::uint8_t>*>(context);
        bytes.insert(bytes.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
    };
    stbi_write_png_to_func(append, &png, width, height, 4, rgba, 4 * width);
    return Bytes(std::move(png));
}

/// Keeps PNG and JPEG as they are, and turns other formats into PNG.
Result<Bytes> asPngOrJpeg(std::string_view file) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
    if (file.starts_with("\x89PNG") || file.starts_with("\xFF\xD8"))
        return Bytes({bytes, bytes + file.size()});
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes, static_cast<int>(file.size()), &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels)
        return fail("its format is not supported");
    return encodePng(pixels.get(), width, height);
}

Result<Bytes> embeddedImage(const aiTexture& texture) {
    if (texture.mHeight == 0)
        return asPngOrJpeg({reinterpret_cast<const char*>(texture.pcData), texture.mWidth});
    std::vector<std::uint8_t> rgba;
    for (const aiTexel& texel : listOf(texture.pcData, texture.mWidth * texture.mHeight))
        rgba.insert(rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    return encodePng(rgba.data(), static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight));
}

Result<Bytes> imageBeside(const QDir& folder, QString reference) {
    reference.replace('\\', '/');
    for (const QString& name : {reference, QUrl::fromPercentEncoding(reference.toUtf8())}) {
        QString path = folder.filePath(name);
        if (!QFileInfo(path).isFile()) // The name filter ignores letter case.
            path = folder.filePath(folder.entryList({QFileInfo(name).fileName()}, QDir::Files).value(0));
        if (QFileInfo(path).isFile())
            return readFile(path).and_then([](const QByteArray& bytes) { return asPngOrJpeg(viewOf(bytes)); });
    }
    return fail("it was not found");
}

} // namespace

Material convertMaterial(const aiMaterial& source, const aiScene& model, const QFileInfo& file, Warnings& warnings) {
    Material material;
    material.name = fromAssimp(source.GetName());

    aiColor4D color(1, 1, 1, 1);
    const bool isLinear = source.Get(AI_MATKEY_BASE_COLOR, color) == AI_SUCCESS;
    if (!isLinear)
        source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    const auto srgb = [&](float value) { return channel(isLinear ? linearToSrgb(value) : value); };
    material.set(attr::color, Vec3(srgb(color.r), srgb(color.g), srgb(color.b)));
    // Many exporters write 0 for a material that is opaque.
    if (float opacity = 1; source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0)
        material.set(attr::opacity, channel(opacity));

    aiString reference;
    if (source.GetTexture(aiTextureType_BASE_COLOR, 0, &reference) != AI_SUCCESS &&
        source.GetTexture(aiTextureType_DIFFUSE, 0, &reference) != AI_SUCCESS)
        return material;
    const aiTexture* embedded = model.GetEmbeddedTexture(reference.C_Str());
    const auto image =
        embedded ? embeddedImage(*embedded) : imageBeside(file.dir(), QString::fromUtf8(reference.C_Str()));
    if (!image) {
        warnings.push_back(
            fmt::format("the texture \"{}\" is left out: {}", fromAssimp(reference), image.error().message));
        return material;
    }
    material.set(attr::texture, *image);
    if (!isLinear) // In older formats a texture replaces the colour.
        material.attributes.reset(attr::color);
    return material;
}

} // namespace orrery
