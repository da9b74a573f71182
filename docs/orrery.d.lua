---@meta
-- Orrery's Lua functions, for the Lua language server.

---@alias ForceModeName "Force"|"Impulse"|"VelocityChange"|"Acceleration"

---@class Behaviour
---@field object GameObject
---@field [string] any

---@class Script
---@field Parameters? table<string, any>
---@field Start? fun(self: Behaviour)
---@field Update? fun(self: Behaviour, dt: number)
---@field OnCollisionEnter? fun(self: Behaviour, other: GameObject, contact: Contact)
---@field OnCollisionExit? fun(self: Behaviour, other: GameObject)
---@field OnTriggerEnter? fun(self: Behaviour, other: GameObject)
---@field OnTriggerExit? fun(self: Behaviour, other: GameObject)
---@field OnJointBreak? fun(self: Behaviour, force: number, torque: number)
Script = {}

---@class Vector3
---@field x number
---@field y number
---@field z number
---@field zero Vector3
---@field one Vector3
---@field right Vector3
---@field left Vector3
---@field up Vector3
---@field down Vector3
---@field forward Vector3
---@field back Vector3
---@operator add(Vector3): Vector3
---@operator sub(Vector3): Vector3
---@operator mul(Vector3|number): Vector3
---@operator div(Vector3|number): Vector3
---@operator unm: Vector3
Vector3 = {}

---Components left out are 0.
---@param x? number
---@param y? number
---@param z? number
---@return Vector3
function Vector3.new(x, y, z) end

---Its magnitude.
---@return number
function Vector3:Length() end

---Its magnitude.
---@param self Vector3
---@return number
function Vector3.Length(self) end

---Of length 1, or zero if it is zero.
---@return Vector3
function Vector3:Normalized() end

---Of length 1, or zero if it is zero.
---@param self Vector3
---@return Vector3
function Vector3.Normalized(self) end

---The dot product.
---@param other Vector3
---@return number
function Vector3:Dot(other) end

---The dot product.
---@param self Vector3
---@param other Vector3
---@return number
function Vector3.Dot(self, other) end

---The right-handed cross product.
---@param other Vector3
---@return Vector3
function Vector3:Cross(other) end

---The right-handed cross product.
---@param self Vector3
---@param other Vector3
---@return Vector3
function Vector3.Cross(self, other) end

---Between two points.
---@param other Vector3
---@return number
function Vector3:Distance(other) end

---Between two points.
---@param self Vector3
---@param other Vector3
---@return number
function Vector3.Distance(self, other) end

---Between two directions, in degrees.
---@param other Vector3
---@return number
function Vector3:Angle(other) end

---Between two directions, in degrees.
---@param self Vector3
---@param other Vector3
---@return number
function Vector3.Angle(self, other) end

---That far along the line to the other.
---@param other Vector3
---@param fraction number
---@return Vector3
function Vector3:Lerp(other, fraction) end

---That far along the line to the other.
---@param self Vector3
---@param other Vector3
---@param fraction number
---@return Vector3
function Vector3.Lerp(self, other, fraction) end

---Its x, y and z.
---@return number
---@return number
---@return number
function Vector3:Unpack() end

---Its x, y and z.
---@param self Vector3
---@return number
---@return number
---@return number
function Vector3.Unpack(self) end

---@class Quaternion
---@field x number
---@field y number
---@field z number
---@field w number
---@field identity Quaternion
---@operator mul(Quaternion): Quaternion
---@operator mul(Vector3): Vector3
Quaternion = {}

---From its components.
---@param x number
---@param y number
---@param z number
---@param w number
---@return Quaternion
function Quaternion.new(x, y, z, w) end

---Degrees about the fixed X, then Y, then Z axis.
---@param x number
---@param y number
---@param z number
---@return Quaternion
function Quaternion.Euler(x, y, z) end

---A turn about an axis.
---@param degrees number
---@param axis Vector3
---@return Quaternion
function Quaternion.AngleAxis(degrees, axis) end

---Turns −Z to a direction.
---@param direction Vector3
---@param up? Vector3
---@return Quaternion
function Quaternion.LookRotation(direction, up) end

---The turn that undoes it.
---@return Quaternion
function Quaternion:Inverse() end

