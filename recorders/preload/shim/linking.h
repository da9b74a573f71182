#pragma once

#include "recorders/preload/module.h"

namespace orrery::preload {

enum class Engine : std::uint8_t { Bullet, Box2d };

/// A function of an engine that this library defines too.
struct Symbol {
    const char* name;
    Engine engine;
    Hook hook;
};

struct Route {
    Function engines = nullptr;   // What the call would have reached without this library.
    Function recorders = nullptr; // Null if the call is not recorded.
};

/// The clue is an address in a file that needs the engine. It tells apart engines that were loaded with `dlopen`.
Route routeOf(const Symbol& symbol, const void* clue);

} // namespace orrery::preload
