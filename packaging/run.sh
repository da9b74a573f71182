#!/bin/bash
# Usage: packaging/run.sh [orrery's arguments]
# Installs what is missing, builds Orrery and runs it: on the showcase, if there are no arguments.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"

install_missing_packages
build_target orrery
# The built-in copy opens untitled, so saving cannot overwrite the one in the checkout.
(($# > 0)) || set -- :/examples/showcase.orrery
exec "$build/orrery" "$@"
