# One of the game's own queries, with what it hit.

const Dialect := preload("dialect.gd")
const Space := preload("space.gd")

enum Flag { ALL_HITS = 1, HITS_TRIGGERS = 2 }

const ALL_LAYERS := 0xFFFFFFFF


class Hit:
	var collider: Object
	var point := Vector3.ZERO
	var normal := Vector3.ZERO
	var share := 0.0


var tag := ""
var asker: Node
# Null for a ray.
var shape: Resource
var from := Vector3.ZERO
var to := Vector3.ZERO
var basis := Basis()
var mask := ALL_LAYERS
var flags := 0
var hits := []


static func is_caster(node: Node) -> bool:
	return Dialect.is_a(node, "RayCast") or Dialect.is_a(node, "ShapeCast")


# Takes vectors of either kind. Without a share of the way, that is how far the point is.
func add_hit(collider: Object, point, normal, share: float = NAN) -> void:
	var hit := Hit.new()
	hit.collider = collider
	hit.point = Space.vector(point)
	hit.normal = Space.vector(normal)
	hit.share = share
	if is_nan(share):
		hit.share = from.distance_to(hit.point) / from.distance_to(to) if from != to else 0.0
	hits.append(hit)


# Takes a RayCast or a ShapeCast that has just been updated.
func read(caster: Node) -> void:
	tag = caster.name
	asker = caster
	from = Space.vector(caster.global_transform.origin)
	mask = caster.collision_mask
	flags = Flag.HITS_TRIGGERS if caster.collide_with_areas else 0
	if Dialect.is_a(caster, "RayCast"):
		to = Space.vector(caster.to_global(caster.get(Dialect.RAY_TARGET)))
		if caster.is_colliding():
			add_hit(caster.get_collider(), caster.get_collision_point(), caster.get_collision_normal())
		return
	to = Space.vector(caster.to_global(caster.target_position))
	shape = caster.shape
	basis = Space.basis(caster.global_transform)
	var share: float = caster.get_closest_collision_safe_fraction()
	for index in caster.get_collision_count():
		var collider: Object = caster.get_collider(index)
		add_hit(collider, caster.get_collision_point(index), caster.get_collision_normal(index), share)
