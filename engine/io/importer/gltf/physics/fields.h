#pragma once

#include "engine/io/importer/model_draft.h"
#include "engine/io/json/json.h"

namespace orrery::gltf {

/// An object in a file's JSON, which may be missing. A member of a wrong type counts as missing, with a warning that
/// names its place.
class Fields {
public:
    Fields(const Json* object, std::string place, ModelDraft& draft)
        : object_(object), place_(std::move(place)), draft_(&draft) {}

    explicit operator bool() const { return object_ != nullptr; }
    ModelDraft& draft() const { return *draft_; }
    bool has(const std::string& key) const { return object_ && object_->contains(key); }

    Fields object(const std::string& key) const;
    std::vector<Fields> objects(const std::string& key) const;
    /// Brought into the range. If that starts at 0, a negative one is wrong.
    std::optional<double> number(const std::string& key, const Range& range = {}) const;
    /// The number of one of `count` things.
    std::optional<int> index(const std::string& key, std::size_t count) const;
    std::vector<int> indices(const std::string& key, std::size_t count) const;
    bool flag(const std::string& key) const;
    std::string text(const std::string& key) const;
    std::optional<std::set<std::string>> names(const std::string& key) const;
    std::optional<Vec3> vector(const std::string& key) const;
    Quat rotation(const std::string& key) const;

    /// The problem follows the place.
    void warn(std::string_view problem) const;

private:
    const Json* find(const std::string& key, std::string_view wanted,
                     const std::function<bool(const Json&)>& fits) const;
    std::string placeOf(std::string_view key) const;

    const Json* object_;
    std::string place_;
    ModelDraft* draft_;
};

} // namespace orrery::gltf
