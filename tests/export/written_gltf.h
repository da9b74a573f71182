#pragma once

#include "engine/io/files/files.h"
#include "engine/io/json/json.h"
#include "tests/support/checks.h"

#include <QDir>
#include <QUrl>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

namespace orrery::test {

/// Reads an exported file without the importer, and ends the suite if it breaks a rule of glTF.
class WrittenGltf {
public:
    explicit WrittenGltf(const QString& path) {
        const std::string bytes = must(readFile(path)).toStdString();
        if (bytes.starts_with("glTF")) {
            const std::size_t textSize = numberAt<std::uint32_t>(bytes, 12);
            require(numberAt<std::uint32_t>(bytes, 8) == bytes.size() && textSize % 4 == 0, "the chunks fill the file");
            json = Json::parse(bytes.substr(20, textSize));
            buffer_ = bytes.substr(std::min(28 + textSize, bytes.size()));
        } else {
            json = Json::parse(bytes);
            const QByteArray uri = QByteArray::fromStdString(json["buffers"][0]["uri"]);
            buffer_ = must(readFile(QFileInfo(path).dir().filePath(QUrl::fromPercentEncoding(uri)))).toStdString();
        }
        checkAccessors();
        checkMeshes();
        checkAnimations();
    }

    std::vector<double> numbers(std::size_t index) const {
        const Json& accessor = json.at("accessors").at(index);
        const Json& view = json.at("bufferViews").at(accessor.at("bufferView").get<std::size_t>());
        const std::size_t start = view.at("byteOffset");
        const std::size_t end = start + view.at("byteLength").get<std::size_t>();
        require(start % 4 == 0 && end <= buffer_.size(), "a view is aligned and within the buffer");
        const int type = accessor.at("componentType");
        std::vector<double> all;
        for (std::size_t at = start; at < end; at += type == 5123 ? 2 : 4)
            all.push_back(type == 5123   ? numberAt<std::uint16_t>(buffer_, at)
                          : type == 5125 ? numberAt<std::uint32_t>(buffer_, at)
                                         : double{numberAt<float>(buffer_, at)});
        return all;
    }

    std::vector<std::string> names(const char* list) const {
        std::vector<std::string> all;
        for (const Json& entry : json.value(list, Json::array()))
            all.push_back(entry.at("name"));
        return all;
    }

    const Json& named(const char* list, const std::string& name) const {
        const auto all = names(list);
        return json.at(list).at(static_cast<std::size_t>(std::ranges::find(all, name) - all.begin()));
    }

    /// "LINEAR 2": the interpolation and the number of keys in the first animation. Empty if there are none.
    std::string keys(const std::string& node, const std::string& path) const {
        const Json& animation = json.at("animations").at(0);
        for (const Json& channel : animation.at("channels")) {
            if (channel["target"]["path"] != path || names("nodes").at(channel["target"]["node"]) != node)
                continue;
            const Json& sampler = animation["samplers"][channel["sampler"].get<std::size_t>()];
            return fmt::format("{} {}", sampler["interpolation"].get<std::string>(), numbers(sampler["input"]).size());
        }
        return "";
    }

    Json json;

private:
    template <class T>
    static T numberAt(const std::string& bytes, std::size_t offset) {
        T number{};
        std::memcpy(&number, bytes.data() + offset, sizeof(number));
        return number;
    }

    static void require(bool holds, const std::string& rule) {
        if (!holds)
            throw std::runtime_error("a rule of glTF is broken: " + rule);
    }

    void requireUnits(std::size_t accessor, std::size_t width, const std::string& rule) const {
        const std::vector<double> all = numbers(accessor);
        for (std::size_t first = 0; first < all.size(); first += width) {
            double sum = 0;
            for (std::size_t part = 0; part < width; ++part)
                sum += all[first + part] * all[first + part];
            require(std::abs(sum - 1) < 1e-6, rule);
        }
    }

    void checkWeights(const Json& attributes) const {
        std::map<std::size_t, double> sums;
        for (const auto& [name, accessor] : attributes.items())
            if (name.starts_with("WEIGHTS_"))
                for (std::size_t index = 0; const double weight : numbers(accessor))
                    sums[index++ / 4] += weight;
        for (const auto& [vertex, sum] : sums)
            require(std::abs(sum - 1) < 1e-6, "weights add up to 1");
    }

    void checkAccessors() const {
        for (std::size_t index = 0; index < json.value("accessors", Json::array()).size(); ++index) {
            const Json& accessor = json["accessors"][index];
            const std::vector<double> all = numbers(index);
            const std::size_t width = all.size() / accessor.at("count").get<std::size_t>();
            require(accessor["type"] == (width == 1    ? "SCALAR"
                                         : width == 16 ? "MAT4"
                                                       : fmt::format("VEC{}", width)),
                    "an accessor fills its view");
            for (std::size_t part = 0; part < width && accessor.contains("min"); ++part) {
                std::set<double> column;
                for (std::size_t at = part; at < all.size(); at += width)
                    column.insert(all[at]);
                require(accessor["min"][part] == *column.begin() && accessor["max"][part] == *column.rbegin(),
                        "bounds are exact");
            }
        }
        for (const Json& skin : json.value("skins", Json::array()))
            require(skin["joints"].get<std::set<int>>().size() == skin["joints"].size(), "joints are distinct");
    }

    void checkMeshes() const {
        for (const Json& mesh : json.value("meshes", Json::array())) {
            for (const Json& primitive : mesh.at("primitives")) {
                const Json& attributes = primitive.at("attributes");
                const Json& positions = json["accessors"][attributes.at("POSITION").get<std::size_t>()];
                require(positions.contains("min"), "positions have bounds");
                if (primitive.contains("indices"))
                    require(std::ranges::max(numbers(primitive["indices"])) < positions["count"].get<double>(),
                            "indices name vertices");
                if (attributes.contains("NORMAL"))
                    requireUnits(attributes["NORMAL"], 3, "normals have unit length");
                checkWeights(attributes);
                if (mesh["name"] == "Collision mesh")
                    continue;
                const Json& material = json["materials"][primitive.at("material").get<std::size_t>()];
                require(attributes.contains("TEXCOORD_0") || material.dump().find("Texture") == std::string::npos,
                        "a textured mesh has texture coordinates");
            }
        }
    }

    void checkAnimations() const {
        for (const Json& animation : json.value("animations", Json::array())) {
            std::set<Json> targets;
            for (const Json& channel : animation.at("channels")) {
                require(targets.insert(channel["target"]).second, "a target has one channel");
                const Json& sampler = animation["samplers"][channel["sampler"].get<std::size_t>()];
                const std::vector<double> times = numbers(sampler["input"]);
                require(times.front() >= 0 && std::ranges::adjacent_find(times, std::greater_equal()) == times.end(),
                        "times rise from zero");
                if (channel["target"]["path"] == "rotation" && sampler["interpolation"] != "CUBICSPLINE")
                    requireUnits(sampler["output"], 4, "rotations have unit length");
            }
        }
    }

    std::string buffer_;
};

} // namespace orrery::test
