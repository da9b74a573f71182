#include "engine/io/importer/gltf/file.h"

#include "engine/io/file_limits.h"
#include "engine/io/files.h"
#include "engine/io/importer/companions.h"

#include <QtEndian>

#include <algorithm>
#include <climits>

namespace orrery::gltf {
namespace {

std::string_view jsonChunk(std::string_view glb) {
    constexpr std::size_t lengthAt = 12;
    constexpr std::size_t start = 20;
    return glb.size() < start ? "" : glb.substr(start, qFromLittleEndian<quint32>(glb.data() + lengthAt));
}

/// tinygltf has decoded the URI by now, and taken any plus sign in it for a space.
std::optional<QString> locate(std::string name, void* model) {
    const QFileInfo& file = *static_cast<const QFileInfo*>(model);
    if (auto path = findCompanion(file, name))
        return path;
    std::ranges::replace(name, ' ', '+');
    return findCompanion(file, name);
}

tinygltf::FsCallbacks filesBeside(QFileInfo& model) {
    return {.FileExists = [](const std::string& name, void* file) { return locate(name, file).has_value(); },
            .ExpandFilePath = [](const std::string& name, void* /*file*/) { return name; },
            .ReadWholeFile =
                [](std::vector<unsigned char>* content, std::string* error, const std::string& name, void* file) {
                    const auto bytes = readFile(locate(name, file).value_or(QString()));
                    if (bytes)
                        content->assign(bytes->begin(), bytes->end());
                    else
                        *error = bytes.error().message;
                    return bytes.has_value();
                },
            .user_data = &model};
}

/// For an image in a buffer view, tinygltf passes a range that it has not checked.
bool keepEncoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/, int /*width*/,
                 int /*height*/, const unsigned char* bytes, int size, void* /*context*/) {
    if (image->uri.empty() && image->bufferView == -1)
        image->image.assign(bytes, bytes + size);
    return true;
}

/// tinygltf lists every complaint, and may quote a whole buffer.
std::string briefly(const std::string& complaints) {
    QString last = decodeText(complaints).trimmed().section('\n', -1).replace(" : ", ": ");
    if (last.startsWith("[json.exception"))
        last = last.section("] ", 1);
    return last.isEmpty() ? "a required part is missing" : last.left(200).toStdString();
}

} // namespace

Status checkNesting(std::string_view bytes) {
    const std::string_view json = bytes.starts_with("glTF") ? jsonChunk(bytes) : bytes;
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

Status parse(tinygltf::Model& model, QByteArray bytes, const QFileInfo& file) {
    static_assert(mostFileBytes <= UINT_MAX);
    const auto size = static_cast<unsigned>(bytes.size());
    const bool isBinary = bytes.startsWith("glTF");
    bytes.append(8, '\0'); // tinygltf forgets the chunk's header when it checks the binary chunk's length.

    QFileInfo home = file;
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(filesBeside(home));
    parser.SetImageLoader(keepEncoded, nullptr);
    parser.SetStoreOriginalJSONForExtrasAndExtensions(true);
    model.asset.version.clear();
    std::string errors;
    std::string warnings;
    try {
        const auto* binary = reinterpret_cast<const unsigned char*>(bytes.constData());
        if (isBinary ? parser.LoadBinaryFromMemory(&model, &errors, &warnings, binary, size, "", tinygltf::NO_REQUIRE)
                     : parser.LoadASCIIFromString(&model, &errors, &warnings, bytes.constData(), size, "",
                                                  tinygltf::NO_REQUIRE))
            return {};
    } catch (const std::logic_error&) {
        errors = "a buffer or an image is empty";
    }
    return fail("{}", briefly(errors));
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
    return member(object.Get<tinygltf::Value::Object>(), key);
}

const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const std::string& key) {
    static const tinygltf::Value null;
    const auto found = extensions.find(key);
    return found != extensions.end() ? found->second : null;
}

double numberOr(const tinygltf::Value& value, double fallback) {
    return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}

int indexIn(const tinygltf::Value& value, int fallback) {
    return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

std::vector<double> numbersIn(const tinygltf::Value& list) {
    std::vector<double> numbers;
    for (const tinygltf::Value& item : list.Get<tinygltf::Value::Array>())
        numbers.push_back(numberOr(item, 0));
    return numbers;
}

} // namespace orrery::gltf
