# A game for Godot 3 and 4, in 2D and 3D. It prints what the engine says, as a name and numbers on each line.
extends Node

const TICKS := 90
const PIXELS := 100.0
# As far apart as the exhibits stand.
const SPACING := 4.0

var _is_godot_4: bool = Engine.get_version_info().major >= 4
var _is_flat: bool = OS.get_environment("GAME_DIMENSIONS") == "2"
var _level := Node.new()
var _recorder: Node
var _tick := 0
var _paused_ticks := 0
var _exhibits := 0
var _mechanisms := 0
var _watched := []


func _ready() -> void:
	_level.name = "Level"
	# This node goes on while the level is paused.
	set("process_mode" if _is_godot_4 else "pause_mode", 3 if _is_godot_4 else 2)
	_level.set("process_mode" if _is_godot_4 else "pause_mode", 1)
	if OS.get_environment("GAME_CAPTURE") != "":
		_recorder = load("res://addons/orrery_recorder/orrery_recorder.gd").new()
		_recorder.file = OS.get_environment("GAME_CAPTURE")
		_level.add_child(_recorder)
	ProjectSettings.set_setting("layer_names/%dd_physics/layer_1" % (2 if _is_flat else 3), "Scenery")
	_build_yard()
	_build_gallery()
	_build_mechanisms()
	add_child(_level)


func _physics_process(_delta: float) -> void:
	if get_tree().paused:
		_paused_ticks += 1
		get_tree().paused = _paused_ticks < 5
		return
	for body in _watched:
		if is_instance_valid(body) and body.is_inside_tree():
			_say("%s@%d" % [body.name, _tick], _metres(body.global_transform.origin))
	_say("spin@%d" % _tick, _metres(_level.get_node("Crate0").global_transform * _vector(0.1, 0.2, 0.3)))
	var hero := _level.get_node("Hero")
	if _is_godot_4:
		hero.velocity = _vector(1.0, -1.0, 0.0)
		hero.move_and_slide()
	else:
		hero.move_and_slide(_vector(1.0, -1.0, 0.0))
	if _tick == 20:
		_survey()
		_tell_the_recorder()
	elif _tick == 30:
		_body("RigidBody", "Visitor", _vector(-12.0, 5.0, 0.0), _ball(0.25))
		_level.get_node("Pillar").get_child(0).shape.radius = 1.0 * _scale()
	elif _tick == 40:
		_level.get_node("Visitor").queue_free()
	elif _tick == 50:
		get_tree().paused = true
	_tick += 1
	if _tick > TICKS:
		get_tree().quit()


func _build_yard() -> void:
	_body("StaticBody", "Floor", _vector(-10.0, -0.5, 0.0), _box(16.0, 1.0, 16.0))
	_body("StaticBody", "Pillar", _vector(-10.0, 20.0, 0.0), _ball(0.5))
	_body("Area", "Gate", _vector(-4.0, 1.5, 0.0), _box(1.0, 0.2, 1.0))
	var ball := _body("RigidBody", "Ball", _vector(-4.0, 2.5, 0.0), _ball(0.5))
	ball.mass = 2.0
	_watched.append(ball)
	for index in 6:
		var place = _vector(-7.0 + 0.1 * index, 1.0 + index, 0.0)
		var crate := _body("RigidBody", "Crate%d" % index, place, _box(0.8, 0.6, 0.7))
		_tilt(crate)
		_watched.append(crate)
	var hero := _body("CharacterBody" if _is_godot_4 else "KinematicBody", "Hero", _vector(-16.0, 0.7, 0.0), _ball(0.5))
	_watched.append(hero)
	var feeler = _make("RayCast")
	feeler.name = "Feeler"
	feeler.enabled = true
	feeler.set("target_position" if _is_godot_4 else "cast_to", _vector(0.0, -0.6, 0.0))
	hero.add_child(feeler)
	if _is_godot_4:
		var whisker = _make("ShapeCast")
		whisker.name = "Whisker"
		whisker.shape = _ball(0.1)
		whisker.target_position = _vector(0.0, -1.0, 0.0)
		hero.add_child(whisker)


