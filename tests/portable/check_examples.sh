#!/bin/bash
# Usage: tests/portable/check_examples.sh
# Builds the engine with each compiler and optimisation in build/portable, and compares the bits of the examples with the
# pinned ones. It needs Debian's clang-19, and a processor with FMA.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

for compiler in g++ clang++-19; do
    for flags in -O0 "-O3 -mfma"; do
        folder=build/portable/$compiler${flags// /}
        cmake -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=$compiler -DCMAKE_CXX_FLAGS="$flags" >/dev/null
        cmake --build "$folder" --target example_hashes >/dev/null
        "$folder/example_hashes" | diff tests/portable/example_hashes.txt -
        echo "$compiler $flags: as pinned"
    done
done