---The turn that undoes it.
---@param self Quaternion
---@return Quaternion
function Quaternion.Inverse(self) end

---Of length 1.
---@return Quaternion
function Quaternion:Normalized() end

---Of length 1.
---@param self Quaternion
---@return Quaternion
function Quaternion.Normalized(self) end

---That far along the shorter arc to the other.
---@param other Quaternion
---@param fraction number
---@return Quaternion
function Quaternion:Slerp(other, fraction) end

---That far along the shorter arc to the other.
---@param self Quaternion
---@param other Quaternion
---@param fraction number
---@return Quaternion
function Quaternion.Slerp(self, other, fraction) end

---Degrees about the fixed X, then Y, then Z axis.
---@return Vector3
function Quaternion:ToEuler() end

---Degrees about the fixed X, then Y, then Z axis.
---@param self Quaternion
---@return Vector3
function Quaternion.ToEuler(self) end

---@class GameObject
GameObject = {}

---By its path. One without a leading slash starts at the script's world root.
---@param path string
---@return GameObject|nil
function GameObject.Find(path) end

---False for nil, for the owner of a terrain hit, and for something that is gone.
---@param object GameObject|nil
---@return boolean
function GameObject.Exists(object) end

---Every other method of a dead handle raises an error.
---@return boolean
function GameObject:Exists() end

---Such as `/Moon/Stack/Crate`.
---@return string
function GameObject:Path() end

---The node's name.
---@return string
function GameObject:Name() end

---Such as `mob` or `camera`.
---@return string
function GameObject:Type() end

---A descendant, by its path from here.
---@param path string
---@return GameObject|nil
function GameObject:Find(path) end

---On this path.
---@return GameObject|nil
function GameObject:Parent() end

---In order. Behaviours only.
---@return GameObject[]
function GameObject:Children() end

---Removes it with its descendants. Their handles are dead at once.
function GameObject:Destroy() end

---Its value now, by a name such as `body.mass`.
---@param attribute string
---@return any
function GameObject:Get(attribute) end

---Nil stands for the default.
---@param attribute string
---@param value any
function GameObject:Set(attribute, value) end

---The x, y and z of its origin.
---@return number
---@return number
---@return number
function GameObject:WorldPosition() end

---The same as one vector.
---@return Vector3
function GameObject:Position() end

---In the same frame as its position.
---@return Quaternion
function GameObject:Rotation() end

---In the frame that `Position` uses.
---@param position Vector3
function GameObject:SetPosition(position) end

---In the frame that `Rotation` uses.
---@param rotation Quaternion
function GameObject:SetRotation(rotation) end

---Nil for a character, and for a node without a body.
---@return RigidBody|nil
function GameObject:RigidBody() end

---Nil unless it is a body or terrain.
---@return Collider|nil
function GameObject:Collider() end

---Nil unless its `body.type` is `character`.
---@return Character|nil
function GameObject:Character() end

---Nil unless it is a joint.
---@return Joint|nil
function GameObject:Joint() end

---The `self` of its script, once that has started. Behaviours only.
---@return table|nil
function GameObject:Script() end

---That of its node, which every path to the node shares. Authoring only.
---@return integer
function GameObject:Id() end

---Renames its node. Authoring only.
---@param name string
function GameObject:SetName(name) end

---The name of its physics world. Authoring only.
---@return string
function GameObject:World() end

---Moves it in the hierarchy, and not in the scene. Authoring only.
---@param parent GameObject|nil
function GameObject:SetParent(parent) end

---Gives its node one more parent, and returns that occurrence. A root just becomes a child. Authoring only.
---@param parent GameObject
---@return GameObject
function GameObject:Link(parent) end

---A deep copy, next to it. Authoring only.
---@return GameObject
function GameObject:Duplicate() end

---Gives this path its own copy of a shared node. Authoring only.
function GameObject:MakeUnique() end

---Removes its node from every parent. `Destroy` removes this path alone. Authoring only.
function GameObject:DestroyEverywhere() end

---The lowest and highest corner of what is visible at and below it. Authoring only.
---@return Vector3|nil
---@return Vector3|nil
function GameObject:Bounds() end

