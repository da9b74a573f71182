#pragma once

#include "engine/io/importer/companions.h"
#include "engine/io/importer/images.h"
#include "engine/io/importer/mesh_part.h"
#include "engine/io/importer/tidy.h"
#include "engine/io/model_import.h"
#include "engine/scene/scene_builder.h"

#include <QFileInfo>

#include <functional>
#include <map>
#include <set>

namespace orrery {

class ModelDraft;
using ModelReader = std::function<Status(ModelDraft&)>;

/// What a reader fills, in the file's own units and axes. The reader's caller makes the draft and finishes it.
class ModelDraft {
public:
    ModelDraft(const QFileInfo& file, ImportOptions options, FileAccess& access);

    const QFileInfo& file() const { return file_; }
    /// For editing nodes, and adding materials.
    SceneBuilder& builder() { return builder_; }
    /// Has the file's name. It must get no transform and no keys, so that placing it means what it says.
    NodeId top() const { return top_; }

    /// A warning is given only once.
    void warn(std::string message);
    /// How far the reader is, from 0 to 1. Cheap enough to call for every mesh.
    void report(double fraction, std::string_view activity);

    /// What the file says, unless the user overrides it; without a call, metres and Y up. `toYUp` turns or mirrors.
    /// `finish` converts every length, and turns the children of the top mob, so no node is added for this.
    void setFrame(double metresPerUnit, const Mat3& toYUp);

    /// For a file that says how bright its lights should look. Without a call, `finish` measures them.
    void keepExposure() { keepsExposure_ = true; }

    /// In place of the length of its clips, which must have been added.
    void setDuration(double seconds) { duration_ = seconds; }

    /// Cleans the name; a node without one is named after its type.
    NodeId addNode(Node node, NodeId parent);
    /// One part becomes the mob's own shape. Several, or those of a camera or a light, become components. The bones
    /// must have been added. Gives the morph nodes of each part, in the order of its targets.
    std::vector<std::vector<NodeId>> addMesh(NodeId node, std::span<const MeshPart> parts);
    /// The first clip plays, and so does each later one that animates nothing that a playing one does. Keys may come
    /// in any order and with any numbers: those that a scene cannot hold are dropped or brought into range.
    void addClip(std::string_view name, std::vector<Channel> channels);

    /// Every file that a reader opens, but the model itself, passes through one of these two.
    Result<QString> findFile(std::string_view reference, Companions::Kind kind = Companions::Kind::Data);
    Status admitFile(const QString& path) { return companions_.admit(path, Companions::Kind::Data); }
    /// Counts a folder as the model's own.
    void adoptFolder(const QString& folder) { companions_.adopt(folder); }
    /// Another model, in a file that was admitted. It may read what this one may, and its warnings become this one's.
    Result<Scene> readNested(const QString& path, std::optional<int> up, const ModelReader& reader);
    /// Of a path or a data URI.
    Result<QByteArray> contentAt(std::string_view reference, Companions::Kind kind);
    /// The image that a model refers to by a path or a data URI, as PNG or JPEG. Reads each only once.
    Result<Bytes> findImage(const std::string& reference);
    /// An image that could not be had gets a warning with its name, and a placeholder if it is the base colour's.
    void setTexture(Material& material, const Attribute<Bytes>& map, std::string_view name, const Result<Bytes>& image);

    /// Fails if the model holds nothing. The draft is spent afterwards.
    Result<LoadedScene> finish();

private:
    ModelDraft(const QFileInfo& file, ImportOptions options, Companions companions);

    std::vector<NodeId> setShape(NodeId id, const MeshPart& part);
    void setSkin(NodeId id, const PartSkin& skin);

    QFileInfo file_;
    ImportOptions options_;
    Companions companions_;
    SceneBuilder builder_;
    NodeId top_;
    double unit_ = 1;
    Mat3 toYUp_{1};
    bool keepsExposure_ = false;
    std::set<std::pair<NodeId, const AttributeInfo*>> playing_;
    int clipCount_ = 0;
    double duration_ = 0;
    std::map<std::string, Result<Bytes>> images_;
    Warnings warnings_;
    std::pair<int, std::string> reported_;
};

} // namespace orrery
