# Sourced by run.sh, test.sh and .ci/run. Nothing here changes the caller's directory.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd -P)
build=$root/build

# Named by its list, so that a changed list makes a new one.
python_packages=$root/packaging/packages/conda.txt
python_environment=${XDG_CACHE_HOME:-$HOME/.cache}/orrery/python-$(cksum <"$python_packages" | cut -d' ' -f1)

has_python_environment() {
    [[ -e $python_environment/complete ]]
}

# install_missing_packages LIST ...
# Each list is a file in packages/, named without its suffix.
install_missing_packages() {
    local name lists=()
    for name in "$@"; do
        lists+=("$root/packaging/packages/$name.txt")
    done
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian: make sure that the equivalents of the packages in ${lists[*]} are installed." >&2
        return
    fi

    local package missing=() as_root=()
    for package in $(sed 's/#.*//' "${lists[@]}"); do
        [[ $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}" >&2
}

# build_target TARGET [CMake options]
# Prints to standard error, so that what the program prints afterwards can be piped.
build_target() {
    local target=$1
    shift
    if (($# > 0)) || [[ ! -f $build/build.ninja ]]; then
        cmake -S "$root" --preset default "$@" >&2
    fi
    cmake --build "$build" --target "$target" >&2
}
