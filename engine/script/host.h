#pragma once

#include "engine/physics/query.h"
#include "engine/physics/world.h"
#include "engine/playback/joint_reading.h"
#include "engine/scene/node.h"
#include "engine/script/call.h"

namespace orrery::lua {

/// Names one occurrence for as long as a host lives. What it stands for is the host's business.
using Handle = std::size_t;

struct NodeFacts {
    std::string_view name;
    NodeType type = NodeType::Mob;
    std::size_t childCount = 0;
    NodeId id = noNode; // A simulated world knows none.
};

/// What `GameObject` and `Physics` act on: one world while it is simulated, or a scene that is being authored.
/// A handle passed to anything but `exists` and `pathOf` is alive. Places and vectors are in the frame that the
/// script sees: its root's, or the scene's.
class Host {
public:
    virtual ~Host() = default;

    /// False for `noIndex`.
    virtual bool exists(Handle object) = 0;
    virtual std::string pathOf(Handle object) = 0;
    /// What a path that does not start with a slash is relative to. It does not end with one.
    virtual std::string basePath() = 0;
    /// These two give `noIndex` for none.
    virtual Handle find(std::string_view absolutePath) = 0;
    virtual Handle parentOf(Handle object) = 0;
    virtual std::vector<Handle> childrenOf(Handle object) = 0;

    virtual NodeFacts factsOf(Handle object) = 0;
    /// The script's whole frame for `noIndex`.
    virtual Placement placementOf(Handle object) = 0;
    virtual Result<Value> get(Handle object, const AttributeInfo& attribute) = 0;
    virtual Status set(Handle object, const AttributeInfo& attribute, const Value& value) = 0;
    /// For a position or rotation that is to hold with any posing by joints in it.
    virtual Status setPosed(Handle object, const AttributeInfo& attribute, const Value& value) {
        return set(object, attribute, value);
    }
    virtual Status destroy(Handle object) = 0;

    /// `None` without a body; terrain is static. The next four need a body.
    virtual BodyType typeOf(Handle object) = 0;
    virtual BodyState stateOf(Handle object) = 0;
    virtual double massOf(Handle object) = 0;
    virtual Vec3 centreOfMassOf(Handle object) = 0;
    /// The angular part is about the centre of mass.
    virtual Status applyImpulse(Handle object, const Vec3& linear, const Vec3& angular) = 0;
    virtual double stepSeconds() = 0;
    /// Of a joint node.
    virtual JointReading jointOf(Handle object) = 0;

    /// Its targets are handles. The tag names it in the log, if there is one.
    virtual Result<QueryResult> query(Call& call, const Query& query, std::string_view tag) = 0;
    /// Nothing if there is no world at all.
    virtual std::optional<LayerMatrix> layers() = 0;
    virtual Status setLayers(const LayerMatrix& layers) = 0;
};

struct GameObject {
    Handle handle = noIndex;
};
template <>
inline constexpr const char* typeName<GameObject> = "GameObject";

/// One handle always gives the same Lua value, so that objects can be compared and used as keys.
/// `noIndex` gives the dead one.
void pushObject(Call& call, Handle object);
/// Raises an error if the argument is dead.
Handle liveObjectAt(Call& call, Host& host, int index);
/// Raises an error if the handle is dead.
Handle alive(Call& call, Host& host, Handle object);
/// Like `valueAt`, and takes a GameObject for a reference to a node.
Value attributeValueAt(Call& call, Host& host, int index, const AttributeInfo& attribute);

using Method = std::function<int(Call&, Handle)>;
/// Of `GameObject`. It is called for live objects only.
void defineMethod(Vm& vm, Host& host, Entry entry, Method method);

/// Of a node, given in the frame that the script sees.
Status setWorldPosition(Host& host, Handle object, const Vec3& position);
Status setWorldRotation(Host& host, Handle object, const Quat& rotation);

/// The host must outlive the Vm's use of them.
void openObjects(Call& call, Host& host);
/// `RigidBody`, `Collider` and `Character`, after `openObjects`.
void openBodies(Call& call, Host& host);
/// `Joint`, after `openObjects`.
void openJoints(Call& call, Host& host);
void openPhysics(Call& call, Host& host);

} // namespace orrery::lua
