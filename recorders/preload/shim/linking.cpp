#include "recorders/preload/shim/linking.h"

#include "recorders/preload/shim/session.h"

#include <dlfcn.h>
#include <link.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace orrery::preload {
namespace {

struct KnownLibrary {
    Engine engine;
    const char* mark; // A symbol that only an engine of this precision has.
    const char* file; // The one with that symbol that the module was built for.
    const char* module;
};

constexpr KnownLibrary knownLibraries[] = {
    {Engine::Bullet, "_ZN14btCapsuleShapeC1Eff", ORRERY_BULLET_FILE, "recorder-bullet.so"},
    {Engine::Bullet, "_ZN14btCapsuleShapeC1Edd", ORRERY_BULLET64_FILE, "recorder-bullet-float64.so"},
    {Engine::Box2d, "b2_version", ORRERY_BOX2D_FILE, "recorder-box2d.so"}};

Dl_info fileAt(const void* address) {
    Dl_info file{};
    return dladdr(address, &file) != 0 ? file : Dl_info{};
}

Dl_info ownFile() {
    return fileAt(knownLibraries);
}

/// In that loaded file and those that it needs, unless it is this library's.
void* findIn(const char* file, const char* name) {
    void* handle = file && *file ? dlopen(file, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (!handle)
        return nullptr;
    void* found = dlsym(handle, name);
    dlclose(handle);
    return found && fileAt(found).dli_fbase != ownFile().dli_fbase ? found : nullptr;
}

/// One file at a time, since `dlopen` must not be called from `dl_iterate_phdr`.
void* findAnywhere(const char* name) {
    struct Search {
        int toPass;
        char file[PATH_MAX];
    } search{};
    const auto visit = [](dl_phdr_info* info, size_t, void* context) {
        auto& wanted = *static_cast<Search*>(context);
        std::snprintf(wanted.file, sizeof wanted.file, "%s", info->dlpi_name);
        return wanted.toPass-- == 0 ? 1 : 0;
    };
    for (int index = 0;; ++index) {
        search.toPass = index;
        if (dl_iterate_phdr(visit, &search) == 0)
            return nullptr;
        if (void* found = findIn(search.file, name))
            return found;
    }
}

const char* baseName(const char* path) {
    const char* slash = std::strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Function hookOfModule(const char* module, Hook hook) {
    char path[2 * PATH_MAX];
    if (!realpath(ownFile().dli_fname, path))
        return nullptr;
    std::strcpy(std::strrchr(path, '/') + 1, module);
    void* handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void* entry = handle ? dlsym(handle, moduleEntryName) : nullptr;
    if (entry)
        return reinterpret_cast<ModuleEntry>(entry)(host(), hook);
    remark("the recorder cannot be loaded: %s", dlerror());
    return nullptr;
}

/// A module reads the engine's objects as its own headers lay them out, so only the very same library will do.
Function recorderFor(const Symbol& symbol, const char* enginesFile) {
    char path[PATH_MAX];
    const char* expected = "";
    const char* found = enginesFile;
    for (const KnownLibrary& known : knownLibraries) {
        if (known.engine != symbol.engine)
            continue;
        const void* mark = findIn(enginesFile, known.mark);
        if (mark && realpath(fileAt(mark).dli_fname, path) && std::strcmp(baseName(path), known.file) == 0)
            return hookOfModule(known.module, symbol.hook);
        if (mark || !*expected)
            expected = known.file;
        if (mark)
            found = fileAt(mark).dli_fname;
    }
    if (symbol.hook == Hook::Step)
        remark("%s is a version or a precision of %s that the recorder does not know, so it was not recorded; the "
               "recorder was built for the system's %s",
               realpath(found, path) ? path : found, symbol.engine == Engine::Bullet ? "Bullet" : "Box2D", expected);
    return nullptr;
}

Route findRoute(const Symbol& symbol, const void* clue, bool& isGlobal) {
    void* found = dlsym(RTLD_NEXT, symbol.name);
    isGlobal = found != nullptr;
    if (!found)
        found = findIn(fileAt(clue).dli_fname, symbol.name);
    if (!found)
        found = findAnywhere(symbol.name);
    if (!found)
        return {};
    return {reinterpret_cast<Function>(found), mayRecord() ? recorderFor(symbol, fileAt(found).dli_fname) : nullptr};
}

unsigned long long countOfUnloads() {
    unsigned long long count = 0;
    dl_iterate_phdr(
        [](dl_phdr_info* info, size_t, void* context) {
            *static_cast<unsigned long long*>(context) = info->dlpi_subs;
            return 1;
        },
        &count);
    return count;
}

/// It holds until a library is unloaded.
struct FoundRoute {
    const Symbol* symbol;
    const void* clue; // Null if the route is the same for all.
    Route route;
};

struct FoundRoutes {
    static constexpr unsigned capacity = 48;
    FoundRoute routes[capacity];
    unsigned count;
    unsigned long long unloads;
};

thread_local FoundRoutes foundRoutes;

} // namespace

Route routeOf(const Symbol& symbol, const void* clue) {
    FoundRoutes& known = foundRoutes;
    if (const unsigned long long unloads = countOfUnloads(); unloads != known.unloads)
        known = {{}, 0, unloads};
    for (const FoundRoute& found : known.routes)
        if (found.symbol == &symbol && (!found.clue || found.clue == clue))
            return found.route;
    const int programsError = errno;
    bool isGlobal = false;
    const Route route = findRoute(symbol, clue, isGlobal);
    if (route.engines)
        known.routes[known.count++ % FoundRoutes::capacity] = {&symbol, isGlobal ? nullptr : clue, route};
    dlerror(); // Or the program would find the failures of this search there.
    errno = programsError;
    return route;
}

} // namespace orrery::preload
