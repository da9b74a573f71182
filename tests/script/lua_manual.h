#pragma once

#include <string>

namespace orrery::test {

/// Every function and table of both kinds of script, annotated for the Lua language server.
std::string luaDefinitions();
/// The same as a Markdown page.
std::string luaReference();

} // namespace orrery::test
