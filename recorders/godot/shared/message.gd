# The types of the capture format, as bytes.
extends StreamPeerBuffer

const Dialect := preload("dialect.gd")

const SCALE_PRECISION := 10000.0


# The scale along a basis's own axes, without the noise of a turning body. A mirror makes X negative.
static func scale_of(basis: Basis) -> Vector3:
	var mirror: float = -1.0 if basis.determinant() < 0.0 else 1.0
	var lengths := Vector3(basis.x.length() * mirror, basis.y.length(), basis.z.length())
	return (lengths * SCALE_PRECISION).round() / SCALE_PRECISION


static func rotation_of(basis: Basis) -> Basis:
	var volume: float = basis.determinant()
	if volume == 0.0:
		return Basis()
	return Basis(basis.x * sign(volume), basis.y, basis.z).orthonormalized()


func put_vector(vector: Vector3) -> void:
	put_double(vector.x)
	put_double(vector.y)
	put_double(vector.z)


func put_short_vector(vector: Vector3) -> void:
	put_float(vector.x)
	put_float(vector.y)
	put_float(vector.z)


func put_doubles(numbers: Array) -> void:
	for number in numbers:
		put_double(number)


func put_turn(basis: Basis) -> void:
	var volume: float = basis.determinant()
	if is_nan(volume) or is_inf(volume):
		put_short_vector(Vector3(NAN, NAN, NAN))
		put_float(NAN)
		return
	var turn := Dialect.quaternion_of(rotation_of(basis))
	put_float(turn.x)
	put_float(turn.y)
	put_float(turn.z)
	put_float(turn.w)


func put_pose(basis: Basis, origin: Vector3) -> void:
	put_vector(origin)
	put_turn(basis)


func put_colour(colour: Color) -> void:
	for share in [colour.r, colour.g, colour.b, colour.a]:
		put_u8(int(round(clamp(share, 0.0, 1.0) * 255.0)))


func put_texts(texts: Array) -> void:
	put_u32(texts.size())
	for text in texts:
		put_utf8_string(text)


func put_all(other: StreamPeerBuffer) -> void:
	if other.get_size() > 0:
		var _error: int = put_data(other.data_array)
