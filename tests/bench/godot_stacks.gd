# For scripted_recorders.py: 200 boxes in stacks, in Godot 3 or 4.
extends SceneTree

var _is_godot_4: bool = Engine.get_version_info().major >= 4
var _ticks := 0


func _initialize() -> void:
	if OS.get_environment("CAPTURE") != "":
		var recorder = load("res://addons/orrery_recorder/orrery_recorder.gd").new()
		recorder.file = OS.get_environment("CAPTURE")
		recorder.contacts = OS.get_environment("CONTACTS") == "1"
		root.add_child(recorder)
	_add_box("StaticBody", Vector3(0.0, -50.0, 0.0), 100.0)
	for x in 10:
		for z in 4:
			for y in 5:
				_add_box("RigidBody", Vector3(1.1 * x, 0.5 + y, 1.1 * z), 1.0).can_sleep = false


func _iteration(delta: float) -> bool:
	return _physics_process(delta)


func _physics_process(_delta: float) -> bool:
	_ticks += 1
	if _ticks == int(OS.get_environment("STEPS")):
		quit()
	return false


func _add_box(kind: String, origin: Vector3, size: float) -> Node:
	var body = _make(kind)
	var collider = _make("CollisionShape")
	collider.shape = _make("BoxShape")
	collider.shape.set("size" if _is_godot_4 else "extents", Vector3.ONE * (size if _is_godot_4 else size / 2.0))
	body.transform.origin = origin
	body.add_child(collider)
	root.add_child(body)
	return body


func _make(kind: String):
	return ClassDB.call("instantiate", kind + "3D") if _is_godot_4 else ClassDB.call("instance", kind)