---Rests it on what is visible below it, or else on y = 0. Authoring only.
function GameObject:DropToSurface() end

---Stores an impulse on a dynamic body, at a point in the scene or else at its centre of mass. Authoring only.
---@param time number
---@param impulse Vector3
---@param point? Vector3
---@return GameObject
function GameObject:Push(time, impulse, point) end

---The bodies at and below it start where they are at that time. Authoring only.
---@param time number
function GameObject:UseAsStart(time) end

---Turns the simulated motion at and below it into keys. Authoring only.
function GameObject:Bake() end

---Gives a skinned model bodies and joints. It follows its clip until that time, or 0, and goes limp. Authoring only.
---@param time? number
---@param mass? number
function GameObject:MakeRagdoll(time, mass) end

---Changes when a ragdoll goes limp. Authoring only.
---@param time number
function GameObject:GoLimp(time) end

---Takes away a ragdoll's bodies and joints. Authoring only.
function GameObject:RemoveRagdoll() end

---In order. With false, its components are left out. Authoring only.
---@param components? boolean
---@return GameObject[]
function GameObject:Children(components) end

---One for each parent of its node, in order of ID. Authoring only.
---@return GameObject[]
function GameObject:Parents() end

---By name, all that apply to it or are set on it: now, or at that time. Authoring only.
---@param time? number
---@return table<string, any>
function GameObject:Attributes(time) end

---Puts a key, whose ease shapes the segment after it. The timeline grows to hold it. Authoring only.
---@param attribute string
---@param time number
---@param value any
---@param ease? string
function GameObject:Key(attribute, time, value, ease) end

---In order of time. Authoring only.
---@param attribute string
---@return Key[]
function GameObject:Keys(attribute) end

---The one at that time, or else all. Authoring only.
---@param attribute string
---@param time? number
function GameObject:RemoveKeys(attribute, time) end

---One step: keys a change from the value that it has when the step starts. Returns when it ends. Authoring only.
---@param attribute string
---@param value any
---@param seconds number
---@param ease? string
---@return number
function GameObject:Animate(attribute, value, seconds, ease) end

---@class RigidBody
local RigidBody = {}

---At its centre of mass. A force lasts one step.
---@param force Vector3
---@param mode? ForceModeName
function RigidBody:AddForce(force, mode) end

---At a point, so that it turns the body too.
---@param force Vector3
---@param position Vector3
---@param mode? ForceModeName
function RigidBody:AddForceAtPosition(force, position, mode) end

---In N·m for one step, or as an angular impulse. The other two modes are in °/s and °/s².
---@param torque Vector3
---@param mode? ForceModeName
function RigidBody:AddTorque(torque, mode) end

---Of its centre of mass.
---@return Vector3
function RigidBody:GetVelocity() end

---Of a dynamic body.
---@param velocity Vector3
function RigidBody:SetVelocity(velocity) end

---In degrees per second.
---@return Vector3
function RigidBody:GetAngularVelocity() end

---In degrees per second.
---@param spin Vector3
function RigidBody:SetAngularVelocity(spin) end

---Whether it has come to rest.
---@return boolean
function RigidBody:IsSleeping() end

---The newtons on it from all contacts in the last step.
---@return number
function RigidBody:GetContactForce() end

---From its density if it has one. Zero if it is never dynamic.
---@return number
function RigidBody:GetMass() end

---A density still takes its place.
---@param mass number
function RigidBody:SetMass(mass) end

---In the frame that `GameObject:Position` uses.
---@return Vector3
function RigidBody:GetCenterOfMass() end

---True unless it is dynamic now.
---@return boolean
function RigidBody:IsKinematic() end

---Holds a dynamic body where it is, or lets it go again.
---@param kinematic boolean
function RigidBody:SetKinematic(kinematic) end

---@class Collider
local Collider = {}

---From 0 to 31.
---@return integer
function Collider:GetLayer() end

---From 0 to 31.
---@param layer integer
function Collider:SetLayer(layer) end

---Whether bodies and queries pass through it.
---@return boolean
function Collider:IsTrigger() end

---A trigger is invisible to every query.
---@param trigger boolean
function Collider:SetTrigger(trigger) end

---Nil while the material's applies.
---@return number|nil
function Collider:GetFriction() end

