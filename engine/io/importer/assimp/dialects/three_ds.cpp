#include "engine/core/placement.h"
#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/assimp/dialects/dialects.h"
#include "engine/scene/attributes/transform.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

// Assimp drops the targets that 3DS cameras and spot lights point at, so those are read here.
namespace orrery::assimp {
namespace {

constexpr double framesPerSecond = 30;

enum class Chunk : std::uint16_t {
    Main = 0x4D4D,
    Editor = 0x3D3D,
    Object = 0x4000,
    Light = 0x4600,
    Spot = 0x4610,
    Camera = 0x4700,
    Keyframer = 0xB000,
    CameraNode = 0xB003,
    CameraTargetNode = 0xB004,
    SpotTargetNode = 0xB006,
    NodeHeader = 0xB010,
    PositionTrack = 0xB020,
    RollTrack = 0xB024
};

/// Past the end it reads zeros.
struct Cursor {
    std::string_view bytes;

    std::string_view take(std::size_t count) {
        const std::string_view taken = bytes.substr(0, count);
        bytes.remove_prefix(taken.size());
        return taken;
    }
    template <class T>
    T read() {
        T value{};
        if (const std::string_view taken = take(sizeof(T)); taken.size() == sizeof(T))
            std::memcpy(&value, taken.data(), sizeof(T));
        return value;
    }
    double number() {
        const auto value = read<float>();
        return std::isfinite(value) ? value : 0;
    }
    Vec3 point() { return {number(), number(), number()}; }
    std::string name() {
        const std::string_view text = take(bytes.find('\0'));
        take(1);
        return std::string(text);
    }
};

Mat4 placed(const Vec3& position, const Quat& rotation = noRotation) {
    return Placement{{position, rotation}}.matrix();
}

class TargetReader {
public:
    explicit TargetReader(Tree& tree) : tree_(tree) {}

    void readChunks(Cursor cursor, Chunk parent, int depth) {
        constexpr std::size_t headerSize = 6;
        while (cursor.bytes.size() >= headerSize && depth > 0) {
            const auto chunk = cursor.read<Chunk>();
            const std::size_t size = std::max<std::size_t>(cursor.read<std::uint32_t>(), headerSize);
            Cursor body{cursor.take(size - headerSize)};
            if (readHead(body, chunk, parent))
                readChunks(body, chunk, depth - 1);
        }
    }

private:
    /// Returns whether chunks of interest follow in the body.
    bool readHead(Cursor& body, Chunk chunk, Chunk parent) {
        switch (chunk) {
        case Chunk::Main:
        case Chunk::Editor:
        case Chunk::Keyframer:
        case Chunk::CameraNode:
        case Chunk::CameraTargetNode:
        case Chunk::SpotTargetNode: return true;
        case Chunk::Object: name_ = body.name(); return true;
        case Chunk::NodeHeader: name_ = body.name(); return false;
        case Chunk::Light: body.point(); return true;
        case Chunk::Spot: aimAt(body.point(), 0); return false;
        case Chunk::Camera: {
            body.point();
            const Vec3 target = body.point();
            aimAt(target, body.number());
            return false;
        }
        case Chunk::PositionTrack:
            if (parent != Chunk::CameraNode)
                keep(name_ + ".Target", {.position = readTrack(body, attr::position)});
            return false;
        case Chunk::RollTrack: keep(name_ + ".Roll", {.rotation = readTrack(body, attr::rotation)}); return false;
        }
        return false;
    }

    void aimAt(const Vec3& target, double roll) {
        if (Item* item = tree_.find(name_); item && item->parent == 1)
            item->aim = Aim{{{placed(target), name_ + ".Target"}},
                            unitAxis(2),
                            {placed(Vec3(0), rotationAbout(unitAxis(2), roll)), name_ + ".Roll"}};
    }

    static Track readTrack(Cursor& body, const AttributeInfo& attribute) {
        Track track{&attribute};
        body.take(10);
        for (auto count = body.read<std::uint32_t>(); count > 0 && !body.bytes.empty(); --count) {
            const double time = body.read<std::uint32_t>() / framesPerSecond;
            const unsigned splineSettings = body.read<std::uint16_t>() & 0x1FU;
            body.take(sizeof(float) * static_cast<std::size_t>(std::popcount(splineSettings)));
            track.put({time, &attribute == &attr::position ? body.point() : Vec3(0, 0, body.number())});
        }
        return track;
    }

    void keep(const std::string& key, Motion motion) {
        if (motion.position.keys.size() + motion.rotation.keys.size() < 2)
            return;
        if (tree_.takes.empty())
            tree_.takes.emplace_back();
        tree_.takes.front().motions[key] = std::move(motion);
    }

    Tree& tree_;
    std::string name_;
};

/// Assimp gives a camera's or light's place twice, in the node and again in the scene.
void placeOnce(Item& item, aiVector3D& position, aiVector3D& direction) {
    if (item.parent == 1)
        item.chain.front().rest = placed(fromAssimp(position));
    position = {};
    direction = {0, 0, -1};
}

} // namespace

void correct3ds(Tree& tree, const Source& source) {
    for (Item& item : tree.items) {
        if (item.camera) {
            placeOnce(item, item.camera->mPosition, item.camera->mLookAt);
            item.camera->mUp = {0, 1, 0};
            // Assimp takes the focal length for an angle.
            item.camera->mHorizontalFOV = glm::radians(2400 / glm::degrees(item.camera->mHorizontalFOV));
        } else if (item.light) {
            placeOnce(item, item.light->mPosition, item.light->mDirection);
            item.light->mAngleOuterCone -= item.light->mAngleInnerCone;
        }
    }
    if (source.model.HasCameras() || source.model.HasLights()) {
        const QByteArray bytes = source.contents("");
        TargetReader(tree).readChunks({{bytes.data(), static_cast<std::size_t>(bytes.size())}}, Chunk::Main, 5);
    }
}

} // namespace orrery::assimp
