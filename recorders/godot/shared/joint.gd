# One joint node, in the capture's terms.

const Body := preload("body.gd")
const Capture := preload("capture.gd")
const Dialect := preload("dialect.gd")
const Message := preload("message.gd")
const Space := preload("space.gd")

enum Kind { FIXED, BALL, HINGE, SLIDER, CONE, DISTANCE, CUSTOM, OTHER }
enum Drive { NONE, MOTOR }
enum Number { ALONG_X, ALONG_Y, ALONG_Z, ABOUT_X, ABOUT_Y, ABOUT_Z }


class Axis:
	var number := 0
	var least := -INF
	var most := INF
	var drive := 0
	var target := 0.0
	var strength := INF
	var stiffness := 0.0
	var rest := 0.0
	var damping := 0.0
	# -1 where Godot measures the other way.
	var sense := 1.0

	func _init(its_number: int, its_sense: float) -> void:
		number = its_number
		sense = its_sense

	func limit(lower: float, upper: float) -> void:
		if lower <= upper:
			least = min(lower * sense, upper * sense)
			most = max(lower * sense, upper * sense)

	func power(speed: float, its_strength: float) -> void:
		drive = Drive.MOTOR
		target = speed * sense
		strength = its_strength


var id := 0
var child: Body
var parent: Body

var _node: Node
var _capture: Capture
var _world := 0
var _frames := Message.new()
var _watched := ["name"]
var _sources := []
# Godot measures travel as that of its second body, and angles as those of its first.
var _travel_sense := 1.0


