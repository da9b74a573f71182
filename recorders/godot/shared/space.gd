# Turns Godot's 2D and 3D values into the capture's, which are all 3D and have Y up.


# Takes a Vector2 or a Vector3.
static func vector(value) -> Vector3:
	return Vector3(value.x, -value.y, 0.0) if value is Vector2 else value


# Takes an angular velocity of either kind.
static func spin(value) -> Vector3:
	return value if value is Vector3 else Vector3(0.0, 0.0, -value)


# Takes a transform of either kind.
static func basis(place) -> Basis:
	if place is Transform2D:
		return Basis(vector(place.x), -vector(place.y), Vector3.BACK)
	return place.basis


static func is_flat(node: Node) -> bool:
	return node is Node2D


# The least turn that points Y along a unit direction.
static func y_towards(direction: Vector3) -> Basis:
	var axis := Vector3.UP.cross(direction)
	var angle: float = atan2(axis.length(), direction.y)
	return Basis(axis.normalized() if axis.length() > 1e-6 else Vector3.BACK, angle)
