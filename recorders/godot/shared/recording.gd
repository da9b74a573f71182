# Follows the scene tree from tick to tick. OrreryRecorder gives it its settings, and has its methods.
extends Node

const Capture := preload("capture.gd")
const Colliders := preload("colliders.gd")
const Dialect := preload("dialect.gd")
const Query := preload("query.gd")
const Shapes := preload("shapes.gd")
const Space := preload("space.gd")
const PhysicsWorld := preload("world.gd")

enum Drawing { LINES, DOTS }

const UNRECORDED := {"SoftBody": "soft bodies", "VehicleWheel": "vehicles' wheels", "PhysicalBone": "bones' joints"}
const USES := "orrery_recordings"

var _capture := Capture.new()
var _shapes: Shapes
var _records_contacts := true
var _pixels_per_metre := 1.0
var _worlds_by_space := {}
# By the instance IDs of nodes.
var _arrivals := {}
var _worlds_by_node := {}
var _joints := {}
var _casters := {}
# Of the step that the engine takes after this tick.
var _seconds := 0.0


# Starts a capture. A path that this run of the game has used gets a number, so that a reloaded scene loses nothing.
func _start(path: String, records_contacts: bool, pixels_per_metre: float) -> void:
	var uses: Dictionary = Engine.get_meta(USES) if Engine.has_meta(USES) else {}
	uses[path] = uses.get(path, 0) + 1
	Engine.set_meta(USES, uses)
	if uses[path] > 1:
		path = "%s-%d.%s" % [path.get_basename(), uses[path], path.get_extension()]
	_capture = Capture.new()
	if not _capture.open(path):
		return
	print("Orrery records to ", ProjectSettings.globalize_path(path))
	_shapes = Shapes.new(_capture)
	_records_contacts = records_contacts
	_pixels_per_metre = pixels_per_metre
	_seconds = 0.0
	Dialect.run_last_and_always(self)
	set_physics_process_internal(true)
	for event in ["node_added", "node_removed", "physics_frame"]:
		Dialect.listen(get_tree(), event, self, "_on_" + event, [])
	_find_nodes(get_tree().root)


func is_recording() -> bool:
	return _capture.is_open()


# Ends the capture, as leaving the tree does.
func stop() -> void:
	for world in _worlds_by_space.values():
		world.release()
	_capture.close()
	for nodes in [_worlds_by_space, _arrivals, _worlds_by_node, _joints, _casters]:
		nodes.clear()


# Adds a line to the log, about the body that a node is or belongs to.
func log_line(text: String, about: Node = null) -> void:
	if not is_recording():
		return
	var world := _world_for(about, null)
	var message := world.begin_message()
	message.put_u32(world.id_at_or_above(about))
	message.put_utf8_string(text)
	_capture.add(Capture.Topic.LOG, message)


# Adds a point to the plot of that name.
func plot(title: String, value: float) -> void:
	if not is_recording():
		return
	var message := _world_for(null, null).begin_message()
	message.put_utf8_string(title)
	message.put_double(value)
	_capture.add(Capture.Topic.VALUE, message)


# Draws through global points, all Vector2 or all Vector3, for one step or for some seconds.
func draw_line(points: Array, colour: Color = Color(0, 0, 0, 0), label: String = "", seconds: float = 0.0) -> void:
	var ends := []
	for index in points.size() - 1:
		ends += [points[index], points[index + 1]]
	_draw_points(Drawing.LINES, ends, colour, label, seconds)


func draw_dots(points: Array, colour: Color = Color(0, 0, 0, 0), label: String = "", seconds: float = 0.0) -> void:
	_draw_points(Drawing.DOTS, points, colour, label, seconds)


# Records what `intersect_ray` returned, between two Vector2 or two Vector3.
func record_ray(tag: String, from, to, result: Dictionary, asker: Node = null, mask: int = Query.ALL_LAYERS) -> void:
	if not is_recording():
		return
	var query := _query(tag, asker, mask)
	query.from = Space.vector(from)
	query.to = Space.vector(to)
	if result.size() > 0:
		query.add_hit(result.collider, result.position, result.normal)
	_world_for(asker, from).add_query(query)


# Records what `intersect_shape` returned, for a shape at a global transform of either kind.
func record_overlap(
	tag: String, shape: Resource, place, results: Array, asker: Node = null, mask: int = Query.ALL_LAYERS
) -> void:
	if not is_recording():
		return
	var query := _query(tag, asker, mask)
	query.shape = shape
	query.basis = Space.basis(place)
	query.from = Space.vector(place.origin)
	query.to = query.from
	query.flags = Query.Flag.ALL_HITS
	for result in results:
		query.add_hit(result.collider, query.from, Vector3.ZERO)
	_world_for(asker, place.origin).add_query(query)


