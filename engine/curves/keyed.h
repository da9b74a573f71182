#pragma once

#include "engine/curves/evaluation.h"

namespace orrery {

struct KeyCurve {
    std::shared_ptr<const KeyList> keys;
    KeyRules rules;
};

/// A value, or keys that overrule it.
template <class T>
struct Keyed {
    T value{};
    std::shared_ptr<const KeyCurve> curve;

    T at(double time) const { return curve ? T(valueAs<T>(evaluate(*curve->keys, curve->rules, time))) : value; }
};

} // namespace orrery
