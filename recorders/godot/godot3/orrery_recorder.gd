# Records the game's physics as a capture that Orrery opens. Add it to a scene, or as an autoload.
class_name OrreryRecorder
extends "recording.gd"

# The capture, which each run replaces.
export var file := "user://capture.mcap"
export var contacts := true
# The scale at which Orrery shows a 2D world.
export(float, 0.001, 10000.0) var pixels_per_metre := 100.0


func _enter_tree() -> void:
	_start(file, contacts, pixels_per_metre)
