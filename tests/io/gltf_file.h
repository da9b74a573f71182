#pragma once

#include "engine/io/json/json.h"
#include "engine/io/opening/opening.h"
#include "tests/support/scratch_folder.h"

#include <map>

namespace orrery::test {

/// A glTF file under construction. Accessor 0 is a triangle from the origin to X and Y, and mesh 0 draws it.
class GltfFile {
public:
    /// `members` are those of the file's JSON object.
    explicit GltfFile(std::string_view members) {
        json = Json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"name": "A", "mesh": 0}],
                               "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
        json.update(Json::parse(fmt::format("{{{}}}", members)));
        add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
    }

    /// Appends a buffer view, and an accessor with the same index.
    template <class Number>
    Json& add(const std::string& type, const std::vector<Number>& numbers) {
        const std::map<std::string, std::size_t> widths{
            {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
        const int componentType =
            sizeof(Number) == 4 ? 5126 : 5118 + 2 * int{sizeof(Number)} + std::is_unsigned_v<Number>;
        const std::size_t size = numbers.size() * sizeof(Number);
        json["accessors"].push_back({{"bufferView", json["bufferViews"].size()},
                                     {"componentType", componentType},
                                     {"count", numbers.size() / widths.at(type)},
                                     {"type", type}});
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", size}});
        buffer_.append(reinterpret_cast<const char*>(numbers.data()), size).append((4 - size % 4) % 4, '\0');
        return json["accessors"].back();
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    const std::string& buffer() const { return buffer_; }

    std::string glb() const {
        Json whole = json;
        whole["buffers"][0] = {{"byteLength", buffer_.size()}};
        std::string text = whole.dump();
        text.append((4 - text.size() % 4) % 4, ' ');
        const auto word = [](std::size_t number) {
            const auto narrow = static_cast<std::uint32_t>(number);
            return std::string(reinterpret_cast<const char*>(&narrow), sizeof(narrow));
        };
        return "glTF" + word(2) + word(28 + text.size() + buffer_.size()) + word(text.size()) + "JSON" + text +
               word(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
    }

    /// The top mob is `/m`.
    Result<LoadedScene> open(const ImportOptions& options = {}) const {
        return openScene(folder.write("m.glb", glb()), options);
    }
    Scene scene(const ImportOptions& options = {}) const { return must(open(options)).scene; }

    Json json;
    ScratchFolder folder;

private:
    std::string buffer_;
};

} // namespace orrery::test
