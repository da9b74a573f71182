# What the shared scripts need of Godot 3, where Godot 4 has other names or ways.

const Touch := preload("touch.gd")

const AREA_OVERRIDE := "space_override"
const CAPSULE_AXIS := Vector3.BACK
const JOINT_EXCLUDES := "collision/exclude_nodes"
const LINE_DISTANCE := "d"
const RADIANS_IN_A_JOINTS_UNIT := PI / 180.0
const RAY_TARGET := "cast_to"
const REPORTED_CONTACTS := "contacts_reported"
const SCENE_FILE := "filename"
const SLIDE_COUNT := "get_slide_count"
const WATCHED := ["mode", REPORTED_CONTACTS, AREA_OVERRIDE]

const LAST := 0x7FFFFFFF
const NAMES_IN_GODOT_4 := {
	"KinematicBody": "CharacterBody",
	"LineShape": "WorldBoundaryShape",
	"PlaneShape": "WorldBoundaryShape",
	"RayShape": "SeparationRayShape",
}


class Output:
	var _file := File.new()

	func open(path: String) -> bool:
		return _file.open(path, File.WRITE) == OK

	func write(bytes: StreamPeerBuffer) -> bool:
		var end := _file.get_position() + bytes.get_size()
		_file.store_buffer(bytes.data_array)
		# Seeking flushes, and Godot 3.2 has no other way.
		_file.seek_end()
		return _file.get_position() == end

	func close() -> void:
		_file.close()


static func listen(source: Object, event: String, target: Object, method: String, bound: Array) -> void:
	if not source.is_connected(event, target, method):
		var _error := source.connect(event, target, method, bound)


static func run_last_and_always(node: Node) -> void:
	node.pause_mode = Node.PAUSE_MODE_PROCESS
	node.set_process_priority(LAST)


static func is_spatial(node: Node) -> bool:
	return node is Spatial


# Takes a class's name without its 2D.
static func is_a(node: Node, kind: String) -> bool:
	return node.is_class(kind + "2D" if node is Node2D else kind)


static func kind_of(object: Object) -> String:
	var kind := object.get_class().trim_suffix("2D")
	return NAMES_IN_GODOT_4.get(kind, kind)


static func quaternion_of(rotation: Basis) -> Quat:
	return rotation.get_rotation_quat()


static func ticks_per_second() -> int:
	return Engine.iterations_per_second


static func engine_name(is_flat: bool) -> String:
	return "Bullet" if not is_flat and _has_bullet() else "Godot Physics"


static func space_of(viewport: Viewport, is_flat: bool) -> RID:
	return viewport.find_world_2d().space if is_flat else viewport.find_world().space


static func server_of(node: Node) -> Object:
	return _server(node is Node2D)


# Returns a vector of the world's kind.
static func gravity(space: RID, is_flat: bool):
	var strength: float = _server(is_flat).area_get_param(space, PhysicsServer.AREA_PARAM_GRAVITY)
	return _server(is_flat).area_get_param(space, PhysicsServer.AREA_PARAM_GRAVITY_VECTOR) * strength


# Returns a vector of the shape's kind.
static func box_size(shape: Resource):
	return shape.extents * 2.0


# Between the centres of its caps.
static func capsule_length(shape: Resource) -> float:
	return shape.height


static func hull_margin(shape: Resource) -> float:
	return shape.margin if shape is Shape and _has_bullet() else 0.0


static func is_simulated(body: Node) -> bool:
	return body.mode == RigidBody.MODE_RIGID or body.mode == RigidBody.MODE_CHARACTER


static func cannot_turn(body: Node) -> bool:
	return body.mode == RigidBody.MODE_CHARACTER


# Takes "linear" or "angular".
static func damping(body: Node, kind: String) -> float:
	var own: float = body.get(kind + "_damp")
	var usual: float = ProjectSettings.get_setting("physics/%dd/default_%s_damp" % [2 if body is Node2D else 3, kind])
	if body is Node2D or not _has_bullet():
		return own if own >= 0.0 else usual
	# Bullet takes that share of the velocity away in a second.
	return -log(1.0 - clamp(max(own, 0.0) + usual, 0.0, 0.999999))


static func direct_state(body: Node) -> Object:
	return server_of(body).body_get_direct_state(body.get_rid())


static func centre_of_mass(state: Object) -> Vector3:
	if state is Physics2DDirectBodyState or _has_bullet():
		return Vector3.ZERO
	return state.transform.basis.xform_inv(state.center_of_mass)


static func principal_axes(state: PhysicsDirectBodyState) -> Basis:
	return Basis() if _has_bullet() else state.transform.basis.transposed() * state.principal_inertia_axes


# Whether a joint that has one body measures it as it would the second of two.
static func lone_body_is_second(joint: Node) -> bool:
	return _has_bullet() and not joint is HingeJoint


static func may_ask_for_contacts(_body: Node) -> bool:
	return true


static func touches_of(body: Node) -> Array:
	var touches := []
	var state := direct_state(body)
	for index in state.get_contact_count() if state else 0:
		if body is Node2D:
			touches.append(_flat_touch(state, index))
		elif _has_bullet():
			touches.append(_bullet_touch(state, index))
		else:
			touches.append(_own_engines_touch(state, index))
	return touches


static func _has_bullet() -> bool:
	return PhysicsServer.is_class("BulletPhysicsServer")


static func _server(is_flat: bool) -> Object:
	if is_flat:
		return Physics2DServer
	return PhysicsServer


static func _flat_touch(state: Physics2DDirectBodyState, index: int) -> Touch:
	var point := state.get_contact_local_position(index)
	var normal := state.get_contact_local_normal(index)
	var gap := normal.dot(point - state.get_contact_collider_position(index))
	return Touch.new(state.get_contact_collider_id(index), point, normal, gap, NAN)


static func _bullet_touch(state: PhysicsDirectBodyState, index: int) -> Touch:
	var point := state.get_contact_collider_position(index)
	var normal := state.get_contact_local_normal(index)
	return Touch.new(state.get_contact_collider_id(index), point, normal, 0.0, abs(state.get_contact_impulse(index)))


# Its points are from the origin of one of the two bodies, and it does not say which.
static func _own_engines_touch(state: PhysicsDirectBodyState, index: int) -> Touch:
	var offset := state.get_contact_local_position(index)
	var normal := state.get_contact_local_normal(index)
	var gap := normal.dot(offset - state.get_contact_collider_position(index))
	var point := state.transform.origin + offset
	var other := state.get_contact_collider_object(index) as Spatial
	if other and other.is_inside_tree():
		var from_other := other.global_transform.origin + offset - state.transform.origin
		var is_behind := offset.dot(normal) < gap
		if from_other.dot(normal) < 0.0 and (not is_behind or from_other.length() < offset.length()):
			point = state.transform.origin + from_other
	return Touch.new(state.get_contact_collider_id(index), point, normal, gap, NAN)
