#!/usr/bin/env bash
# Installs what is missing, builds build/tensim, and runs the examples.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/build.sh

configure build
cmake --build build --target tensim
build/tensim run examples