---In place of the material's.
---@param friction number
function Collider:SetFriction(friction) end

---Nil while the material's applies.
---@return number|nil
function Collider:GetRestitution() end

---In place of the material's.
---@param restitution number
function Collider:SetRestitution(restitution) end

---The force against rolling, as a share of the load.
---@return number
function Collider:GetRollingFriction() end

---The larger of a pair's counts.
---@param friction number
function Collider:SetRollingFriction(friction) end

---@class Character
local Character = {}

---It walks at this until told otherwise, and jumps with the upward part whenever it is grounded.
---@param velocity Vector3
function Character:Move(velocity) end

---It turns at this, in degrees per second, until told otherwise.
---@param spin Vector3
function Character:Turn(spin) end

---What it achieved in the last step.
---@return Vector3
function Character:GetVelocity() end

---Whether it stands on ground that is not too steep.
---@return boolean
function Character:IsGrounded() end

---@class Joint
local Joint = {}

---False before it starts, after it breaks, and if it joins nothing.
---@return boolean
function Joint:IsHolding() end

---In degrees or metres, on its first axis or the one named. Nil unless it holds and can move.
---@param axis? string
---@return number|nil
function Joint:GetCoordinate(axis) end

---Likewise, in degrees or metres per second.
---@param axis? string
---@return number|nil
function Joint:GetSpeed(axis) end

---The N·m or N with which it drove `joint.a` on that axis in the last step.
---@param axis? string
---@return number
function Joint:GetEffort(axis) end

---All that it exerted on `joint.a` in the last step.
---@return Vector3
function Joint:GetForce() end

---Likewise, about its anchor.
---@return Vector3
function Joint:GetTorque() end

---The metres by which it has come apart. Nil unless it holds.
---@return number|nil
function Joint:GetError() end

---In degrees or metres. It switches the servo on, and takes any added effort off.
---@param target number
function Joint:SetTarget(target) end

---In N·m or N, until told otherwise. It switches the servo and the motor off.
---@param effort number
function Joint:SetEffort(effort) end

---@class Physics
Physics = {}

---The nearest hit within the distance, which is 10,000 m if left out.
---@param origin Vector3
---@param direction Vector3
---@param layerMask integer
---@param maxDistance? number
---@param tag? string
---@return Hit|nil
function Physics.Raycast(origin, direction, layerMask, maxDistance, tag) end

---Every hit, nearest first.
---@param origin Vector3
---@param direction Vector3
---@param layerMask integer
---@param maxDistance? number
---@param tag? string
---@return Hit[]
function Physics.RaycastAll(origin, direction, layerMask, maxDistance, tag) end

---The nearest hit between two points.
---@param start Vector3
---@param finish Vector3
---@param layerMask integer
---@param tag? string
---@return Hit|nil
function Physics.Linecast(start, finish, layerMask, tag) end

---Every hit between two points.
---@param start Vector3
---@param finish Vector3
---@param layerMask integer
---@param tag? string
---@return Hit[]
function Physics.LinecastAll(start, finish, layerMask, tag) end

---The first thing that a moving sphere meets.
---@param center Vector3
---@param radius number
---@param direction Vector3
---@param maxDistance number
---@param layerMask integer
---@param tag? string
---@return Hit|nil
function Physics.SphereCast(center, radius, direction, maxDistance, layerMask, tag) end

---The same for a capsule, whose straight part runs `halfHeight` each way along its Y axis.
---@param center Vector3
---@param rotation Quaternion
---@param radius number
---@param halfHeight number
---@param direction Vector3
---@param maxDistance number
---@param layerMask integer
---@param tag? string
---@return Hit|nil
function Physics.CapsuleCast(center, rotation, radius, halfHeight, direction, maxDistance, layerMask, tag) end

---The same for a box.
---@param center Vector3
---@param rotation Quaternion
---@param halfExtents Vector3
---@param direction Vector3
---@param maxDistance number
---@param layerMask integer
---@param tag? string
---@return Hit|nil
function Physics.BoxCast(center, rotation, halfExtents, direction, maxDistance, layerMask, tag) end

