#include "tests/portable/example_hashes.h"

#include <iostream>

int main() try {
    const auto lines = orrery::test::exampleHashes();
    if (lines)
        std::cout << *lines;
    else
        std::cerr << lines.error().message << '\n';
    return lines ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
