# One contact as a body sees it.

const Space := preload("space.gd")

# The instance ID of the other node.
var other := 0
var point := Vector3.ZERO
# Towards the body.
var normal := Vector3.ZERO
var gap := 0.0
# NaN where Godot does not tell it.
var impulse := 0.0


# Takes vectors of either kind.
func _init(its_other: int, its_point, its_normal, its_gap: float, its_impulse: float) -> void:
	other = its_other
	point = Space.vector(its_point)
	normal = Space.vector(its_normal)
	gap = its_gap
	impulse = its_impulse