---The bodies that overlap a sphere. Never terrain.
---@param center Vector3
---@param radius number
---@param layerMask integer
---@param tag? string
---@return GameObject[]
function Physics.SphereTestAll(center, radius, layerMask, tag) end

---The bodies that overlap a box. Never terrain.
---@param center Vector3
---@param rotation Quaternion
---@param halfExtents Vector3
---@param layerMask integer
---@param tag? string
---@return GameObject[]
function Physics.OverlapBox(center, rotation, halfExtents, layerMask, tag) end

---Whether any body overlaps a sphere.
---@param center Vector3
---@param radius number
---@param layerMask integer
---@param tag? string
---@return boolean
function Physics.CheckSphere(center, radius, layerMask, tag) end

---Whether any body overlaps a box.
---@param center Vector3
---@param rotation Quaternion
---@param halfExtents Vector3
---@param layerMask integer
---@param tag? string
---@return boolean
function Physics.CheckBox(center, rotation, halfExtents, layerMask, tag) end

---A node's script may call it only at start-up. A layer out of range changes nothing.
---@param a integer
---@param b integer
---@param ignore boolean
function Physics.IgnoreLayerCollision(a, b, ignore) end

---True for a layer out of range. Always false in a script that is run without a scene.
---@param a integer
---@param b integer
---@return boolean
function Physics.GetIgnoreLayerCollision(a, b) end

---For the queries that follow: a root's path, `default` or `default2d`. Authoring only.
---@param name string
function Physics.SetWorld(name) end

---Makes the last query again, and lists what it passes over and why. Authoring only.
---@return Skipped[]
function Physics.Explain() end

---Runs every world that far, or to the end, and returns the hash of each by its name. Authoring only.
---@param time? number
---@return table<string, string>
function Physics.Simulate(time) end

---Those of every world up to then, in order. Authoring only.
---@param time? number
---@return Event[]
function Physics.Events(time) end

---What `orrery check` would print. Authoring only.
---@param time? number
---@return Problem[]
function Physics.Problems(time) end

---What `orrery simulate --csv` would write. Authoring only.
---@param file string
---@param time? number
function Physics.ExportCsv(file, time) end

---What it would write with `--joints`. Authoring only.
---@param file string
---@param time? number
function Physics.ExportJointCsv(file, time) end

---@class Debug
Debug = {}

---It shows in the viewport for this step, or for so many seconds. A colour's parts are from 0 to 1. Behaviours only.
---@param start Vector3
---@param finish Vector3
---@param color? Vector3
---@param seconds? number
function Debug.DrawLine(start, finish, color, seconds) end

---The same for a dot. Behaviours only.
---@param point Vector3
---@param color? Vector3
---@param seconds? number
function Debug.DrawPoint(point, color, seconds) end

---The same for a dot with a text. Behaviours only.
---@param point Vector3
---@param text string
---@param color? Vector3
---@param seconds? number
function Debug.DrawLabel(point, text, color, seconds) end

---The Plots page offers it under that name. Behaviours only.
---@param name string
---@param value number
function Debug.Plot(name, value) end

---@class Scene
Scene = {}

---From a table with a `name`, a `type`, attributes as in the file, and a list of `children`. Authoring only.
---@param node table
---@param parent? GameObject
---@return GameObject
function Scene.Create(node, parent) end

---Adds an `arrow`, `axes`, `hollow_box` or `stairs`. Authoring only.
---@param kind string
---@param parent? GameObject
---@return GameObject
function Scene.Prefab(kind, parent) end

---The nodes without parents. Authoring only.
---@return GameObject[]
function Scene.Roots() end

---Moves them into a new group. Authoring only.
---@param objects GameObject|GameObject[]
---@return GameObject
function Scene.Group(objects) end

---Gives them a world of their own. Authoring only.
---@param objects GameObject|GameObject[]
---@return GameObject
function Scene.WrapInPhysicsRoot(objects) end

---What is selected in the window. Authoring only.
---@return GameObject[]
function Scene.Selection() end

---Selects them when the script ends. Authoring only.
---@param objects GameObject|GameObject[]
function Scene.Select(objects) end

---Such as `duration` or `gravity`. Authoring only.
---@param setting string
---@return any
function Scene.Get(setting) end

