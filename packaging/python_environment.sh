#!/bin/bash
# Installs MuJoCo, PyBullet, Ruff and mypy from conda-forge into the user's cache folder, unless they are there.
# Without micromamba it only says so, and what needs them is skipped.
set -euo pipefail
source "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/setup.sh"

has_python_environment && exit 0
if ! command -v micromamba >/dev/null; then
    echo "There is no micromamba, so the tests with MuJoCo and PyBullet and the lint of Python will be skipped." >&2
    exit 0
fi

mkdir -p "$(dirname "$python_environment")"
exec 9>"$python_environment.lock"
flock 9
has_python_environment && exit 0

mapfile -t packages < <(grep -v '^#\|^$' "$python_packages")
echo "Installing into $python_environment: ${packages[*]}" >&2
for attempt in 1 2 3; do
    rm -rf "$python_environment"
    if micromamba create --quiet --yes --prefix "$python_environment" --override-channels --channel conda-forge \
        "${packages[@]}" >&2; then
        touch "$python_environment/complete"
        exit 0
    fi
    echo "Attempt $attempt of 3 failed." >&2
done
exit 1
