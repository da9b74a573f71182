#pragma once

#include "engine/authoring/edited.h"

#include <random>

namespace orrery::test {

struct RandomEdit {
    std::string_view name;
    Result<Edited> outcome; // Often a refusal.
};

std::size_t randomEditKinds();
/// One authoring edit of a random kind with random arguments. A seed gives the same ones on every machine.
RandomEdit randomEdit(const Scene& scene, std::mt19937& random);

} // namespace orrery::test
