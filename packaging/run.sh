#!/bin/bash
# Usage: packaging/run.sh [orrery's arguments]
# Installs what is missing, builds Orrery and runs it: on the showcase, if there are no arguments.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"

install_missing_packages run
# A build folder that exists keeps its options, tests included.
if [[ -f $build/build.ninja ]]; then
    build_target orrery
else
    build_target orrery -DBUILD_TESTING=OFF
fi
# The built-in copy opens untitled, so saving cannot overwrite the one in the checkout.
(($# > 0)) || set -- :/examples/showcase.orrery
exec "$build/orrery" "$@"
