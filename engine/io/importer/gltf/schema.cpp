#include "engine/io/importer/gltf/schema.h"

#include "engine/io/importer/tidy.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>

namespace orrery::gltf {
namespace {

struct Type {
    std::string_view name;
    bool (*accepts)(const Json&);
};

bool isNumber(const Json& value) {
    return value.is_number();
}

bool isIndex(const Json& value) {
    return value.is_number_integer() && std::abs(value.get<double>()) <= INT_MAX;
}

bool isObject(const Json& value) {
    return value.is_object();
}

template <bool (*Accepts)(const Json&), std::size_t Length = 0>
bool isListOf(const Json& value) {
    return value.is_array() && (Length == 0 || value.size() == Length) &&
           std::all_of(value.begin(), value.end(), Accepts);
}

constexpr Type flag{"true or false", [](const Json& value) { return value.is_boolean(); }};
constexpr Type text{"text", [](const Json& value) { return value.is_string(); }};
constexpr Type number{"a number", isNumber};
constexpr Type whole{"a whole number", isIndex};
constexpr Type amount{"a whole number from 0",
                      [](const Json& value) { return value.is_number_integer() && value.get<double>() >= 0; }};
constexpr Type object{"an object", isObject};
constexpr Type objects{"a list of objects", isListOf<isObject>};
constexpr Type wholes{"a list of whole numbers", isListOf<isIndex>};
constexpr Type numbers{"a list of numbers", isListOf<isNumber>};
constexpr Type three{"a list of 3 numbers", isListOf<isNumber, 3>};
constexpr Type four{"a list of 4 numbers", isListOf<isNumber, 4>};
constexpr Type sixteen{"a list of 16 numbers", isListOf<isNumber, 16>};

struct Rule {
    std::string_view owner;   // A path, in which a list stands for each of its entries.
    std::string_view members; // Apart by spaces. None means all.
    Type type;
    bool isVital = false;
};

constexpr bool vital = true;

constexpr auto rules = std::to_array<Rule>({
    {"", "accessors animations buffers bufferViews images meshes nodes scenes skins", objects, vital},
    {"", "cameras materials samplers textures", objects},
    {"", "scene", whole},
    {"accessors", "bufferView", whole, vital},
    {"accessors", "byteOffset count", amount, vital},
    {"accessors", "normalized", flag, vital},
    {"accessors/sparse/indices", "byteOffset", whole, vital},
    {"accessors/sparse/values", "byteOffset", whole, vital},
    {"animations", "channels samplers", objects},
    {"animations/channels", "sampler", whole, vital},
    {"animations/channels/target", "node", whole},
    {"animations/channels/target", "path", text},
    {"animations/samplers", "interpolation", text},
    {"asset", "copyright", text},
    {"buffers", "byteLength", amount, vital},
    {"buffers", "uri", text, vital},
    {"bufferViews", "byteOffset byteStride", amount, vital},
    {"images", "bufferView", whole},
    {"images", "name uri", text},
    {"materials", "alphaCutoff", number},
    {"materials", "alphaMode name", text},
    {"materials", "doubleSided", flag},
    {"materials", "emissiveFactor", three},
    {"materials", "emissiveTexture normalTexture occlusionTexture pbrMetallicRoughness", object},
    {"materials/pbrMetallicRoughness", "baseColorFactor", four},
    {"materials/pbrMetallicRoughness", "baseColorTexture metallicRoughnessTexture", object},
    {"materials/pbrMetallicRoughness", "metallicFactor roughnessFactor", number},
    {"meshes", "primitives", objects, vital},
    {"meshes", "weights", numbers},
    {"meshes/primitives", "attributes", object},
    {"meshes/primitives", "indices mode", whole, vital},
    {"meshes/primitives", "material", whole},
    {"meshes/primitives", "targets", objects},
    {"meshes/primitives/attributes", "", whole},
    {"meshes/primitives/targets", "", whole},
    {"nodes", "camera mesh skin", whole},
    {"nodes", "children", wholes},
    {"nodes", "matrix", sixteen},
    {"nodes", "name", text},
    {"nodes", "rotation", four},
    {"nodes", "scale translation", three},
    {"nodes", "weights", numbers},
    {"scenes", "nodes", wholes},
    {"skins", "inverseBindMatrices", whole, vital},
    {"skins", "joints", wholes, vital},
});

void normalise(Json& value) {
    if (value.is_number_float()) {
        if (const double real = value.get<double>(); real == std::trunc(real) && std::abs(real) <= INT_MAX)
            value = static_cast<int>(real);
    } else if (value.is_array()) {
        std::for_each(value.begin(), value.end(), normalise);
    } else if (value.is_object()) {
        auto& members = value.get_ref<Json::object_t&>();
        std::erase_if(members, [](const auto& entry) { return entry.second.is_null(); });
        for (auto& [key, inner] : members)
            if (key != "extras")
                normalise(inner);
    }
}

/// Removes the start of `words` up to the separator, and gives it.
std::string takeWord(std::string_view& words, char separator) {
    const std::size_t end = std::min(words.find(separator), words.size());
    std::string word(words.substr(0, end));
    words.remove_prefix(std::min(end + 1, words.size()));
    return word;
}

bool concerns(const Rule& rule, const std::string& key) {
    for (std::string_view members = rule.members; !members.empty();)
        if (takeWord(members, ' ') == key)
            return true;
    return rule.members.empty();
}

/// `value` lies at `place` in the file, and `path` is what remains of the rule's.
Status enforce(const Rule& rule, Json& value, std::string_view path, const std::string& place, Warnings& warnings) {
    const auto placeOf = [&](std::string_view key) { return place + (place.empty() ? "" : ".") + cleanName(key); };
    for (std::size_t index = 0; value.is_array() && index < value.size(); ++index)
        ORRERY_TRY(enforce(rule, value[index], path, fmt::format("{}[{}]", place, index), warnings));
    if (!value.is_object())
        return {};
    if (!path.empty()) {
        const std::string step = takeWord(path, '/');
        return value.contains(step) ? enforce(rule, value[step], path, placeOf(step), warnings) : Status();
    }
    for (auto entry = value.begin(); entry != value.end();) {
        if (!concerns(rule, entry.key()) || rule.type.accepts(*entry)) {
            ++entry;
            continue;
        }
        const std::string problem = fmt::format("must be {}, not {}", rule.type.name, excerpt(*entry));
        if (rule.isVital)
            return fail("{} {}", placeOf(entry.key()), problem);
        warnings.push_back(fmt::format("{} is left out: it {}", placeOf(entry.key()), problem));
        entry = value.erase(entry);
    }
    return {};
}

} // namespace

Result<Warnings> enforceTypes(Json& json) {
    normalise(json);
    Warnings warnings;
    for (const Rule& rule : rules)
        ORRERY_TRY(enforce(rule, json, rule.owner, "", warnings));
    return warnings;
}

} // namespace orrery::gltf
