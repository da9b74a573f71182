#pragma once

#include <cstdint>

struct OrreryCapture;

/// The preloaded library goes into every process, and so needs nothing but libc. It takes the engines' calls, and
/// passes each to the module that was built for the very library that the process has, if there is one.
namespace orrery::preload {

using Function = void (*)();

/// A module's function for a hook takes the engine's own function, and then that one's arguments.
enum class Hook : std::uint8_t {
    MakeWorld,
    MakeMultiBodyWorld,
    EndWorld,
    Step,
    DetectCollisions,
    Ray,
    Sweep,
    Overlap,
    RemoveBody,
    RemoveJoint
};

struct Recording {
    OrreryCapture* capture = nullptr; // Null if this process may not record.
    bool recordsContacts = false;
};

struct Host {
    /// The first call asks `orrery record` for the capture.
    Recording (*recording)();
    /// Says why the recording has stopped, if it has.
    void (*checkOnRecording)();
};

/// What a module exports under this name. It gives null for a hook that it does not have.
using ModuleEntry = Function (*)(const Host& host, Hook hook);
inline constexpr const char* moduleEntryName = "orreryRecorderHook";

} // namespace orrery::preload