func _notification(what: int) -> void:
	if not is_recording():
		return
	if what == NOTIFICATION_EXIT_TREE:
		stop()
	elif what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
		_record_casters()


func _physics_process(delta: float) -> void:
	if is_recording():
		_place_arrivals()
		_seconds = 0.0 if get_tree().paused else delta


# The nodes now have the outcome of the last step, and no script has moved them yet.
func _on_physics_frame() -> void:
	if not is_recording():
		stop()
		return
	_add_arrivals()
	_inspect_joints(_joints.keys())
	if _seconds > 0.0 or _capture.seconds == 0.0:
		_capture.seconds += _seconds
		for world in _worlds_by_space.values():
			world.step(_seconds)
	_seconds = 0.0
	_capture.flush()


func _on_node_added(node: Node) -> void:
	if is_recording() and (node is Node2D or Dialect.is_spatial(node)):
		if _arrivals.size() == 0:
			call_deferred("_place_arrivals")
		_arrivals[node.get_instance_id()] = node


func _on_node_removed(node: Node) -> void:
	var key := node.get_instance_id()
	if _worlds_by_node.has(key):
		_worlds_by_node[key].remove(node)
	for nodes in [_arrivals, _worlds_by_node, _joints, _casters]:
		nodes.erase(key)


func _find_nodes(node: Node) -> void:
	if node.is_inside_tree():
		_on_node_added(node)
		for child in node.get_children():
			_find_nodes(child)


# A node is looked at some time after it enters the tree, when its script has given it shapes and a place.
func _add_arrivals() -> void:
	var joints := []
	for key in _arrivals:
		var node: Node = _arrivals[key]
		var kind := Dialect.kind_of(node)
		if UNRECORDED.has(kind):
			_world_of(node, Space.is_flat(node)).lacks(UNRECORDED[kind])
		if Query.is_caster(node):
			_casters[key] = node
		elif Dialect.is_a(node, "Joint"):
			joints.append(key)
			_joints[key] = node
			_worlds_by_node[key] = _world_of(node, Space.is_flat(node))
		elif Colliders.has_collider(node) and not _worlds_by_node.has(key):
			_worlds_by_node[key] = _world_of(node, Space.is_flat(node))
			_worlds_by_node[key].add_body(node)
	_arrivals.clear()
	_inspect_joints(joints)


func _place_arrivals() -> void:
	if _arrivals.size() == 0:
		return
	_add_arrivals()
	for world in _worlds_by_space.values():
		world.place_new_bodies()


func _inspect_joints(keys: Array) -> void:
	for key in keys:
		_worlds_by_node[key].inspect_joint(_joints[key])


func _record_casters() -> void:
	_place_arrivals()
	for caster in _casters.values():
		if caster.enabled and caster.can_process() and not get_tree().paused:
			var query := Query.new()
			query.read(caster)
			_world_of(caster, Space.is_flat(caster)).add_query(query)


func _query(tag: String, asker: Node, mask: int) -> Query:
	var query := Query.new()
	query.tag = tag
	query.asker = asker
	query.mask = mask
	return query


func _draw_points(kind: int, points: Array, colour: Color, label: String, seconds: float) -> void:
	if not is_recording() or points.size() == 0:
		return
	var message := _world_for(null, points[0]).begin_message()
	message.put_u8(kind)
	message.put_colour(colour)
	message.put_float(seconds)
	message.put_utf8_string(label)
	message.put_u32(points.size())
	for point in points:
		message.put_vector(Space.vector(point))
	_capture.add(Capture.Topic.DRAWING, message)


# The world that a call of the game is about, going by a node, or else by a vector of either kind. Both may be null.
func _world_for(node: Node, vector) -> PhysicsWorld:
	_place_arrivals()
	if node and node.is_inside_tree() and (node is Node2D or Dialect.is_spatial(node)):
		return _world_of(node, Space.is_flat(node))
	for world in _worlds_by_space.values():
		if vector == null or world.is_flat == (vector is Vector2):
			return world
	return _world_of(self, vector is Vector2)


func _world_of(node: Node, is_flat: bool) -> PhysicsWorld:
	var space := Dialect.space_of(node.get_viewport(), is_flat)
	if not _worlds_by_space.has(space):
		var title: String = "2D" if is_flat else "3D"
		if space != Dialect.space_of(get_tree().root, is_flat):
			title = "%s %s" % [node.get_viewport().name, title]
		var unit: float = 1.0 / _pixels_per_metre if is_flat else 1.0
		var world := PhysicsWorld.new(title, space, is_flat, unit, _capture, _shapes)
		if _records_contacts:
			world.record_contacts()
		_worlds_by_space[space] = world
	return _worlds_by_space[space]
