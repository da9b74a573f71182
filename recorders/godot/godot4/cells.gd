# The colliders of Godot 4's tile maps and grid maps, which have no nodes of their own.


# TileMapLayer is named as text, since Godot has it only from 4.3.
static func is_map(node: Node) -> bool:
	return node is GridMap or node is TileMap or node.is_class("TileMapLayer")


# Changes when a cell does.
static func version(map: Node) -> int:
	if map is GridMap:
		return hash([map.get("data"), map.mesh_library])
	if map is not TileMap:
		return hash([map.tile_map_data, map.tile_set, map.enabled, map.collision_enabled])
	var sheets := [map.tile_set]
	for sheet: int in map.get_layers_count():
		sheets += [map.get("layer_%d/tile_data" % sheet), map.is_layer_enabled(sheet)]
	return hash(sheets)


static func layers(map: Node) -> int:
	return map.collision_layer if map is GridMap else _over_physics_layers(map, "get_physics_layer_collision_layer")


static func mask(map: Node) -> int:
	return map.collision_mask if map is GridMap else _over_physics_layers(map, "get_physics_layer_collision_mask")


static func material(map: Node) -> PhysicsMaterial:
	if map is GridMap:
		return map.physics_material
	return map.tile_set.get_physics_layer_physics_material(0) if _physics_layers(map) > 0 else null


# Each is [shape, transform].
static func placed_shapes(map: Node) -> Array[Array]:
	if map is GridMap:
		return _of_grid(map)
	var placed: Array[Array] = []
	var pieces := {}
	if map is TileMap:
		for sheet: int in map.get_layers_count():
			for cell: Vector2i in map.get_used_cells(sheet) if map.is_layer_enabled(sheet) else []:
				var place := _place(map, cell, map.get_cell_alternative_tile(sheet, cell))
				_add_tile(placed, _pieces(map, map.get_cell_tile_data(sheet, cell), pieces), place)
	elif map.enabled and map.collision_enabled:
		for cell: Vector2i in map.get_used_cells():
			var place := _place(map, cell, map.get_cell_alternative_tile(cell))
			_add_tile(placed, _pieces(map, map.get_cell_tile_data(cell), pieces), place)
	return placed


static func _physics_layers(map: Node) -> int:
	return map.tile_set.get_physics_layers_count() if map.tile_set else 0


static func _over_physics_layers(map: Node, getter: String) -> int:
	var bits := 0
	for layer in _physics_layers(map):
		bits |= map.tile_set.call(getter, layer)
	return bits


static func _of_grid(map: GridMap) -> Array[Array]:
	var placed: Array[Array] = []
	var items := map.mesh_library.get_item_list() if map.mesh_library else PackedInt32Array()
	for cell in map.get_used_cells():
		var basis := map.get_cell_item_basis(cell).scaled(Vector3.ONE * map.cell_scale)
		var item := map.get_cell_item(cell)
		var shapes := map.mesh_library.get_item_shapes(item) if item in items else []
		for first in range(0, shapes.size(), 2):
			if shapes[first]:
				placed.append([shapes[first], Transform3D(basis, map.map_to_local(cell)) * shapes[first + 1]])
	return placed


static func _place(map: Node, cell: Vector2i, alternative: int) -> Transform2D:
	var place := Transform2D.IDENTITY
	if alternative & TileSetAtlasSource.TRANSFORM_TRANSPOSE:
		place = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if alternative & TileSetAtlasSource.TRANSFORM_FLIP_H:
		place = Transform2D.FLIP_X * place
	if alternative & TileSetAtlasSource.TRANSFORM_FLIP_V:
		place = Transform2D.FLIP_Y * place
	return place.translated(map.map_to_local(cell))


# A tile's convex shapes, which `known` keeps for its other cells.
static func _pieces(map: Node, tile: TileData, known: Dictionary) -> Array:
	if not known.has(tile):
		known[tile] = []
		for layer in _physics_layers(map) if tile else 0:
			for polygon in tile.get_collision_polygons_count(layer):
				for points in Geometry2D.decompose_polygon_in_convex(tile.get_collision_polygon_points(layer, polygon)):
					var shape := ConvexPolygonShape2D.new()
					shape.points = points
					known[tile].append(shape)
	return known[tile]


static func _add_tile(placed: Array[Array], shapes: Array, place: Transform2D) -> void:
	for shape: Shape2D in shapes:
		placed.append([shape, place])