func _build_gallery() -> void:
	var capsule = _make("CapsuleShape")
	capsule.radius = 0.3 * _scale()
	capsule.height = 1.2 * _scale()
	var corners := [_vector(-0.6, 0.0, -0.5), _vector(0.6, 0.0, -0.5), _vector(-0.1, 0.7, 0.0), _vector(0.0, 0.0, 0.6)]
	var hull = _make("ConvexPolygonShape")
	hull.points = corners.slice(0, 3 if _is_godot_4 else 2) if _is_flat else corners
	var concave = _make("ConcavePolygonShape")
	var shapes := [_box(0.6, 0.8, 1.0), capsule, hull, concave]
	if _is_flat:
		concave.segments = [corners[0], corners[2], corners[2], corners[1]]
		shapes.append(_make("SegmentShape"))
		shapes.back().a = corners[0]
		shapes.back().b = corners[1]
	else:
		concave.set_faces([corners[0], corners[1], corners[2], corners[1], corners[3], corners[2]])
	# Godot 3.2's own engine has neither of these.
	if not _is_flat and (_is_godot_4 or ProjectSettings.get_setting("physics/3d/physics_engine") == "DEFAULT"):
		shapes += [_make("CylinderShape"), _make("HeightMapShape")]
		shapes.back().map_width = 3
		shapes.back().map_depth = 2
		shapes.back().map_data = [0.0, 0.9, 0.2, 0.7, 0.1, 0.8]
	for shape in shapes:
		_tilt(_body("StaticBody", shape.get_class(), _next_exhibit(), shape).get_child(0))
	var stretched := _body("StaticBody", "Stretched", _next_exhibit(), _box(0.3, 0.3, 0.3))
	stretched.scale = Vector2(-2.0, 3.0) if _is_flat else Vector3(2.0, 3.0, 4.0)
	if _is_flat:
		_add_tile_map(hull)
	else:
		_add_grid_map(hull)
		var solid = _make("CSGBox")
		solid.use_collision = true
		solid.transform.origin = _next_exhibit()
		_level.add_child(solid)
	var boundary = _make("WorldBoundaryShape" if _is_godot_4 else "LineShape" if _is_flat else "PlaneShape")
	boundary.set("normal", Vector2.UP)
	_body("StaticBody", "Bottom", _vector(0.0, -30.0, 0.0), boundary)


func _add_grid_map(shape: Resource) -> void:
	var map := GridMap.new()
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_shapes(0, [shape, map.transform.translated(Vector3(0.0, 0.1, 0.0))])
	map.callv("set_cell_item", [Vector3(1, 0, 0), 0, 16] if _is_godot_4 else [1, 0, 0, 0, 16])
	map.transform.origin = _next_exhibit() - Vector3(3.0, 1.0, 1.0)
	_level.add_child(map)


# A cell at each exhibit's place, flipped in each of the eight ways.
func _add_tile_map(shape: Resource) -> void:
	var tiles: Resource = TileSet.new()
	var map: Node = _make("TileMapLayer" if _is_godot_4 else "TileMap")
	var size := Vector2.ONE * SPACING * PIXELS
	var slope := [Vector2(-30, 40), Vector2(50, 30), Vector2(10, -45)]
	map.tile_set = tiles
	map.position = _next_exhibit() - size / 2.0
	_exhibits += 7
	if _is_godot_4:
		var source = _make("TileSetAtlasSource")
		source.texture = _make("PlaceholderTexture")
		source.texture.size = size
		source.create_tile(Vector2.ZERO)
		tiles.tile_size = size
		tiles.add_physics_layer()
		tiles.add_source(source)
		source.get_tile_data(Vector2.ZERO, 0).add_collision_polygon(0)
		source.get_tile_data(Vector2.ZERO, 0).set_collision_polygon_points(0, 0, slope)
	else:
		shape = shape.duplicate()
		shape.points = slope
		map.cell_size = size
		tiles.create_tile(0)
		tiles.tile_set_texture(0, _make("ImageTexture"))
		tiles.tile_set_region(0, Rect2(Vector2.ZERO, size))
		tiles.tile_add_shape(0, shape, Transform2D(0.0, size / 2.0))
	for flips in 8:
		if _is_godot_4:
			map.set_cell(Vector2(flips, 0), 0, Vector2.ZERO, flips << 12)
		else:
			map.set_cell(flips, 0, 0, flips & 1 > 0, flips & 2 > 0, flips & 4 > 0)
	_level.add_child(map)


# Each holds a body as the joint's first, as its second, and alone. Limits are lopsided, so that their sense shows.
func _build_mechanisms() -> void:
	var angle: float = 1.0 if _is_godot_4 else 180.0 / PI
	var lower := -0.2 * angle
	var upper := 0.6 * angle
	var kinds := {"PinJoint": {}}
	if _is_flat:
		kinds["GrooveJoint"] = {"length": 100.0, "initial_offset": 25.0}
		kinds["DampedSpringJoint"] = {}
	else:
		if _is_godot_4:  # With Godot 3.2's Bullet, it flings its body away.
			kinds["ConeTwistJoint"] = {}
		kinds["HingeJoint"] = {"angular_limit/enable": true, "angular_limit/lower": lower, "angular_limit/upper": upper}
		kinds["HingeJoint Motor"] = {"motor/enable": true, "motor/target_velocity": 0.5, "motor/max_impulse": 10.0}
		kinds["SliderJoint"] = {"linear_limit/lower_distance": -0.2, "linear_limit/upper_distance": 0.6}
		kinds["Generic6DOFJoint"] = {"linear_limit_y/lower_distance": -0.2, "linear_limit_y/upper_distance": 0.6}
		kinds["Generic6DOFJoint Turn"] = {"angular_limit_z/lower_angle": lower, "angular_limit_z/upper_angle": upper}
		kinds["Generic6DOFJoint Motor"] = {
			"angular_limit_z/enabled": false,
			"angular_motor_z/enabled": true,
			"angular_motor_z/target_velocity": 0.5,
			"angular_motor_z/force_limit": 300.0,
		}
	for title in kinds:
		for order in ["First", "Second"] + ([] if _is_flat else ["Alone"]):
			_add_mechanism(title.split(" ")[0], title.replace(" ", "") + order, order, kinds[title])


