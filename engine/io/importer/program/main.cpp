#include "engine/io/importer/assimp/convert.h"
#include "engine/io/importer/collider_names.h"
#include "engine/io/importer/gltf/reader.h"
#include "engine/io/importer/robots/reader.h"

#include <QUrl>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace orrery {
namespace {

/// The share of this program's work that comes before it prints the scene.
constexpr double readersShare = 0.75;

void limitOwnProcess() {
#ifndef ORRERY_SANITIZED // Sanitizers reserve terabytes.
    constexpr rlim_t mostMemory = rlim_t{8} << 30;
    rlimit memory{};
    getrlimit(RLIMIT_DATA, &memory);
    memory.rlim_cur = std::min(memory.rlim_cur, mostMemory);
    setrlimit(RLIMIT_DATA, &memory);
#endif
    const rlimit noCoreFile{};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/// Starts a new line, since a library may have left one open.
void say(std::string message) {
    std::ranges::replace(message, '\n', ' ');
    fmt::print(stderr, "\n{}{}\n", importerMessageMark, message);
}

void report(double fraction, std::string_view activity) {
    fmt::print(stderr, "\n{}{:.3f} {}\n", importerProgressMark, fraction, activity);
}

void list(std::string_view mark, const QStringList& files) {
    for (const QString& file : files)
        fmt::print(stderr, "\n{}{}\n", mark, QUrl::toPercentEncoding(file).toStdString());
}

Status readMeshes(ModelDraft& draft) {
    return isGltf(draft.file()) ? readGltf(draft, readWithAssimp) : readWithAssimp(draft);
}

Result<LoadedScene> read(const char* path, const char* unit, const char* up, FileAccess& access) {
    ImportOptions options{.progress = Progress{.report = report}.part(0, readersShare)};
    if (const auto metres = readUnit(unit))
        options.unit = *metres;
    if (const auto axis = readUpAxis(up))
        options.up = *axis;
    ModelDraft draft(QFileInfo(QFile::decodeName(path)), options, access);
    ORRERY_TRY(isRobot(draft.file()) ? readRobot(draft, readMeshes) : readMeshes(draft));
    honourColliderNames(draft);
    return draft.finish();
}

int import(const char* path, const char* unit, const char* up, std::span<char*> allowed) {
    // Some of Assimp's readers print, which must not end up in the scene.
    FILE* output = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    FileAccess access;
    for (const char* place : allowed)
        access.allow(QFile::decodeName(place));
    const auto loaded = read(path, unit, up, access);
    list(importerReadMark, access.read());
    list(importerRefusedMark, access.refused());
    if (!loaded) {
        say(loaded.error().message);
        return 1;
    }
    std::ranges::for_each(loaded->warnings, say);
    report(readersShare, "Building the scene");
    const std::string text = writeScene(loaded->scene);
    const bool isWritten = std::fwrite(text.data(), 1, text.size(), output) == text.size();
    return std::fclose(output) == 0 && isWritten ? 0 : 1;
}

} // namespace
} // namespace orrery

int main(int argc, char** argv) {
    if (argc < 4) {
        std::fputs("Orrery runs this program to import a model. Use: orrery convert MODEL OUT.orrery\n", stderr);
        return 2;
    }
    orrery::limitOwnProcess();
    try {
        return orrery::import(argv[1], argv[2], argv[3], {argv + 4, argv + argc});
    } catch (const std::bad_alloc&) {
        orrery::say("it needs more memory than an import may use");
    } catch (const std::exception& error) {
        orrery::say(error.what());
    }
    return 1;
}
