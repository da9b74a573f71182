#include "engine/io/importer/gltf/container.h"

#include "engine/io/files/file_limits.h"
#include "engine/io/json/json_view.h"

#include <QtEndian>

#include <utility>

namespace orrery::gltf {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t fileHeaderSize = 12;
constexpr std::size_t chunkHeaderSize = 8;

/// Any part of the JSON may become metadata.
Status checkNesting(std::string_view json) {
    std::int64_t depth = 0;
    bool isInText = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (letter == '"')
            isInText = !isInText;
        else if (isInText)
            at += letter == '\\' ? 1 : 0;
        else if (letter == ']' || letter == '}')
            --depth;
        else if ((letter == '[' || letter == '{') && std::cmp_greater(++depth, deepestMetadata))
            return fail("its JSON is nested more than {} levels deep", deepestMetadata);
    }
    return {};
}

Result<Container> containerOf(std::string_view text, std::string_view binary) {
    ORRERY_TRY(checkNesting(text));
    const auto tokens = indexJson(text, RepeatedKeys::Allowed); // In glTF, the last one counts.
    ORRERY_TRY(tokens);
    Json json = JsonView(text, *tokens).toJson();
    if (!json.is_object())
        return fail("its JSON is not an object");
    return Container{std::move(json), binary};
}

bool hasChunk(std::string_view glb, std::size_t at, std::string_view type) {
    return at + chunkHeaderSize <= glb.size() && glb.substr(at + 4, 4) == type;
}

Result<std::string_view> chunkAt(std::string_view glb, std::size_t at) {
    const std::size_t size = qFromLittleEndian<quint32>(glb.data() + at);
    if (const std::size_t end = at + chunkHeaderSize + size; end > glb.size())
        return fail("it is cut short: it has {} bytes, and needs {}", glb.size(), end);
    return glb.substr(at + chunkHeaderSize, size);
}

Result<Container> unpackBinary(std::string_view glb) {
    if (glb.size() < fileHeaderSize + chunkHeaderSize)
        return fail("it is cut short: it has only {} bytes", glb.size());
    if (const auto version = qFromLittleEndian<quint32>(glb.data() + 4); version != 2)
        return fail("it is binary glTF of version {}, and Orrery reads version 2", version);
    if (!hasChunk(glb, fileHeaderSize, "JSON"))
        return fail("its first chunk is not JSON");
    const auto text = chunkAt(glb, fileHeaderSize);
    ORRERY_TRY(text);

    // Some writers do not count the padding of a chunk, or pad text with zeros.
    std::size_t next = fileHeaderSize + chunkHeaderSize + text->size();
    if (!hasChunk(glb, next, "BIN\0"sv))
        next = (next + 3) / 4 * 4;
    const auto binary = hasChunk(glb, next, "BIN\0"sv) ? chunkAt(glb, next) : std::string_view();
    ORRERY_TRY(binary);
    return containerOf(text->substr(0, text->find_last_not_of('\0') + 1), *binary);
}

} // namespace

Result<Container> unpack(std::string_view bytes) {
    return bytes.starts_with("glTF") ? unpackBinary(bytes) : containerOf(bytes, {});
}

} // namespace orrery::gltf
