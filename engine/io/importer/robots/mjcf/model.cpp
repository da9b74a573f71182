#include "engine/io/importer/robots/mjcf/model.h"

namespace orrery::robots::mjcf {

Model::Model(const Element& top, LeftOut& omissions)
    : root(top), leftOut(omissions), compiler(top), defaults(top), flags(contentsOf(top, "option")) {}

} // namespace orrery::robots::mjcf
