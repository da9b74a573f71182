#!/bin/bash
# Usage: tests/portable/check_solver.sh
# Builds the built-in solver alone with each compiler, optimisation and processor, and compares its bits with the pinned
# ones. It needs Debian's clang-19, g++-aarch64-linux-gnu and qemu-user, and a processor with FMA.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
program=$(mktemp)
trap 'rm -f "$program"' EXIT

# check LAUNCHER COMPILER [FLAGS]
check() {
    local launcher=$1
    shift
    echo "$*"
    printf '#include "%s"\n' engine/physics/backends/builtin/*/*.cpp tests/portable/solver_*.cpp |
        "$@" -std=c++20 -I. -x c++ - -o "$program"
    "$launcher" "$program"
}

for compiler in g++ clang++-19; do
    check env "$compiler" -O0
    check env "$compiler" -O3 -mfma -ffp-contract=fast
done
check qemu-aarch64 aarch64-linux-gnu-g++ -O2 -static
