#!/usr/bin/env bash
# Builds the tile arithmetic and its scalar-against-vector tests for aarch64, and runs them under qemu-user.
# It needs Debian's g++-aarch64-linux-gnu and qemu-user, and unpacks the arm64 libraries into build/arm.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$PWD/build/arm
libraries=$out/root/usr/lib/aarch64-linux-gnu

for tool in aarch64-linux-gnu-g++ qemu-aarch64; do
    command -v $tool >/dev/null || { echo "$tool is missing: apt install g++-aarch64-linux-gnu qemu-user" >&2; exit 2; }
done

# Package lists of its own leave the system's as they are.
if [ ! -d "$out/root" ]; then
    mkdir -p "$out/lists/partial" "$out/cache" "$out/packages"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$out/lists"
        -o Dir::Cache="$out/cache" -o Dir::State::status=/dev/null)
    "${apt[@]}" update
    (cd "$out/packages" && "${apt[@]}" download libhwy-dev libhwy1 libgtest-dev)
    for package in "$out"/packages/*.deb; do dpkg -x "$package" "$out/unpacked"; done
    mv "$out/unpacked" "$out/root"
fi

compile() {
    aarch64-linux-gnu-g++ -std=c++20 "$1" -Wall -Wextra -Wno-psabi -I. -isystem "$out/root/usr/include" \
        -c "$2" -o "$out/objects/${2//\//_}.o"
}
export -f compile
export out
rm -rf "$out/objects"
mkdir "$out/objects"
{
    printf -- '-O3 %s\n' sim/numerics/*.cpp
    printf -- '-O1 %s\n' sim/tensix/{layout,moves,packer,unpacker}.cpp sim/memory/{junk,l1}.cpp \
        sim/arch/timing/compute.cpp tests/sim/{numerics,lane_ops,data_path}_test.cpp
} | xargs -P "${JOBS:-$(nproc)}" -L 1 bash -c 'compile "$0" "$1"'
aarch64-linux-gnu-g++ "$out"/objects/*.o -L "$libraries" -lhwy -lgtest_main -lgtest -pthread -o "$out/tests"
qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" "$out/tests" "$@"
