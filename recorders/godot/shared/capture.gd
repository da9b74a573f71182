# An MCAP file that is only appended to, and that gives up instead of failing the game.

const Dialect := preload("dialect.gd")
const Message := preload("message.gd")

enum Topic { WORLD = 1, SHAPE, BODY, JOINT, REMOVE, STEP, QUERY, LOG, VALUE, DRAWING }
enum Record { HEADER = 1, FOOTER = 2, CHANNEL = 4, MESSAGE = 5, DATA_END = 15 }

const MAGIC := 0x0A0D305041434D89
const MESSAGE_START := 22
const FOOTER_SIZE := 20

var seconds := 0.0

var _path := ""
var _output := Dialect.Output.new()
var _is_open := false
var _pending := Message.new()
var _last_ids := {}


func open(path: String) -> bool:
	if path.get_extension().to_lower() != "mcap":
		push_error("Orrery does not record to %s: the name of a capture must end in .mcap" % path)
		return false
	_path = path
	_is_open = _output.open(path)
	if not _is_open:
		push_error("Orrery cannot create %s: its folder is missing or may not be written to" % path)
		return false
	_pending.put_u64(MAGIC)
	var header := Message.new()
	header.put_utf8_string("orrery")
	header.put_utf8_string("Orrery's add-on for Godot")
	_add_record(Record.HEADER, header)
	for topic in Topic:
		var channel := Message.new()
		channel.put_u16(Topic[topic])
		channel.put_u16(0)
		channel.put_utf8_string(topic.to_lower())
		channel.put_utf8_string("orrery.1")
		channel.put_u32(0)
		_add_record(Record.CHANNEL, channel)
	return true


func is_open() -> bool:
	return _is_open


func new_id(topic: int) -> int:
	_last_ids[topic] = _last_ids.get(topic, 0) + 1
	return _last_ids[topic]


func add(topic: int, message: Message) -> void:
	if not _is_open:
		return
	_pending.put_u8(Record.MESSAGE)
	_pending.put_u64(MESSAGE_START + message.get_size())
	_pending.put_u16(topic)
	_pending.put_u32(0)
	_pending.put_u64(int(seconds * 1e9))
	_pending.put_u64(int(seconds * 1e9))
	_pending.put_all(message)


func flush() -> void:
	if _is_open and _pending.get_size() > 0 and not _output.write(_pending):
		push_warning("Orrery stopped recording %s: the disk may be full" % _path)
		_is_open = false
		_output.close()
	_pending.clear()


func close() -> void:
	if not _is_open:
		return
	_add_zeros(Record.DATA_END, 4)
	_add_zeros(Record.FOOTER, FOOTER_SIZE)
	_pending.put_u64(MAGIC)
	flush()
	if _is_open:
		_is_open = false
		_output.close()


func _add_record(record: int, content: Message) -> void:
	_pending.put_u8(record)
	_pending.put_u64(content.get_size())
	_pending.put_all(content)


func _add_zeros(record: int, count: int) -> void:
	var zeros := Message.new()
	for _byte in count:
		zeros.put_u8(0)
	_add_record(record, zeros)
