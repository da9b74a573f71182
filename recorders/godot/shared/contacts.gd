# Gathers what touches what in one world, from the bodies, characters and areas that know.

const Body := preload("body.gd")
const Dialect := preload("dialect.gd")
const Message := preload("message.gd")
const Touch := preload("touch.gd")

const MOST_REPORTED := 16

# The bodies that report contacts only because they were asked to here.
var _asked := {}
var _last_touches := {}


# Has the engine report a body's contacts, as long as the game cannot tell that it does.
func follow(body: Body) -> void:
	if not body.is_rigid or not Dialect.may_ask_for_contacts(body.node):
		return
	var node := body.node
	var is_unwatched: bool = not node.contact_monitor and not node.has_method("_integrate_forces")
	if not (is_unwatched and body.type == Body.Type.DYNAMIC and node.get(Dialect.REPORTED_CONTACTS) == 0):
		_stop_asking(body)
	elif not _asked.has(body.id):
		_asked[body.id] = true
		Dialect.server_of(node).body_set_max_contacts_reported(node.get_rid(), MOST_REPORTED)


func forget(body: Body) -> void:
	_stop_asking(body)
	var _had: bool = _last_touches.erase(body.id)


# Takes the world's bodies by their nodes' instance IDs.
func put_all(message: Message, bodies: Dictionary) -> void:
	var rows := Message.new()
	var count := 0
	var reporters := {}
	for body in bodies.values():
		for touch in _touches_of(body):
			var other: Body = bodies.get(touch.other)
			if other == null:
				continue
			# Both bodies may report a contact.
			var pair: int = body.id << 32 | other.id if body.id < other.id else other.id << 32 | body.id
			if reporters.get(pair, body.id) != body.id:
				continue
			reporters[pair] = body.id
			count += 1
			rows.put_u32(body.id)
			rows.put_u32(other.id)
			rows.put_short_vector(touch.point)
			rows.put_short_vector(touch.normal)
			rows.put_float(touch.gap)
			rows.put_float(touch.impulse)
	message.put_u32(count)
	message.put_all(rows)


func _stop_asking(body: Body) -> void:
	if _asked.erase(body.id):
		var node := body.node
		Dialect.server_of(node).body_set_max_contacts_reported(node.get_rid(), node.get(Dialect.REPORTED_CONTACTS))


func _touches_of(body: Body) -> Array:
	var touches := []
	if body.is_area and body.node.monitoring:
		for other in body.node.get_overlapping_bodies() + body.node.get_overlapping_areas():
			if is_instance_valid(other) and other.is_inside_tree():
				touches.append(Touch.new(other.get_instance_id(), other.global_transform.origin, Vector3.UP, 0.0, 0.0))
	elif body.is_character:
		for index in body.node.call(Dialect.SLIDE_COUNT):
			var slide: Object = body.node.get_slide_collision(index)
			touches.append(Touch.new(slide.get_collider_id(), slide.get_position(), slide.get_normal(), 0.0, NAN))
	elif body.is_rigid and body.type == Body.Type.DYNAMIC:
		if not body.is_asleep or not _last_touches.has(body.id):
			_last_touches[body.id] = Dialect.touches_of(body.node)
		touches = _last_touches[body.id]
	return touches
