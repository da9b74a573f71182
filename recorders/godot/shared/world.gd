# One of Godot's physics spaces, with its bodies and joints.

const Body := preload("body.gd")
const Capture := preload("capture.gd")
const Contacts := preload("contacts.gd")
const Dialect := preload("dialect.gd")
const RecordedJoint := preload("joint.gd")
const Message := preload("message.gd")
const Query := preload("query.gd")
const Shapes := preload("shapes.gd")
const Space := preload("space.gd")

enum Combine { LARGER = 2, SMALLER = 3 }
enum Removed { BODY, JOINT }

# More bodies than this take turns at being checked for changes.
const INSPECTED_A_STEP := 100
const UP_Y := 1
const EITHER_MASK := 1

var id := 0
var is_flat := false

var _title := ""
var _space: RID
var _unit := 1.0
var _capture: Capture
var _shapes: Shapes
# Null if they are not recorded.
var _contacts: Contacts
var _gravity := Vector3.ZERO
var _missing := []
# Both by their nodes' instance IDs.
var _bodies := {}
var _joints := {}
var _next_inspected := 0


func _init(title: String, space: RID, flat: bool, unit: float, capture: Capture, shapes: Shapes) -> void:
	id = capture.new_id(Capture.Topic.WORLD)
	_title = title
	_space = space
	is_flat = flat
	_unit = unit
	_capture = capture
	_shapes = shapes
	_gravity = Space.vector(Dialect.gravity(space, is_flat))
	_describe()
	if capture.seconds > 0.0:
		_put_step(capture.seconds, [], false)


func record_contacts() -> void:
	_contacts = Contacts.new()


# Notes something that the world has and the capture does not.
func lacks(what: String) -> void:
	if not what in _missing:
		_missing.append(what)
		_describe()


func add_body(node: Node) -> void:
	var body := Body.new(node, id, _capture, _shapes)
	_bodies[node.get_instance_id()] = body
	_inspect(body)


# Gives the bodies that have no place yet the one that they have now.
func place_new_bodies() -> void:
	var unplaced := []
	for body in _bodies.values():
		if not body.has_state():
			unplaced.append(body)
	if unplaced.size() > 0:
		_put_step(0.0, unplaced, false)


# Describes a joint, which may be new or have changed, or hold other bodies than it did.
func inspect_joint(node: Node) -> void:
	var ends := []
	for path in [node.get_node_a(), node.get_node_b()]:
		var body := _body_of(null if path.is_empty() else node.get_node_or_null(path))
		if body:
			ends.append(body)
	var joint: RecordedJoint = _joints.get(node.get_instance_id())
	if joint and not (joint.child in ends and (joint.parent in ends if joint.parent else ends.size() == 1)):
		remove(node)
		joint = null
	if joint == null and ends.size() > (1 if is_flat else 0):
		joint = RecordedJoint.new(node, ends[0], ends[1] if ends.size() > 1 else null, id, _capture)
		_joints[node.get_instance_id()] = joint
	if joint:
		joint.inspect()


# Takes a body or a joint.
func remove(node: Node) -> void:
	var key := node.get_instance_id()
	var joint: RecordedJoint = _joints.get(key)
	var body: Body = _bodies.get(key)
	if _joints.erase(key):
		_put_removal(Removed.JOINT, joint.id)
	if not _bodies.erase(key):
		return
	_put_removal(Removed.BODY, body.id)
	if _contacts:
		_contacts.forget(body)
	for held in _joints.keys():
		if _joints[held].child == body or _joints[held].parent == body:
			var _had: bool = _joints.erase(held)


# Leaves the bodies as they would be without the recorder.
func release() -> void:
	if _contacts:
		for body in _bodies.values():
			_contacts.forget(body)