---Nil stands for the default. Authoring only.
---@param setting string
---@param value any
function Scene.Set(setting, value) end

---From a `name` and attributes. Set its ID as a mob's `material`. Authoring only.
---@param material table
---@return integer
function Scene.AddMaterial(material) end

---Such as `friction`. Authoring only.
---@param id integer
---@param attribute string
---@return any
function Scene.GetMaterial(id, attribute) end

---Changes the name and the attributes that the table has. Authoring only.
---@param id integer
---@param changes table
function Scene.SetMaterial(id, changes) end

---Its mobs get the default material. Authoring only.
---@param id integer
function Scene.RemoveMaterial(id) end

---Starts again with an empty scene and default settings. Authoring only.
function Scene.Clear() end

---Replaces the scene with a scene file or a model. Authoring only.
---@param file string
function Scene.Open(file) end

---Makes the scene's captures into worlds that are simulated from that time on, as `orrery fork` does. Authoring only.
---@param time number
function Scene.Fork(time) end

---Adds a scene file or a model, and gives its roots. Authoring only.
---@param file string
---@param parent? GameObject
---@return GameObject
function Scene.Import(file, parent) end

---Brings that model, or all, up to date with its file, `source.unit` and `source.up`. Your edits stay. Authoring only.
---@param model? GameObject
---@param file? string
function Scene.Reimport(model, file) end

---Draws a model in place of the bodies' own shapes, which queries still hit, and gives it. Without a file, it takes their stand-ins away. Authoring only.
---@param bodies GameObject|GameObject[]
---@param file? string
---@return GameObject?
function Scene.StandIn(bodies, file) end

---Writes the scene as `orrery convert` does. The time, and axes such as `{unit = "mm", up = "z"}`, are for OBJ, STL and PLY. `{physics = true}` is for glTF. Authoring only.
---@param file string
---@param time? number
---@param options? table
function Scene.Export(file, time, options) end

---Adds a car that faces +X. Key or set its `vehicle.throttle`, `vehicle.steer` and `vehicle.brake`. Authoring only.
---@param parent? GameObject
---@return GameObject
function Scene.AddVehicle(parent) end

---Every node by its ID. With false, components are left out. Authoring only.
---@param components? boolean
---@return table<integer, GameObject>
function Scene.Index(components) end

---From `structures`, `endpoints`, `metadata`, and `versions` or else `topology_version` and its like. Authoring only.
---@param parts? table
---@return SceneValue
function Scene.new(parts) end

---The scene as it is now. Later edits do not change it. Authoring only.
---@return SceneValue
function Scene.Current() end

---Makes it current. The current counters advance for whatever differs. Authoring only.
---@param scene SceneValue
function Scene.Apply(scene) end

---Whether no visible structure lies between the points, and else the first that does. Authoring only.
---@param from Vector3
---@param to Vector3
---@return boolean
---@return GameObject|nil
function Scene.LineOfSight(from, to) end

---@class Timeline
Timeline = {}

---Each step starts when the one before ends. Returns when the last ends. Authoring only.
---@param steps function
---@return number
function Timeline.Sequence(steps) end

---All steps start at once. Authoring only.
---@param steps function
---@return number
function Timeline.Together(steps) end

---Each step starts that many seconds after the one before starts. Authoring only.
---@param gap number
---@param steps function
---@return number
function Timeline.Stagger(gap, steps) end

---A step in which nothing happens. Authoring only.
---@param seconds number
function Timeline.Wait(seconds) end

---When the next step starts. An argument moves it. Authoring only.
---@param time? number
---@return number
function Timeline.Cursor(time) end

---Holds the scene at a time, or as authored for nil, while the function runs. Returns what that returns. Authoring only.
---@param time number|nil
---@param body function
---@return any
function Timeline.Materialized(time, body) end

---@class Pose
Pose = {}

---The hinges, wheels, sliders and springs of the mechanism that the object is part of or holds, from its base outwards. Authoring only.
---@param robot GameObject
---@return GameObject[]
function Pose.Joints(robot) end

---Degrees or metres by joint name: where they start, or their targets at a later time. Authoring only.
---@param robot GameObject
---@param time? number
---@return table
function Pose.Get(robot, time) end

