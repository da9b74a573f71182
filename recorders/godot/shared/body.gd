# One node that collides: what it is, and where.

const Capture := preload("capture.gd")
const Cells := preload("cells.gd")
const Colliders := preload("colliders.gd")
const Dialect := preload("dialect.gd")
const Message := preload("message.gd")
const Shapes := preload("shapes.gd")
const Space := preload("space.gd")

enum Type { STATIC, DYNAMIC, KINEMATIC }
enum Flag { TRIGGER = 1, CONTINUOUS = 2, CHARACTER = 4 }

const LOCKS := [
	"axis_lock_linear_x",
	"axis_lock_linear_y",
	"axis_lock_linear_z",
	"axis_lock_angular_x",
	"axis_lock_angular_y",
	"axis_lock_angular_z",
]
const WATCHED := [
	"collision_layer",
	"collision_mask",
	"physics_material_override",
	"mass",
	"inertia",
	"gravity_scale",
	"linear_damp",
	"angular_damp",
	"continuous_cd",
	"contact_monitor",
]
# The engine works out an inertia only in the step after a change.
const LOOKS_AFTER_A_CHANGE := 3
const ALL_TURNS := 56
const NO_DISTRIBUTION := [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
const NO_FAMILY := 0
const NO_COLOUR := 0
const NONE_IGNORED := 0

var id := 0
var node: Node
var colliders: Colliders
var type: int = Type.STATIC
var is_area := false
var is_character := false
var is_rigid := false
var is_bone := false
var is_flat := false
var is_asleep := false

var _capture: Capture
var _world := 0
var _watched := []
var _material: PhysicsMaterial
# What its description is made from, which is much quicker to read than that is to write.
var _sources := []
var _looks_left := 0
var _described := Message.new()
var _state := []
var _has_moved := false
var _known_distribution: Array = NO_DISTRIBUTION
var _causes_of_distribution := []


func _init(its_node: Node, world: int, capture: Capture, shapes: Shapes) -> void:
	id = capture.new_id(Capture.Topic.BODY)
	node = its_node
	colliders = Colliders.new(node, shapes)
	is_area = Dialect.is_a(node, "Area")
	is_character = Dialect.kind_of(node) == "CharacterBody"
	is_rigid = Dialect.is_a(node, "RigidBody")
	is_bone = not is_rigid and Dialect.is_a(node, "PhysicalBone")
	is_flat = Space.is_flat(node)
	for property in WATCHED + LOCKS + Dialect.WATCHED:
		if property in node:
			_watched.append(property)
	_world = world
	_capture = capture


# Describes it if it is new or has changed, and returns whether it may have.
func inspect() -> bool:
	var sources := [colliders.shape(), _has_moved, is_bone and node.is_simulating_physics()]
	for property in _watched:
		sources.append(node.get(property))
	if _material:
		sources += [_material.friction, _material.bounce]
	var axes = node.global_transform if is_flat else node.global_transform.basis
	var scale := Vector3(axes.x.length(), axes.y.length(), 1.0 if is_flat else axes.z.length())
	sources.append((scale * Message.SCALE_PRECISION).round() * sign(axes.x.cross(axes.y) if is_flat else 1.0))
	if sources != _sources:
		_sources = sources
		_looks_left = LOOKS_AFTER_A_CHANGE
	if _looks_left == 0:
		return false
	_looks_left -= 1
	_describe(sources[0])
	return true


func _describe(shape: int) -> void:
	type = _type()
	_material = Cells.material(node) if colliders.is_map else node.get("physics_material_override")
	var fields := Message.new()
	fields.put_u32(shape)
	_put_form(fields)
	_put_mechanics(fields)
	if fields.data_array == _described.data_array:
		return
	_described = fields
	var message := Message.new()
	message.put_u32(_world)
	message.put_u32(id)
	message.put_utf8_string(_title())
	message.put_texts(_folders())
	message.put_all(fields)
	_capture.add(Capture.Topic.BODY, message)


# Adds its row if that has changed, after a step of that many seconds.
func put_state(rows: Message, seconds: float) -> bool:
	var place = node.global_transform
	var basis: Basis = Space.basis(place) if is_flat else place.basis
	var origin: Vector3 = Space.vector(place.origin) if is_flat else place.origin
	var velocity := Vector3.ZERO
	var spin := Vector3.ZERO
	is_asleep = is_rigid and type == Type.DYNAMIC and node.sleeping
	if is_rigid and type == Type.DYNAMIC:
		if not is_asleep:
			velocity = Space.vector(node.linear_velocity)
			spin = Space.spin(node.angular_velocity)
	elif seconds > 0.0 and _state.size() > 0 and (basis != _state[0] or origin != _state[1]):
		velocity = (origin - _state[1]) / seconds
		spin = _turn_between(Message.rotation_of(_state[0]), Message.rotation_of(basis)) / seconds
		if not _has_moved:
			_has_moved = true
			var _changed := inspect()
	var state := [basis, origin, velocity, spin, is_asleep]
	if state == _state:
		return false
	_state = state
	rows.put_u32(id)
	rows.put_u32(int(is_asleep))
	rows.put_pose(basis, origin)
	rows.put_short_vector(velocity)
	rows.put_short_vector(spin)
	return true


func has_state() -> bool:
	return _state.size() > 0


static func _turn_between(from: Basis, to: Basis) -> Vector3:
	var sine := (from.x.cross(to.x) + from.y.cross(to.y) + from.z.cross(to.z)) / 2.0
	var cosine: float = (from.x.dot(to.x) + from.y.dot(to.y) + from.z.dot(to.z) - 1.0) / 2.0
	return sine.normalized() * atan2(sine.length(), cosine)


func _type() -> int:
	if is_rigid and Dialect.is_simulated(node):
		return Type.DYNAMIC
	if is_bone and node.is_simulating_physics():
		return Type.DYNAMIC
	return Type.KINEMATIC if is_character or _has_moved else Type.STATIC


func _put_form(fields: Message) -> void:
	fields.put_vector(Message.scale_of(Space.basis(node.global_transform)))
	fields.put_u8(type)
	var continuous: int = Flag.CONTINUOUS if is_rigid and node.continuous_cd else 0
	fields.put_u8(continuous | (Flag.TRIGGER if is_area else 0) | (Flag.CHARACTER if is_character else 0))
	var locks: int = ALL_TURNS if is_rigid and Dialect.cannot_turn(node) else 0
	if type == Type.DYNAMIC and not is_flat:
		for bit in LOCKS.size():
			if node.get(LOCKS[bit]):
				locks |= 1 << bit
	fields.put_u8(locks)


func _put_mechanics(fields: Message) -> void:
	var is_dynamic: bool = type == Type.DYNAMIC
	var is_map := colliders.is_map
	fields.put_double(node.mass if is_dynamic else 0.0)
	fields.put_doubles(_distribution() if is_dynamic else NO_DISTRIBUTION)
	fields.put_double(_material.friction if _material else 1.0)
	fields.put_double(_material.bounce if _material and not _material.absorbent else 0.0)
	fields.put_double(0.0)
	fields.put_double(Dialect.damping(node, "linear") if is_dynamic and is_rigid else 0.0)
	fields.put_double(Dialect.damping(node, "angular") if is_dynamic and is_rigid else 0.0)
	fields.put_double(node.gravity_scale if is_dynamic else 1.0)
	fields.put_u32(Cells.layers(node) if is_map else node.collision_layer)
	fields.put_u32(Cells.mask(node) if is_map else node.collision_mask)
	fields.put_u32(NO_FAMILY)
	fields.put_utf8_string(_name_of(_material) if _material else "")
	fields.put_u32(NO_COLOUR)
	fields.put_u32(NONE_IGNORED)


static func _name_of(material: Resource) -> String:
	if material.resource_name != "" or "::" in material.resource_path:
		return material.resource_name
	return material.resource_path.get_file().get_basename()


# Its centre of mass and the six numbers of its inertia, which are 0 until the engine has worked them out.
func _distribution() -> Array:
	var state: Object = Dialect.direct_state(node)
	if state == null:
		return _known_distribution
	var inverse: Vector3 = Vector3.ONE * state.inverse_inertia
	if not (inverse.x > 0.0 and inverse.y > 0.0 and inverse.z > 0.0):
		return NO_DISTRIBUTION
	# The centre and the axes come by way of the world's, and so differ a little in every step.
	var causes := [inverse, node.get("center_of_mass")]
	if causes != _causes_of_distribution:
		_causes_of_distribution = causes
		var centre := Space.vector(Dialect.centre_of_mass(state))
		var axes := Basis() if is_flat else Dialect.principal_axes(state)
		var tensor := axes * Basis().scaled(Vector3.ONE / inverse) * axes.transposed()
		_known_distribution = [centre.x, centre.y, centre.z]
		_known_distribution += [tensor.x.x, tensor.y.y, tensor.z.z, tensor.x.y, tensor.x.z, tensor.y.z]
	return _known_distribution


# Godot names a copy such as "@RigidBody3D@7", and the name of its scene says more.
func _title() -> String:
	var scene: String = node.get(Dialect.SCENE_FILE)
	if String(node.name).begins_with("@") and scene != "":
		return scene.get_file().get_basename().capitalize()
	return String(node.name)


# Its ancestors below the root of the scene.
func _folders() -> Array:
	var path := node.get_path()
	var folders := []
	for index in range(2, path.get_name_count() - 1):
		folders.append(String(path.get_name(index)))
	return folders