# Records the outcome of a step of that length, or with 0 corrects the latest.
func step(seconds: float) -> void:
	var gravity := Space.vector(Dialect.gravity(_space, is_flat))
	if gravity != _gravity:
		_gravity = gravity
		_describe()
	var bodies := _bodies.values()
	var placed := []
	for _turn in int(min(bodies.size(), INSPECTED_A_STEP if seconds > 0.0 else INF)):
		_next_inspected = (_next_inspected + 1) % bodies.size()
		var body: Body = bodies[_next_inspected]
		_inspect(body)
		if body.type == Body.Type.STATIC and body.has_state():
			placed.append(body)
	for body in bodies:
		if body.type != Body.Type.STATIC or not body.has_state():
			placed.append(body)
	_put_step(seconds, placed, _contacts != null and seconds > 0.0)


# The ID of the body that a node is or belongs to, or 0.
func id_at_or_above(node: Node) -> int:
	while node and not _bodies.has(node.get_instance_id()):
		node = node.get_parent()
	return _body_of(node).id if node else 0


func add_query(query: Query) -> void:
	var message := begin_message()
	message.put_utf8_string(query.tag)
	message.put_u32(id_at_or_above(query.asker))
	message.put_u32(_shapes.id_of(query.shape) if query.shape else 0)
	message.put_vector(query.from)
	message.put_vector(query.to)
	message.put_turn(query.basis)
	message.put_u32(query.mask)
	message.put_u8(query.flags)
	message.put_u32(query.hits.size())
	for hit in query.hits:
		var body := _body_of(hit.collider)
		message.put_u32(body.id if body else 0)
		message.put_vector(hit.point)
		message.put_short_vector(hit.normal)
		message.put_float(hit.share)
	_capture.add(Capture.Topic.QUERY, message)


func begin_message() -> Message:
	var message := Message.new()
	message.put_u32(id)
	return message


func _body_of(node: Object) -> Body:
	return _bodies.get(node.get_instance_id()) if node else null


func _inspect(body: Body) -> void:
	if not body.inspect():
		return
	if _contacts:
		_contacts.follow(body)
	if body.colliders.has_one_way_part:
		lacks("one-way collisions")
	if body.is_area and body.node.get(Dialect.AREA_OVERRIDE):
		lacks("the gravity of areas")


func _put_step(seconds: float, bodies: Array, has_contacts: bool) -> void:
	var states := Message.new()
	var count := 0
	for body in bodies:
		count += int(body.put_state(states, seconds))
	if count == 0 and seconds == 0.0:
		return
	var message := begin_message()
	message.put_double(seconds)
	message.put_u8(int(has_contacts))
	message.put_u32(count)
	message.put_all(states)
	if has_contacts:
		_contacts.put_all(message, _bodies)
	else:
		message.put_u32(0)
	message.put_u32(0)
	_capture.add(Capture.Topic.STEP, message)


func _put_removal(what: int, its_id: int) -> void:
	var message := begin_message()
	message.put_u8(what)
	message.put_u32(its_id)
	_capture.add(Capture.Topic.REMOVE, message)


func _describe() -> void:
	var version := Engine.get_version_info()
	var message := begin_message()
	message.put_utf8_string(_title)
	message.put_utf8_string(
		"Godot %d.%d.%d with %s" % [version.major, version.minor, version.patch, Dialect.engine_name(is_flat)]
	)
	message.put_u8(2 if is_flat else 3)
	message.put_u8(UP_Y)
	message.put_double(_unit)
	message.put_vector(_gravity)
	message.put_u8(Combine.SMALLER)
	message.put_u8(Combine.LARGER)
	message.put_u8(EITHER_MASK)
	message.put_texts(_layer_names())
	message.put_texts(_missing)
	_capture.add(Capture.Topic.WORLD, message)


func _layer_names() -> Array:
	var names := []
	for layer in range(1, 33):
		var setting := "layer_names/%dd_physics/layer_%d" % [2 if is_flat else 3, layer]
		names.append(ProjectSettings.get_setting(setting) if ProjectSettings.has_setting(setting) else "")
	while names.size() > 0 and names.back() == "":
		names.pop_back()
	return names
