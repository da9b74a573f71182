// Links no engine. It loads each library that it is given, and runs that one's `main` with the last argument.
#include <dlfcn.h>

int main(int count, char** arguments) {
    for (int index = 1; index + 1 < count; ++index) {
        void* library = dlopen(arguments[index], RTLD_NOW | RTLD_LOCAL);
        if (!library)
            return 1;
        reinterpret_cast<int (*)(int, char**)>(dlsym(library, "main"))(2, arguments + count - 2);
        if (dlerror())
            return 2;
        dlclose(library);
    }
}
