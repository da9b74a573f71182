#include <dlfcn.h>

/// Under the sanitizers no library is unloaded. What Mesa's driver keeps would else look leaked, and by nobody.
extern "C" int dlclose(void* /*library*/) noexcept {
    return 0;
}
