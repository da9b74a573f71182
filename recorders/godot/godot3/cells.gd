# The colliders of Godot 3's tile maps and grid maps, which have no nodes of their own.

const AXES := [Vector3.RIGHT, Vector3.LEFT, Vector3.UP, Vector3.DOWN, Vector3.BACK, Vector3.FORWARD]


static func is_map(node: Node) -> bool:
	return node is GridMap or (node is TileMap and not node.collision_use_parent)


# Changes when a cell does.
static func version(map: Node) -> int:
	return hash([map.get("data"), map.mesh_library] if map is GridMap else [map.get("tile_data"), map.tile_set])


static func layers(map: Node) -> int:
	return map.collision_layer


static func mask(map: Node) -> int:
	return map.collision_mask


static func material(map: Node) -> PhysicsMaterial:
	if map is GridMap:
		return map.get("physics_material")
	var surface := PhysicsMaterial.new()
	surface.friction = map.collision_friction
	surface.bounce = map.collision_bounce
	return surface


# Each is [shape, transform].
static func placed_shapes(map: Node) -> Array:
	if map is GridMap:
		return _of_grid(map) if map.mesh_library else []
	return _of_tiles(map) if map.tile_set else []


static func _of_grid(map: GridMap) -> Array:
	var turns := {}
	for x in AXES:
		for y in AXES:
			if x.dot(y) == 0.0:
				turns[Basis(x, y, x.cross(y)).get_orthogonal_index()] = Basis(x, y, x.cross(y))
	var placed := []
	var items := map.mesh_library.get_item_list()
	for cell in map.get_used_cells():
		var item := map.get_cell_item(cell.x, cell.y, cell.z)
		var basis: Basis = turns[map.get_cell_item_orientation(cell.x, cell.y, cell.z)]
		var place := Transform(basis.scaled(Vector3.ONE * map.cell_scale), map.map_to_world(cell.x, cell.y, cell.z))
		var shapes := map.mesh_library.get_item_shapes(item) if item in items else []
		for first in range(0, shapes.size(), 2):
			if shapes[first]:
				placed.append([shapes[first], place * shapes[first + 1]])
	return placed


static func _of_tiles(map: TileMap) -> Array:
	var placed := []
	var tiles := map.tile_set
	var known := tiles.get_tiles_ids()
	for cell in map.get_used_cells():
		var tile := map.get_cellv(cell)
		if not tile in known or tiles.tile_get_texture(tile) == null:
			continue
		var is_single := tiles.tile_get_tile_mode(tile) == TileSet.SINGLE_TILE
		var size := tiles.tile_get_region(tile).size if is_single else tiles.autotile_get_size(tile)
		if size == Vector2.ZERO:
			size = tiles.tile_get_texture(tile).get_size()
		var place := _place(map, cell, size)
		for entry in tiles.tile_get_shapes(tile):
			if entry.shape and (is_single or entry.autotile_coord == map.get_cell_autotile_coord(cell.x, cell.y)):
				placed.append([entry.shape, place * entry.shape_transform])
	return placed


# A tile is flipped within its own rectangle, which starts at the cell's corner.
static func _place(map: TileMap, cell: Vector2, size: Vector2) -> Transform2D:
	var place := Transform2D.IDENTITY
	var x := int(cell.x)
	var y := int(cell.y)
	if map.is_cell_transposed(x, y):
		place = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
		size = Vector2(size.y, size.x)
	if map.is_cell_x_flipped(x, y):
		place = Transform2D(Vector2.LEFT, Vector2.DOWN, Vector2(size.x, 0.0)) * place
	if map.is_cell_y_flipped(x, y):
		place = Transform2D(Vector2.RIGHT, Vector2.UP, Vector2(0.0, size.y)) * place
	place.origin += map.map_to_world(cell)
	if map.centered_textures and not map.compatibility_mode:
		place.origin += (map.cell_size - size) / 2.0
	return place
