# What the shared scripts need of Godot 4, where Godot 3 has other names or ways.

const Touch := preload("touch.gd")

const AREA_OVERRIDE := "gravity_space_override"
const CAPSULE_AXIS := Vector3.UP
const JOINT_EXCLUDES := "exclude_nodes_from_collision"
const LINE_DISTANCE := "distance"
const RADIANS_IN_A_JOINTS_UNIT := 1.0
const RAY_TARGET := "target_position"
const REPORTED_CONTACTS := "max_contacts_reported"
const SCENE_FILE := "scene_file_path"
const SLIDE_COUNT := "get_slide_collision_count"
const WATCHED := [
	"freeze",
	"lock_rotation",
	"center_of_mass",
	"linear_damp_mode",
	"angular_damp_mode",
	REPORTED_CONTACTS,
	AREA_OVERRIDE,
]

const JOLT := "Jolt Physics"
const LAST := 0x7FFFFFFF
const MOST_TOUCHES := 16
const TOUCHING_DISTANCE := 0.005


class Output:
	var _file: FileAccess

	func open(path: String) -> bool:
		_file = FileAccess.open(path, FileAccess.WRITE)
		return _file != null

	func write(bytes: StreamPeerBuffer) -> bool:
		var end := _file.get_position() + bytes.get_size()
		_file.store_buffer(bytes.data_array)
		_file.flush()
		return _file.get_length() == end

	func close() -> void:
		_file.close()


static func listen(source: Object, event: String, target: Object, method: String, bound: Array) -> void:
	var listener := Callable(target, method).bindv(bound)
	if not source.is_connected(event, listener):
		source.connect(event, listener)


static func run_last_and_always(node: Node) -> void:
	node.process_mode = Node.PROCESS_MODE_ALWAYS
	node.process_physics_priority = LAST


static func is_spatial(node: Node) -> bool:
	return node is Node3D


# Takes a class's name without its 2D or 3D.
static func is_a(node: Node, kind: String) -> bool:
	return node.is_class(kind + ("2D" if node is Node2D else "3D"))


static func kind_of(object: Object) -> String:
	return object.get_class().trim_suffix("2D").trim_suffix("3D")


static func quaternion_of(rotation: Basis) -> Quaternion:
	return rotation.get_rotation_quaternion()


static func ticks_per_second() -> int:
	return Engine.physics_ticks_per_second


static func engine_name(is_flat: bool) -> String:
	var chosen: String = ProjectSettings.get_setting("physics/%dd/physics_engine" % (2 if is_flat else 3))
	return "Godot Physics" if chosen == "DEFAULT" or chosen.begins_with("GodotPhysics") else chosen


static func space_of(viewport: Viewport, is_flat: bool) -> RID:
	return viewport.find_world_2d().space if is_flat else viewport.find_world_3d().space


static func server_of(node: Node) -> Object:
	return PhysicsServer2D if node is Node2D else PhysicsServer3D


static func gravity(space: RID, is_flat: bool) -> Variant:
	var server: Object = PhysicsServer2D if is_flat else PhysicsServer3D
	var direction: Variant = server.area_get_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR)
	return direction * server.area_get_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY)


static func box_size(shape: Resource) -> Variant:
	return shape.size


# Between the centres of its caps.
static func capsule_length(shape: Resource) -> float:
	return maxf(shape.height - 2.0 * shape.radius, 0.0)


static func hull_margin(_shape: Resource) -> float:
	return 0.0


static func is_simulated(body: Node) -> bool:
	return not body.freeze


static func cannot_turn(body: Node) -> bool:
	return body.lock_rotation


# Takes "linear" or "angular".
static func damping(body: Node, kind: String) -> float:
	var own: float = body.get(kind + "_damp")
	if body.get(kind + "_damp_mode") == RigidBody3D.DAMP_MODE_REPLACE:
		return own
	return own + ProjectSettings.get_setting("physics/%dd/default_%s_damp" % [2 if body is Node2D else 3, kind])


static func direct_state(body: Node) -> Object:
	return server_of(body).body_get_direct_state(body.get_rid())


static func centre_of_mass(state: Object) -> Variant:
	return state.center_of_mass_local


static func principal_axes(state: PhysicsDirectBodyState3D) -> Basis:
	return state.transform.basis.orthonormalized().transposed() * state.principal_inertia_axes


# Whether a joint that has one body measures it as it would the second of two.
static func lone_body_is_second(_joint: Node) -> bool:
	var world_is_first: bool = ProjectSettings.get_setting("physics/jolt_physics_3d/joints/world_node", 0) == 0
	return engine_name(false) == JOLT and world_is_first


# Jolt merges the contacts of a body that reports none, so asking would change its motion.
static func may_ask_for_contacts(body: Node) -> bool:
	return engine_name(body is Node2D) == "Godot Physics"


static func touches_of(body: Node) -> Array[Touch]:
	if body is RigidBody3D and body.max_contacts_reported == 0 and not may_ask_for_contacts(body):
		return _touches_by_query(body)
	var touches: Array[Touch] = []
	var state := direct_state(body)
	for index: int in state.get_contact_count() if state else 0:
		var point: Variant = state.get_contact_local_position(index)
		var normal: Variant = state.get_contact_local_normal(index)
		var gap: float = normal.dot(point - state.get_contact_collider_position(index))
		var impulse := absf(normal.dot(state.get_contact_impulse(index)))
		touches.append(Touch.new(state.get_contact_collider_id(index), point, normal, gap, impulse))
	return touches


static func _touches_by_query(body: RigidBody3D) -> Array[Touch]:
	var test := PhysicsTestMotionParameters3D.new()
	test.from = body.global_transform
	test.margin = TOUCHING_DISTANCE
	test.max_collisions = MOST_TOUCHES
	test.recovery_as_collision = true
	var found := PhysicsTestMotionResult3D.new()
	var touches: Array[Touch] = []
	if direct_state(body) and PhysicsServer3D.body_test_motion(body.get_rid(), test, found):
		for index in found.get_collision_count():
			var point := found.get_collision_point(index)
			touches.append(Touch.new(found.get_collider_id(index), point, found.get_collision_normal(index), 0.0, NAN))
	return touches
