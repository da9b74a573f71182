#pragma once

#include "engine/script/host.h"

namespace orrery::lua {

/// The instructions that a method is charged for changing something.
inline constexpr double commandCost = 100;

inline int refuseField(Call& call) {
    luaL_getmetafield(call.state(), 1, "__name");
    call.raise("a {} has no fields; use its methods", call.text(-1));
}

/// Defines a type that shows one side of an object, and the method of `GameObject` that has its name and gives it out.
/// That gives nil for an object that does not fit.
template <class View>
void defineView(Call& call, Host& host, const std::string& help, std::function<bool(Handle)> fits) {
    call.defineType<View>({{"__eq",
                            [](Call& own) {
                                const View* a = own.as<View>(1);
                                const View* b = own.as<View>(2);
                                return own.give(a && b && a->handle == b->handle);
                            }},
                           {"__tostring",
                            [&host](Call& own) {
                                return own.give(
                                    fmt::format("{} of {}", typeName<View>, host.pathOf(own.boxed<View>(1).handle)));
                            }},
                           {"__newindex", refuseField}});
    call.vm().define({fmt::format("GameObject:{}", typeName<View>), fmt::format("(): {}|nil", typeName<View>), help},
                     [&host, fits = std::move(fits)](Call& own) {
                         const Handle object = liveObjectAt(own, host, 1);
                         return fits(object) ? own.give(View{{object}}) : own.give(nullptr);
                     });
}

} // namespace orrery::lua