# `second` is null for a joint to the world. The frames are taken from where all three are now.
func _init(node: Node, first: Body, second: Body, world: int, capture: Capture) -> void:
	var kind := Dialect.kind_of(node)
	var holds_first: bool = second == null or (first.type == Body.Type.DYNAMIC and second.type != Body.Type.DYNAMIC)
	# A groove is cut in its first body, and turns with it.
	var holds_second: bool = not holds_first or kind == "GrooveJoint"
	id = capture.new_id(Capture.Topic.JOINT)
	child = second if holds_second else first
	parent = first if holds_second else second
	_node = node
	_capture = capture
	_world = world
	for property in ClassDB.class_get_property_list(node.get_class(), true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			_watched.append(property.name)
	_travel_sense = 1.0 if holds_second or (second == null and Dialect.lone_body_is_second(node)) else -1.0

	var basis := Message.rotation_of(Space.basis(node.global_transform))
	var at_first := Space.vector(node.global_transform.origin)
	var at_second := at_first
	if kind == "SliderJoint" or kind == "ConeTwistJoint":
		basis = Basis(basis.y, basis.z, basis.x)
	elif kind == "DampedSpringJoint":
		at_second -= basis.y * node.length
	elif kind == "GrooveJoint":
		at_second -= basis.y * node.initial_offset
	_put_frame(child, basis, at_second if holds_second else at_first)
	_put_frame(parent, basis, at_first if holds_second else at_second)


# Describes it if it is new or has changed.
func inspect() -> void:
	var sources := []
	for property in _watched:
		sources.append(_node.get(property))
	if sources != _sources:
		_sources = sources
		_describe()


func _describe() -> void:
	var axes := []
	var kind := _freedom(axes)
	var message := Message.new()
	message.put_u32(_world)
	message.put_u32(id)
	message.put_utf8_string(_node.name)
	message.put_u32(child.id)
	message.put_u32(parent.id if parent else 0)
	message.put_u8(kind)
	message.put_u8(int(not _node.get("disable_collision" if Space.is_flat(_node) else Dialect.JOINT_EXCLUDES)))
	message.put_all(_frames)
	message.put_double(INF)
	message.put_utf8_string("")
	message.put_u32(axes.size())
	for axis in axes:
		message.put_u8(axis.number)
		message.put_doubles([axis.least, axis.most])
		message.put_u8(axis.drive)
		message.put_doubles([axis.target, axis.strength, 0.0, 0.0, axis.stiffness, axis.rest, axis.damping, 0.0, 0.0])
	_capture.add(Capture.Topic.JOINT, message)


func _put_frame(body: Body, basis: Basis, origin: Vector3) -> void:
	if body == null:
		_frames.put_pose(basis, origin)
		return
	var back := Message.rotation_of(Space.basis(body.node.global_transform)).transposed()
	_frames.put_pose(back * basis, back * (origin - Space.vector(body.node.global_transform.origin)))


# Returns its kind, and fills in its axes.
func _freedom(axes: Array) -> int:
	match Dialect.kind_of(_node):
		"PinJoint":
			if not Space.is_flat(_node):
				return Kind.BALL
			axes.append(_flat_pin())
			return Kind.HINGE
		"HingeJoint":
			axes.append(_hinge())
			return Kind.HINGE
		"SliderJoint":
			axes.append(Axis.new(Number.ALONG_Z, _travel_sense))
			axes[0].limit(_node.get("linear_limit/lower_distance"), _node.get("linear_limit/upper_distance"))
			return Kind.SLIDER
		"ConeTwistJoint":
			axes.append(Axis.new(Number.ABOUT_X, 1.0))
			axes.append(Axis.new(Number.ABOUT_Z, 1.0))
			axes[0].limit(-_angle("swing_span"), _angle("swing_span"))
			axes[1].limit(-_angle("twist_span"), _angle("twist_span"))
			return Kind.CONE
		"Generic6DOFJoint":
			for number in Number.size():
				axes.append(_generic(number))
			return Kind.CUSTOM
		"GrooveJoint":
			axes.append(Axis.new(Number.ALONG_Y, -_travel_sense))
			axes.append(Axis.new(Number.ABOUT_Z, 1.0))
			axes[0].limit(0.0, _node.length)
			return Kind.CUSTOM
		"DampedSpringJoint":
			axes.append(Axis.new(Number.ALONG_Z, 1.0))
			axes[0].stiffness = _node.stiffness
			axes[0].damping = _node.damping
			axes[0].rest = _node.rest_length if _node.rest_length > 0.0 else _node.length
			return Kind.DISTANCE
	return Kind.OTHER


func _flat_pin() -> Axis:
	var axis := Axis.new(Number.ABOUT_Z, -_travel_sense)
	if _node.get("angular_limit_enabled"):
		axis.limit(_node.angular_limit_lower, _node.angular_limit_upper)
	if _node.get("motor_enabled"):
		axis.power(_node.motor_target_velocity, INF)
	return axis


func _hinge() -> Axis:
	var axis := Axis.new(Number.ABOUT_Z, -_travel_sense)
	if _node.get("angular_limit/enable"):
		axis.limit(_angle("angular_limit/lower"), _angle("angular_limit/upper"))
	if _node.get("motor/enable"):
		var torque: float = _node.get("motor/max_impulse") * Dialect.ticks_per_second()
		axis.power(_node.get("motor/target_velocity"), torque)
	return axis


func _generic(number: int) -> Axis:
	var is_turn: bool = number >= Number.ABOUT_X
	var group: String = ("angular" if is_turn else "linear") + "_%s_" + "xyz"[number % 3] + "/"
	var limit: String = group % "limit"
	var motor: String = group % "motor"
	var spring: String = group % "spring"
	var axis := Axis.new(number, -_travel_sense if is_turn else _travel_sense)
	if _node.get(limit + "enabled"):
		if is_turn:
			axis.limit(_angle(limit + "lower_angle"), _angle(limit + "upper_angle"))
		else:
			axis.limit(_node.get(limit + "lower_distance"), _node.get(limit + "upper_distance"))
	if _node.get(motor + "enabled"):
		axis.power(_node.get(motor + "target_velocity"), _node.get(motor + "force_limit"))
	if _node.get(spring + "enabled"):
		axis.stiffness = _node.get(spring + "stiffness")
		axis.damping = _node.get(spring + "damping")
		axis.rest = _node.get(spring + "equilibrium_point") * axis.sense
	return axis


func _angle(property: String) -> float:
	return _node.get(property) * Dialect.RADIANS_IN_A_JOINTS_UNIT
