#include "engine/io/importer/assimp/convert.h"
#include "engine/io/model_import.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace {

constexpr rlim_t mostMemory = rlim_t{8} << 30;

void limitOwnProcess() {
    rlimit memory{};
    getrlimit(RLIMIT_DATA, &memory);
    memory.rlim_cur = std::min(memory.rlim_cur, mostMemory);
    setrlimit(RLIMIT_DATA, &memory);
    const rlimit noCoreFile{};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void say(std::string message) {
    std::ranges::replace(message, '\n', ' ');
    fmt::print(stderr, "\n{}{}\n", orrery::importerMessageMark, message);
}

int import(const char* path) {
    // Some of Assimp's readers print, which must not end up in the scene.
    FILE* output = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    const auto loaded = orrery::convertWithAssimp(QFileInfo(QFile::decodeName(path)));
    if (!loaded) {
        say(loaded.error().message);
        return 1;
    }
    std::ranges::for_each(loaded->warnings, say);
    fmt::print(output, "{}", orrery::writeScene(loaded->scene));
    return std::fclose(output) == 0 ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 4) {
        std::fputs("Orrery runs this program to import a model. Use: orrery convert MODEL OUT.orrery\n", stderr);
        return 2;
    }
    limitOwnProcess();
    try {
        return import(argv[1]);
    } catch (const std::bad_alloc&) {
        say("it needs more memory than an import may use");
    } catch (const std::exception& error) {
        say(error.what());
    }
    return 1;
}