---Poses the joints that the table names, within their limits: their start, or keyed servo targets at a later time. Authoring only.
---@param robot GameObject
---@param values table
---@param time? number
function Pose.Set(robot, values, time) end

---Keys the target of every joint as it is at that time. Authoring only.
---@param robot GameObject
---@param time number
function Pose.Key(robot, time) end

---Joint values that bring the link there, and the metres and degrees by which they miss. The options are `point` on the link, `rotation` and `time`. Authoring only.
---@param link GameObject
---@param position Vector3
---@param options? table
---@return table
---@return number
---@return number
function Pose.Solve(link, position, options) end

---Solves and sets the pose, and gives the metres and degrees by which it misses. Authoring only.
---@param link GameObject
---@param position Vector3
---@param options? table
---@return number
---@return number
function Pose.Reach(link, position, options) end

---Whether physics moves its base. An argument frees or fixes it. Authoring only.
---@param robot GameObject
---@param free? boolean
---@return boolean
function Pose.FreeBase(robot, free) end

---Keys servo targets from CSV. `angles` is `"deg"` or `"rad"` for columns without a unit, and `robot` says whose joints they are. Authoring only.
---@param file string
---@param options? table
function Pose.ImportTrajectory(file, options) end

---@class SceneVersions
---@field topology integer
---@field geometry integer
---@field material integer
---@field assignment integer
SceneVersions = {}

---From `topology`, `geometry`, `material` and `assignment`, each 0 if left out. Authoring only.
---@param counters? table
---@return SceneVersions
function SceneVersions.new(counters) end

---A copy with those counters raised. Authoring only.
---@param increments table
---@return SceneVersions
function SceneVersions:Advanced(increments) end

---@class Material
---@field id? integer
---@field material_id? integer
---@field name string
---@field version integer
---@field eps_r number
---@field sigma_e number
---@field mu_r number
---@field thickness number
---@field friction number
---@field restitution number
---@field color Vector3
---@field opacity number
Material = {}

---From an optional `id` and `name`, and attributes such as `eps_r`. Authoring only.
---@param fields table
---@return Material
function Material.new(fields) end

---A copy with those fields changed. Authoring only.
---@param changes table
---@return Material
function Material:With(changes) end

---@class Structure
---@field id? integer
---@field structure_id? integer
---@field name string
---@field type string
---@field material? Material
---@field position Vector3
Structure = {}

---From a `shape`, and optionally an `id`, `name`, `material` and other attributes. Authoring only.
---@param fields table
---@return Structure
function Structure.new(fields) end

---A copy with those fields changed. Authoring only.
---@param changes table
---@return Structure
function Structure:With(changes) end

---By a name such as `shape.size`. Fields give the undotted ones. Authoring only.
---@param attribute string
---@return any
function Structure:Get(attribute) end

---@class Endpoint
---@field id? integer
---@field antenna_id? integer
---@field name string
---@field type string
---@field position Vector3
Endpoint = {}

---Its `type` is `transmitter`, `receiver` (the default) or `receiver_grid`. Authoring only.
---@param fields table
---@return Endpoint
function Endpoint.new(fields) end

---A copy with those fields changed. Authoring only.
---@param changes table
---@return Endpoint
function Endpoint:With(changes) end

---By a name such as `shape.size`. Fields give the undotted ones. Authoring only.
---@param attribute string
---@return any
function Endpoint:Get(attribute) end

---@class SceneValue
local SceneValue = {}

---Its four counters. Authoring only.
---@return SceneVersions
function SceneValue:Versions() end

---That counter alone. Authoring only.
---@return integer
function SceneValue:TopologyVersion() end

---That counter alone. Authoring only.
---@return integer
function SceneValue:GeometryVersion() end

---That counter alone. Authoring only.
---@return integer
function SceneValue:MaterialVersion() end

---That counter alone. Authoring only.
---@return integer
function SceneValue:AssignmentVersion() end

---Each node with a shape, once, in the order of the hierarchy. Authoring only.
---@return Structure[]
function SceneValue:Structures() end

---Its transmitters, receivers and receiver grids. Authoring only.
---@return Endpoint[]
function SceneValue:Endpoints() end

