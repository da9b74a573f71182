#!/bin/bash
# Usage: tests/portable/check_solver.sh
# Builds the built-in backend alone with each compiler, optimisation and processor, and compares its bits with the pinned
# ones. It needs Debian's clang-19, g++-aarch64-linux-gnu and qemu-user, and a processor with FMA.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# check LAUNCHER COMPILER [FLAGS]
check() {
    local launcher=$1
    shift
    echo "$*"
    local folder units=()
    for folder in core geometry{,/voxels,/decomposition} physics/{.,solver,contacts,dynamics,backends/builtin{,/collision,/math}}; do
        units+=("$work/${folder//[.\/]/_}.cpp")
        printf '#include "%s"\n' "engine/$folder"/*.cpp | grep -vE "solver/(parallel|thread_limit)" > "${units[-1]}"
    done
    "$@" -std=c++20 -ffp-contract=off -DFMT_HEADER_ONLY -DXXH_INLINE_ALL -I. -idirafter /usr/include -x c++ \
        "${units[@]}" tests/portable/solver_*.cpp tests/portable/one_thread.cpp -o "$work/hashes"
    "$launcher" "$work/hashes"
}

for compiler in g++ clang++-19; do
    check env "$compiler" -O0
    check env "$compiler" -O3 -mfma
done
check qemu-aarch64 aarch64-linux-gnu-g++ -O2 -static
