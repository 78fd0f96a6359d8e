#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. With --sanitize, in build/sanitize under ASan and UBSan.
# Further arguments go to CMake.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/build.sh

export TENSIM_BUILD=build
if [[ ${1:-} == --sanitize ]]; then
    TENSIM_BUILD=build/sanitize
    configure build
    set -- -DTENSIM_SANITIZE=ON "-DTENSIM_ZIG=$PWD/build/toolchain/ziglang/zig" "${@:2}"
fi
configure "$TENSIM_BUILD" -DTENSIM_TESTS=ON "$@"
cmake --build "$TENSIM_BUILD"
install_python_tools
"$TENSIM_BUILD/tensim_tests" --gtest_brief=1
TENSIM_CACHE_DIR=$TENSIM_BUILD/kernel-cache "$TENSIM_BUILD/tensim_metalium_tests" --gtest_brief=1
build/venv/bin/python -m pytest --quiet --numprocesses "$jobs"
