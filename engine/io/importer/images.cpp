#include "engine/io/importer/images.h"

#include "engine/io/image_size.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include <climits>
#include <memory>
#include <utility>

namespace orrery {
namespace {

/// Looks only at the header.
Status checkSize(std::span<const std::uint8_t> file) {
    int width = 0;
    int height = 0;
    if (file.size() <= INT_MAX &&
        stbi_info_from_memory(file.data(), static_cast<int>(file.size()), &width, &height, nullptr))
        return checkImageSize(width, height);
    ORRERY_TRY(checkImageSize(file)); // To stb, a vast image is none.
    return fail("it is not an image in a supported format");
}

/// `rgba` is null if a decoder has failed.
Result<Pixels> filled(Pixels pixels, std::uint8_t* rgba, void (*release)(void*)) {
    const std::unique_ptr<std::uint8_t, void (*)(void*)> owner(rgba, release);
    if (!rgba || pixels.width < 1 || pixels.height < 1)
        return fail("the image is damaged");
    pixels.rgba.assign(rgba, rgba + std::ptrdiff_t{4} * pixels.width * pixels.height);
    return pixels;
}

} // namespace

Result<Pixels> decodeImage(std::span<const std::uint8_t> file) {
    Pixels pixels;
    if (WebPGetInfo(file.data(), file.size(), &pixels.width, &pixels.height)) {
        ORRERY_TRY(checkImageSize(pixels.width, pixels.height));
        return filled(pixels, WebPDecodeRGBA(file.data(), file.size(), nullptr, nullptr), WebPFree);
    }
    ORRERY_TRY(checkSize(file));
    std::uint8_t* rgba =
        stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &pixels.width, &pixels.height, nullptr, 4);
    return filled(pixels, rgba, stbi_image_free);
}

Bytes encodePng(const Pixels& pixels) {
    std::vector<std::uint8_t> png;
    const auto append = [](void* context, void* data, int size) {
        auto& bytes = *static_cast<std::vector<std::uint8_t>*>(context);
        bytes.insert(bytes.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
    };
    stbi_write_png_to_func(append, &png, pixels.width, pixels.height, 4, pixels.rgba.data(), 4 * pixels.width);
    return Bytes(std::move(png));
}

Result<Bytes> asPngOrJpeg(std::string_view file) {
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(file.data()), file.size());
    const bool isPng = file.starts_with("\x89PNG");
    if (!isPng && !file.starts_with("\xFF\xD8"))
        return decodeImage(bytes).map(encodePng);
    // Decoding takes long, so a file that ends as it should is believed.
    ORRERY_TRY(checkSize(bytes));
    if (!file.ends_with(isPng ? "IEND\xAE\x42\x60\x82" : "\xFF\xD9"))
        ORRERY_TRY(decodeImage(bytes));
    return Bytes({bytes.begin(), bytes.end()});
}

Bytes placeholderImage() {
    constexpr int side = 64;
    constexpr int square = 8;
    Pixels pixels{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const std::uint8_t magenta = (x / square + y / square) % 2 == 0 ? 255 : 64;
            pixels.rgba.insert(pixels.rgba.end(), {magenta, 48, magenta, 255});
        }
    }
    return encodePng(pixels);
}

} // namespace orrery
