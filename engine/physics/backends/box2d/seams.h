#pragma once

#include <box2d/b2_contact.h>

namespace orrery::flat {

/// Whether only the skin of a corner makes this contact, at a seam in a surface that a body should slide over.
bool isAtSeam(b2Contact& contact);

} // namespace orrery::flat
