#!/bin/bash
# Usage: packaging/test.sh [CMake options]
# Installs what is missing, builds everything and runs every test. Window tests start their own X server.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"

install_missing_packages run test
build_target all -DBUILD_TESTING=ON "$@"
status=0
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error || status=$?
awk -f "$root/packaging/skipped_tests.awk" "$build/Testing/Temporary/LastTest.log"
exit "$status"