func _add_mechanism(kind: String, title: String, order: String, settings: Dictionary) -> void:
	_mechanisms += 1
	var anchor = _vector(-20.0 - SPACING * _mechanisms, 10.0, 0.0)
	var arm = _vector(0.0 if kind == "GrooveJoint" else 0.5, 0.0, 0.0)
	var bob := _body("RigidBody", title, anchor + arm, _box(0.8, 0.8, 0.8))
	var post := _body("StaticBody", title + "Post", anchor + _vector(0.0, 3.0, 0.0), _ball(0.1))
	var joint = _make(kind)
	joint.name = title + "Joint"
	joint.transform.origin = anchor
	if kind == "SliderJoint":
		joint.rotate_z(1.0)
	for setting in settings:
		joint.set(setting, settings[setting])
	joint.set_node_a("../" + String(post.name if order == "Second" else bob.name))
	if order != "Alone":
		joint.set_node_b("../" + String(bob.name if order == "Second" else post.name))
	_level.add_child(joint)
	_watched.append(bob)


func _survey() -> void:
	for exhibit in _exhibits:
		for x in [-0.23, 0.04, 0.17]:
			for z in [0.0] if _is_flat else [-0.19, 0.02, 0.26]:
				var from = _vector(SPACING * exhibit + x, 5.0, z)
				var hit := _cast(from, from + _vector(0.0, -40.0, 0.0))
				_say("ray", _metres(from) + [from.distance_to(hit.position) / _scale() if hit.size() > 0 else INF])


func _tell_the_recorder() -> void:
	var from = _vector(-10.0, 5.0, 0.0)
	var to = _vector(-10.0, -5.0, 0.0)
	var hit := _cast(from, to)
	if _recorder:
		_recorder.record_ray("sight", from, to, hit, _level.get_node("Hero"))
		_recorder.record_overlap("blast", _ball(1.0), _level.get_node("Floor").global_transform, [hit])
		_recorder.log_line("looked", _level.get_node("Hero"))
		_recorder.plot("score", 7.0)
		_recorder.draw_line([from, to], Color(1, 0, 0), "sight", 0.5)
		_recorder.draw_dots([from])


func _cast(from, to) -> Dictionary:
	var getter: String = "get_world_2d" if _is_flat else "get_world_3d" if _is_godot_4 else "get_world"
	var state: Object = _level.get_node("Floor").call(getter).direct_space_state
	if not _is_godot_4:
		return state.intersect_ray(from, to)
	var ray = _make("PhysicsRayQueryParameters")
	ray.from = from
	ray.to = to
	return state.intersect_ray(ray)


func _say(title: String, numbers: Array) -> void:
	var words := "SAID " + title
	for number in numbers:
		words += " %.9f" % number
	print(words)


# Takes a class's name without its 2D or 3D.
func _make(kind: String):
	var full: String = kind + ("2D" if _is_flat else "3D")
	return ClassDB.call("instantiate" if _is_godot_4 else "instance", full if ClassDB.class_exists(full) else kind)


func _body(kind: String, title: String, position, shape: Resource) -> Node:
	var body = _make(kind)
	var collider = _make("CollisionShape")
	collider.shape = shape
	body.name = title
	body.transform.origin = position
	body.add_child(collider)
	_level.add_child(body)
	return body


func _tilt(node: Node) -> void:
	node.rotation = 0.4 if _is_flat else Vector3(0.2, 0.3, 0.4)


func _next_exhibit():
	_exhibits += 1
	return _vector(SPACING * (_exhibits - 1), 0.0, 0.0)


func _box(x: float, y: float, z: float) -> Resource:
	var shape = _make("RectangleShape" if _is_flat else "BoxShape")
	shape.set("size" if _is_godot_4 else "extents", _vector(x, y, z).abs() / (1.0 if _is_godot_4 else 2.0))
	return shape


func _ball(radius: float) -> Resource:
	var shape = _make("CircleShape" if _is_flat else "SphereShape")
	shape.radius = radius * _scale()
	return shape


func _scale() -> float:
	return PIXELS if _is_flat else 1.0


# From metres with Y up.
func _vector(x: float, y: float, z: float):
	return Vector2(x, -y) * PIXELS if _is_flat else Vector3(x, y, z)


func _metres(vector) -> Array:
	return [vector.x / PIXELS, -vector.y / PIXELS, 0.0] if _is_flat else [vector.x, vector.y, vector.z]
