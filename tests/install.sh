#!/usr/bin/env bash
# Installs a wheel of HEAD, and then its git URL, each into a clean environment outside the checkout, and uses them.
# The arguments are the Pythons to try, by default python3; the last one also gets the git URL.
# CMAKE_ARGS reaches both builds. With ccache, the second takes seconds.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
pythons=("${@:-python3}")
url=git+file://$checkout@$(git rev-parse HEAD)
scratch=$(cd "$(mktemp -d)" && pwd -P)
clone=$(mktemp -d)
trap 'rm -rf "$scratch" "$clone"' EXIT
cd "$scratch"

# pip clones beside our clone, so that both builds see the same relative paths.
export CCACHE_SLOPPINESS=pch_defines,time_macros
export SKBUILD_BUILD_DIR=build CCACHE_NOHASHDIR=1 CCACHE_BASEDIR=${CCACHE_BASEDIR:-$(dirname "$scratch")}

# check NAME PYTHON WHAT: installs WHAT, and uses it with nothing of the caller's settings.
check() {
    echo "== $1, $("$2" --version)"
    local home=$scratch/$1
    "$2" -m venv "$home/env"
    "$home/env/bin/pip" install --quiet --disable-pip-version-check "$3" pytest pytest-xdist
    local clean=(env -i "HOME=$home" "PATH=$home/env/bin:/usr/bin:/bin")
    cd "$home"
    "${clean[@]}" tensim doctor | tee doctor.txt
    grep -q "kernel compiler  *$home/env/" doctor.txt
    "${clean[@]}" tensim new demo
    "${clean[@]}" PATH= "$home/env/bin/tensim" run demo
    "${clean[@]}" pytest --quiet --numprocesses 1 demo
    "${clean[@]}" python -m tensim -c "import ttnn; assert ttnn.ones([1], device=ttnn.open_device(device_id=0)).item() == 1"
    compgen -G "env/lib/python*/site-packages/tensim/py.typed" >/dev/null
    if [[ $1 == wheel-0 ]]; then
        cp -r "$clone/examples" .
        "${clean[@]}" cmake -S examples/cpp -B cpp --log-level=WARNING
        "${clean[@]}" cmake --build cpp --target example_reverse_rows
        "${clean[@]}" cpp/example_reverse_rows
    fi
    if [[ $(uname) == Linux ]]; then
        # Only the C and C++ runtimes may come from outside the environment.
        if ldd "$home"/env/{bin/tensim,lib/tensim/libtensim_python.so} | grep '=>' | grep -Ev "=> $home/|lib(c|m|gcc_s|stdc\+\+)\.so"; then
            return 1
        fi
    fi
    cd "$scratch"
}

git -C "$checkout" archive HEAD | tar -x -C "$clone"
"${pythons[0]}" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir wheels "$clone"
du -h wheels/*.whl
for index in "${!pythons[@]}"; do
    check "wheel-$index" "${pythons[index]}" "$(echo "$scratch"/wheels/*.whl)"
done
check git "${pythons[${#pythons[@]} - 1]}" "$url"
echo "Both installs work."
