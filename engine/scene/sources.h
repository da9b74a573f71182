#pragma once

#include "engine/scene/scene.h"

#include <functional>
#include <map>

/// What an imported model remembers of its file, so that importing it again can tell the file's changes from the
/// user's.
namespace orrery {

/// Gives the nodes and materials of a model that was just imported their `source.key` and `source.digests`.
Result<Scene> stampSources(const Scene& scene);
/// The same for a scene that has its keys.
Result<Scene> stampDigests(const Scene& keyed);

/// The tops of the imported models, in order of ID.
std::vector<NodeId> importedModels(const Scene& scene);
/// The path to the top of the innermost imported model that it leads into. Empty if there is none.
Path modelAround(const Scene& scene, Path path);

/// Names nodes and materials in a way that lasts when their IDs change.
struct SourceKeys {
    std::function<std::string_view(NodeId)> ofNode;
    std::function<std::string_view(MaterialId)> ofMaterial;

    /// By `source.key`. The scene must outlive the result.
    static SourceKeys in(const Scene& scene);
};

/// A digest for each part of a node or a material that is not at its default.
class Fingerprints {
public:
    enum class Aspect : std::int64_t {};

    static Aspect name();
    static Aspect value(const AttributeInfo& attribute);
    static Aspect track(const AttributeInfo& attribute);
    static Aspect child(std::string_view key);
    static Aspect channel(std::string_view targetKey, const AttributeInfo& attribute);

    static Fingerprints of(const Node& node, const SourceKeys& keys);
    static Fingerprints of(const Material& material);
    /// As it was imported.
    static Fingerprints stampedOn(const Entity& entity);

    /// Zero for a part at its default.
    std::int64_t operator[](Aspect part) const;
    /// Whether every part that it has is the same in `other`.
    bool isWithin(const Fingerprints& other) const;
    void forget(Aspect part) { digests_.erase(part); }
    Integers rows() const;

private:
    void add(Aspect part, const Hasher& content);
    void addValues(const Entity& entity, std::string_view entityName, const SourceKeys& keys);

    std::map<Aspect, std::int64_t> digests_;
};

/// One of `source.*`, which have no fingerprints.
bool isOfSource(const AttributeInfo& attribute);

} // namespace orrery
