#include "tests/portable/solver_scenes.h"

#include <iostream>

/// Prints the hash of each scene, and fails unless all are as pinned.
int main() try {
    bool areSame = true;
    for (const auto& [scene, found, pinned] : orrery::test::solverHashes()) {
        std::cout << std::hex << found << (found == pinned ? " as pinned: " : " DIFFERS: ") << scene << '\n';
        areSame &= found == pinned;
    }
    return areSame ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
