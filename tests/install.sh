#!/usr/bin/env bash
# Installs a wheel, and then the checkout's git URL, each into a clean environment outside the checkout, and uses it.
# The arguments are the Pythons to try, by default python3; the last one also gets the git URL, which is of HEAD.
# It builds twice, so ccache helps. CMAKE_ARGS and the SKBUILD_ variables reach both builds.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
pythons=("${@:-python3}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# check NAME PYTHON WHAT: installs WHAT, and uses it with nothing of the caller's settings.
check() {
    echo "== $1, $("$2" --version)"
    local home=$scratch/$1
    "$2" -m venv "$home/env"
    "$home/env/bin/pip" install --quiet --disable-pip-version-check "$3" pytest pytest-xdist
    local clean=(env -i "HOME=$home" "PATH=$home/env/bin:/usr/bin:/bin")
    cd "$home"
    "${clean[@]}" tensim doctor | tee doctor.txt
    grep -q "kernel compiler  *$(cd "$home" && pwd -P)/env/" doctor.txt
    "${clean[@]}" tensim new demo
    "${clean[@]}" PATH= "$home/env/bin/tensim" run demo
    "${clean[@]}" pytest --quiet --numprocesses 1 demo
    "${clean[@]}" python -m tensim -c "import ttnn; assert ttnn.ones([1], device=ttnn.open_device(device_id=0)).item() == 1"
    compgen -G "env/lib/python*/site-packages/tensim/py.typed" >/dev/null
    if [[ $(uname) == Linux ]]; then
        # Only the C and C++ runtimes may come from outside the environment.
        if ldd env/bin/tensim env/lib/tensim/* | grep '=>' | grep -Ev "=> ($home/|env/)|lib(c|m|gcc_s|stdc\+\+)\.so"; then
            return 1
        fi
    fi
    cd "$scratch"
}

"${pythons[0]}" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir wheels "$checkout"
du -h wheels/*.whl
for index in "${!pythons[@]}"; do
    check "wheel-$index" "${pythons[index]}" "$(echo "$scratch"/wheels/*.whl)"
done
check git "${pythons[${#pythons[@]} - 1]}" "git+file://$checkout@$(git -C "$checkout" rev-parse HEAD)"
echo "Both installs work."
