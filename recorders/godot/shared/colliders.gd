# The collider of one node, as one shape.

const Cells := preload("cells.gd")
const Dialect := preload("dialect.gd")
const Shapes := preload("shapes.gd")
const Space := preload("space.gd")

# Reading all of a map's cells is too slow for every step.
const LOOKS_BETWEEN_MAP_CHECKS := 15

var is_map := false
var has_one_way_part := false

var _node: Node
var _shapes: Shapes
var _is_solid := false
var _looks := 0
var _made_from := []
var _shape := 0


static func has_collider(node: Node) -> bool:
	if Dialect.is_a(node, "CSGShape"):
		return node.is_root_shape() and node.use_collision
	return Dialect.is_a(node, "CollisionObject") or Cells.is_map(node)


func _init(node: Node, shapes: Shapes) -> void:
	is_map = Cells.is_map(node)
	_is_solid = Dialect.is_a(node, "CSGShape")
	_node = node
	_shapes = shapes


# Its ID, or 0 if nothing of it collides.
func shape() -> int:
	if is_map:
		_look_at_map()
	elif _is_solid:
		_look_at_solid()
	else:
		_look_at_owners()
	return _shape


func _look_at_owners() -> void:
	var placed := []
	for holder in _node.get_shape_owners():
		if not _node.is_shape_owner_disabled(holder):
			for index in _node.shape_owner_get_shape_count(holder):
				placed.append([_node.shape_owner_get_shape(holder, index), _node.shape_owner_get_transform(holder)])
	if not _is_news([placed, _shapes.revision]):
		return
	_shape = _compound(placed)
	for holder in _node.get_shape_owners() if Space.is_flat(_node) else []:
		has_one_way_part = has_one_way_part or _node.is_shape_owner_one_way_collision_enabled(holder)


func _look_at_map() -> void:
	_looks += 1
	if _looks % LOOKS_BETWEEN_MAP_CHECKS == 1 and _is_news([Cells.version(_node)]):
		_shape = _compound(Cells.placed_shapes(_node))


func _look_at_solid() -> void:
	var meshes: Array = _node.get_meshes() if _node.use_collision else []
	if _is_news(meshes):
		_shape = _shapes.mesh(Array(meshes[1].get_faces())) if meshes.size() > 0 else 0


func _is_news(sources: Array) -> bool:
	var differs := sources != _made_from
	_made_from = sources
	return differs


# Each is [shape, transform].
func _compound(placed: Array) -> int:
	var parts := []
	for each in placed:
		var id := _shapes.id_of(each[0])
		if id != 0:
			parts.append([id, Space.basis(each[1]), Space.vector(each[1].origin)])
	return _shapes.compound(parts)
