#!/bin/bash
# Usage: in_engines.sh TEST.py [its arguments]
# Runs a test with the Python that has MuJoCo and PyBullet, or reports it as skipped.
source "$(dirname "${BASH_SOURCE[0]}")/../../packaging/setup.sh"

if ! has_python_environment; then
    echo "SKIP   : Python::all() MuJoCo and PyBullet are not installed; packaging/python_environment.sh does that"
    exit 0
fi
exec "$python_environment/bin/python" "$@"
