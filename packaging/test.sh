#!/bin/bash
# Usage: packaging/test.sh [CMake options]
# Installs what is missing, builds everything and runs every test. Window tests start their own X server.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"

install_missing_packages
build_target all -DBUILD_TESTING=ON "$@"
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
