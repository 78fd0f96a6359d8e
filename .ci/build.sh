# shellcheck shell=bash
# Sourced by the other scripts, from the top of the checkout.

# Installs those of the given Debian packages that are missing. Elsewhere, README.md lists what to install.
install_missing() {
    command -v dpkg-query >/dev/null || return 0
    local missing=() package as_root=()
    for package; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} != 0)) || return 0
    [[ $(id -u) == 0 ]] || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# configure FOLDER [CMAKE OPTION]...
configure() {
    install_missing g++ cmake ninja-build ca-certificates python3 python3-pip python3-venv libboost-dev libcli11-dev \
        libdwarf-dev libfmt-dev libgtest-dev libhwy-dev libxxhash-dev nlohmann-json3-dev
    local generator=()
    [[ -f $1/CMakeCache.txt ]] || generator=(-G Ninja)
    cmake -S . -B "$1" --log-level=WARNING ${generator[@]+"${generator[@]}"} "${@:2}"
}

# Makes build/venv, which holds pytest, numpy and the Python linters.
install_python_tools() {
    [[ -x build/venv/bin/python ]] || python3 -m venv build/venv
    build/venv/bin/python -m pip install --quiet --disable-pip-version-check -r tests/requirements.txt
}

jobs=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs
