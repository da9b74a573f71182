#pragma once

#include "engine/script/call.h"

/// What a Vm offers before any scene is involved.
namespace orrery::lua {

/// Lua's own, made repeatable and, in a sandbox, safe.
void openStandardLibraries(Call& call);
/// `Vector3` and `Quaternion`.
void openVectors(Call& call);
/// Defines `print`.
void openPrint(Call& call, std::function<void(Call&, std::string)> write);

/// As `tostring` gives it.
std::string textOf(Call& call, int index);
/// Pushes an array of a table's keys in the order of `pairs`: booleans, numbers, texts, then the rest as they were
/// made.
void pushOrderedKeys(Call& call, int table);

// For `openStandardLibraries`.
void makeRepeatable(Call& call);
void orderTraversal(Call& call);
void meterPatterns(Call& call);
void meterLibraries(Call& call);
void makeMathPortable(Call& call);
void guardErrorHandling(Call& call);
void restrictToSandbox(Call& call);

/// Why a sandbox has no `__gc` or `__mode`.
std::string refusalOf(std::string_view metamethod);

/// The function at `library.name`, or among the globals for no library. It must have no upvalues.
lua_CFunction builtIn(Call& call, const char* library, const char* name);
void replace(Call& call, const char* library, const char* name, Function function);

} // namespace orrery::lua