---An error if there is none. Authoring only.
---@param id integer
---@return Structure
function SceneValue:Structure(id) end

---A copy. Authoring only.
---@return table
function SceneValue:Metadata() end

---One for each structure. Authoring only.
---@return Assignment[]
function SceneValue:Assignments() end

---Advances topology and assignment. Authoring only.
---@param structures (Structure|table)[]
---@return SceneValue
function SceneValue:WithStructures(structures) end

---Advances geometry. Authoring only.
---@param endpoints (Endpoint|table)[]
---@return SceneValue
function SceneValue:WithEndpoints(endpoints) end

---Advances geometry, and topology if the faces change or `options.topology_changed` says so. Authoring only.
---@param id integer
---@param shape table
---@param options? table
---@return SceneValue
function SceneValue:WithStructureGeometry(id, shape, options) end

---Replaces a material that structures use. Advances material. Authoring only.
---@param id integer
---@param material Material|table
---@return SceneValue
function SceneValue:WithMaterial(id, material) end

---The options are `material_id` and `phase_screen`. Advances assignment, and material for a new one. Authoring only.
---@param id integer
---@param material Material|table
---@param options? table
---@return SceneValue
function SceneValue:WithStructureMaterial(id, material, options) end

---Static: as authored, with the scene's own counters. Authoring only.
---@param time? number
---@return SceneSnapshot
function SceneValue:Snapshot(time) end

---Dynamic: with keyed and simulated motion, and deformation. Authoring only.
---@param time number
---@return SceneSnapshot
function SceneValue:At(time) end

---@class SceneSnapshot
---@field time number
---@field time_s number
---@field source_scene? SceneValue
---@field dynamic_revision? integer
---@field dynamic_sources integer[]
SceneSnapshot = {}

---From `time_s` and its other fields, lists of states, and the `metadata` and counters of `Scene.new`. Authoring only.
---@param parts table
---@return SceneSnapshot
function SceneSnapshot.new(parts) end

---Its four counters. Authoring only.
---@return SceneVersions
function SceneSnapshot:Versions() end

---That counter alone. Authoring only.
---@return integer
function SceneSnapshot:TopologyVersion() end

---That counter alone. Authoring only.
---@return integer
function SceneSnapshot:GeometryVersion() end

---That counter alone. Authoring only.
---@return integer
function SceneSnapshot:MaterialVersion() end

---That counter alone. Authoring only.
---@return integer
function SceneSnapshot:AssignmentVersion() end

---One for each occurrence. Authoring only.
---@return StructureState[]
function SceneSnapshot:Structures() end

---One for each occurrence. Authoring only.
---@return EndpointState[]
function SceneSnapshot:Endpoints() end

---A copy of the scene's. Authoring only.
---@return table
function SceneSnapshot:Metadata() end

---@class Time
---@field time number
---@field deltaTime number
---@field step integer
Time = {}

---@class Hit
---@field point Vector3
---@field normal Vector3
---@field distance number
---@field gameObject GameObject

---@class Contact
---@field point Vector3
---@field normal Vector3
---@field impulse number

---@class Skipped
---@field gameObject GameObject
---@field reason string
---@field explanation string
---@field distance number

---@class Event
---@field time number
---@field type string
---@field a GameObject
---@field b GameObject
---@field strength number
---@field torque number

---@class Problem
---@field kind string
---@field cause string
---@field time? number
---@field gameObject? GameObject

---@class Key
---@field time number
---@field value any
---@field ease string

---@class PhaseScreen
---@field heights number[][]
---@field scale number

---@class Assignment
---@field structure_id integer
---@field material_id? integer
---@field phase_screen? PhaseScreen

---@class RigidMotion
---@field position Vector3
---@field rotation Quaternion
---@field velocity Vector3
---@field angular_velocity Vector3

---@class Deformation
---@field vertices Vector3[]

---@class StructureState
---@field id string
---@field structure_id integer
---@field structure Structure
---@field position Vector3
---@field rotation Quaternion
---@field rigid_motion? RigidMotion
---@field deformation? Deformation

---@class EndpointState
---@field id string
---@field antenna Endpoint
---@field position Vector3
---@field rotation Quaternion
---@field points Vector3[]
---@field rigid_motion? RigidMotion
