# Records each of Godot's shapes once, and again after it changes.

const Capture := preload("capture.gd")
const Dialect := preload("dialect.gd")
const Message := preload("message.gd")
const Space := preload("space.gd")

enum Kind { UNKNOWN, BOX, SPHERE, CAPSULE, CYLINDER, CONE, PLANE, HULL, MESH, HEIGHT_FIELD, CHAIN, COMPOUND }

const ACROSS_LEAST_CORNER := 1

# Counts the changes to all shapes.
var revision := 0

var _capture: Capture
var _ids_by_resource := {}
var _ids_by_bytes := {}


func _init(capture: Capture) -> void:
	_capture = capture


# Takes a shape of either kind.
func id_of(shape: Resource) -> int:
	var key := shape.get_instance_id()
	if not _ids_by_resource.has(key):
		Dialect.listen(shape, "changed", self, "_forget", [key])
	if not _ids_by_resource.get(key, 0):
		_ids_by_resource[key] = _describe(shape)
	return _ids_by_resource[key]


# Each part is [ID, Basis, origin]. With none, there is no shape.
func compound(parts: Array) -> int:
	if parts.size() == 0:
		return 0
	if parts.size() == 1 and parts[0][1] == Basis() and parts[0][2] == Vector3.ZERO:
		return parts[0][0]
	var fields := _begin(Kind.COMPOUND, [])
	fields.put_u32(parts.size())
	for part in parts:
		fields.put_u32(part[0])
		fields.put_pose(part[1], part[2])
		fields.put_vector(Message.scale_of(part[1]))
		fields.put_u8(0)
		fields.put_u32(0)
	return _add(fields)


# Takes three corners for each triangle, clockwise as Godot has them.
func mesh(corners: Array) -> int:
	if corners.size() == 0:
		return 0
	var indices := {}
	for corner in corners:
		var next := indices.size()
		indices[corner] = indices.get(corner, next)
	var fields := _with_points(_begin(Kind.MESH, []), indices.keys())
	fields.put_u32(int(corners.size() / 3.0))
	for first in range(0, corners.size() - 2, 3):
		for corner in [first, first + 2, first + 1]:
			fields.put_u32(indices.get(corners[corner], 0))
	return _add(fields)


func _forget(key: int) -> void:
	_ids_by_resource[key] = 0
	revision += 1


func _describe(shape: Resource) -> int:
	var is_flat: bool = shape is Shape2D
	match Dialect.kind_of(shape):
		"BoxShape", "RectangleShape":
			var size := Space.vector(Dialect.box_size(shape)).abs()
			return _add(_begin(Kind.BOX, [size.x, size.y, 1.0 if is_flat else size.z]))
		"SphereShape", "CircleShape":
			return _add(_begin(Kind.SPHERE, [shape.radius]))
		"CapsuleShape":
			var capsule := _add(_begin(Kind.CAPSULE, [shape.radius, Dialect.capsule_length(shape)]))
			return compound([[capsule, Space.y_towards(Vector3.UP if is_flat else Dialect.CAPSULE_AXIS), Vector3.ZERO]])
		"CylinderShape":
			return _add(_begin(Kind.CYLINDER, [shape.radius, shape.height]))
		"WorldBoundaryShape":
			var normal := Space.vector(shape.normal if is_flat else shape.plane.normal).normalized()
			var distance: float = shape.get(Dialect.LINE_DISTANCE) if is_flat else shape.plane.d
			return compound([[_add(_begin(Kind.PLANE, [])), Space.y_towards(normal), normal * distance]])
		"ConvexPolygonShape":
			var hull := _with_points(_begin(Kind.HULL, [Dialect.hull_margin(shape)]), Array(shape.points))
			return _add(hull) if shape.points.size() > 0 else 0
		"ConcavePolygonShape":
			return _chains(Array(shape.segments)) if is_flat else mesh(Array(shape.get_faces()))
		"SegmentShape":
			return _chains([shape.a, shape.b])
		"HeightMapShape":
			return _height_field(shape)
		"SeparationRayShape":
			var tip: Vector3 = (Vector3.DOWN if is_flat else Vector3.BACK) * shape.length
			var ray := _add(_begin(Kind.CAPSULE, [shape.length / 1000.0, shape.length]))
			return compound([[ray, Space.y_towards(tip.normalized()), tip / 2.0]])
	var unknown := _begin(Kind.UNKNOWN, [])
	unknown.put_utf8_string(shape.get_class())
	unknown.put_vector(Vector3.ZERO)
	unknown.put_vector(Vector3.ZERO)
	return _add(unknown)


# Takes two ends for each segment, and joins those that follow on.
func _chains(ends: Array) -> int:
	var lines := []
	for first in range(0, ends.size() - 1, 2):
		if first == 0 or ends[first] != ends[first - 1]:
			lines.append([ends[first]])
		lines.back().append(ends[first + 1])
	var parts := []
	for line in lines:
		parts.append([_add(_with_points(_begin(Kind.CHAIN, []), line)), Basis(), Vector3.ZERO])
	return compound(parts)


func _height_field(shape: Resource) -> int:
	var heights := Array(shape.map_data)
	if shape.map_width < 2 or shape.map_depth < 2:
		return 0
	var fields := _begin(Kind.HEIGHT_FIELD, [])
	fields.put_u32(shape.map_width)
	fields.put_doubles([1.0, 1.0])
	fields.put_u8(ACROSS_LEAST_CORNER)
	fields.put_u32(heights.size())
	for height in heights:
		fields.put_float(height)
	return _add(fields)


func _begin(kind: int, numbers: Array) -> Message:
	var fields := Message.new()
	fields.put_u8(kind)
	fields.put_doubles(numbers)
	return fields


func _with_points(fields: Message, points: Array) -> Message:
	fields.put_u32(points.size())
	for point in points:
		fields.put_short_vector(Space.vector(point))
	return fields


func _add(fields: Message) -> int:
	if not _ids_by_bytes.has(fields.data_array):
		var id := _capture.new_id(Capture.Topic.SHAPE)
		var message := Message.new()
		message.put_u32(id)
		message.put_all(fields)
		_capture.add(Capture.Topic.SHAPE, message)
		_ids_by_bytes[fields.data_array] = id
	return _ids_by_bytes[fields.data_array]
